"""Which lessons' pictures a fit has, and each of them, for the window and for reports."""

from collections.abc import Callable
from typing import NamedTuple, Protocol, TypeVar, TypeVarTuple

from hatmatrix.exact.few_digits import MOST_ROWS
from hatmatrix.plotdata.lessons import LessonPicture
from hatmatrix.plotdata.lessons.digits import accuracies, digits_picture
from hatmatrix.plotdata.lessons.ellipse import ellipse_picture
from hatmatrix.plotdata.lessons.equations import equations_picture
from hatmatrix.plotdata.lessons.onto_line import adding_picture, line_picture
from hatmatrix.plotdata.lessons.subspaces import subspaces_picture
from hatmatrix.plotdata.picture import Picture
from hatmatrix.plotdata.wording import Wording
from hatmatrix.regression.fit import Fit
from hatmatrix.regression.lines import ColumnLines

_T = TypeVar("_T")
_Inputs = TypeVarTuple("_Inputs")

_OF_VECTORS = {
    LessonPicture.LINE: line_picture,
    LessonPicture.ADDING: adding_picture,
    LessonPicture.EQUATIONS: equations_picture,
    LessonPicture.SUBSPACES: subspaces_picture,
}


class ResultSource(Protocol):
    """A snapshot or a pane."""

    def result(self, function: Callable[[*_Inputs], _T], *inputs: *_Inputs) -> _T: ...


class LessonState(NamedTuple):
    """How far the lesson's reader has come, and what they have chosen."""

    digits: int
    has_y: bool = True
    solved: bool = True
    """Whether the solution may be shown."""


def has_picture(which: LessonPicture, fit: Fit, has_y: bool = True) -> bool:
    """For a fit to which its lesson applies."""
    if which is LessonPicture.DIGITS:
        return has_y and fit.n <= MOST_ROWS
    return which is not LessonPicture.ADDING or len(ColumnLines(fit).places) > 1


def lesson_picture(
    which: LessonPicture, fit: Fit, wording: Wording, state: LessonState, source: ResultSource
) -> Picture:
    if which is LessonPicture.DIGITS:
        return digits_picture(source.result(accuracies, fit, state.digits), state.digits)
    if which is LessonPicture.ELLIPSE:
        return source.result(ellipse_picture, fit, wording)
    return source.result(_OF_VECTORS[which], fit, wording, state.has_y, state.solved)
