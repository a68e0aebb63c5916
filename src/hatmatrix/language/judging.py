"""Judges a claim, in general or on given numbers, and says why."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import StrEnum, auto

from hatmatrix.errors import TextError, UserError
from hatmatrix.language import explaining, misconceptions
from hatmatrix.language import operators as op
from hatmatrix.language.effort import allowance
from hatmatrix.language.faults import LineError, Refusal, ShapeError
from hatmatrix.language.reading import Fitted, fit, parse
from hatmatrix.language.resolving import Interpretation, interpretations
from hatmatrix.language.scope import Scope
from hatmatrix.language.testing import FailedTrial, failure, failure_among, holds_apart
from hatmatrix.language.tree import (
    LETTER_ROLES,
    Apply,
    Identifier,
    Message,
    Statement,
    TextRange,
    quantity,
)
from hatmatrix.language.trials import small_trials
from hatmatrix.notation import Notation, listed

_DIAGNOSIS = 150_000
"""The effort that naming a misconception may take."""


class Truth(StrEnum):
    """The verdict on a claim."""

    TRUE = auto()
    FALSE = auto()
    SHAPE = auto()
    UNREADABLE = auto()


@dataclass(frozen=True)
class Judgement:
    """A verdict, with all that a page needs to show why."""

    verdict: Truth
    message: Message
    statement: Statement | None = None
    """The line as it was understood. It has shapes unless the verdict is SHAPE."""

    mistake: str | None = None
    """The name of a misconception."""

    holds_if: str | None = None
    """"ones", for a false line that is true when the ones vector is in col(X)."""

    example: tuple[Statement, ...] = ()
    """A counterexample: the numbers, and last the two sides."""

    misfit: ShapeError | None = None
    span: TextRange | None = None
    """The place at fault in the text."""

    remarks: str = ""
    """The end of `message`: how names and sizes were taken, and any advice."""

    @property
    def explanation(self) -> Message:
        """The message with the counterexample, as one passage."""
        return (*self.message, *explaining.in_a_sentence(self.example))


def verify(text: str, notation: Notation | None = None) -> Judgement:
    """For any X of full column rank with n > p > 1, any y and β, and any free letters."""
    scope = Scope.general(notation)
    try:
        return judge(parse(text, scope), scope)
    except UserError as error:
        return unreadable(error)


def unreadable(error: UserError) -> Judgement:
    if isinstance(error, TextError):
        span = TextRange(error.position, error.position + 1)
        message = f"{error.reason} (character {error.position + 1})"
        return Judgement(Truth.UNREADABLE, (message,), span=span)
    span_at_fault = error.span if isinstance(error, LineError) else None
    return Judgement(Truth.UNREADABLE, (str(error),), span=span_at_fault)


def judge(line: Statement, scope: Scope) -> Judgement:
    """`line` is parsed or resolved. Where it can be read in several ways, a true one is taken."""
    if not line.relations or line.continues:
        return Judgement(Truth.UNREADABLE, ("Write an equation, with = between its two sides.",))
    try:
        with allowance():
            return _judged(line, scope)
    except (TextError, LineError) as error:
        return unreadable(error)


def holds(resolved: Statement, scope: Scope) -> bool:
    """Whether the shapes fit and it is true, with no reasons given."""
    try:
        return any(
            not failure(each.statement, scope)
            for each in _sized(fit(resolved, scope), resolved, scope)
        )
    except (ShapeError, TextError):
        return False


def _judged(line: Statement, scope: Scope) -> Judgement:
    misfit: tuple[Interpretation, ShapeError] | None = None
    wrong: list[tuple[Interpretation, Fitted, FailedTrial]] = []
    refusal: UserError | None = None
    for reading in interpretations(line, scope):
        if wrong and not reading.only_if_true and not _is_about_data(reading, wrong[0][0]):
            continue
        try:
            first = fit(reading.statement, reading.scope)
            for fitted in _sized(first, reading.statement, reading.scope):
                found = failure(fitted.statement, reading.scope)
                if not found:
                    return _true(reading, fitted)
                wrong.append((reading, fitted, found))
        except ShapeError as error:
            misfit = misfit or (reading, error)
        except (Refusal, TextError) as error:
            refusal = refusal or (error if not wrong and not misfit else None)
    if refusal:
        raise refusal
    plain = [each for each in wrong if not each[0].only_if_true]
    if plain:
        return _false([*plain, *(each for each in wrong if each[0].only_if_true)])
    assert misfit
    reading, shapes = misfit
    message = explaining.misfit(shapes, scope.notation)
    judgement = Judgement(Truth.SHAPE, message, reading.statement, misfit=shapes)
    return _diagnosed(replace(judgement, span=shapes.culprits[-1].span), reading)


def _is_about_data(reading: Interpretation, first: Interpretation) -> bool:
    """Whether it differs only in what it takes from the data, and not in its free letters."""
    letters = [
        {name for name in each.scope.needs(each.statement) if name.role.startswith("any")}
        for each in (reading, first)
    ]
    return letters[0] <= letters[1]


def _sized(first: Fitted, resolved: Statement, scope: Scope) -> Iterator[Fitted]:
    """With each size that an I could have, and with n for the size of free matrices."""
    yield first
    # The ones vector alone has an entry for each row, so 1ᵀ1 is never p.
    if first.took_spare and any(t.applies(op.IDENTITY, op.SERIES) for t in first.statement.walk()):
        for spare in "pr" if scope.sizes["k"].constant else "p":
            yield fit(resolved, scope, first.leanings._replace(spare=spare))
    names = {name.key for name in scope.needs(resolved)}
    if first.has_free_sizes and scope.counts and "X" not in names:
        for spare in names & {"n", "p"}:
            yield fit(resolved, scope, first.leanings._replace(spare=spare, letters_spare=True))


def _true(reading: Interpretation, fitted: Fitted) -> Judgement:
    scope = reading.scope
    if scope.is_general:
        opening = "It holds in every trial, on random matrices of several sizes."
    elif scope.has_letters(fitted.statement):
        opening = "It holds in every trial, with random numbers for its letters."
    else:
        opening = "It holds on these numbers."
    remarks = _assumed(reading, fitted)
    return Judgement(Truth.TRUE, (opening + remarks,), fitted.statement, remarks=remarks)


def _assumed(reading: Interpretation, fitted: Fitted) -> str:
    scope, notes = reading.scope, list(reading.notes)
    if fitted.took_spare or fitted.leanings.letters_spare:
        spare = fitted.leanings.spare
        size = spare if spare == "r" else scope.notation.say(f"{{{spare}}}")
        notes += explaining.sizes_taken(fitted.statement, scope.sizes[spare], size)
    if scope.is_general and not scope.sizes["p"].terms:
        first = ", the first of them the ones" if scope.has_intercept else ""
        notes.append(scope.notation.say(f"{{X}} has {scope.sizes['p'].text()} columns{first}"))
    moments = (t for t in fitted.statement.walk() if t.applies(op.EXPECTATION, op.VARIANCE))
    operands = (part for t in moments if isinstance(t, Apply) for part in t.parts)
    if any(isinstance(part, Identifier) and part.role in LETTER_ROLES for part in operands):
        notes.append(scope.notation.say("only {y} is random"))
    return f" Here {listed(notes, most=len(notes))}." if notes else ""


def _false(wrong: list[tuple[Interpretation, Fitted, FailedTrial]]) -> Judgement:
    reading, fitted, found = wrong[0]
    scope, line = reading.scope, fitted.statement
    if found.undefined:
        message = f"One side has no value. {found.undefined}"
        judgement = Judgement(Truth.FALSE, (message,), line, span=found.undefined.span)
        return _diagnosed(judgement, reading)
    if scope.is_general or scope.has_letters(line):
        small = failure_among(line, scope, small_trials(scope))
        found = small if small and not small.undefined else found
    opening = "This is false." if scope.is_general else "This is false on these numbers."
    example = explaining.counterexample(line, found)
    remarks = _assumed(reading, fitted)
    if scope.is_general and len(found.indices) == len(line.sides) == 2:
        with suppress(LineError):
            if holds_apart(line, scope, found.indices):
                remarks += " It holds only where {} ≠ {}.".format(*(i.key for i in found.indices))
    judgement = Judgement(Truth.FALSE, (opening + remarks,), line, example=example, remarks=remarks)
    for other, each, _ in wrong if scope.is_general else ():
        uses_design = quantity("X") in other.scope.needs(each.statement)
        if uses_design and not failure(each.statement, other.scope, has_ones=True):
            note = scope.notation.either(
                "This is false in general, but true when the ones vector is in col({X}), as it is "
                "with an intercept.",
                "This is false in general, but true when the ones vector is in the column space "
                "of {X}.",
            )
            return replace(judgement, message=(note,), holds_if="ones")
    return _diagnosed(judgement, reading)


def _diagnosed(judgement: Judgement, reading: Interpretation) -> Judgement:
    scope, line = reading.scope, reading.statement
    if not scope.is_general:
        return judgement
    try:
        with allowance(_DIAGNOSIS):
            found = misconceptions.diagnose(line, scope, holds)
            advice = found.advice if found else misconceptions.remark(line, scope, holds)
    except LineError:
        return judgement
    if not advice:
        return judgement
    note = " " + scope.notation.say(advice)
    return replace(
        judgement,
        message=(*judgement.message, note),
        remarks=judgement.remarks + note,
        mistake=found.name if found else None,
    )
