"""What is written under the projection."""

from collections.abc import Iterator

from hatmatrix.exact.matrix import Matrix
from hatmatrix.notation import Course
from hatmatrix.plotdata.marks import Colour, Phrase
from hatmatrix.plotdata.wording import Wording
from hatmatrix.regression.fit import Fit


def fit_phrases(
    fit: Fit, centred: bool, trial: Matrix | None, wording: Wording
) -> Iterator[Phrase]:
    """They speak of the present fit, also when a larger, pinned one sets the scene."""
    notation, say = wording.notation, wording.notation.say
    bar = say(" − {ybar}") if centred else ""
    total = fit.sst if centred else fit.y.dot(fit.y)
    squares = total, total - fit.sse, fit.sse
    if trial:
        yield from (Phrase(text, Colour.TRIAL) for text in wording.split(fit, trial))
    else:
        yield Phrase(say("‖{y}{bar}‖² = ‖{yhat}{bar}‖² + ‖{e}‖²", bar=bar), Colour.INK)
        yield Phrase(wording.sum(squares, fit.residuals.exact), Colour.INK)
    if notation.course is Course.LINEAR_ALGEBRA:
        names = say("{y}") + bar, say("{yhat}") + bar, say("{e}")
        colours = Colour.INK, Colour.FITTED, Colour.RESIDUAL
        for name, square, colour in zip(names, squares, colours, strict=True):
            yield Phrase(wording.length(name, square, fit.residuals.exact), colour)
    if not fit.sse:
        yield Phrase(say("{e} = 0: {y} already lies in col({X})."), Colour.RESIDUAL)
    elif not squares[1]:
        alone = "The fit is just the mean: {y} − {ybar}" if centred else "{yhat} = 0: {y}"
        yield Phrase(say(alone + " is at right angles to every column."), Colour.FITTED)
