"""Tables whose columns are set apart by spaces, as a console or a PDF has them."""

import re
from collections import Counter

from hatmatrix.errors import UserError, quoted
from hatmatrix.files.importing.context import MARGIN, Reading, Row
from hatmatrix.files.importing.number_formats import is_figure, is_missing
from hatmatrix.files.importing.totals import is_total_label

_WORD = re.compile(r'"([^"]*)"(?!\S)|`([^`]*)`(?!\S)|([^\W\d]\S* \([^()]*\)(?!\S)|\S+)')
"""A quoted text, a name with its unit such as “mass (kg)”, or any other word."""

_THOUSANDS = re.compile(r"(?<=[0-9])[\u00a0\u2009\u202f](?=[0-9]{3}(?![0-9]))")
_LOOSE_SIGN = re.compile(r"(?<=[0-9])\s(?=[%€](?!\S))|(?<=(?<!\S)[$£])\s+(?=[0-9])")

_Span = tuple[int, int]


def split_words(line: str) -> list[str]:
    """A no-break space groups thousands if the line has ordinary spaces to separate its cells."""
    if not line.isascii() and " " in line.strip():
        line = _THOUSANDS.sub("", line)
    if "%" in line or "$" in line or not line.isascii():
        line = _LOOSE_SIGN.sub("", line)
    if '"' in line or "`" in line or " (" in line:
        return ["".join(groups) for groups in _WORD.findall(line)]
    return line.split()


def split_aligned(lines: list[str], reading: Reading) -> list[Row]:
    """At every space if that gives even rows, else at wide gaps, else by position on the line."""
    rows: list[Row] = reading.collect(map(split_words, lines))
    start, end = _extent(rows)
    table = [
        i
        for i in range(start, end)
        if len(rows[i]) == len(rows[end - 1]) > 0 or _has_cells(rows[i])
    ]
    if not table or _is_even([rows[i] for i in table]):
        return rows
    gapped: list[Row] = reading.collect(re.split(r"\s{2,}|\t", line.strip()) for line in lines)
    if _is_even([gapped[i] for i in table]) and _is_split(gapped[table[-1]]):
        return gapped
    padded = [lines[i].expandtabs() for i in table]
    spans = _spans(padded, reading)
    cut = reading.collect([line[a:b].strip() for a, b in spans] for line in padded)
    overflows = any(not name and not all(cells) for name, *cells in zip(*cut, strict=True))
    if len(spans) > 1 and not overflows and all(map(_is_split, cut[1:])):
        for i, row in zip(table, cut, strict=True):
            gapped[i] = row
        return gapped
    width = Counter(len(rows[i]) for i in table).most_common(1)[0][0]
    uneven = [i for i in table if len(rows[i]) != width]
    if uneven == [start] and not rows[start + 1]:
        # It is a title, with an empty line below it.
        return rows
    raise UserError(
        f"The line {quoted(lines[uneven[0]])} has {len(rows[uneven[0]])} entries where the others "
        f"have {width}. Write NA for a missing value, and put quotes around a name with spaces."
    )


def _extent(rows: list[Row]) -> _Span:
    """From the header, if there is one, to the last line of data."""
    numeric = Counter(len(row) for row in rows[: 2 * MARGIN] if any(map(is_figure, row)))
    width = max(numeric, key=lambda width: (numeric[width], width), default=0)

    def is_data(row: Row) -> bool:
        figures = sum(map(is_figure, row))
        return figures > 0 and (len(row) == width or 2 * figures >= len(row))

    start = next((i for i, row in enumerate(rows) if len(row) == width and is_data(row)), 0)
    while start and is_data(rows[start - 1]):
        start -= 1
    end = next((i + 1 for i in range(len(rows) - 1, start, -1) if is_data(rows[i])), start + 1)
    above = (i for i in range(start - 1, -1, -1) if _has_cells(rows[i]))
    return next(above, start), min(end, len(rows))


def _has_cells(row: Row) -> bool:
    """Not so for a rule, a comment, or units in brackets, which need not fill every column."""
    text = " ".join(row)
    is_units = re.fullmatch(r"(?:[(\[<][^ ]*[)\]>] ?)+", text) and not any(map(is_figure, row))
    return bool(re.search(r"[^\W_]", text)) and row[0] != "#" and not is_units


def _is_even(rows: list[Row]) -> bool:
    """Totals may have gaps, and R gives its row names no heading."""
    widths = {len(row) for row in rows[1:] if not is_total_label(row[0])} or {len(rows[0])}
    if len(widths) > 1:
        return False
    short = widths.pop() - len(rows[0])
    return short == 0 or (short == 1 and not any(map(is_figure, rows[0])))


def _is_split(row: Row) -> bool:
    """Whether no cell still holds several numbers."""
    for cell in row:
        words = cell.split()
        several = len(words) > 1 and all(is_figure(word) or is_missing(word) for word in words)
        if several and not is_figure(cell):
            return False
    return len(row) > 1


def _spans(lines: list[str], reading: Reading) -> list[_Span]:
    """The stretches between the positions at which every line is blank."""
    inked = bytearray(b" " * max(map(len, lines)))
    shapes = reading.collect(re.sub(r"\S", "#", line) for line in lines)
    for shape in set(shapes):
        for word in re.finditer("#+", shape):
            inked[word.start() : word.end()] = word[0].encode()
    spans: list[_Span] = []

    def below(span: _Span) -> list[str]:
        return [line[span[0] : span[1]].strip() for line in lines[1:MARGIN]]

    def is_partial(span: _Span) -> bool:
        """A heading with nothing below it, or text with no heading, is part of a neighbour."""
        has_heading = span[0] == 0 or lines[0][span[0] : span[1]].strip()
        return not any(below(span)) or not (has_heading or any(map(is_figure, below(span))))

    for found in re.finditer(b"#+", inked):
        a, b = found.span()
        if spans and a - spans[-1][1] == 1:
            after_numbers = any(below((a, b))) and all(map(is_figure, below(spans[-1])))
            if is_partial(spans[-1]) or (is_partial((a, b)) and not after_numbers):
                a = spans.pop()[0]
        spans.append((a, b))
    return spans
