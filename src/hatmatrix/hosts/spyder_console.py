"""The variables of a Spyder console, which live in another process."""

import pickle
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from qtpy.QtGui import QTextDocumentFragment

from hatmatrix.errors import UserError
from hatmatrix.hosts.exchange import Variable

_SECONDS = 10


class SpyderConsole:
    def __init__(self, shell: Any) -> None:
        if shell is None or not shell.spyder_kernel_ready:
            raise UserError("No console is ready. Open one, or wait for it to start.")
        self._shell = shell

    def variables(self) -> list[Variable]:
        with _explained():
            view = self._kernel().get_namespace_view() or {}
        found = []
        for name, entry in view.items():
            kind, size = entry["python_type"], entry["size"]
            shape = tuple(size) if isinstance(size, list | tuple) else (size,)
            is_data = kind in ("DataFrame", "Series", "list", "tuple")
            if (is_data or entry["numpy_type"] == "Array") and len(shape) in (1, 2):
                found.append(Variable(name, shape, kind == "DataFrame"))
        return found

    def get(self, name: str) -> object:
        with _explained():
            return self._shell.get_value(name)

    def has(self, name: str) -> bool:
        """The namespace view would miss what the Variable Explorer hides, such as functions."""
        with _explained():
            return bool(self._kernel().is_defined(name))

    def put(self, values: dict[str, Any]) -> None:
        with _explained():
            for name, value in values.items():
                # The shell's own set_value says nothing when it fails.
                self._kernel().set_value(name, pickle.dumps(value), encoded=True)
            state = {
                "namespace_view": self._kernel().get_namespace_view(),
                "var_properties": self._kernel().get_var_properties(),
            }
            self._shell.update_state(state)

    def _kernel(self) -> Any:
        return self._shell.call_kernel(interrupt=True, blocking=True, timeout=_SECONDS)


@contextmanager
def _explained() -> Iterator[None]:
    """Whatever is raised in the kernel, or on the way to it, is raised again here."""
    try:
        yield
    except KeyError:
        raise UserError("The console no longer has that variable.") from None
    except ValueError as error:
        # Spyder gives its reason as HTML, with a note about reporting it in a second paragraph.
        reason = QTextDocumentFragment.fromHtml(str(error)).toPlainText().strip().splitlines()
        raise UserError(f"The console could not pass that on. {''.join(reason[:1])}") from None
    except Exception as error:
        raise UserError("The console did not answer. It may be busy or restarting.") from error
