"""Lines of text to rows of cells: finding the delimiter, and splitting at it."""

import csv
import re
from collections import Counter
from itertools import chain

from hatmatrix import limits
from hatmatrix.document.table import check_size
from hatmatrix.errors import UserError, quoted
from hatmatrix.files.importing.context import ImportContext
from hatmatrix.files.importing.finding.heading import are_units
from hatmatrix.files.importing.number_formats import (
    are_plain,
    is_measurement,
    is_moment,
    is_value,
)
from hatmatrix.files.importing.options import DELIMITERS, Ambiguous, ImportChoice
from hatmatrix.files.importing.rows import Rows
from hatmatrix.files.importing.source import MARGIN, Row, collect, filled_cells
from hatmatrix.files.importing.sources.aligned import split_aligned, split_words
from hatmatrix.lazy import regex
from hatmatrix.progress import checkpoint
from hatmatrix.syntax.packed import is_worth_packing

_HEAD_CHARACTERS = 1_000_000
_COMMENT = regex(r"\s*(?:#(?![0-9,;\t]|N/A|[A-Z/0]+[!?])|%[ %]|//|! |@[a-z]|\* [^\W\d])")
_JOINED = regex(r" *[-+]?[0-9][0-9.,]*(?: +[-+]?[0-9][0-9.,]*)+ *")
_THOUSANDS = regex(r" *-?[1-9][0-9]{0,2}(?: [0-9]{3})+(?:[.,][0-9]+)? *")
_NO_DELIMITER = "\x1f"
_END = "\0"
"""No text has this, so it comes back as a row of its own unless a quote swallows it."""


def split_text(text: str, context: ImportContext) -> Rows:
    """One row for each line. A comment stays whole, as a row of one cell."""
    declared = re.match(r'"?sep=([,;|\t])"?[,;\t]*\n', text)
    text = text[declared.end() if declared else 0 :].replace("│", "|").replace("┆", "|")
    count = _count_comments(text)
    # The last of these holds all the rest of a long text, which may never need to be split.
    lines = text.removesuffix("\n").split("\n", count + MARGIN)
    checkpoint()
    comments, lines = lines[:count], lines[count:]
    head = [line[:_HEAD_CHARACTERS] for line in lines[:MARGIN]]
    if context.options.delimiter:
        delimiter = DELIMITERS[context.options.delimiter]
    else:
        delimiter = declared[1] if declared else _find_delimiter(head, context.pasted)
    context.source.delimiter = delimiter
    _check_width(head, delimiter)
    if header := _header_among(comments, head, delimiter):
        comments, lines = comments[:-1], [header, *lines]
        is_units = are_units(_cells(header, delimiter))
        if is_units and (above := _header_among(comments, head, delimiter, is_marked=True)):
            comments, lines = comments[:-1], [above, *lines]
    context.source.starts_quoted = any(line.startswith('"') for line in head[1:])
    context.source.comments = len(comments)
    if rows := _packed(comments, lines, delimiter):
        return rows
    lines[-1:] = lines[-1].split("\n")
    return [(line,) for line in comments] + _split_lines(lines, delimiter, context)


def _count_comments(text: str) -> int:
    """Those at the top. The last line is never one."""
    stop = len(text) - text.endswith("\n")
    if text.startswith("/*") and "*/" in text[:_HEAD_CHARACTERS]:
        return min(text.count("\n", 0, text.index("*/")) + 1, text.count("\n", 0, stop))
    count = start = 0
    while (end := text.find("\n", start, stop)) >= 0 and _COMMENT.match(text, start, end):
        count, start = count + 1, end + 1
    return count


def _packed(comments: list[str], lines: list[str], delimiter: str) -> Rows | None:
    """The rows of a long text, if `_split_lines` would do no more than split them."""
    height = len(lines) + lines[-1].count("\n")
    cells = height * (1 + lines[len(lines) // 2].count(delimiter or _NO_DELIMITER))
    if delimiter in (" ", "|") or not is_worth_packing(height, cells):
        return None
    checkpoint()
    text = "\n".join([*lines, ""])
    if "#" in text and text.find("# ", len(lines[0])) >= 0:
        return None
    from hatmatrix.files.importing.packed_rows import split_packed

    rows = split_packed("\n".join([*comments, ""]), text, delimiter or _NO_DELIMITER)
    may_lack_tabs = rows and delimiter == "\t" and len(rows[len(comments) :].lengths - {0}) > 1
    return None if may_lack_tabs and " " in text else rows


def _header_among(
    comments: list[str], head: list[str], delimiter: str, is_marked: bool = False
) -> str | None:
    """The last comment may name the columns, as numpy.savetxt writes it, or be “% fat, age”."""
    if not comments:
        return None
    last = comments[-1]
    is_marked = is_marked or len(comments) > 1 or bool(re.match(r"#(?: (?!of )|\w\b)", last))
    names = re.sub(r"^\s*(?:#+|%+|//|[!*]) ?", "", last) if is_marked else last
    cells, below = _cells(names, delimiter), _cells(next(filter(str.strip, head), ""), delimiter)
    fits = len(cells) == len(below) and any(map(is_value, below)) and not any(map(is_value, cells))
    return names if fits and names.strip() else None


def _split_lines(lines: list[str], delimiter: str, context: ImportContext) -> list[Row]:
    if delimiter == " ":
        rows = split_aligned([_without_comment(line) if "# " in line else line for line in lines])
        return [
            (line,) if line.startswith("# ") else row for line, row in zip(lines, rows, strict=True)
        ]
    rows = _split(lines, delimiter)
    doubtful = enumerate(rows) if "# " in "".join(lines) else ()
    for i in [i for i, row in doubtful if i and row and row[0].startswith("# ")]:
        if len(filled_cells(rows[i])) != len(filled_cells(rows[min(i + 1, len(rows) - 1)])) or any(
            map(is_value, rows[i])
        ):
            rows[i] = (delimiter.join(rows[i]),)
    if delimiter == "|":
        return collect([_without_markdown(cell) for cell in row] for row in rows)
    if delimiter == "\t" and not context.options.delimiter:
        return _with_lost_tabs(rows)
    return rows


def _without_comment(line: str) -> str:
    return "" if line.startswith("# ") else re.sub(r"(?<=[0-9])\s+# .*", "", line)


def _with_lost_tabs(rows: list[Row]) -> list[Row]:
    """In a row that is too short, a space between two numbers stands for a tab."""
    width = Counter(map(len, rows[:MARGIN])).most_common(1)[0][0]
    for i in [i for i, row in enumerate(rows) if 0 < len(row) < width]:
        cells = [n for c in rows[i] for n in (c.split() if _JOINED.fullmatch(c) else [c])]
        rows[i] = cells if len(cells) == width else rows[i]
    return rows


def _split(lines: list[str], delimiter: str) -> list[Row]:
    ended = (line + "\n" for line in chain(lines, [_END]))
    reader = csv.reader(ended, delimiter=delimiter or _NO_DELIMITER, skipinitialspace=True)
    try:
        rows: list[Row] = collect(map(tuple, reader))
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
    line = re.sub(r'"([^"]*)"', lambda text: "0" if is_value(text[1]) else "text", line)
    return line.split(delimiter) if delimiter else [line]


class _Trial:
    """What the first lines look like when they are split at one delimiter."""

    def __init__(self, lines: list[str], delimiter: str) -> None:
        rows = [_cells(line, delimiter) for line in lines]
        # A unit after a space, as in “3 male”, may as well be the next cell.
        is_other = is_moment if delimiter in (" ", "") else is_measurement
        values = collect(([c for c in row if is_value(c) or is_other(c)] for row in rows), 20)
        self.joined = [cell for row in rows for cell in row if _JOINED.fullmatch(cell)]
        """The cells that hold several numbers with spaces between, or one such as 1 200."""

        self.has_spaced_values = any(
            " " in c.strip() and not is_value(c) for v in values for c in v
        )
        self.has_signs = any("+" in row[:1] for row in rows)
        """Whether a line starts with a lone +, as in a factorial design."""

        numeric = [i for i, found in enumerate(values) if found]
        split = [i for i in numeric if len(rows[i]) > 1 or not delimiter]
        widths = Counter(len(rows[i]) for i in numeric)
        self.width = max(widths, key=lambda width: (widths[width], width), default=0)
        self.lines = len(split)
        self.digits = sum(c.isdigit() for i in split for cell in values[i] for c in cell)
        self.values_in_a_line = max((len(values[i]) for i in split), default=0)
        self.all_values = all(len(values[i]) == len(rows[i]) for i in numeric)
        first = next((i for i in numeric if len(rows[i]) == self.width), 0)
        above = first - 1
        is_heading = first and lines[above].strip() and not values[above]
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
    text = "\n".join(sample)
    present = {"", *text, *(" " for character in set(text) - {"\n"} if character.isspace())}
    if not present & {*" \t;|"} and _are_plain_rows(sample):
        return ","
    trials = {mark: _Trial(sample if mark in present else [], mark) for mark in DELIMITERS.values()}
    comma, space, whole = trials[","], trials[" "], trials[""]
    most = max(trial.lines for trial in trials.values())
    if trials["\t"].width > 1 and _tabs_are_spaces(trials["\t"], space):
        return " "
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
            return " " if is_aligned and not trial.has_spaced_values else delimiter
    headed_by_words = space.all_values and space.heading == space.width > 1
    better_than_spaces = comma.digits >= space.digits and not headed_by_words
    if comma.is_likely(most) and (comma.heading == comma.width or better_than_spaces):
        if whole.lines >= comma.lines and any(is_moment(line) and ", " in line for line in sample):
            return ""
        return "," if whole.lines < comma.lines else _comma_or_decimal(sample, comma, pasted)
    if space.is_likely(most) and _is_spaced(space, whole):
        return " "
    if whole.lines or pasted:
        return ""
    return max("\t;,|", key=text.count) if re.search("[\t;,|]", text) else ""


def _are_plain_rows(lines: list[str]) -> bool:
    """Whether they are names above as many numbers, with commas between them."""
    names, *rows = (line.split(",") for line in lines or [""])
    if len(names) < 2 or not all(name.strip('"').isidentifier() for name in names):
        return False
    is_even = bool(rows) and {len(row) for row in rows} == {len(names)}
    return is_even and all(map(are_plain, rows))


def _tabs_are_spaces(tab: _Trial, space: _Trial) -> bool:
    """Whether tabs and spaces both separate cells, so that “1 300” is two numbers."""
    if not tab.joined or not space.is_even:
        return False
    if not tab.is_even or not all(map(_THOUSANDS.fullmatch, tab.joined)):
        return True
    raise Ambiguous(
        f"{quoted(tab.joined[0])} could be one number or several: there are both tabs and spaces.",
        "delimiter",
        [
            ImportChoice("space", "Spaces separate cells too"),
            ImportChoice("tab", "Only tabs separate cells"),
        ],
    )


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
        [
            ImportChoice("comma", "Commas separate the columns"),
            ImportChoice("none", "Each line is one number"),
        ],
    )


def _is_spaced(space: _Trial, whole: _Trial) -> bool:
    """Not so for labels such as Group 1, for sums such as 29 + 2/16, or for 1 200 below a name."""
    if space.has_signs and space.heading == space.width > 1:
        return True
    if whole.lines >= space.lines:
        return space.all_values and space.heading != 1 and (space.is_even or bool(space.heading))
    return space.values_in_a_line > 1 or (space.heading or 0) > 1
