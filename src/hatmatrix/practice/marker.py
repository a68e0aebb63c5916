"""Marks values: cell by cell, following through, and naming the mistake."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace

from hatmatrix.document.document import Answer
from hatmatrix.document.tasks import AnswerForm
from hatmatrix.errors import UserError
from hatmatrix.practice import remarks
from hatmatrix.practice.answers import Agreements, ParsedAnswer, count_accepted, says_none
from hatmatrix.practice.closeness import by_the_shortcut, is_slight, mistake_made, partly_rounded
from hatmatrix.practice.compared_answer import ComparedAnswer
from hatmatrix.practice.diagnosis import Diagnosis
from hatmatrix.practice.exercise import Exercise
from hatmatrix.practice.follow_through import Continuation, FollowThrough
from hatmatrix.practice.method import Method
from hatmatrix.practice.mistakes import INVERSE_ROUNDED, MISTAKES, Mistake
from hatmatrix.practice.rounded_coefficients import from_rounded_beta
from hatmatrix.practice.typed_numbers import Agreement
from hatmatrix.practice.verdicts import AnswerMark, AnswerVerdict
from hatmatrix.practice.working import IMPOSSIBLE, Working, inverted, is_near
from hatmatrix.progress import paced
from hatmatrix.regression import Matrix

_GRAM, _INVERSE, _SQUARES = "xtx", "xtx_inv", "sse"


class Marker:
    """The marks of one student's answers. Answers, marks and their sources go by methods' keys."""

    def __init__(self, exercise: Exercise, answers: Mapping[str, Answer]) -> None:
        """The right answers first, since the tasks can be done in any order."""
        self._exercise = exercise
        self._methods = exercise.methods
        self._right = exercise.working
        self._diagnosis = Diagnosis(self._right, answers.keys())
        self.marks: dict[str, AnswerMark] = {}
        self.own: dict[str, list[Matrix]] = {}
        """For each answer that is not exactly right: as written, and any values behind that."""
        self._exact: dict[str, Matrix] = {}
        """The answers that are exactly right, which owe nothing to any that is not."""
        self._multiples: dict[str, list[Matrix]] = {}
        """For each right direction: as written, since a mistake may depend on its length."""
        self._parsed: dict[str, ParsedAnswer] = {}
        self._worthless: set[str] = set()
        methods = [method for key, method in self._methods.items() if key in answers]
        attempts = {
            method: self._attempt(method, answers[method.key])
            for method in paced(methods)
            if method.right is not None and not self._denies(method, answers[method.key])
        }
        for method in paced(methods):
            if method not in attempts:
                self.marks[method.key] = self._existence(method, answers[method.key])
            elif (attempt := attempts[method]) and not attempt.is_right:
                self._settle(attempt)
        for method, attempt in attempts.items():
            found = self.marks[method.key]
            cells = attempt.as_typed(found.cells) if attempt else found.cells
            self.marks[method.key] = replace(found, cells=cells)

    def _denies(self, method: Method, answer: Answer) -> bool:
        return method.form in (AnswerForm.INVERSE, AnswerForm.BASIS) and says_none(answer)

    def _attempt(self, method: Method, answer: Answer) -> ComparedAnswer | None:
        """Marks an answer that is right, or that cannot be brought to numbers."""
        try:
            attempt = ComparedAnswer(method, answer, self._exercise.fit)
        except UserError as error:
            wrong = _wrong(str(error), _all(Agreement.DIFFERENT, answer))
            self.marks[method.key] = replace(wrong, unreadable=True)
            return None
        if attempt.is_right:
            verdict = AnswerVerdict.CORRECT if attempt.is_exact else AnswerVerdict.ROUNDED
            message = "Correct." if attempt.is_exact else "Correct to the digits given."
            self.marks[method.key] = AnswerMark(verdict, message, _cells(attempt.compared))
            if attempt.carried is not None:
                self.own[method.key] = [attempt.carried]
            elif method.right is not None:
                self._exact[method.key] = method.right
            if attempt.is_one_value:
                self._parsed[method.key] = attempt.parsed
            elif method.form is AnswerForm.DIRECTION:
                self._multiples[method.key] = [attempt.parsed.matrix]
        return attempt

    def _settle(self, attempt: ComparedAnswer) -> None:
        method, parsed = attempt.method, attempt.parsed
        found, behind = self._explain(attempt)
        self.marks[method.key] = found
        if attempt.can_go_on:
            self._parsed[method.key] = parsed
            self.own[method.key] = [parsed.matrix, *behind]
            if _is_degenerate(method, behind[0] if behind else parsed.matrix, found):
                self._worthless.add(method.key)

    def _existence(self, method: Method, answer: Answer) -> AnswerMark:
        """The mark where either the student or the data says that there is none."""
        compared, is_denial = _all(Agreement.DIFFERENT, answer), says_none(answer)
        used = frozenset([_GRAM])
        is_followed = method.key == _INVERSE and _GRAM in self.own and not used & self._worthless
        with suppress(*IMPOSSIBLE):
            gram = self.own[_GRAM][0] if is_followed else None
            if gram and is_denial and method.right is not None and not gram.core.det():
                return self._following(method, used, compared)
            if gram and not is_denial and (parsed := ParsedAnswer(answer)).matches(inverted(gram)):
                self.own[_INVERSE] = [parsed.matrix, inverted(gram)]
                return self._following(method, used, compared)
        message = self._exercise.notation.say(remarks.existence(method, is_denial))
        if is_denial and method.right is None:
            return AnswerMark(AnswerVerdict.CORRECT, message, [[AnswerVerdict.CORRECT]])
        return _wrong(message, compared)

    def _explain(self, attempt: ComparedAnswer) -> tuple[AnswerMark, list[Matrix]]:
        """The mark for an answer that is not right, and the values that may be behind it."""
        method, right, compared = attempt.method, attempt.member.matrix, attempt.compared
        objection = attempt.member.objection or remarks.difference(attempt.parsed, right, compared)
        wrong = _wrong(objection, compared)
        if not attempt.can_go_on:
            return replace(wrong, unreadable=bool(attempt.parsed.fault)), []
        if plainly := self._from_what_is_written(attempt):
            value, used = plainly
            return self._following(method, used, compared, attempt.is_near(value)), [value]
        continued = self._continuations(method, attempt.parsed)
        matching = [found for found in continued if attempt.matches(found.value)]
        worthy = [m for m in matching if not m.used & self._worthless and not m.value.is_zero()]
        if worthy:
            value, used = worthy[0]
            found = self._following(method, used, compared, attempt.is_near(value))
            return found, [value for value, _ in worthy]
        if matching:
            self._worthless.add(method.key)
            return wrong, [matching[0].value]
        for value in () if "beta" in self.own else from_rounded_beta(self._right, method):
            if attempt.matches(value) and is_near(value, right):
                return self._following(method, frozenset(), compared), [value]
        if rough := self._rounded_on_the_way(attempt):
            return rough, []
        if self._may_hide_squares(method) and (
            cut := by_the_shortcut(attempt, self._right, "beta" in self.own)
        ):
            return _rounded(compared), [cut]
        aims = [right, *(found.value for found in continued)] if attempt.is_one_value else []
        own = self.own | self._multiples
        slips = self._diagnosis.slips(
            method, attempt.parsed, aims, own, self._worthless, self._exact
        )
        if slip := mistake_made(attempt, slips, aims):
            mistake, value = slip
            return self._naming(method, mistake, compared, is_near(value, right)), [value]
        if partly := self._partly_following(attempt, continued):
            return partly, []
        if rounded := partly_rounded(attempt, self._right):
            return _wrong(remarks.difference(attempt.parsed, right, rounded), rounded), []
        return wrong, []

    def _may_hide_squares(self, method: Method) -> bool:
        """Whether it is SSE, or is worked out from an SSE that is not written down."""
        is_unwritten = _SQUARES not in self.marks
        return method.key == _SQUARES or (
            is_unwritten and _SQUARES in self._diagnosis.behind(method.key)
        )

    def _from_what_is_written(self, attempt: ComparedAnswer) -> Continuation | None:
        """By the usual route, which is how most answers follow and is quick to try."""
        for working in self._own_workings(attempt.method):
            with suppress(*IMPOSSIBLE):
                value = attempt.method.routes[0].compute(working)
                if working.used and not value.is_zero() and attempt.matches(value):
                    return Continuation(value, frozenset(working.used))
        return None

    def _own_workings(self, method: Method) -> Iterator[Working]:
        """With the other answers as they are written, but for those that lead nowhere.

        An SSE that is not written need not have come through the inverse that is.
        """
        left_out = (method.key, *self._worthless)
        written = {k: v[0] for k, v in self.own.items() if k not in left_out}
        yield self._right.knowing(self._exact).where(written)
        if _INVERSE in written and method.key != _SQUARES and self._may_hide_squares(method):
            yield self._right.knowing({_SQUARES: self._right[_SQUARES]}).where(written)

    def _rounded_on_the_way(self, attempt: ComparedAnswer) -> AnswerMark | None:
        """From the right values, and then from the student's own."""
        method, parsed = attempt.method, attempt.parsed
        if not parsed.decimals and not any(c and c.digits > 2 for r in parsed.cells for c in r):
            return None
        if any(map(parsed.matches, method.roughly(self._right, parsed))):
            return _rounded(attempt.compared)
        for working in self._own_workings(method) if self.own else ():
            if any(map(parsed.matches, method.roughly(working, parsed))) and working.used:
                return self._following(method, frozenset(working.used), attempt.compared)
        return self._rounded_from_a_multiple(attempt) if self._multiples else None

    def _rounded_from_a_multiple(self, attempt: ComparedAnswer) -> AnswerMark | None:
        """A scaled vector has its own length to round. Scaling must change nothing else."""
        method = attempt.method
        working = next(self._own_workings(method))
        scaled = working.where({key: written for key, (written,) in self._multiples.items()})
        with suppress(*IMPOSSIBLE):
            aim = method.routes[0].compute(working)
            for value in method.roughly(scaled, attempt.parsed):
                if attempt.parsed.matches(value) and is_near(value, aim) and scaled.used:
                    return self._following(method, frozenset(scaled.used), attempt.compared)
        return None

    def _continuations(self, method: Method, parsed: ParsedAnswer) -> list[Continuation]:
        if not any(route.needs for route in method.routes):
            return []
        continued: list[Continuation] = []
        for start, misread in self._starts():
            follow = FollowThrough(start, self._parsed, self.own)
            exact = list(follow.exact(method, parsed))
            # Rounding that is not on the page is believed only if it changes little.
            longhand = (
                found
                for found in follow.longhand(method, parsed)
                if any(is_slight(self._right, method, found.value, other.value) for other in exact)
            )
            continued += [Continuation(v, used | misread) for v, used in (*exact, *longhand)]
        return [found for found in continued if found.used]

    def _starts(self) -> Iterator[tuple[Working, frozenset[str]]]:
        """The right X and y, and any others that were used, with the answer that shows it."""
        yield self._right, frozenset()
        shown = {found.mistake: key for key, found in reversed(self.marks.items())}
        for mistake, key in shown.items():
            for changes in MISTAKES[mistake].misreadings(self._right) if mistake else ():
                yield self._right.where(changes), frozenset([key])

    def _partly_following(
        self, attempt: ComparedAnswer, continued: list[Continuation]
    ) -> AnswerMark | None:
        """Points to the cells that are wrong even on the student's own numbers."""
        parsed, compared = attempt.parsed, attempt.compared
        best, most = None, count_accepted(compared)
        for value, used in continued if attempt.is_one_value else ():
            if used & self._worthless or attempt.method.key in used or value.shape != parsed.shape:
                continue
            own = parsed.compare(value)
            if count_accepted(own) > most:
                most, message = count_accepted(own), remarks.difference(parsed, value, own)
                start = f"Going on from your own {remarks.labels(self._in_order(used))}: "
                message = start + message[0].lower() + message[1:]
                best = AnswerMark(AnswerVerdict.WRONG, message, _cells(compared, own))
        return best

    def _naming(
        self, method: Method, mistake: Mistake, compared: Agreements, slight: bool
    ) -> AnswerMark:
        if mistake is INVERSE_ROUNDED:
            # An inverse that was right on the page may have been keyed in as decimals.
            if slight and _INVERSE in self.marks and self.marks[_INVERSE].settled:
                return self._following(method, frozenset([_INVERSE]), compared)
            for key, found in self.marks.items():
                if found.mistake == mistake.name and not found.earned:
                    message = remarks.same_rounding(self._methods[key])
                    return AnswerMark(AnswerVerdict.FOLLOWS, message, _own(compared), source=key)
        advice = mistake.advice.say(self._exercise.notation)
        return replace(_wrong(advice, compared), mistake=mistake.name)

    def _following(
        self, method: Method, used: frozenset[str], compared: Agreements, slight: bool = True
    ) -> AnswerMark:
        earlier = self._in_order(used - {method.key})
        marks = {each.key: self.marks[each.key] for each in earlier}
        errors = [found.source or key for key, found in marks.items() if not found.settled]
        follows = AnswerMark(AnswerVerdict.FOLLOWS, "", _own(compared))
        if errors:
            message = remarks.after_error(earlier, self._methods[errors[0]])
            return replace(follows, message=message, source=errors[0])
        if marks and all(key in self.own and m.is_exact for key, m in marks.items()):
            cells = _cells([[Agreement.EXACT] * len(row) for row in compared])
            return AnswerMark(AnswerVerdict.CORRECT, remarks.after_choice(earlier), cells)
        source = next((found.source or key for key, found in marks.items()), method.key)
        return replace(
            follows,
            message=remarks.after_rounding(earlier, self._methods[source], slight),
            mistake=INVERSE_ROUNDED.name if _INVERSE in used and not slight else None,
            source=source,
            from_rounding=True,
        )

    def _in_order(self, keys: frozenset[str]) -> list[Method]:
        return [method for key, method in self._methods.items() if key in keys]


def _rounded(compared: Agreements) -> AnswerMark:
    cells = _cells([[Agreement.ROUNDED] * len(row) for row in compared])
    return AnswerMark(AnswerVerdict.ROUNDED, "Correct, with rounding on the way.", cells)


def _is_degenerate(method: Method, value: Matrix, found: AnswerMark) -> bool:
    """Whether going on from this answer would take no work: zeros, I, or one number throughout."""
    if value.is_zero():
        return True
    if found.earned or found.mistake or method.may_be_plain:
        return False
    first, *rest = (entry for row in value.tolist() for entry in row)
    return all(e in (0, 1) for e in (first, *rest)) or (
        bool(rest) and all(e == first for e in rest)
    )


def _all(agreement: Agreement, answer: Answer) -> Agreements:
    return [[agreement] * len(row) for row in answer.rows]


def _wrong(message: str, compared: Agreements) -> AnswerMark:
    return AnswerMark(AnswerVerdict.WRONG, message, _cells(compared))


def _cells(compared: Agreements, own: Agreements | None = None) -> list[list[AnswerVerdict]]:
    """A cell that is not right follows if it is right on the student's `own` numbers."""
    accepted = {Agreement.EXACT: AnswerVerdict.CORRECT, Agreement.ROUNDED: AnswerVerdict.ROUNDED}
    return [
        [
            accepted.get(a, AnswerVerdict.FOLLOWS if b.accepted else AnswerVerdict.WRONG)
            for a, b in zip(*rows, strict=True)
        ]
        for rows in zip(compared, own or compared, strict=True)
    ]


def _own(compared: Agreements) -> list[list[AnswerVerdict]]:
    return _cells(compared, [[Agreement.EXACT] * len(row) for row in compared])
