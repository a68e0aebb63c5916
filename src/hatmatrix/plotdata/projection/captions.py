"""What is written under the projection."""

from collections.abc import Iterator

from hatmatrix.exact.matrix import Matrix
from hatmatrix.notation import Course, Notation, superscript
from hatmatrix.plotdata.marks import Colour, Phrase
from hatmatrix.plotdata.projection.scene import Scene
from hatmatrix.plotdata.wording import Wording, lettered
from hatmatrix.regression.coding import Column
from hatmatrix.regression.fit import Fit


def fit_phrases(
    fit: Fit, centred: bool, trial: Matrix | None, wording: Wording
) -> Iterator[Phrase]:
    """They speak of the present fit, also when a larger, pinned one sets the scene."""
    notation, say = wording.notation, wording.notation.say
    bar = say(" − {ybar}") if centred else ""
    total = fit.sst if centred else fit.y.inner(fit.y)
    squares = total, total - fit.sse, fit.sse
    if trial:
        yield from (Phrase(text, Colour.TRIAL) for text in wording.split(fit, trial))
    else:
        yield Phrase(say("‖{y}{bar}‖² = ‖{yhat}{bar}‖² + ‖{e}‖²", bar=bar), Colour.INK)
        yield Phrase(wording.sum(squares, fit.residuals.exact), Colour.INK)
    if fit.ridge:
        return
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


def ridge_phrases(fit: Fit, wording: Wording) -> Iterator[Phrase]:
    text = "Ridge moves {yhat} from the foot of the perpendicular."
    yield Phrase(wording.notation.say(text), Colour.FITTED)
    yield from (Phrase(part, Colour.INK) for part in wording.split(fit, fit.beta))


def whereabouts(
    scene: Scene, fit: Fit, via: Column | None, has_response: bool, notation: Notation
) -> Iterator[Phrase]:
    """What part of ℝⁿ is drawn. A slice passes through the column `via`, or a second fit."""
    space, either = f"ℝ{superscript(fit.n)}", notation.either
    if fit.is_weighted:
        yield Phrase(notation.say("Lengths and angles are weighted: ‖v‖² = v{T}Wv."))
    if scene.scale.power:
        yield units_phrase(scene)
    elif scene.is_sliced and not has_response:
        yield Phrase(f"A slice of {space}, to scale.")
    elif scene.is_sliced:
        if via is None:
            through = either("both fits", "both points of col({X})")
        elif via.parts:
            through = either("the fit on {name}", "{name}", name=lettered(via.label, notation))
        else:
            through = either("the mean", "(1, …, 1)")
        yield Phrase(f"A slice of {space} through {through} and {notation.say('{y}')}, to scale.")
    elif not scene.axes:
        yield Phrase(f"Vectors in {space}, to scale.")


def units_phrase(scene: Scene) -> Phrase:
    return Phrase(f"The axes are in units of 10{superscript(scene.scale.power)}.")
