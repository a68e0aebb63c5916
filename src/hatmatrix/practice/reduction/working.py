"""A row reduction as an answer holds it, replayed and checked a line at a time.

Each row of the answer is one line: a move, and then the entries of the matrix that it gives, row
by row. Only the rows that change need be there. With no entries, the arithmetic is the tutor's.
"""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from flint import fmpq

from hatmatrix import limits
from hatmatrix.algebra.elimination import Operation, Rows, plan
from hatmatrix.document.document import Answer
from hatmatrix.errors import UserError
from hatmatrix.practice.answers import ParsedAnswer
from hatmatrix.practice.reduction.moves import RowCombination, RowMove, after, changed_rows
from hatmatrix.practice.reduction.reading import IllegalMove, read_moves
from hatmatrix.practice.reduction.slips import OTHER_ROW_CHANGED, Slip, slips_at
from hatmatrix.practice.spellings import readings
from hatmatrix.practice.typed_numbers import Agreement
from hatmatrix.progress import paced
from hatmatrix.regression import Matrix

ILLEGAL_MOVE = "row_move_illegal"

Cell = tuple[int, int]
Line = tuple[str, ...]


@dataclass(frozen=True)
class Reduction:
    """A matrix to reduce, and how far."""

    start: Rows
    bar: int
    """How many columns come before the bar. Without a bar it is 0."""

    to_echelon: bool = False
    """Whether an echelon form is enough."""

    @property
    def width(self) -> int:
        """Only these columns need pivots: a row 0 0 | 6 has told all that it can."""
        return self.bar or len(self.start[0])

    def shortfall(self, rows: Rows) -> str:
        """What keeps these rows from the form that is asked for. It is empty if nothing does."""
        width = self.width
        leads = [next((j for j in range(width) if row[j]), width) for row in rows]
        for k, (above, lead) in enumerate(pairwise(leads), 1):
            if lead <= above and lead < width:
                return f"Row {k + 1} must start further to the right than row {k}."
        pivots = [] if self.to_echelon else [(k, j) for k, j in enumerate(leads) if j < width]
        for k, j in reversed(pivots):
            if rows[k][j] != 1:
                return f"The pivot of row {k + 1} must be 1."
            if any(row[j] for row in rows[:k]):
                return f"Column {j + 1} needs zeros above its pivot."
        return ""

    def operations_from(self, rows: Rows) -> list[tuple[Operation, Rows]]:
        """Those that the lessons would choose from here, each with the rows that it is done to."""
        steps = []
        for operation in plan(rows, self.width, upwards=not self.to_echelon):
            if not self.shortfall(rows):
                break
            steps.append((operation, rows))
            rows = operation.applied_to(rows)
        return steps


@dataclass(frozen=True)
class CheckedLine:
    """One line of a reduction, with what is wrong in it, if anything."""

    typed: Line
    before: Rows
    moves: tuple[RowMove, ...] = ()
    """There are none if the move cannot be read, or is illegal."""

    fault: str = ""
    mistake: str | None = None
    wrong: frozenset[Cell] = frozenset()

    @property
    def rows(self) -> Rows:
        """What the moves really give."""
        return after(self.moves, self.before)

    @property
    def is_own_arithmetic(self) -> bool:
        return any(cell.strip() for cell in self.typed[1:])


def is_bare_matrix(answer: Answer) -> bool:
    """Whether it holds only numbers, and no move. (2) − 3(1) and R2 /= 3 are moves."""
    first = answer.rows[0][0]
    return (
        not re.search(r"=|(?<![t√])\([1-9]\)", first)
        and not ParsedAnswer(Answer(((first,),))).fault
    )


def lines_of(answer: Answer | None) -> list[Line]:
    if answer is None or is_bare_matrix(answer):
        return []
    return [row for row in answer.rows if any(map(str.strip, row))]


def answer_from(lines: Sequence[Line]) -> Answer | None:
    longest = max(map(len, lines), default=0)
    return Answer(tuple(line + ("",) * (longest - len(line)) for line in lines)) if lines else None


def replayed(reduction: Reduction, lines: Sequence[Line]) -> list[CheckedLine]:
    """As far as the first move that cannot be made. A slip is not carried into later lines."""
    checked, rows = [], reduction.start
    for line in paced(lines[: limits.ROW_MOVES]):
        checked.append(check_line(line, rows, reduction.bar))
        if not checked[-1].moves:
            break
        rows = checked[-1].rows
    return checked


def check_line(typed: Line, rows: Rows, bar: int) -> CheckedLine:
    try:
        line = CheckedLine(typed, rows, tuple(read_moves(typed[0], rows)))
    except UserError as error:
        mistake = ILLEGAL_MOVE if isinstance(error, IllegalMove) else None
        return CheckedLine(typed, rows, fault=str(error), mistake=mistake)
    if max(entry.height_bits() for row in line.rows for entry in row) > 3 * limits.DIGITS:
        return CheckedLine(typed, rows, fault="That move makes the numbers too long to work with.")
    return _with_arithmetic(line, bar) if line.is_own_arithmetic else line


def cells_of(line: CheckedLine) -> list[list[str]]:
    """The matrix as it was typed. A row that was left out is as it was before."""
    height, width, changed = len(line.before), len(line.before[0]), changed_rows(line.moves)
    cells = [*line.typed[1:], *[""] * (height * width)]
    given = [cells[k * width : (k + 1) * width] for k in range(height)]
    if not any(cell.strip() for cell in cells[len(changed) * width :]):
        placed = dict(zip(changed, given, strict=False))
    else:
        placed = {k: row for k, row in enumerate(given) if k in changed or "".join(row).strip()}
    return [placed.get(k, list(map(str, row))) for k, row in enumerate(line.before)]


def _with_arithmetic(line: CheckedLine, bar: int) -> CheckedLine:
    right, cells = Matrix.of(line.rows), cells_of(line)
    parsed = ParsedAnswer(Answer(tuple(map(tuple, cells))), right)
    compared = parsed.compare(right)
    wrong = [(i, j) for i, row in enumerate(compared) for j, a in enumerate(row) if not a.accepted]
    if not wrong:
        return line
    line = replace(line, wrong=frozenset(wrong))
    if parsed.fault:
        blank = (cell for cell in wrong if not parsed.cells[cell[0]][cell[1]])
        return replace(line, fault=parsed.fault, wrong=frozenset(blank))
    if all(compared[i][j] is Agreement.COARSE for i, j in wrong):
        return replace(line, fault="That is rounded too far. Fractions keep the zeros exact.")
    if kept := [i for i, _ in wrong if i not in changed_rows(line.moves)]:
        fault = f"Row {kept[0] + 1} stays as it is. A move changes only the row before its arrow."
        return replace(line, fault=fault, mistake=OTHER_ROW_CHANGED)
    cell, slip = _likeliest_slip(line, cells, wrong, bar)
    move, rows = _last_to_change(line, cell[0])
    if slip:
        remark = slip.remark
    elif isinstance(move, RowCombination):
        remark = f"it is {move.arithmetic(rows, cell[1])}"
    else:
        remark = "a swap moves whole rows, and changes no number"
    fault = f"The move is fine, but check {_place(cell, line)}: {remark}."
    if len(wrong) > 1:
        fault += " Then check the other marked entries."
    return replace(line, fault=fault, mistake=slip.mistake if slip else None)


def _likeliest_slip(
    line: CheckedLine, cells: list[list[str]], wrong: list[Cell], bar: int
) -> tuple[Cell, Slip | None]:
    """The one that explains the most wrong entries. It must explain at least half of them."""
    found = [
        ((i, j), slip)
        for i, j in wrong
        for slip in slips_at(*_last_to_change(line, i), i, j, bar)
        if _says(cells[i][j], slip.value)
    ]
    counts = Counter(name for _, name in dict.fromkeys((c, slip.mistake) for c, slip in found))
    for name, count in counts.most_common(1):
        if 2 * count >= len(wrong):
            return next((cell, slip) for cell, slip in found if slip.mistake == name)
    return wrong[0], None


def _last_to_change(line: CheckedLine, row: int) -> tuple[RowMove, Rows]:
    place = max(k for k, move in enumerate(line.moves) if row in move.changed)
    return line.moves[place], after(line.moves[:place], line.before)


def _says(text: str, value: fmpq) -> bool:
    return any(n.agreement(value, True, fmpq(0), None).accepted for n in readings(text))


def _place(cell: Cell, line: CheckedLine) -> str:
    row, column = cell
    names = {0: "the first entry", len(line.before[0]) - 1: "the last entry"}
    entry = names.get(column, f"entry {column + 1}")
    return f"{entry} of row {row + 1}" if len(changed_rows(line.moves)) > 1 else entry
