"""Numbers as people format them, such as 1.234,5 or $1,200, rewritten as a cell takes them."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

from hatmatrix import limits
from hatmatrix.errors import quoted
from hatmatrix.files.importing.context import Reading
from hatmatrix.files.importing.options import Ambiguous, Choice
from hatmatrix.progress import checkpoint
from hatmatrix.syntax import is_blank
from hatmatrix.syntax.arithmetic import FUNCTIONS

_ASCII = str.maketrans(
    {chr(code): chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)}
    | dict.fromkeys("−–—‐‑‒", "-")
    | dict.fromkeys("\u00a0\u2007\u2009\u202f\u3000", " ")
    | {"’": "'"}
)
_CURRENCY = r"(?:[A-Z]{0,2}\$|[€£¥₹₩₽₺₪¢]|USD|EUR|GBP|CHF|kr\.?|zł|Kč)"
_FORMATTED = re.compile(
    rf"(?P<before>[-+( ]*(?:{_CURRENCY}[-+( ]*)?)"
    r"(?P<digits>[.,]?[0-9](?:[0-9.,' ]*[0-9])?\.?)(?P<exponent>[eE][-+]?[0-9]{1,9})?"
    rf"(?P<after>[-) ]*(?:(?:%|{_CURRENCY})[-) ]*)?)"
)
_SIGNS = {"|": "", "+|": "", "-|": "-", "|-": "-", "(|)": "-"}
"""What stands before and after the digits, and the sign that it means."""

_GROUPED = r"[1-9][0-9]{{0,2}}([{0} '])[0-9]{{3}}(?:\2[0-9]{{3}})*"
_LAKHS = r"[1-9][0-9]?(?:,[0-9]{2})+,[0-9]{3}"
_DIGITS = {
    "point": re.compile(rf"([0-9]*|{_GROUPED.format(',')}|{_LAKHS})(?:\.([0-9]*))?"),
    "comma": re.compile(rf"([0-9]*|{_GROUPED.format('.')})(?:,([0-9]*))?"),
}
_ARITHMETIC = re.compile(rf"(?:[-+*/^().0-9 π×·]|pi|{'|'.join(FUNCTIONS)})++")
_PLAIN = re.compile(r"-?[0-9]++(?:\.[0-9]++)?+(?:[eE][-+]?[0-9]++)?+")
_ALL_PLAIN = re.compile(rf"(?:(?:{_PLAIN.pattern}|NA|)\n)*+")
_GROUP_OR_DECIMALS = r"-?[1-9][0-9]{0,2}\.[0-9]{3}$"
_SURE_POINT = re.compile(rf"^(?!{_GROUP_OR_DECIMALS})-?[0-9]*\.", re.MULTILINE)
_RANGE = re.compile(r"^([0-9]+(?:\.[0-9]+)?) [-–] ([0-9]+(?:\.[0-9]+)?)$")
_FEW_WORDS = 100
_MISSING = frozenset(["-", "--", "---", ".", "na", "n/a", "n.a.", "nan", "null", "none", "#n/a"])


@dataclass(frozen=True, slots=True)
class _Figure:
    values: dict[str, str]
    """The plain number, for each style of decimal mark in which the text is well formed."""

    unit: str
    in_brackets: bool


def is_figure(cell: str) -> bool:
    """Whether a cell is made of digits, as numbers, sums and dates are, and so is no heading."""
    if _PLAIN.fullmatch(cell):
        return True
    text = cell.strip().translate(_ASCII) if len(cell) <= limits.CELL_CHARACTERS else ""
    if _ARITHMETIC.fullmatch(text) and not re.search(r"[0-9.] +[0-9.]", text):
        return re.search("[0-9]|pi|π", text) is not None and text not in ("pi", "π")
    return _figure(text) is not None


def is_missing(cell: str) -> bool:
    return is_blank(cell) or cell.strip().translate(_ASCII).lower() in _MISSING


def size_of(cell: str) -> list[float]:
    """Every value that a cell could have, roughly. For noticing totals."""
    if _PLAIN.fullmatch(cell):
        return [float(cell)] * len(_DIGITS)
    figure = _figure(cell)
    return [float(figure.values.get(style, "nan") if figure else "nan") for style in _DIGITS]


def normalise(names: Sequence[str], columns: list[list[str]], reading: Reading) -> list[list[str]]:
    """A column's own numbers decide its decimal mark, and failing that, the other columns'."""
    read = [_Column(name, cells, reading) for name, cells in zip(names, columns, strict=True)]
    styles = {column.style for column in read if column.style}
    shared = styles.pop() if len(styles) == 1 else None
    return [column.rewritten(shared) for column in read]


def _figure(cell: str) -> _Figure | None:
    match = len(cell) <= limits.CELL_CHARACTERS and _FORMATTED.fullmatch(cell.translate(_ASCII))
    if not match:
        return None
    around = f"{match['before']}|{match['after']}".replace(" ", "")
    signs = re.sub(r"[^-+()|]", "", around)
    if signs not in _SIGNS:
        return None
    values = {}
    for style, pattern in _DIGITS.items():
        if parts := pattern.fullmatch(match["digits"]):
            whole = re.sub("[^0-9]", "", parts[1]) or "0"
            digits = f"{whole}.{parts[3]}" if parts[3] else whole
            values[style] = _SIGNS[signs] + digits + (match["exponent"] or "")
    return _Figure(values, re.sub(r"[-+()|]", "", around), "(" in signs) if values else None


class _Column:
    def __init__(self, name: str, cells: list[str], reading: Reading) -> None:
        self._name, self._cells, self._reading = name, cells, reading
        self._figures: dict[str, _Figure] = {}
        self._is_numeric = False
        self.style: str | None = None
        checkpoint()
        lines = "\n".join(cells) + "\n"
        self._is_plain = lines.count("\n") == len(cells) and _is_plain(lines)
        self._has_point = "." in lines
        if self._is_plain:
            if self._has_point and reading.delimiter is not None and _SURE_POINT.search(lines):
                self.style = "point"
        elif not self._read_plain_commas(lines):
            self._survey()

    def rewritten(self, shared: str | None) -> list[str]:
        if self._is_plain:
            if not self._points_may_group(shared):
                return self._cells
            self._survey()
        if not self._is_numeric:
            return self._cells
        style = self._reading.options.decimal or self.style or shared or self._usual_style()
        new = self._numbers(style)
        new |= {cell: "" for cell in set(self._cells) - new.keys() if _is_marker(cell)}
        checkpoint()
        return [new.get(cell, cell) for cell in self._cells]

    def _read_plain_commas(self, lines: str) -> bool:
        """A column of numbers such as 0,125 is converted all at once."""
        if self._has_point or self._reading.options.decimal == "point":
            return False
        lines = lines.replace(",", ".")
        if (
            lines.count("\n") == len(self._cells)
            and _ALL_PLAIN.fullmatch(lines)
            and _SURE_POINT.search(lines)
        ):
            self._cells, self._is_plain, self.style = lines.split("\n")[:-1], True, "comma"
        return self._is_plain

    def _points_may_group(self, shared: str | None) -> bool:
        """Whether a column of numbers such as 1.250 could be in thousands."""
        if not self._has_point or self.style:
            return False
        if self._reading.options.decimal:
            return self._reading.options.decimal == "comma"
        if self._reading.delimiter == ";":
            return shared != "point"
        return shared == "comma" and self._reading.delimiter != ","

    def _survey(self) -> None:
        distinct = list(dict.fromkeys(self._cells))
        tidy = dict(zip(distinct, self._reading.collect(map(_tidy, distinct)), strict=True))
        self._cells = list(map(tidy.__getitem__, self._cells))
        filled = [cell for cell in dict.fromkeys(tidy.values()) if not is_missing(cell)]
        if _are_ranges(filled):
            self._cells = [_RANGE.sub(r"\1-\2", cell) for cell in self._cells]
            return
        self._is_numeric = 0 < len(filled[:300]) <= 3 * sum(map(is_figure, filled[:300]))
        if not self._is_numeric:
            return
        filled = [cell for cell in filled if cell not in self._reading.stored]
        found = zip(filled, self._reading.collect(map(_figure, filled)), strict=True)
        self._figures = {cell: figure for cell, figure in found if figure}
        votes = Counter(min(f.values) for f in self._figures.values() if len(f.values) == 1)
        if votes:
            self.style = "comma" if votes["comma"] > votes["point"] else "point"

    def _usual_style(self) -> str:
        """For a file in which every separator has exactly three digits after it."""
        delimiter = self._reading.delimiter
        for cell, figure in self._figures.items():
            if len(set(figure.values.values())) == 1 or figure.unit in ("$", "£"):
                continue
            if delimiter != "," and ("," in cell or delimiter == ";" or figure.unit == "€"):
                point, comma = figure.values["point"], figure.values["comma"]
                raise Ambiguous(
                    f"In column {quoted(self._name)}, {cell} could mean {point} or {comma}.",
                    "decimal",
                    [
                        Choice("point", f"{cell} is {point} (decimal point)"),
                        Choice("comma", f"{cell} is {comma} (decimal comma)"),
                    ],
                )
        return "point"

    def _numbers(self, style: str) -> dict[str, str]:
        """A cell that disagrees with its column is left as it is, and so gets pointed at."""
        figures = {cell: f for cell, f in self._figures.items() if style in f.values}
        units = Counter(f.unit for f in figures.values() if f.unit or float(f.values[style]))
        currencies = [unit for unit, _ in units.most_common() if unit not in ("", "%")]
        allowed = ["", *currencies[:1]]
        numbers = {cell: f.values[style] for cell, f in figures.items() if f.unit in allowed}
        if bracketed := next((cell for cell in numbers if figures[cell].in_brackets), None):
            self._tell(bracketed, numbers[bracketed])
        if set(units) == {"%"}:
            shares = {c: _hundredth(f.values[style]) for c, f in figures.items() if f.unit}
            self._tell(*next(iter(shares.items())))
            numbers |= shares
        return numbers

    def _tell(self, cell: str, number: str) -> None:
        self._reading.notices.append(f"In column {quoted(self._name)}, {cell} is read as {number}.")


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


def _are_ranges(distinct: list[str]) -> bool:
    """A cell would read 18 - 25 as a subtraction, but a whole column of such is labels."""
    ranges = 0
    for cell in distinct[:300]:
        ends = _RANGE.fullmatch(cell)
        if ends and float(ends[1]) < float(ends[2]):
            ranges += 1
        elif _figure(cell) or ends:
            return False
    return ranges > 1


def _hundredth(number: str) -> str:
    sign, digits, exponent = Decimal(number).as_tuple()
    return str(Decimal((sign, digits, int(exponent) - 2)))


def _is_marker(cell: str) -> bool:
    """A dash or the like, standing for a missing number."""
    return not is_blank(cell) and is_missing(cell)


def _tidy(cell: str) -> str:
    return unicodedata.normalize("NFC", " ".join(cell.split()))
