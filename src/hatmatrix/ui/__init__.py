"""The tutor's widgets. Importing this package loads nothing, so a command can use one part."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from hatmatrix.ui.shell.tutor import TutorWidget

__all__ = ["TutorWidget"]


def __getattr__(name: str) -> object:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from hatmatrix.ui.shell.tutor import TutorWidget

    return TutorWidget
