"""Tables whose columns are set apart by spaces, as a console or a PDF has them."""

import re
from collections import Counter
from itertools import pairwise

from hatmatrix.errors import UserError, quoted
from hatmatrix.files.importing.finding.statistics import naming
from hatmatrix.files.importing.finding.turning import (
    MOST_ROWS,
    count_titles,
    look_like_variables,
    with_one_label,
)
from hatmatrix.files.importing.number_formats import is_moment, is_value
from hatmatrix.files.importing.source import MARGIN, Row, collect, picked
from hatmatrix.lazy import regex
from hatmatrix.syntax.cells import is_missing
from hatmatrix.syntax.units import KNOWN_UNIT

_WORD = regex(r'"([^"]*)"(?!\S)|`([^`]*)`(?!\S)|([^\W\d]\S* \([^()]*\)(?!\S)|\S+)')
"""A quoted text, a name with its unit such as “mass (kg)”, or any other word."""

_THOUSANDS = regex(r"(?<=[0-9])[\u00a0\u2009\u202f](?=[0-9]{3}(?![0-9]))")
_LOOSE_SIGN = regex(r"(?<=[0-9])\s(?=[%€](?!\S))|(?<=(?<!\S)[$£])\s+(?=[-(0-9])")

_ENDING = regex(r"[0-9]+/(?:2|3|4|8|16|32)|[0-9]+:[0-9:.]+|[AP]M")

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


def split_aligned(lines: list[str]) -> list[Row]:
    """Each part is lined up on its own. One that is no table, beside one that is, is just text."""
    rows: list[Row] = collect(map(split_words, lines))
    labelled = [with_one_label(row) for row in rows[count_titles(rows) : MOST_ROWS] if row]
    if len(rows) <= MOST_ROWS and look_like_variables(labelled):
        return rows
    parts = _parts(rows)
    sizes = [sum(map(_is_mostly_values, rows[part][: 2 * MARGIN])) for part in parts]
    for part, size in zip(parts, sizes, strict=True):
        try:
            if 2 * size >= max(sizes) or _is_even([row for row in rows[part] if row]):
                rows[part] = _split_part(lines[part], rows[part])
                continue
        except UserError:
            if size == max(sizes):
                raise
        rows[part] = [(line.strip(),) for line in lines[part]]
    return rows


def _parts(rows: list[Row]) -> list[slice]:
    """After values and an empty line, words start a new part."""
    starts, last = [0], 0
    for i in [i for i in range(1, len(rows)) if rows[i] and not rows[i - 1]]:
        if any(any(map(is_value, row)) for row in rows[last:i]):
            is_text = not _is_mostly_values(rows[i]) and not _is_summary(rows[i], rows[i - 2])
            above = next(row for row in reversed(rows[last:i]) if row)
            if not is_text or (len(rows[i]) == len(above) and any(map(is_value, rows[i]))):
                last = i - 2 if rows[i - 2] else last
                continue
            starts.append(last := i)
    return [slice(start, stop) for start, stop in pairwise([*starts, len(rows)])]


def _is_summary(row: Row, data: Row) -> bool:
    """A label such as SD may be an observation's, unless the data has a number in its place."""
    named = None if is_value(row[0]) else naming(row[0])
    return named is not None and (named.is_sure or any(map(is_value, data[:1])))


def _is_mostly_values(row: Row) -> bool:
    return 2 * sum(map(is_value, row)) >= len(row) > 0


def _split_part(lines: list[str], rows: list[Row]) -> list[Row]:
    """At every space if that gives even rows, else at wide gaps, else by position on the line."""
    start, end = _extent(rows)
    # NIST's header has a label in front: “Data: y x”.
    if (
        end - start > 1
        and len(rows[start]) == len(rows[end - 1]) + 1
        and rows[start][0].endswith(":")
    ):
        rows[start] = rows[start][1:]
    last = len(rows[end - 1]) if end else 0
    table = picked(range(start, end), lambda i: len(rows[i]) == last > 0 or _has_cells(rows[i]))
    sample = [rows[i] for i in table[1:MARGIN]]
    if any(len(_with_values_joined(row)) == len(rows[start]) < len(row) for row in sample):
        joined: list[Row] = collect(map(_with_values_joined, rows[start:end]))
        if len({len(joined[i - start]) for i in table}) == 1 and not _has_row_numbers(sample):
            return [*rows[:start], *joined, *rows[end:]]
    if not table or _is_even([rows[i] for i in table]):
        return rows
    gapped: list[Row] = collect(re.split(r"\s{2,}|\t", line.strip()) for line in lines)
    if _is_even([gapped[i] for i in table]) and _is_split(gapped[table[-1]]):
        return gapped
    padded = [lines[i].expandtabs() for i in table]
    spans = _spans(padded)
    cut = collect([line[a:b].strip() for a, b in spans] for line in padded)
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


def _has_row_numbers(rows: list[Row]) -> bool:
    """R prints 1, 2, 3 before fractions or times too, and gives that column no heading."""
    is_counted = [row[0] for row in rows] in (
        [str(k + n) for k in range(len(rows))] for n in (0, 1)
    )
    return is_counted and not all(KNOWN_UNIT.fullmatch(row[1]) for row in rows if len(row) > 1)


def _with_values_joined(row: Row) -> Row:
    """The header shows when 2 kg, 1 1/2, or a date and its time are one cell."""
    cells: list[str] = []
    for word in row:
        is_ending = KNOWN_UNIT.fullmatch(word) or _ENDING.fullmatch(word)
        follows_date = cells and is_moment(cells[-1])
        if cells and is_ending and cells[-1][-1:].isdigit() and (":" not in word or follows_date):
            cells[-1] += f" {word}"
        else:
            cells.append(word)
    return cells


def _extent(rows: list[Row]) -> _Span:
    """From the header, if there is one, to the last line of data."""
    numeric = Counter(len(row) for row in rows[: 2 * MARGIN] if any(map(is_value, row)))
    width = max(numeric, key=lambda width: (numeric[width], width), default=0)

    def is_data(row: Row) -> bool:
        values = sum(map(is_value, row))
        return values > 0 and (len(row) == width or 2 * values >= len(row))

    start = next((i for i, row in enumerate(rows) if len(row) == width and is_data(row)), 0)
    while start and is_data(rows[start - 1]):
        start -= 1
    end = next((i + 1 for i in range(len(rows) - 1, start, -1) if is_data(rows[i])), start + 1)
    above = (i for i in range(start - 1, -1, -1) if _has_cells(rows[i]))
    return next(above, start), min(end, len(rows))


def _has_cells(row: Row) -> bool:
    """Not so for a rule, a comment, or units in brackets, which need not fill every column."""
    text = " ".join(row)
    is_units = re.fullmatch(r"(?:[(\[<][^ ]*[)\]>] ?)+", text) and not any(map(is_value, row))
    return bool(re.search(r"[^\W_]", text)) and row[0] != "#" and not is_units


def _is_even(rows: list[Row]) -> bool:
    """Totals may have gaps, and R gives its row names no heading."""
    widths = set(map(len, rows[1:]))
    if len(widths) != 1:
        others = picked(rows[1:], lambda row: not _is_summary(row, rows[1]))
        widths = set(map(len, others)) or {len(rows[0])}
    if len(widths) > 1:
        return False
    short = widths.pop() - len(rows[0])
    return short == 0 or (short == 1 and not any(map(is_value, rows[0])))


def _is_split(row: Row) -> bool:
    """Whether no cell still holds several numbers."""
    for cell in row:
        words = cell.split()
        several = len(words) > 1 and all(is_value(word) or is_missing(word) for word in words)
        if several and not is_value(cell):
            return False
    return len(row) > 1


def _spans(lines: list[str]) -> list[_Span]:
    """The stretches between the positions at which every line is blank."""
    inked = bytearray(b" " * max(map(len, lines)))
    shapes = collect(re.sub(r"\S", "#", line) for line in lines)
    for shape in set(shapes):
        for word in re.finditer("#+", shape):
            inked[word.start() : word.end()] = word[0].encode()
    spans: list[_Span] = []

    def below(span: _Span) -> list[str]:
        return [line[span[0] : span[1]].strip() for line in lines[1:MARGIN]]

    def is_partial(span: _Span) -> bool:
        """A heading with nothing below it, or text with no heading, is part of a neighbour."""
        has_heading = span[0] == 0 or lines[0][span[0] : span[1]].strip()
        return not any(below(span)) or not (has_heading or any(map(is_value, below(span))))

    for found in re.finditer(b"#+", inked):
        a, b = found.span()
        if spans and a - spans[-1][1] == 1:
            after_numbers = any(below((a, b))) and all(map(is_value, below(spans[-1])))
            if is_partial(spans[-1]) or (is_partial((a, b)) and not after_numbers):
                a = spans.pop()[0]
        spans.append((a, b))
    return spans
