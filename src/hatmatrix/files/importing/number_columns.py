"""A column of formatted numbers, rewritten as a cell takes them, with one decimal mark."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from decimal import Decimal

from hatmatrix.errors import quoted
from hatmatrix.files.importing.context import ImportContext
from hatmatrix.files.importing.number_formats import (
    PLAIN_NUMBER,
    FormattedNumber,
    is_value,
    read_formatted,
)
from hatmatrix.files.importing.options import Ambiguous, ImportChoice
from hatmatrix.files.importing.source import collect, picked
from hatmatrix.lazy import regex
from hatmatrix.notation import listed
from hatmatrix.progress import checkpoint, paced
from hatmatrix.syntax.cells import is_blank, is_missing
from hatmatrix.syntax.column_types import CellFormat
from hatmatrix.syntax.packed import PackedCells, odd_texts
from hatmatrix.syntax.units import split_unit, unit_key

_ALL_PLAIN = regex(rf"(?:(?:{PLAIN_NUMBER.pattern}(?<!\.)|NA|)\n)*+")
_GROUP_OR_DECIMALS = r"-?[1-9][0-9]{0,2}\.[0-9]{3}$"
_SURE_POINT = regex(rf"^(?!{_GROUP_OR_DECIMALS})-?[0-9]*\.", re.MULTILINE)
_RANGE = regex(r"^([0-9]+(?:\.[0-9]+)?) [-–] ([0-9]+(?:\.[0-9]+)?)$")
_PADDED_DASH = regex(r" *- {2,4}")
_HYPHENATED = regex(r"[1-9][0-9]*-(?:1/2|[13]/4|[1357]/8|1?[13579]/16)")
"""A mixed number, as inches are written."""

_FEW_WORDS = 100


class NumberColumn:
    """A column that is not plainly of another type. One of words comes back merely tidied."""

    def __init__(
        self, name: str, cells: Sequence[str], cell_format: CellFormat, context: ImportContext
    ) -> None:
        self._name, self._cells, self._context = name, cells, context
        self._delimiter = context.source.delimiter
        self._formatted: dict[str, FormattedNumber] = {}
        self._is_numeric = False
        self._units: list[str] = []
        self.mark: str | None = None
        """The decimal mark, "point" or "comma", if the column's own numbers show it."""

        checkpoint()
        if cell_format.unit:
            self._take_off_units(cell_format.unit)
        odd = odd_texts(self._cells)
        lines = "\n".join([*odd, ""])
        self._is_plain = lines.count("\n") == len(odd) and _is_plain(lines)
        self._has_point = "." in lines or (
            isinstance(self._cells, PackedCells) and self._cells.has_point
        )
        if self._is_plain:
            if self._has_point and self._delimiter is not None and _has_sure_point(self._cells):
                self.mark = "point"
        elif not self._read_plain_commas():
            self._survey()

    def rewritten(self, shared_mark: str | None) -> Sequence[str]:
        """`shared_mark` is the one that the table's other columns show, if they agree."""
        if self._is_plain and self._points_may_group(shared_mark):
            self._survey()
        cells = self._cells
        if self._is_numeric:
            mark = self._context.options.decimal or self.mark or shared_mark or self._usual_mark()
            new = self._numbers(mark)
            checkpoint()
            markers = sorted(picked([*set(cells) - new.keys()], _is_marker))
            if markers:
                self._tell(listed(list(map(quoted, markers))), "missing")
            new |= dict.fromkeys(markers, "")
            cells = [new.get(cell, cell) for cell in cells]
        return list(map(str.__add__, cells, self._units)) if self._units else cells

    def _take_off_units(self, unit: str) -> None:
        """They go back on afterwards, so that the grid shows what the file did."""
        key = unit_key(unit)

        def parts(cell: str) -> tuple[str, str]:
            found = split_unit(cell)
            number = found[0] if found and unit_key(found[1]) == key else cell
            return number, cell[len(number) :]

        cells = tidied(self._cells)
        split = dict(collect((cell, parts(cell)) for cell in dict.fromkeys(cells)))
        self._cells = [split[cell][0] for cell in cells]
        self._units = [split[cell][1] for cell in cells]
        self._context.notices.append(f"Column {quoted(self._name)} holds numbers in {unit}.")

    def _read_plain_commas(self) -> bool:
        """A column of numbers such as 0,125 is converted all at once."""
        if self._has_point or self._context.options.decimal == "point":
            return False
        lines = "\n".join([*self._cells, ""]).replace(",", ".")
        if (
            lines.count("\n") == len(self._cells)
            and _ALL_PLAIN.fullmatch(lines)
            and _SURE_POINT.search(lines)
        ):
            self._cells, self._is_plain, self.mark = lines.split("\n")[:-1], True, "comma"
        return self._is_plain

    def _points_may_group(self, shared_mark: str | None) -> bool:
        """Whether a column of numbers such as 1.250 could be in thousands."""
        if not self._has_point or self.mark:
            return False
        if self._context.options.decimal:
            return self._context.options.decimal == "comma"
        if self._delimiter == ";":
            return shared_mark != "point"
        return shared_mark == "comma" and self._delimiter != ","

    def _survey(self) -> None:
        self._cells = list(self._cells)
        self._read_accounting_zeros()
        checkpoint()
        self._cells = tidied(self._cells)
        filled = picked([*dict.fromkeys(self._cells)], lambda cell: not is_missing(cell))
        if _are_ranges(filled):
            self._cells = [_RANGE.sub(r"\1-\2", cell) for cell in self._cells]
            return
        self._is_numeric = 0 < len(filled[:300]) <= 3 * sum(map(is_value, filled[:300]))
        if not self._is_numeric:
            return
        texts = self._context.source.texts
        if texts is not None and not self._units:
            filled = [cell for cell in filled if cell in texts or not PLAIN_NUMBER.fullmatch(cell)]
        found = zip(filled, collect(map(read_formatted, filled)), strict=True)
        self._formatted = {cell: number for cell, number in found if number}
        votes = Counter(min(n.plain) for n in self._formatted.values() if len(n.plain) == 1)
        if votes:
            self.mark = "comma" if votes["comma"] > votes["point"] else "point"

    def _read_accounting_zeros(self) -> None:
        """Without a currency, that format shows in its padding: a dash has more than a number."""
        distinct = set(self._cells)
        dashes = {cell for cell in distinct if cell.endswith("  ") and _PADDED_DASH.fullmatch(cell)}
        if dashes and all(re.search(r"\S $|\)$|^$", cell) for cell in distinct - dashes):
            self._cells = ["0" if cell in dashes else cell for cell in self._cells]
            self._tell("“-”", "0")

    def _usual_mark(self) -> str:
        """For a file in which every separator has exactly three digits after it."""
        for cell, number in self._formatted.items():
            if len(set(number.plain.values())) == 1 or number.unit in ("$", "£"):
                continue
            is_continental = "," in cell or self._delimiter == ";" or number.unit == "€"
            if self._delimiter != "," and is_continental:
                point, comma = number.plain["point"], number.plain["comma"]
                raise Ambiguous(
                    f"In column {quoted(self._name)}, {cell} could mean {point} or {comma}.",
                    "decimal",
                    [
                        ImportChoice("point", f"{cell} is {point} (decimal point)"),
                        ImportChoice("comma", f"{cell} is {comma} (decimal comma)"),
                    ],
                )
        return "point"

    def _numbers(self, mark: str) -> dict[str, str]:
        """A cell that disagrees with its column is left as it is, and so gets pointed at."""
        checkpoint()
        fitting = {cell: n for cell, n in self._formatted.items() if mark in n.plain}
        checkpoint()
        units = Counter(n.unit for n in fitting.values() if n.unit or float(n.plain[mark]))
        currencies = [unit for unit, _ in units.most_common() if unit not in ("", "%")]
        allowed = ["", *currencies[:1]]
        checkpoint()
        numbers = {cell: n.plain[mark] for cell, n in fitting.items() if n.unit in allowed}
        if bracketed := next((cell for cell in numbers if fitting[cell].in_brackets), None):
            self._tell(bracketed, numbers[bracketed])
            # Where losses are in brackets, a dash is the same format's zero.
            numbers |= {"-": "0"} if "-" in self._cells else {}
        if guarded := next((cell for cell in numbers if cell[0] in "='’"), None):
            self._tell(guarded, numbers[guarded])
        inches = picked([*set(self._cells) - numbers.keys()], _HYPHENATED.fullmatch)
        numbers |= {cell: cell.replace("-", " ") for cell in inches}
        if inches:
            self._tell(min(inches), numbers[min(inches)])
        checkpoint()
        if dash := next((c for c, n in numbers.items() if n == "0" and "0" not in c), None):
            self._tell(dash, "0")
        if set(units) == {"%"}:
            shares = collect((c, _hundredth(n.plain[mark])) for c, n in fitting.items() if n.unit)
            self._tell(*shares[0])
            numbers.update(shares)
        return numbers

    def _tell(self, cell: str, meaning: str) -> None:
        self._context.notices.append(
            f"In column {quoted(self._name)}, {cell} is read as {meaning}."
        )


def tidied(cells: Sequence[str]) -> list[str]:
    """With single spaces, and each accented letter as one character."""
    distinct = list(dict.fromkeys(cells))
    tidy = collect(unicodedata.normalize("NFC", " ".join(cell.split())) for cell in distinct)
    return list(map(dict(zip(distinct, tidy, strict=True)).__getitem__, cells))


def _is_plain(lines: str) -> bool:
    """Whether there is nothing to rewrite: only plain numbers, and at most a few stray words."""
    at = 0
    for _ in range(_FEW_WORDS):
        plain = _ALL_PLAIN.match(lines, at)
        assert plain
        if plain.end() == len(lines):
            return True
        at = lines.index("\n", plain.end()) + 1
        word = lines[plain.end() : at - 1]
        if not (word.isascii() and word.isalpha()) or _is_marker(word):
            break
    return False


def _has_sure_point(cells: Sequence[str]) -> bool:
    parts = (cells[start : start + 256] for start in paced(range(0, len(cells), 256)))
    return any(map(_SURE_POINT.search, map("\n".join, parts)))


def _are_ranges(distinct: list[str]) -> bool:
    """A cell would read 18 - 25 as a subtraction, but a whole column of such is labels."""
    ranges = 0
    for cell in distinct[:300]:
        ends = _RANGE.fullmatch(cell)
        if ends and (float(ends[1]) < float(ends[2]) or "." not in cell):
            ranges += 1
        elif read_formatted(cell) or ends:
            return False
    return ranges > 1


def _hundredth(number: str) -> str:
    sign, digits, exponent = Decimal(number).as_tuple()
    return str(Decimal((sign, digits, int(exponent) - 2)))


def _is_marker(cell: str) -> bool:
    """A dash or the like, standing for a missing number."""
    return not is_blank(cell) and is_missing(cell)
