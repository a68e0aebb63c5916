"""Runs of numbers as R, MATLAB and Python write them, such as 1:5. They are never run."""

from decimal import Decimal

from hatmatrix.document.table import check_size
from hatmatrix.lazy import regex
from hatmatrix.syntax.cells import PLAIN_DECIMAL

_N = rf" *({PLAIN_DECIMAL.pattern}|-?\.[0-9]{{1,30}}) *"
_COLONS = regex(rf"{_N}(?::{_N})?:{_N}")
_SEQ = regex(rf"seq\( *(?:from *=)?{_N}, *(?:to *=)?{_N}(?:, *(?:by *=)?{_N})?\)")
_RANGE = regex(rf"(?:list\()?(?:\w+\.)?a?range\((?:{_N},)?{_N}(?:,{_N})?\)\)?")
_EVENLY = regex(
    rf"(?:(?:\w+\.)?linspace\({_N},{_N},|seq\({_N},{_N}, *length(?:\.out)? *=) *([0-9]{{1,9}}) *\)"
)


def read_run(text: str) -> list[str] | None:
    """None for text that is no such run."""
    if found := _COLONS.fullmatch(text):
        return _steps(found[1], found[3], found[2])
    if found := _SEQ.fullmatch(text):
        return _steps(found[1], found[2], found[3])
    if found := _RANGE.fullmatch(text):
        run = _steps(found[1] or "0", found[2], found[3] or "1")
        return run[:-1] if run and Decimal(run[-1]) == Decimal(found[2]) else run
    if found := _EVENLY.fullmatch(text):
        first, last, count = map(Decimal, filter(None, found.groups()))
        check_size(int(count), 1)
        step = (last - first) / max(int(count) - 1, 1)
        return [_written(first + k * step) for k in range(int(count))]
    return None


def _steps(start: str, end: str, by: str | None) -> list[str] | None:
    first, last = Decimal(start), Decimal(end)
    step = Decimal(by or (1 if first <= last else -1))
    if not step or (last - first) / step < 0:
        return None
    count = int((last - first) / step) + 1
    check_size(count, 1)
    return [_written(first + k * step) for k in range(count)]


def _written(number: Decimal) -> str:
    return f"{number.normalize():f}"
