"""The tutor's widgets. Importing this package loads nothing, so a command can use one part."""

import linecache
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from hatmatrix.ui.shell.tutor import TutorWidget

__all__ = ["TutorWidget"]


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    with forgetting_sources():
        from hatmatrix.ui.shell.tutor import TutorWidget

    return TutorWidget


@contextmanager
def forgetting_sources() -> Iterator[None]:
    """For imports. PySide reads each module's source, and Python would keep 10 to 40 MB of it."""
    before = set(linecache.cache)
    yield
    for path in set(linecache.cache) - before:
        del linecache.cache[path]
