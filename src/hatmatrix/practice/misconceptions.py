"""Why a line of algebra is wrong. A misconception is named only if undoing it mends the line."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import islice

from hatmatrix.algebra.from_syntax import to_expression
from hatmatrix.algebra.shapes import ShapeError, fit_shapes
from hatmatrix.algebra.trials import counterexample, square_trials
from hatmatrix.syntax.algebra import Tree, joined, name, number, parse_algebra

Sides = Sequence[Tree]
Run = tuple[Tree, ...]

_EFFORT = 1000
"""The parts that may be looked at for one misconception, so that a long line is judged at once."""

_LONGEST_RUN = 6


@dataclass(frozen=True)
class Misconception:
    name: str
    advice: str
    """A template for `Notation.say`."""

    repairs: Callable[[Sides], Iterable[Sides]]
    """Lines of which one would hold, if this were what went wrong."""


def holds(sides: Sides, square: bool = False) -> bool:
    with suppress(ShapeError):
        expressions = [to_expression(side.tree) for side in fit_shapes(sides, square=square)]
        return counterexample(expressions, square_trials() if square else None) is None
    return False


def diagnose(sides: Sides) -> Misconception | None:
    if _treats_x_as_square(sides):
        return _INVERSE_SPLIT
    tries = _EFFORT // len(_parts(sides))
    mended = (m for m in MISCONCEPTIONS if any(map(holds, islice(m.repairs(sides), tries))))
    return next(mended, None)


def _treats_x_as_square(sides: Sides) -> bool:
    """What is left of splitting the inverse, once X has cancelled, holds only for a square X."""
    parts = _parts(sides)
    inverted = _parts([part for part in parts if _is_inverse(part)])
    inverts = name("X") in inverted or {*sides} == {name("H"), name("I")}
    counts = any(part.kind == "tr" or part.value in ("n", "p") for part in parts)
    return inverts and not counts and holds(sides, square=True)


def _parts(sides: Sides) -> list[Tree]:
    return [part for side in sides for part in side.walk()]


def _is_inverse(tree: Tree) -> bool:
    return tree.kind == "power" and tree.value == -1


def _runs(sides: Sides) -> list[Run]:
    """Every two or more neighbouring factors, the shortest first."""
    products = [part.parts for part in _parts(sides) if part.kind == "product"]
    runs = (
        factors[start:end]
        for factors in products
        for start in range(len(factors))
        for end in range(start + 2, min(len(factors), start + _LONGEST_RUN) + 1)
    )
    return sorted(dict.fromkeys(runs), key=len)


def _on_each_side(sides: Sides, change: Callable[[Tree], Tree]) -> Iterator[Sides]:
    for k, side in enumerate(sides):
        if (changed := side.rewritten(change)) != side:
            yield [*sides[:k], changed, *sides[k + 1 :]]


def _replacing(sides: Sides, old: Run, new: Run) -> Iterator[Sides]:
    """With a run replaced throughout one side, since a habit repeats, or in just one product."""

    def change(only: Tree | None, tree: Tree) -> Tree:
        if tree.kind == "product" and only in (None, tree):
            for k in range(len(tree.parts)):
                if tree.parts[k : k + len(old)] == old:
                    return joined("product", *tree.parts[:k], *new, *tree.parts[k + len(old) :])
        return tree

    yield from _on_each_side(sides, partial(change, None))
    for side in sides:
        homes = [part for part in dict.fromkeys(side.walk()) if change(None, part) != part]
        for home in homes if len(homes) > 1 else ():
            yield from _on_each_side(sides, partial(change, home))


def _inverse_rejoined(sides: Sides) -> Iterator[Sides]:
    def inverted(tree: Tree) -> Tree | None:
        if tree.kind == "transpose" and (inner := inverted(tree.parts[0])):
            return Tree("transpose", (inner,))
        return tree.parts[0] if _is_inverse(tree) else None

    for run in _runs(sides):
        if len(run) == 2 and (a := inverted(run[0])) and (b := inverted(run[1])):
            for pair in ((b, a), (a, b)):
                yield from _replacing(sides, run, (Tree("power", (joined("product", *pair),), -1),))


def _order_reversed(sides: Sides) -> Iterator[Sides]:
    transposed = [part.parts[0] for part in _parts(sides) if part.kind == "transpose"]
    transposed += [_spelt_out(tree) for tree in transposed]
    lengths = {len(part.parts) for part in _parts(transposed) if part.kind == "product"}
    for run in _runs(sides):
        if len(run) in lengths and any(factor.kind == "transpose" for factor in run):
            yield from _replacing(sides, run, run[::-1])
    for product in transposed:
        if product.kind == "product":
            yield from _replacing(sides, product.parts, product.parts[::-1])


def _factors_swapped(sides: Sides) -> Iterator[Sides]:
    for run in _runs(sides):
        for cut in range(1, len(run)):
            yield from _replacing(sides, run, run[cut:] + run[:cut])


def _spelt_out(tree: Tree) -> Tree:
    meanings = {"e": "y - X betahat", "epsilon": "y - X beta", "yhat": "X betahat"}
    return parse_algebra(meanings[tree.value])[0] if tree.value in meanings else tree


def _terms(tree: Tree) -> Run:
    """Of a sum or a transposed sum."""
    if tree.kind == "transpose":
        return tuple(Tree("transpose", (term,)) for term in _terms(tree.parts[0]))
    return tree.parts if tree.kind == "sum" else ()


def _without_cross_terms(sides: Sides) -> Iterator[Sides]:
    """(a − b)(c − d) as ac + bd, or as ac − bd."""

    def squared(tree: Tree) -> Tree:
        is_square = tree.kind == "power" and tree.value == 2
        return Tree("product", tree.parts * 2) if is_square else tree

    plain = [side.rewritten(squared) for side in sides]
    spelt = [side.rewritten(_spelt_out) for side in plain]
    for line in (plain, spelt) if spelt != plain else (plain,):
        for run in _runs(line):
            if len(run) == 2 and len(_terms(run[0])) == len(_terms(run[1])) > 1:
                first, *rest = map(partial(joined, "product"), *map(_terms, run))
                for others in (rest, [Tree("negative", (term,)) for term in rest]):
                    yield from _replacing(line, run, (joined("sum", first, *others),))


def _two_restored(sides: Sides) -> Iterator[Sides]:
    def doubled(term: Tree, tree: Tree) -> Tree:
        return joined("product", number(2), tree) if tree == term else tree

    if not any(part.kind == "grad" or part == number(2) for part in _parts(sides)):
        return
    for k, side in enumerate(sides):
        with suppress(ShapeError):
            if fit_shapes([side])[0][1:] == ("p", "1"):
                for term in (side, *_terms(side)):
                    yield [*sides[:k], side.rewritten(partial(doubled, term)), *sides[k + 1 :]]


_INVERSE_SPLIT = Misconception(
    "inverse_split",
    "({X}{T}{X})⁻¹ cannot be split into {X}⁻¹({X}{T})⁻¹: {X} is not square, so it has no inverse.",
    _inverse_rejoined,
)

MISCONCEPTIONS = [
    _INVERSE_SPLIT,
    Misconception(
        "transpose_order",
        "Transposing a product reverses its order: ({X}{beta}){T} = {beta}{T}{X}{T}.",
        _order_reversed,
    ),
    Misconception(
        "cross_terms_dropped",
        "The cross terms are missing. Each term in one bracket multiplies each in the other.",
        _without_cross_terms,
    ),
    Misconception(
        "gradient_two_lost",
        "A 2 is lost. As with the derivative of x², the gradient carries a factor of 2.",
        _two_restored,
    ),
    Misconception(
        "factors_commuted",
        "Factors have changed places. The order of a matrix product matters.",
        _factors_swapped,
    ),
]
