"""Typst in a process of its own. Run as a program, this module is that process.

Typst cannot be interrupted, and it keeps a few megabytes for each page of mathematics that it has
set. A process can be ended at any moment, and its memory goes with it.
"""

import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from subprocess import Popen
from tempfile import TemporaryDirectory

from hatmatrix.errors import UserError
from hatmatrix.files.processes import running_module, succeeds

_SYSTEM_FONTS, _TAGS = "--system-fonts", "--tags"
_LOG = "errors.txt"


class TypstProcess(ExitStack):
    """Sets one batch of sources at a time, while the caller prepares the next."""

    def __init__(self) -> None:
        super().__init__()
        self._batch: tuple[Popen[bytes], Path] | None = None

    def start(self, sources: Sequence[str], *, system_fonts: bool, tags: bool) -> None:
        """`tags` gives each PDF the structure that a screen reader follows."""
        options = [flag for flag, on in ((_SYSTEM_FONTS, system_fonts), (_TAGS, tags)) if on]
        with _explained():
            temporary = TemporaryDirectory(prefix="hatmatrix-", ignore_cleanup_errors=True)
            folder = Path(self.enter_context(temporary))
            for number, source in enumerate(sources):
                (folder / f"{number:06}.typ").write_text(source, encoding="utf-8", newline="")
            running = running_module(__name__, [str(folder), *options], folder / _LOG)
            self._batch = self.enter_context(running), folder

    def collect(self) -> list[bytes]:
        """The PDF of each source of the batch that was started, if one was."""
        if self._batch is None:
            return []
        (process, folder), self._batch = self._batch, None
        with _explained(), self.pop_all():
            if not succeeds(process):
                last_words = (folder / _LOG).read_text(errors="replace").strip().rpartition("\n")[2]
                reason = last_words or "Memory may have run out."
                raise UserError(f"The pages could not be set. {reason}")
            return [path.read_bytes() for path in sorted(folder.glob("*.pdf"))]


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise UserError(f"The pages could not be set. {error.strerror}.") from None


def _main(folder: Path, options: list[str]) -> None:
    import typst

    compiler = typst.Compiler(ignore_system_fonts=_SYSTEM_FONTS not in options)
    for path in folder.glob("*.typ"):
        pdf = compiler.compile(path.read_bytes(), format="pdf", pdf_tags=_TAGS in options)
        assert isinstance(pdf, bytes)
        path.with_suffix(".pdf").write_bytes(pdf)


if __name__ == "__main__":
    _main(Path(sys.argv[1]), sys.argv[2:])
