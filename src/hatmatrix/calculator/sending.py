"""A lesson's formulas as lines for the calculator."""

from collections.abc import Iterable

from hatmatrix.algebra import Expression, Line
from hatmatrix.calculator.drafts import glimpse
from hatmatrix.language import Scope
from hatmatrix.typeset import Context, Plain, Printer


def typed_lines(formulas: Iterable[object], context: Context, scope: Scope) -> list[str]:
    """Those that can be read back. Sides in numbers are left off, so that they follow the grid."""
    texts = (_typed(formula, context) for formula in formulas if isinstance(formula, Line))
    return [text for text in dict.fromkeys(texts) if glimpse(text, scope)]


def _typed(line: Line, context: Context) -> str:
    def has_numbers(side: Expression) -> bool:
        printer = Printer(Plain(), context)
        printer.expression(side)
        return bool(printer.spots)

    kept = [side for side in line.sides if not has_numbers(side)]
    if kept and len(kept) < len(line.sides):
        kept = kept if set(line.relations) == {"="} else kept[:1]
        return Printer(Plain(), context).line(Line(tuple(kept), ("=",) * (len(kept) - 1)))
    return Printer(Plain(), context).line(Line(line.sides, line.relations))
