"""How far an answer can move when the numbers on the way to it are rounded, or read from a table.

Nobody writes t = 1.0714286/0.4195235. Each part of the expression is rounded in turn as people
do it, and the effects are added up, so the allowance is no wider than those roundings make it.
"""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import compress

from flint import fmpq

from hatmatrix.errors import UserError
from hatmatrix.language import Apply, Identifier, Known, MatrixValue, Role, Tree, scalars
from hatmatrix.language import operators as op
from hatmatrix.language.tree import whole
from hatmatrix.practice.answers import ParsedAnswer
from hatmatrix.practice.expressions import TaskExpressions
from hatmatrix.practice.working import BY_HAND, SLIGHT, Rounding, to_digits, to_multiple
from hatmatrix.progress import checkpoint
from hatmatrix.regression import Matrix

_MOST_PARTS = 24
_TABLE_ROWS = (30, 40, 50, 60, 80, 100, 120, 10**6)
"""The degrees of freedom that tables of t and F give, where they no longer give every one."""

_PERCENTILES = frozenset(op.CALLED[name] for name in ("qt", "qf", "qchisq", "qnorm"))
_ONLY_SELECTS = (
    op.INDEX,
    op.SUBSCRIPT,
    op.NEGATIVE,
    op.TRANSPOSE,
    op.MATRIX,
    op.ROW,
    op.DIAGONAL,
    op.VARIANCES,
)
"""Rounding what goes into one of these is the same as rounding what comes out."""

_Entries = list[fmpq]


def within_reach(expressions: TaskExpressions, tree: Tree, parsed: ParsedAnswer) -> Matrix | None:
    """The value nearest to the answer that such rounding can give, if half of it is close."""
    value = expressions.value(tree)
    cells = [cell for row in parsed.cells for cell in row if cell]
    if value.shape != parsed.shape or max(value.shape) > BY_HAND or not parsed.factor.value:
        return None
    exact = _entries(value)
    typed = [cell.value * parsed.factor.value for cell in cells]
    most = SLIGHT * max(map(abs, _terms(expressions, tree, exact)))
    units = [cell.unit * abs(parsed.factor.value) for cell in cells]
    pairs = list(zip(typed, exact, strict=True))
    close = [abs(a - b) <= most + unit for (a, b), unit in zip(pairs, units, strict=True)]
    if 2 * sum(close) < len(close) or all(a == b for a, b in compress(pairs, close)):
        return None
    low, high = _Reach(expressions, tree, parsed).bounds(exact)
    nearest = [
        # A fraction or a short whole number says that nothing was rounded.
        min(max(typed[k], low[k]), high[k])
        if close[k] and cell.unit and not cell.is_short_whole
        else exact[k]
        for k, cell in enumerate(cells)
    ]
    width = value.shape[1]
    return Matrix.of([nearest[k : k + width] for k in range(0, len(nearest), width)], value.exact)


class _Reach:
    """One expression, with the value of each of its parts."""

    def __init__(self, expressions: TaskExpressions, tree: Tree, parsed: ParsedAnswer) -> None:
        self._expressions = expressions
        self._tree = self._expanded(tree)
        self._values: dict[int, MatrixValue] = {}
        self._roundings: list[Rounding] = [
            partial(to_digits, digits=3),
            partial(to_digits, digits=4),
            *(partial(_to_place, unit=fmpq(1, 10**places)) for places in (2, 3)),
        ]
        if parsed.decimals:
            unit = min(cell.unit for cell in parsed.decimals)
            self._roundings.append(partial(_to_place, unit=unit, cut=True))

    def bounds(self, exact: _Entries) -> tuple[_Entries, _Entries]:
        low, high = list(exact), list(exact)
        for path in list(self._paths(self._tree, is_shown=True))[:_MOST_PARTS]:
            checkpoint()
            moved = [exact]
            for other in self._written_down(path):
                with suppress(UserError):
                    moved.append(_entries(self._expressions.value(self._with(path, other))))
            for k, values in enumerate(zip(*moved, strict=True)):
                low[k] += min(values) - exact[k]
                high[k] += max(values) - exact[k]
        for rounding in self._roundings:
            with suppress(UserError):
                found = _entries(self._all_rounded(self._tree, rounding, is_shown=True))
                low, high = list(map(min, low, found)), list(map(max, high, found))
        return low, high

    def _expanded(self, tree: Tree) -> Tree:
        """With a number such as s replaced by how it is worked out."""

        def meaning(part: Tree) -> Tree:
            if isinstance(part, Identifier) and part.role is Role.QUANTITY and part.key == "s":
                return self._expressions.scope.meaning(part) or part
            return part

        return tree.rewritten(meaning)

    def _paths(self, tree: Tree, is_shown: bool) -> Iterator[tuple[Tree, ...]]:
        """From the whole to each part that is written down, other than the answer itself."""
        if (not is_shown or tree.applies(*_PERCENTILES)) and not tree.applies(op.ROW, op.BLANK):
            yield (tree,)
        if _can_be_opened(tree):
            for part in tree.parts if isinstance(tree, Apply) else ():
                inner = self._paths(part, tree.applies(*_ONLY_SELECTS))
                yield from ((tree, *path) for path in inner)

    def _written_down(self, path: tuple[Tree, ...]) -> Iterator[MatrixValue]:
        """The part as it may be written: for a number, the furthest above and below."""
        part = path[-1]
        with suppress(UserError):
            value = self._value(part)
            if max(value.shape) > BY_HAND or part.applies(op.RECIPROCAL):
                return
            exact = _entries(value)
            sources = [value, *self._table_rows(part)]
            written = {tuple(map(r, _entries(v))) for v in sources for r in self._roundings}
            others = sorted(written - {tuple(exact)})
            for entries in others[:: max(1, len(others) - 1)] if value.is_number else others:
                yield _shaped(list(entries), value)

    def _table_rows(self, part: Tree) -> Iterator[MatrixValue]:
        """The percentiles in the rows above and below, where a table skips this one."""
        if isinstance(part, Apply) and part.applies(*_PERCENTILES) and len(part.parts) > 1:
            degrees = _entries(self._value(part.parts[-1]))[0]
            below = [row for row in _TABLE_ROWS if row < degrees][-1:]
            above = [row for row in _TABLE_ROWS if row > degrees][:1]
            for row in (*below, *above) if below and degrees not in _TABLE_ROWS else ():
                yield self._expressions.value(part.changed(parts=(*part.parts[:-1], whole(row))))

    def _with(self, path: tuple[Tree, ...], value: MatrixValue) -> Tree:
        """The whole, with the end of the path replaced and the parts beside it worked out."""
        tree, *rest = path
        if not rest or not isinstance(tree, Apply):
            return Known(value, shape=tree.shape)
        parts = (
            self._with(tuple(rest), value) if p is rest[0] else self._known(p) for p in tree.parts
        )
        return tree.changed(parts=tuple(parts))

    def _all_rounded(self, tree: Tree, rounding: Rounding, is_shown: bool) -> MatrixValue:
        if isinstance(tree, Apply) and _can_be_opened(tree):
            inner = partial(self._rounded_part, rounding, is_shown and tree.applies(*_ONLY_SELECTS))
            value = self._expressions.value(tree.changed(parts=tuple(map(inner, tree.parts))))
        else:
            value = self._value(tree)
        if is_shown or max(value.shape) > BY_HAND or tree.applies(op.RECIPROCAL):
            return value
        return _shaped(list(map(rounding, _entries(value))), value)

    def _rounded_part(self, rounding: Rounding, is_shown: bool, part: Tree) -> Tree:
        if isinstance(part, Apply) and part.applies(op.ROW):
            inner = partial(self._rounded_part, rounding, is_shown)
            return part.changed(parts=tuple(map(inner, part.parts)))
        if _is_syntax(part):
            return part
        return Known(self._all_rounded(part, rounding, is_shown), shape=part.shape)

    def _known(self, part: Tree) -> Tree:
        return part if _is_syntax(part) else Known(self._value(part), shape=part.shape)

    def _value(self, tree: Tree) -> MatrixValue:
        if id(tree) not in self._values:
            self._values[id(tree)] = self._expressions.value(tree)
        return self._values[id(tree)]


def _can_be_opened(tree: Tree) -> bool:
    """A percentile's arguments are not rounded, and nor is what is worked with other values."""
    if not isinstance(tree, Apply) or tree.applies(*_PERCENTILES):
        return False
    return not (tree.operator.binds or tree.operator.uses or any(op.free_indices(tree)))


def _is_syntax(tree: Tree) -> bool:
    is_literal = not isinstance(tree, Apply | Identifier | Known)
    return is_literal or (tree.applies(op.ROW, op.BLANK, op.RANGE, op.NEGATIVE) and _is_place(tree))


def _is_place(tree: Tree) -> bool:
    """As the −2 of y[−2] is, which leaves an entry out."""
    return not tree.applies(op.NEGATIVE) or all(map(_is_syntax, tree.parts_of(op.NEGATIVE)))


def _terms(expressions: TaskExpressions, tree: Tree, exact: _Entries) -> _Entries:
    """The end of an interval may be near 0, though its centre and its margin are not."""
    return [
        *exact,
        *(e for term in tree.parts_of(op.SUM) for e in _entries(expressions.value(term))),
    ]


def _to_place(value: fmpq, unit: fmpq, cut: bool = False) -> fmpq:
    """But never to fewer than two significant digits."""
    return to_multiple(value, unit, cut) if abs(value) >= 10 * unit else to_digits(value, 2)


def _entries(value: MatrixValue) -> _Entries:
    return list(map(scalars.approximate, value.flat()))


def _shaped(entries: _Entries, like: MatrixValue) -> MatrixValue:
    width = like.shape[1]
    return MatrixValue.from_rows([entries[k : k + width] for k in range(0, len(entries), width)])
