"""Lines of text to rows of cells: finding the delimiter, and splitting at it."""

import csv
import re
from collections import Counter
from itertools import chain

from hatmatrix import limits
from hatmatrix.document.table import check_size
from hatmatrix.errors import UserError, quoted
from hatmatrix.files.importing.aligned import split_aligned, split_words
from hatmatrix.files.importing.context import MARGIN, Reading, Row, filled_cells
from hatmatrix.files.importing.number_formats import is_figure
from hatmatrix.files.importing.options import DELIMITERS, Ambiguous, Choice

_HEAD_CHARACTERS = 1_000_000
_END = "\0"
"""No text has this, so it comes back as a row of its own unless a quote swallows it."""


def split_text(text: str, reading: Reading) -> list[Row]:
    declared = re.match(r'"?sep=([,;|\t])"?[,;\t]*\n', text)
    text = text[declared.end() if declared else 0 :].replace("│", "|")
    head = text[:_HEAD_CHARACTERS].removesuffix("\n").split("\n")[:MARGIN]
    if reading.options.delimiter:
        delimiter = DELIMITERS[reading.options.delimiter]
    else:
        delimiter = declared[1] if declared else _find_delimiter(head, reading.pasted)
    reading.delimiter = delimiter
    _check_width(head, delimiter)
    lines = text.removesuffix("\n").split("\n")
    if delimiter == " ":
        return split_aligned(lines, reading)
    if delimiter == ",":
        # Unquoted, the extra cell is more likely to be half of a number such as 1,200.
        reading.bare_row_names = '\n"' in text
    rows = _split(lines, delimiter, reading)
    if delimiter == "|":
        return reading.collect([_without_markdown(cell) for cell in row] for row in rows)
    return rows


def _split(lines: list[str], delimiter: str, reading: Reading) -> list[Row]:
    ended = (line + "\n" for line in chain(lines, [_END]))
    reader = csv.reader(ended, delimiter=delimiter or "\x1f", skipinitialspace=True)
    try:
        rows: list[Row] = reading.collect(map(tuple, reader))
    except csv.Error:
        raise UserError(
            f"A cell that reaches line {reader.line_num} is far too long. "
            "A closing quotation mark may be missing."
        ) from None
    last = rows.pop()[-1]
    if last != _END:
        raise UserError(f"The quotation mark before {quoted(last[:-2])} is never closed.")
    return rows


def _check_width(head: list[str], delimiter: str) -> None:
    """The narrowest of the long lines is the header, which does not count any row names."""
    widths = [len(filled_cells(_cells(line, delimiter))) for line in head]
    widest = max(widths)
    if len(head) > limits.MODEL_COLUMNS or widest > limits.ROWS:
        check_size(0, min(width for width in widths if width >= widest - 1))


def _without_markdown(cell: str) -> str:
    return re.sub(r"^(\*\*|__|[*`$])(.+)\1$", r"\2", cell.strip()).replace("\\_", "_")


def _cells(line: str, delimiter: str) -> list[str]:
    """One line on its own. Quoted text counts only as one cell."""
    if delimiter == " ":
        return split_words(line)
    line = re.sub(r'"([^"]*)"', lambda text: "0" if is_figure(text[1]) else "text", line)
    return line.split(delimiter) if delimiter else [line]


class _Trial:
    """What the first lines look like when they are split at one delimiter."""

    def __init__(self, lines: list[str], delimiter: str) -> None:
        rows = [_cells(line, delimiter) for line in lines]
        figures = [list(filter(is_figure, row)) for row in rows]
        numeric = [i for i, found in enumerate(figures) if found]
        split = [i for i in numeric if len(rows[i]) > 1 or not delimiter]
        widths = Counter(len(rows[i]) for i in numeric)
        self.width = max(widths, key=lambda width: (widths[width], width), default=0)
        self.lines = len(split)
        self.digits = sum(c.isdigit() for i in split for cell in figures[i] for c in cell)
        self.figures_in_a_line = max((len(figures[i]) for i in split), default=0)
        self.all_figures = all(len(figures[i]) == len(rows[i]) for i in numeric)
        first = next((i for i in numeric if len(rows[i]) == self.width), 0)
        above = first - 1
        is_heading = first and lines[above].strip() and not figures[above]
        self.heading = len(rows[above]) if is_heading else None
        self.above = lines[above].strip() if is_heading else ""
        self.is_uniform = len(widths) == 1
        self.is_even = self.is_uniform and self.heading in (None, self.width)

    def is_likely(self, most: int) -> bool:
        """`most` is the best count of lines for any delimiter, which titles can swell."""
        return 2 * self.lines > most or self.heading == self.width > 1


def _find_delimiter(lines: list[str], pasted: bool) -> str:
    """The delimiter is the character that leaves numbers standing alone in the most lines."""
    sample = [line[:600] for line in lines if not line.startswith("# ")]
    trials = {delimiter: _Trial(sample, delimiter) for delimiter in DELIMITERS.values()}
    comma, space, whole = trials[","], trials[" "], trials[""]
    most = max(trial.lines for trial in trials.values())
    tabbed = ["\t" in line for line in sample if line]
    if (
        pasted
        and tabbed
        and all(tabbed)
        and (trials["\t"].is_even or not space.is_even or not most)
    ):
        return "\t"
    for delimiter in "\t;|":
        trial = trials[delimiter]
        if trial.is_likely(most):
            # Several tabs in a row may only be lining the columns up.
            is_aligned = delimiter == "\t" and space.is_even and not trial.is_even
            return " " if is_aligned else delimiter
    headed_by_words = space.all_figures and space.heading == space.width > 1
    better_than_spaces = comma.digits >= space.digits and not headed_by_words
    if comma.is_likely(most) and (comma.heading == comma.width or better_than_spaces):
        return "," if whole.lines < comma.lines else _comma_or_decimal(sample, comma, pasted)
    if space.is_likely(most) and _is_spaced(space, whole):
        return " "
    if whole.lines or pasted:
        return ""
    text = "\n".join(sample)
    return max("\t;,|", key=text.count) if re.search("[\t;,|]", text) else ""


def _comma_or_decimal(sample: list[str], comma: _Trial, pasted: bool) -> str:
    """Lines such as 1,5 are either two numbers or one."""
    if (comma.heading or 0) > 1:
        return ","
    if not comma.is_uniform or any(re.search(r",0[0-9]|[$£€]|[0-9] ?%", line) for line in sample):
        return ""
    if comma.heading is None and not pasted:
        return ","
    # One word above the numbers is a name, but several may be a title.
    if comma.lines == 1 or (comma.heading and not re.fullmatch(r"\w+( \w+)+", comma.above)):
        return ""
    line = next(line.strip() for line in sample if "," in line)
    raise Ambiguous(
        f"{quoted(line)} could be one number or several.",
        "delimiter",
        [Choice("comma", "Commas separate the columns"), Choice("none", "Each line is one number")],
    )


def _is_spaced(space: _Trial, whole: _Trial) -> bool:
    """Not so for labels such as Group 1, for sums such as 29 + 2/16, or for 1 200 below a name."""
    if whole.lines >= space.lines:
        return space.all_figures and space.heading != 1 and (space.is_even or bool(space.heading))
    return space.figures_in_a_line > 1 or (space.heading or 0) > 1
