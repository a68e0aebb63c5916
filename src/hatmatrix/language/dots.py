"""Sums written with dots, as e₁² + ⋯ + eₙ² is, made into sums over an index."""

from hatmatrix.errors import TextError
from hatmatrix.language import operators as op
from hatmatrix.language.tree import Apply, Identifier, NumberLiteral, Tree, variables_in, whole

_UNCLEAR = "The pattern of these dots is not clear. Write a sum with an index, as in sum(e_i^2)."


def filled_in(before: list[Tree], last: Tree, place: int) -> list[Tree]:
    """The terms before the dots and the one after, with their run as one sum. Raises TextError."""
    names = {name.key for name in variables_in(last)}
    index = next((Identifier(letter) for letter in "ijkl" if letter not in names), None)
    ends: set[tuple[Tree, Tree]] = set()
    term = _shared(before[-1], last, index, ends) if index else None
    if not index or not term or len(ends) != 1:
        raise TextError(_UNCLEAR, place)
    ((low, high),) = ends
    if not isinstance(low, NumberLiteral) or low.value.q != 1:
        raise TextError(_UNCLEAR, place)
    rest, first = before[:-1], int(low.value)
    while rest:
        ends.clear()
        _shared(rest[-1], term, index, ends)
        if ends == {(whole(first - 1), index)}:
            rest, first = rest[:-1], first - 1
        elif all(isinstance(own, NumberLiteral) and other == index for own, other in ends):
            # 1 + 3 + ⋯ + n does not go up in ones.
            raise TextError(_UNCLEAR, place)
        else:
            break
    return [*rest, op.SERIES(term, index, whole(first), high, op.BLANK())]


def _shared(first: Tree, last: Tree, index: Tree, ends: set[tuple[Tree, Tree]]) -> Tree:
    """`first`, with the index wherever `last` differs. `ends` gathers the parts that differ."""
    if first == last:
        return first
    is_alike = isinstance(last, Apply) and len(first.parts_of(last.operator)) == len(last.parts) > 0
    if is_alike and isinstance(first, Apply) and isinstance(last, Apply):
        pairs = zip(first.parts, last.parts, strict=True)
        return first.changed(parts=tuple(_shared(a, b, index, ends) for a, b in pairs))
    ends.add((first, last))
    return index.changed(joint=first.joint)
