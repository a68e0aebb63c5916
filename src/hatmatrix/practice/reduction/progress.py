"""How far a row reduction has come, as the student may see it."""

from dataclasses import dataclass, replace
from functools import cached_property

from hatmatrix.algebra.elimination import Rows
from hatmatrix.document.document import Answer
from hatmatrix.practice.answers import ParsedAnswer
from hatmatrix.practice.reduction.working import (
    CheckedLine,
    Line,
    Reduction,
    cells_of,
    check_line,
    lines_of,
    replayed,
)


@dataclass(frozen=True)
class ReductionProgress:
    """An answer's lines: those that are done, and perhaps one that has to be mended."""

    reduction: Reduction
    answer: Answer | None
    tells: bool
    """Whether a slip stops the work. If not, it goes on from the student's own numbers."""

    @cached_property
    def lines(self) -> list[Line]:
        return lines_of(self.answer)

    @property
    def done(self) -> list[CheckedLine]:
        return [line for line, _ in self.stages]

    @cached_property
    def stages(self) -> list[tuple[CheckedLine, Rows]]:
        """Each line that is done, with the matrix that stands after it."""
        stages, rows = [], self.reduction.start
        for typed in self.lines:
            line = check_line(typed, rows, self.reduction.bar)
            if not line.moves or (line.fault and self.tells):
                break
            rows = _as_typed(line).matrix.tolist() if line.fault else line.rows
            stages.append((line, rows))
        return stages

    @cached_property
    def faulty(self) -> CheckedLine | None:
        rest = self.lines[len(self.stages) :]
        return next(iter(replayed(replace(self.reduction, start=self.rows), rest[:1])), None)

    @property
    def rows(self) -> Rows:
        return self.stages[-1][1] if self.stages else self.reduction.start

    @property
    def shortfall(self) -> str:
        return self.reduction.shortfall(self.rows)

    @property
    def may_be_finished(self) -> bool:
        """False only for work that is right as far as it goes, and stops short."""
        has_fault = self.faulty is not None or any(line.fault for line in self.done)
        return not self.lines or has_fault or not self.shortfall

    def unread_in(self, typed: Line) -> str:
        """Why a cell of this next line holds no number, if one does not."""
        width = len(self.rows[0])
        cells = [typed[k : k + width] for k in range(1, len(typed), width)]
        return ParsedAnswer(Answer(tuple(cells))).fault

    def comment_after(self, before: "ReductionProgress") -> str:
        """On a move that is legal, and rightly worked."""
        old, new = (len(self.reduction.operations_from(p.rows)) for p in (before, self))
        if new < old or self._zeros > before._zeros:
            return "A good move. What next?"
        if self._zeros < before._zeros:
            return "That is allowed, but it loses a zero that you had. You may undo it."
        return "That is allowed. What next?"

    @property
    def _zeros(self) -> int:
        return sum(not entry for row in self.rows for entry in row[: self.reduction.width])


def _as_typed(line: CheckedLine) -> ParsedAnswer:
    return ParsedAnswer(Answer(tuple(map(tuple, cells_of(line)))))
