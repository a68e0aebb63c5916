"""The unit circle, and the ellipse that X makes of it."""

import numpy as np
from flint import fmpq

from hatmatrix.exact.eigen import eigenpairs
from hatmatrix.exact.matrix import Matrix
from hatmatrix.exact.roots import long_root, root
from hatmatrix.notation import decimal, subscript
from hatmatrix.plotdata.floats import Floats
from hatmatrix.plotdata.lessons.sketch import Sketch
from hatmatrix.plotdata.marks import Colour, Dash, Phrase, Region
from hatmatrix.plotdata.picture import Picture
from hatmatrix.plotdata.wording import Wording
from hatmatrix.regression.fit import Fit

_SAME_SCALE = (0.5, 4.5)
"""While σ₁ is between these, the circle and the ellipse are drawn to one scale."""

_COLOURS = (Colour.FITTED, Colour.TRIAL)


def ellipse_picture(fit: Fit, wording: Wording) -> Picture:
    """For the largest and the least singular value. A space of two dimensions is drawn as it is."""
    say, sketch = wording.notation.say, Sketch()
    pairs = eigenpairs(fit.xtx)
    places = sorted({0, len(pairs) - 1})
    vectors = [Matrix(pairs[k].vector) for k in places]
    right = _directions(vectors)
    left = _directions([fit.X @ vector for vector in vectors])
    largest = root(pairs[0].value)
    is_to_scale = _SAME_SCALE[0] <= largest <= _SAME_SCALE[1]
    reach = largest if is_to_scale else 2
    stretches = [reach * root(pairs[k].value / pairs[0].value) for k in places]
    axes = left * np.array([*stretches, 0])[:2, None]
    wide = max(np.hypot(*axes[:, 0]), 1)
    centres = np.array([[0, 0], [2.3 + wide, 0]])
    shapes = (right if fit.p > 1 else right * np.array([[1], [0]]), axes)
    for centre, half_axes, size in zip(centres, shapes, (fit.p, fit.n), strict=True):
        corner = np.maximum(np.hypot(*half_axes), 1) * 1.1
        sketch.keep(centre - corner, centre + corner)
        for way in np.diag(corner) if size == 2 else ():
            sketch.path([centre - way, centre + way], Colour.RULE, width=1)
        outline = centre + _circle() @ half_axes
        sketch.marks.append(Region(outline[:, 0], outline[:, 1], Colour.X, 0.08))
        sketch.path(outline, Colour.X, width=1.5)
    # Room for a label beyond the longer axis.
    sketch.keep(centres[1] + np.array([1.4 * wide + 0.4, 0]))
    if is_to_scale and fit.n > 1:
        sketch.path(centres[1] + _circle(), Colour.MUTED, Dash.DOTTED, 1)
    sketch.arrow(np.array([1.35, 0]), np.array([1.95, 0]), Colour.MUTED)
    sketch.name(say("{X}"), np.array([1.65, 0]), Colour.MUTED, (0, 1))
    phrases = []
    for slot, k in enumerate(places):
        number, colour = subscript(k + 1), _COLOURS[slot]
        sketch.arrow(centres[0], right[slot], colour, f"v{number}")
        sketch.arrow(centres[1], centres[1] + axes[slot], colour, f"σ{number}u{number}")
        phrases.append(Phrase(f"σ{number} {_equated_root(pairs[k].value, fit)}", colour))
    if len(places) == 1 and fit.p > 1:
        sketch.arrow(centres[0], right[1], Colour.MUTED, say("null({X})"))
        phrases.append(Phrase("The null space is flattened to 0."))
    elif len(places) == 2 and max(fit.p, fit.n) > 2:
        letter = "v" if fit.p > 2 else "u"
        plane = f"{letter}₁ and {letter}{subscript(len(pairs))}"
        phrases.append(Phrase(f"Seen in the plane of {plane}."))
    if not is_to_scale:
        phrases.append(Phrase("The ellipse has a scale of its own."))
    return sketch.picture(phrases, margin=0.05)


def _circle() -> Floats:
    angles = np.linspace(0, 2 * np.pi, 97)
    return np.column_stack([np.cos(angles), np.sin(angles)])


def _directions(vectors: list[Matrix]) -> Floats:
    """Two perpendicular unit rows: the vectors themselves in a plane, and otherwise the axes."""
    if vectors[0].shape[0] != 2:
        return np.eye(2)
    units = [[root(v[i, 0] ** 2 / v.dot(v), v[i, 0]) for i in range(2)] for v in vectors]
    return np.array([*units, [-units[0][1], units[0][0]]][:2])


def _equated_root(square: fmpq, fit: Fit) -> str:
    numeral = decimal(long_root(square))
    return numeral._replace(rounded=numeral.rounded or not fit.X.exact).equated
