"""One typed answer, read and set beside the right one."""

import re
from dataclasses import replace
from functools import cached_property

from hatmatrix.document.document import Answer
from hatmatrix.document.tasks import AnswerForm
from hatmatrix.practice.answer_sets import nearest_member
from hatmatrix.practice.answers import ParsedAnswer, all_accepted
from hatmatrix.practice.arranging import arranged
from hatmatrix.practice.method import Method
from hatmatrix.practice.typed_numbers import Agreement
from hatmatrix.practice.verdicts import AnswerVerdict
from hatmatrix.practice.working import BY_HAND, is_near
from hatmatrix.regression import Fit, Matrix

_SETS = (AnswerForm.BASIS, AnswerForm.DIRECTION, AnswerForm.GENERAL_SOLUTION)
_EITHER_SIGN = re.compile(r"±|\+/?-")
_WORST_FIRST = tuple(reversed(AnswerVerdict))


def allows_blanks(form: AnswerForm, fit: Fit) -> bool:
    """Whether a blank entry counts as 0, as for a column that a solution leaves out."""
    return form is AnswerForm.SOLUTION and not fit.full_rank


def _with_zeros_below(answer: Answer, right: Matrix) -> Answer:
    """Books leave the lower part of a triangular matrix, such as R, blank."""
    size = answer.shape[0]
    below = [(i, j) for i in range(size) for j in range(i)] if size <= BY_HAND else []
    if not answer.shape == right.shape == (size, size) or any(right[place] for place in below):
        return answer
    rows = (
        tuple(cell if j >= i or cell.strip() else "0" for j, cell in enumerate(row))
        for i, row in enumerate(answer.rows)
    )
    return replace(answer, rows=tuple(rows))


class ComparedAnswer:
    """An answer's numbers, the right answer nearest to them, and how each cell compares."""

    def __init__(self, method: Method, answer: Answer, fit: Fit) -> None:
        """Raises UserError for a general solution that cannot be read."""
        assert method.right is not None
        self.method = method
        self._typed_shape = answer.shape
        self._right = method.right
        self._fit = fit
        if method.form is AnswerForm.GENERAL_SOLUTION:
            from hatmatrix.practice.parameters import as_columns

            answer = as_columns(answer)
        else:
            shape = self._right.shape
            descending = shape == (2, 1) and self._right[0, 0] > self._right[1, 0]
            answer = arranged(answer, method.form, shape, descending)
            answer = _with_zeros_below(answer, self._right)
        if method.is_critical_value and answer.shape == (1, 1):
            answer = replace(answer, rows=((_EITHER_SIGN.sub("", answer.rows[0][0]),),))
        self.parsed = ParsedAnswer(
            answer,
            self._right,
            blank_is_zero=allows_blanks(method.form, fit),
            one_scale=method.one_scale,
        )
        self.member = nearest_member(method.form, self.parsed, self._right, fit)
        self.compared = self.parsed.compare(self.member.matrix)
        self.is_right = all_accepted(self.compared) and not self.member.objection
        if method.form is AnswerForm.BASIS:
            self._blame_whole_vectors()

    @property
    def is_exact(self) -> bool:
        return all(each is Agreement.EXACT for row in self.compared for each in row)

    @property
    def is_one_value(self) -> bool:
        """Whether it stands for its own numbers, and not for a line or a space."""
        return self.method.form not in _SETS

    @property
    def can_go_on(self) -> bool:
        """Whether it is worth explaining and following. A few numbers for a long vector are not."""
        shape = self._right.shape
        return not self.parsed.fault and (self.parsed.shape == shape or shape[0] <= BY_HAND)

    @cached_property
    def carried(self) -> Matrix | None:
        """Of a right answer: what later answers may go on from, if that is not the tutor's value.

        A multiple hands on its sign but not its length, or R could be read off a scaled vector.
        """
        typed, member = self.parsed.matrix, self.member.matrix
        if self.method.form is AnswerForm.DIRECTION and typed.shape[1] == 1:
            scale = (member.T @ self._right).scalar / (self._right.T @ self._right).scalar
            return None if self.is_exact and scale > 0 else typed * (1 / abs(scale))
        is_a_choice = self.method.form is AnswerForm.BASIS or allows_blanks(
            self.method.form, self._fit
        )
        return typed if not self.is_exact or is_a_choice else None

    def matches(self, value: Matrix) -> bool:
        """Whether the answer would be right, were `value` the task's."""
        member = nearest_member(self.method.form, self.parsed, value, self._fit)
        return member.is_written_in(self.parsed)

    def is_near(self, value: Matrix) -> bool:
        return is_near(value, self.member.matrix if self.is_one_value else self._right)

    def as_typed(self, cells: list[list[AnswerVerdict]]) -> list[list[AnswerVerdict]]:
        """The verdicts on the cells that were compared, for the cells that were typed."""
        rows, columns = self._typed_shape
        is_as_typed = self.parsed.shape in ((rows, columns), (columns, rows))
        if self.method.form is not AnswerForm.GENERAL_SOLUTION and is_as_typed:
            is_turned = self._typed_shape != self.parsed.shape
            return [list(row) for row in zip(*cells, strict=True)] if is_turned else cells
        worst = min((verdict for row in cells for verdict in row), key=_WORST_FIRST.index)
        return [[worst] * columns for _ in range(rows)]

    def _blame_whole_vectors(self) -> None:
        """No one entry puts a vector outside a space."""
        columns = list(zip(*self.compared, strict=True))
        wrong = [not all(each.accepted for each in column) for column in columns]
        for row in () if self.parsed.fault else self.compared:
            row[:] = [Agreement.DIFFERENT if w else a for a, w in zip(row, wrong, strict=True)]
