"""Why a line of algebra is wrong. A misconception is named only if undoing it mends the line."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice, pairwise

from hatmatrix.language import operators as op
from hatmatrix.language.effort import spend
from hatmatrix.language.quantities import in_quantities
from hatmatrix.language.scope import N, Scope
from hatmatrix.language.tree import (
    Apply,
    Builtin,
    Identifier,
    Relation,
    Role,
    Statement,
    Tree,
    equated,
    quantity,
    variables_in,
    whole,
)

Sides = Sequence[Tree]
Run = tuple[Tree, ...]
Holds = Callable[[Statement, Scope], bool]

_EFFORT = 600
"""The parts that may be looked at for one misconception, so that a long line is judged at once."""

_LONGEST_RUN = 6
_SPELT_OUT = {"e": "y - X betahat", "epsilon": "y - X beta", "yhat": "X betahat"}


@dataclass(frozen=True)
class Misconception:
    """A wrong belief about matrices, and how to recognise a line that comes from it."""

    name: str
    advice: str
    """A template for `Notation.say`."""

    repairs: Callable[[Sides], Iterable[Sides]]
    """Lines of which one would hold, if this were what went wrong."""


def diagnose(line: Statement, scope: Scope, holds: Holds) -> Misconception | None:
    """For a resolved line that is false or whose shapes do not fit."""

    def is_mended(sides: Sides) -> bool:
        spend(30 * len(_parts(sides)))
        return holds(equated(*sides), scope)

    links = zip(line.relations, pairwise(side.rewritten(_flat) for side in line.sides), strict=True)
    pairs = [pair for relation, pair in links if relation is Relation.EQUAL]
    sides = next((pair for pair in pairs if len(pairs) == 1 or not is_mended(pair)), None)
    if not sides:
        return None
    if _inverts_design(sides) and holds(equated(*sides), Scope.general(scope.notation, N)):
        return _INVERSE_SPLIT
    tries = _EFFORT // len(_parts(sides))
    mended = (m for m in MISCONCEPTIONS if any(map(is_mended, islice(m.repairs(sides), tries))))
    return next(mended, None)


def remark(line: Statement, scope: Scope, holds: Holds) -> str:
    """What a name should perhaps have been, if that would make the line true, as a template."""
    names = variables_in(line)
    guesses = [
        (
            quantity("beta"),
            quantity("betahat"),
            "It holds for {betahat}, but {beta} is any vector.",
        ),
        (quantity("epsilon"), quantity("e"), "It holds for the residuals {e}, not the errors ε."),
        (
            Identifier("P", Role.ANY_MATRIX),
            quantity("H"),
            "Here P is any matrix. It holds for {H}.",
        ),
    ]
    for name in names:
        if name.role is Role.ANY_VECTOR and name.key in ("a", "c"):
            note = f"Here {name.key} is any vector. For a number, write k or λ."
            guesses.append((name, Identifier(name.key, Role.ANY_NUMBER), note))
        elif name.role is Role.ANY_MATRIX:
            note = f"It holds if {name.key} is symmetric."
            guesses.append((name, Identifier(name.key, Role.ANY_SYMMETRIC), note))
    for old, new, note in guesses:
        if old in names and holds(line.rewritten(partial(_swapped, old, new)), scope):
            return note
    return ""


def _swapped(old: Tree, new: Tree, tree: Tree) -> Tree:
    return new.changed(joint=tree.joint) if tree == old else tree


def _joined(operator: Builtin, *parts: Tree) -> Tree:
    """A sum or a product, in which the grouping of like parts is forgotten."""
    flat = [item for part in parts for item in part.parts_of(operator) or [part]]
    return flat[0] if len(flat) == 1 else operator(*flat)


def _flat(tree: Tree) -> Tree:
    is_divided = any(part.applies(op.RECIPROCAL) for part in tree.walk())
    if isinstance(tree, Apply) and tree.applies(op.SUM, op.PRODUCT) and not is_divided:
        return _joined(tree.operator, *tree.parts).changed(joint=tree.joint)
    return tree


def _parts(sides: Sides) -> list[Tree]:
    return [part for side in sides for part in side.walk()]


def _inverts_design(sides: Sides) -> bool:
    """What is left of splitting the inverse, once X has cancelled, holds only for a square X."""
    parts = _parts(sides)
    inverted = _parts([part for part in parts if part.applies(op.INVERSE)])
    inverts = quantity("X") in inverted or {*sides} == {quantity("H"), op.IDENTITY()}
    counts = any(
        part.applies(op.TRACE, op.RANK) or part in [*map(quantity, "np")] for part in parts
    )
    return inverts and not counts


def _runs(sides: Sides) -> list[Run]:
    """Every two or more neighbouring factors, the shortest first."""
    runs = (
        factors[start:end]
        for factors in (part.parts_of(op.PRODUCT) for part in _parts(sides))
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
        factors = tree.parts_of(op.PRODUCT) if only in (None, tree) else ()
        for k in range(len(factors)):
            if factors[k : k + len(old)] == old:
                return _joined(op.PRODUCT, *factors[:k], *new, *factors[k + len(old) :])
        return tree

    yield from _on_each_side(sides, partial(change, None))
    for side in sides:
        homes = [part for part in dict.fromkeys(side.walk()) if change(None, part) != part]
        for home in homes if len(homes) > 1 else ():
            yield from _on_each_side(sides, partial(change, home))


def _inverted(tree: Tree) -> Tree | None:
    if (parts := tree.parts_of(op.TRANSPOSE)) and (inner := _inverted(parts[0])):
        return op.TRANSPOSE(inner)
    return next(iter(tree.parts_of(op.INVERSE)), None)


def _inverse_rejoined(sides: Sides) -> Iterator[Sides]:
    for run in _runs(sides):
        is_design = any(quantity("X") in factor.walk() for factor in run)
        if len(run) == 2 and is_design and (a := _inverted(run[0])) and (b := _inverted(run[1])):
            for pair in ((b, a), (a, b)):
                yield from _replacing(sides, run, (op.INVERSE(_joined(op.PRODUCT, *pair)),))


def _inverses_reversed(sides: Sides) -> Iterator[Sides]:
    if any(inner.applies(op.PRODUCT) for p in _parts(sides) for inner in p.parts_of(op.INVERSE)):
        for run in _runs(sides):
            if all(map(_inverted, run)):
                yield from _replacing(sides, run, run[::-1])


def _shared_over_terms(operator: Builtin, sides: Sides) -> Iterator[Sides]:
    """f(a) + f(b) as f(a + b)."""

    def gathered(tree: Tree) -> Tree:
        terms = tree.parts_of(op.SUM)
        bare = [(term.parts_of(op.NEGATIVE) or (term,))[0] for term in terms]
        if not terms or not all(term.applies(operator) for term in bare):
            return tree
        inner = (
            term.parts_of(operator)[0] if term is signed else op.NEGATIVE(*term.parts_of(operator))
            for term, signed in zip(bare, terms, strict=True)
        )
        return operator(op.SUM(*inner))

    return _on_each_side(sides, gathered)


def _lengths_squared(sides: Sides) -> Iterator[Sides]:
    def squared(tree: Tree) -> Tree:
        return op.SQUARED_NORM(*tree.parts_of(op.NORM)) if tree.applies(op.NORM) else tree

    if any(term.applies(op.NORM) for side in sides for term in side.parts_of(op.SUM)):
        yield [side.rewritten(squared) for side in sides]


def _order_reversed(sides: Sides) -> Iterator[Sides]:
    transposed = [inner for part in _parts(sides) for inner in part.parts_of(op.TRANSPOSE)]
    transposed += [_spelt_out(tree) for tree in transposed]
    lengths = {len(part.parts_of(op.PRODUCT)) for part in _parts(transposed)}
    for run in _runs(sides):
        if len(run) in lengths and any(factor.applies(op.TRANSPOSE) for factor in run):
            yield from _replacing(sides, run, run[::-1])
    for product in transposed:
        if factors := product.parts_of(op.PRODUCT):
            yield from _replacing(sides, factors, factors[::-1])


def _factors_swapped(sides: Sides) -> Iterator[Sides]:
    for run in _runs(sides):
        for cut in range(1, len(run)):
            if not any(factor.applies(op.RECIPROCAL) or factor == whole(1) for factor in run):
                yield from _replacing(sides, run, run[cut:] + run[:cut])


def _spelt_out(tree: Tree) -> Tree:
    is_known = (
        isinstance(tree, Identifier) and tree.role is Role.QUANTITY and tree.key in _SPELT_OUT
    )
    return (
        in_quantities(_SPELT_OUT[tree.key]) if is_known and isinstance(tree, Identifier) else tree
    )


def _terms(tree: Tree) -> Run:
    """Of a sum or a transposed sum."""
    if inner := tree.parts_of(op.TRANSPOSE):
        return tuple(map(op.TRANSPOSE, _terms(inner[0])))
    return tree.parts_of(op.SUM)


def _without_cross_terms(sides: Sides) -> Iterator[Sides]:
    """(a − b)(c − d) as ac + bd, or as ac − bd."""

    def squared(tree: Tree) -> Tree:
        if vector := tree.parts_of(op.SQUARED_NORM):
            return op.PRODUCT(op.TRANSPOSE(*vector), *vector)
        power = tree.parts_of(op.POWER)
        return op.PRODUCT(power[0], power[0]) if power and power[1] == whole(2) else tree

    plain = [side.rewritten(squared) for side in sides]
    spelt = [side.rewritten(_spelt_out) for side in plain]
    for line in (plain, spelt) if spelt != plain else (plain,):
        for run in _runs(line):
            if len(run) == 2 and len(_terms(run[0])) == len(_terms(run[1])) > 1:
                first, *rest = map(partial(_joined, op.PRODUCT), *map(_terms, run))
                for others in (rest, list(map(op.NEGATIVE, rest))):
                    yield from _replacing(line, run, (_joined(op.SUM, first, *others),))


def _two_restored(sides: Sides) -> Iterator[Sides]:
    parts = _parts(sides)
    has_gradient = any(part.applies(op.GRADIENT) for part in parts)
    sets_to_zero = whole(0) in sides and whole(2) in parts
    if has_gradient or (sets_to_zero and {quantity("beta"), quantity("betahat")} & {*parts}):
        for k, side in enumerate(sides):
            for term in () if side.applies(op.GRADIENT) else (side, *_terms(side)):
                doubled = side.rewritten(partial(_swapped, term, op.PRODUCT(whole(2), term)))
                yield [*sides[:k], doubled, *sides[k + 1 :]]


_INVERSE_SPLIT = Misconception(
    "inverse_split",
    "({X}{T}{X})⁻¹ cannot be split into {X}⁻¹({X}{T})⁻¹: {X} is not square, so it has no inverse.",
    _inverse_rejoined,
)

MISCONCEPTIONS = [
    _INVERSE_SPLIT,
    Misconception(
        "inverse_order",
        "Inverting a product reverses its order: (AB)⁻¹ = B⁻¹A⁻¹.",
        _inverses_reversed,
    ),
    Misconception(
        "inverse_of_sum",
        "The inverse of a sum is not the sum of the inverses, just as 1/(2 + 2) is not 1/2 + 1/2.",
        partial(_shared_over_terms, op.INVERSE),
    ),
    Misconception(
        "determinant_of_sum",
        "A determinant splits over a product, but not over a sum.",
        partial(_shared_over_terms, op.DETERMINANT),
    ),
    Misconception(
        "lengths_added",
        "Pythagoras adds the squares of the lengths, not the lengths.",
        _lengths_squared,
    ),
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
