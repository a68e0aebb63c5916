"""Marks a hand calculation: cell by cell, following through, and naming the mistake."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace

from flint import fmpq

from hatmatrix.document import Document
from hatmatrix.document.document import Answer
from hatmatrix.errors import UserError
from hatmatrix.notation import Notation
from hatmatrix.practice import remarks
from hatmatrix.practice.answers import (
    Agreements,
    ParsedAnswer,
    all_accepted,
    count_accepted,
    denies_inverse,
)
from hatmatrix.practice.diagnosis import Diagnosis
from hatmatrix.practice.follow_through import Continuation, FollowThrough, from_rounded_beta
from hatmatrix.practice.hand_calculation import MARKING_ORDER, TASKS, right_working
from hatmatrix.practice.mistakes import INVERSE_ROUNDED, MISTAKES, Mistake
from hatmatrix.practice.solution_set import intended_solution
from hatmatrix.practice.task import AnswerForm, Task
from hatmatrix.practice.typed_numbers import Agreement
from hatmatrix.practice.verdicts import AnswerMark, AnswerVerdict
from hatmatrix.practice.working import BY_HAND, IMPOSSIBLE, Working, inverted
from hatmatrix.progress import paced
from hatmatrix.regression import Fit, Matrix, derive

_SLIGHT = fmpq(1, 50)
"""The part of an answer's length by which rounding may move it before that matters."""

_INVERSE = "xtx_inv"
_ACCEPTED = {Agreement.EXACT: AnswerVerdict.CORRECT, Agreement.ROUNDED: AnswerVerdict.ROUNDED}


ONLY_ORDINARY = "The steps by hand are those of ordinary least squares, with no weights or penalty."


def mark(
    fit: Fit, answers: Mapping[str, Answer], notation: Notation | None = None
) -> dict[str, AnswerMark]:
    """A mark for each answer that is not blank, in the order of the tasks."""
    if not fit.is_ordinary:
        raise UserError(ONLY_ORDINARY)
    given = {name: answer for name, answer in answers.items() if not answer.is_blank}
    across = {
        name
        for name, answer in given.items()
        if TASKS[name].form is AnswerForm.LIST and answer.shape[0] == 1 < answer.shape[1]
    }
    for name in across:
        given[name] = replace(given[name], rows=tuple(zip(*given[name].rows, strict=True)))
    marks = _Marker(fit, notation or Notation()).mark(given)
    for name in across:
        marks[name] = replace(marks[name], cells=[[row[0] for row in marks[name].cells]])
    return {name: marks[name] for name in TASKS if name in marks}


def mark_document(document: Document) -> dict[str, AnswerMark]:
    return mark(derive(document).strict_fit(), document.answers, document.notation)


def first_error(marks: Mapping[str, AnswerMark]) -> str | None:
    return next((name for name, found in marks.items() if not found.earned), None)


def all_right(marks: Mapping[str, AnswerMark]) -> bool:
    return len(marks) == len(TASKS) and first_error(marks) is None


def next_task(name: str, marks: Mapping[str, AnswerMark]) -> str:
    """After an answer that earned its mark: what has to be done again, or else what is left."""
    if not marks[name].settled:
        return first_error(marks) or name
    names = list(TASKS)
    at = names.index(name) + 1
    again = [other for other, found in marks.items() if not found.settled]
    ahead = [other for other in (*names[at:], *names[:at]) if other not in marks]
    return (*again, *ahead, name)[0]


class _Marker:
    def __init__(self, fit: Fit, notation: Notation) -> None:
        self._fit = fit
        self._notation = notation
        self._right = right_working(fit)
        self._diagnosis = Diagnosis(self._right)
        self._marks: dict[str, AnswerMark] = {}
        self._parsed: dict[str, ParsedAnswer] = {}
        # For each answer that is not exactly right: as written, and then any values behind that.
        self._own: dict[str, list[Matrix]] = {}
        self._worthless: set[str] = set()

    def mark(self, answers: Mapping[str, Answer]) -> dict[str, AnswerMark]:
        """The right answers first, since the tasks can be done in any order."""
        tasks = [task for task in MARKING_ORDER if task.name in answers]
        doubtful = {}
        for task in paced(tasks):
            if not self._is_about_existence(task, answers[task.name]):
                doubtful[task] = self._accept(task, answers[task.name])
        for task in paced(tasks):
            if task not in doubtful:
                self._marks[task.name] = self._existence(answers[task.name])
            elif comparison := doubtful[task]:
                self._settle(task, *comparison)
        return self._marks

    def _is_about_existence(self, task: Task, answer: Answer) -> bool:
        is_inverse = task.form is AnswerForm.INVERSE
        return is_inverse and (denies_inverse(answer) or not self._fit.full_rank)

    def _accept(self, task: Task, answer: Answer) -> tuple[ParsedAnswer, Matrix, Agreements] | None:
        """Marks an answer that is right. For any other, gives how it compares."""
        right, many = task.right(self._fit), task.allows_blanks(self._fit)
        parsed = ParsedAnswer(answer, right, blank_is_zero=many, one_scale=task.one_scale)
        if many and parsed.shape == right.shape:
            right = intended_solution(self._fit, parsed)
        compared = parsed.compare(right)
        if not all_accepted(compared):
            return parsed, right, compared
        if all(found is Agreement.EXACT for row in compared for found in row):
            verdict, message = AnswerVerdict.CORRECT, "Correct."
        else:
            verdict, message = AnswerVerdict.ROUNDED, "Correct to the digits given."
            self._own[task.name] = [parsed.matrix]
        self._marks[task.name] = AnswerMark(verdict, message, _cells(compared))
        self._parsed[task.name] = parsed
        return None

    def _settle(
        self, task: Task, parsed: ParsedAnswer, right: Matrix, compared: Agreements
    ) -> None:
        found, behind = self._explain(task, parsed, right, compared)
        self._marks[task.name] = found
        if _can_go_on(parsed, right):
            self._parsed[task.name] = parsed
            self._own[task.name] = [parsed.matrix, *behind]
            if _is_degenerate(task, behind[0] if behind else parsed.matrix, found):
                self._worthless.add(task.name)

    def _existence(self, answer: Answer) -> AnswerMark:
        """The mark for the inverse, where either the student or the data says there is none."""
        say, used = self._notation.say, frozenset(["xtx"])
        own = None if used & self._worthless else next(iter(self._own.get("xtx", ())), None)
        compared = [[Agreement.DIFFERENT] * len(row) for row in answer.rows]
        if not denies_inverse(answer):
            parsed = ParsedAnswer(answer)
            with suppress(*IMPOSSIBLE):
                if own and parsed.matches(inverted(own)):
                    self._own[_INVERSE] = [parsed.matrix, inverted(own)]
                    return self._following(TASKS[_INVERSE], used, compared)
            return _wrong(say("{X}{T}{X} has no inverse: its determinant is 0."), compared)
        if not self._fit.full_rank:
            message = say("Correct: the columns of {X} are dependent.")
            return AnswerMark(AnswerVerdict.CORRECT, message, [[AnswerVerdict.CORRECT]])
        if own and own.shape[0] == own.shape[1] and not own.core.det():
            return self._following(TASKS[_INVERSE], used, compared)
        return _wrong(say("The columns of {X} are independent, so it exists."), compared)

    def _explain(
        self, task: Task, parsed: ParsedAnswer, right: Matrix, compared: Agreements
    ) -> tuple[AnswerMark, list[Matrix]]:
        """The mark for an answer that is not right, and the values that may be behind it."""
        wrong = _wrong(remarks.difference(parsed, right, compared), compared)
        if not _can_go_on(parsed, right):
            return wrong, []
        continued = self._continuations(task, parsed)
        matching = [found for found in continued if parsed.matches(found.value)]
        worthy = [m for m in matching if not m.used & self._worthless and not m.value.is_zero()]
        if worthy:
            value, used = worthy[0]
            found = self._following(task, used, compared, _is_near(value, right))
            return found, [value for value, _ in worthy]
        if matching:
            self._worthless.add(task.name)
            return wrong, [matching[0].value]
        for value in () if "beta" in self._own else from_rounded_beta(self._right, task):
            if parsed.matches(value) and _is_near(value, right):
                return self._following(task, frozenset(), compared), [value]
        aims = [right, *(found.value for found in continued)]
        for mistake, value in self._diagnosis.slips(task, parsed, aims, self._own, self._worthless):
            if parsed.matches(value):
                return self._naming(task, mistake, compared, _is_near(value, right)), [value]
        return self._partly_following(task, parsed, continued, compared) or wrong, []

    def _continuations(self, task: Task, parsed: ParsedAnswer) -> list[Continuation]:
        if not task.routes[0].needs:
            return []
        continued: list[Continuation] = []
        for start, misread in self._starts():
            follow = FollowThrough(start, self._parsed, self._own)
            exact = list(follow.exact(task, parsed))
            # Rounding that is not on the page is believed only if it changes little.
            longhand = (
                found
                for found in follow.longhand(task, parsed)
                if any(_is_near(found.value, other.value) for other in exact)
            )
            continued += [Continuation(v, used | misread) for v, used in (*exact, *longhand)]
        return [found for found in continued if found.used]

    def _starts(self) -> Iterator[tuple[Working, frozenset[str]]]:
        """The right X and y, and any others that were used, with the answer that shows it."""
        yield self._right, frozenset()
        shown = {found.mistake: name for name, found in reversed(self._marks.items())}
        for mistake, name in shown.items():
            for changes in MISTAKES[mistake].misreadings(self._right) if mistake else ():
                yield self._right.where(changes), frozenset([name])

    def _partly_following(
        self, task: Task, parsed: ParsedAnswer, continued: list[Continuation], compared: Agreements
    ) -> AnswerMark | None:
        """Points to the cells that are wrong even on the student's own numbers."""
        best, most = None, count_accepted(compared)
        for value, used in continued:
            if used & self._worthless or task.name in used or value.shape != parsed.shape:
                continue
            own = parsed.compare(value)
            if count_accepted(own) > most:
                most, message = count_accepted(own), remarks.difference(parsed, value, own)
                start = f"Going on from your own {remarks.labels(used, self._notation)}: "
                message = start + message[0].lower() + message[1:]
                best = AnswerMark(AnswerVerdict.WRONG, message, _cells(compared, own))
        return best

    def _naming(
        self, task: Task, mistake: Mistake, compared: Agreements, slight: bool
    ) -> AnswerMark:
        if mistake is INVERSE_ROUNDED:
            # An inverse that was right on the page may have been keyed in as decimals.
            if slight and _INVERSE in self._marks and self._marks[_INVERSE].settled:
                return self._following(task, frozenset([_INVERSE]), compared)
            for name, found in self._marks.items():
                if found.mistake == mistake.name and not found.earned:
                    message = remarks.same_rounding(name, self._notation)
                    return AnswerMark(AnswerVerdict.FOLLOWS, message, _own(compared), source=name)
        return replace(_wrong(mistake.advice.say(self._notation), compared), mistake=mistake.name)

    def _following(
        self, task: Task, used: frozenset[str], compared: Agreements, slight: bool = True
    ) -> AnswerMark:
        earlier = {
            t.name: self._marks[t.name] for t in MARKING_ORDER if t.name in used - {task.name}
        }
        errors = [found.source or name for name, found in earlier.items() if not found.settled]
        follows = AnswerMark(AnswerVerdict.FOLLOWS, "", _own(compared))
        if errors:
            message = remarks.after_error(earlier, errors[0], self._notation)
            return replace(follows, message=message, source=errors[0])
        source = next((found.source or name for name, found in earlier.items()), task.name)
        return replace(
            follows,
            message=remarks.after_rounding(earlier, source, slight, self._notation),
            mistake=INVERSE_ROUNDED.name if _INVERSE in used and not slight else None,
            source=source,
            from_rounding=True,
        )


def _can_go_on(parsed: ParsedAnswer, right: Matrix) -> bool:
    """Whether it is worth explaining and following. A few numbers for a long vector are not."""
    return not parsed.fault and (parsed.shape == right.shape or right.shape[0] <= BY_HAND)


def _is_near(value: Matrix, aim: Matrix) -> bool:
    """Entry by entry for a few numbers, which may be in different units, and else by length."""
    if value.shape != aim.shape:
        return False
    if max(aim.shape) <= 3:
        pairs: Iterable[tuple[fmpq, fmpq]] = zip(
            value.dense().core.entries(), aim.dense().core.entries(), strict=True
        )
        return all(abs(a - b) <= _SLIGHT * abs(b) for a, b in pairs if b)
    gap = value - aim
    return (gap.T @ gap).trace() <= _SLIGHT**2 * (aim.T @ aim).trace()


def _is_degenerate(task: Task, value: Matrix, found: AnswerMark) -> bool:
    """Whether going on from this answer would take no work: zeros, I, or one number throughout."""
    if value.is_zero():
        return True
    if found.earned or found.mistake or task.may_be_plain:
        return False
    first, *rest = (entry for row in value.tolist() for entry in row)
    return all(e in (0, 1) for e in (first, *rest)) or (
        bool(rest) and all(e == first for e in rest)
    )


def _wrong(message: str, compared: Agreements) -> AnswerMark:
    return AnswerMark(AnswerVerdict.WRONG, message, _cells(compared))


def _cells(compared: Agreements, own: Agreements | None = None) -> list[list[AnswerVerdict]]:
    """A cell that is not right follows if it is right on the student's `own` numbers."""
    return [
        [
            _ACCEPTED.get(a, AnswerVerdict.FOLLOWS if b.accepted else AnswerVerdict.WRONG)
            for a, b in zip(*rows, strict=True)
        ]
        for rows in zip(compared, own or compared, strict=True)
    ]


def _own(compared: Agreements) -> list[list[AnswerVerdict]]:
    return _cells(compared, [[Agreement.EXACT] * len(row) for row in compared])
