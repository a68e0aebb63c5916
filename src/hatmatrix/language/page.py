"""A page of lines: expressions, definitions that the lines below can use, and claims."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum, auto

from hatmatrix import limits
from hatmatrix.errors import TextError, UserError
from hatmatrix.language import explaining
from hatmatrix.language import operators as op
from hatmatrix.language.defining import NameHeading, generalised, heading_of, pinned
from hatmatrix.language.effort import allowance, check_entries
from hatmatrix.language.environment import Environment
from hatmatrix.language.faults import LineError, Refusal, ShapeError
from hatmatrix.language.judging import Judgement, Truth, judge
from hatmatrix.language.reading import evaluate, parse, understood
from hatmatrix.language.resolving import interpretations
from hatmatrix.language.scope import DefinedName, Scope
from hatmatrix.language.tree import (
    LETTER_ROLES,
    Identifier,
    Known,
    Message,
    Role,
    Statement,
    TextRange,
    equated,
    variables_in,
)
from hatmatrix.language.values import MatrixValue
from hatmatrix.progress import checkpoint


class LineKind(Enum):
    """What a line turned out to be."""

    BLANK = auto()
    """Empty, or only a comment after #."""

    EXPRESSION = auto()
    DEFINITION = auto()
    CLAIM = auto()
    FAULT = auto()
    """It cannot be read, its shapes do not fit, or it has no value."""


@dataclass(frozen=True, eq=False)
class LineResult:
    """All that is shown for one line."""

    text: str
    kind: LineKind
    scope: Scope
    """What the line was read in: the data, and the definitions above it."""

    statement: Statement | None = None
    """The line as it was understood, to typeset. A definition's first side is its name."""

    value: MatrixValue | None = None
    """A definition has none here if it is too large to write out, and `message` says so."""

    here: Judgement | None = None
    """Of a claim, on these numbers."""

    general: Judgement | None = None
    """Of a claim, for any numbers. None where that has no meaning, as for a column by name."""

    message: Message = ()
    span: TextRange | None = None
    """The place at fault in the text."""

    misfit: ShapeError | None = None
    defined: tuple[str, DefinedName] | None = field(default=None, repr=False)
    broken: Mapping[str, int] = field(default_factory=dict, repr=False)
    """The names above whose definitions have faults, with the numbers of their lines."""

    @property
    def holds(self) -> bool | None:
        return self.here.verdict is Truth.TRUE if self.here else None

    @property
    def worked(self) -> Statement | None:
        """The line and then its value, which takes the place of a side that is just numbers."""
        if not self.statement or not self.value:
            return self.statement
        *first, last = self.statement.sides
        kept = [] if explaining.is_written_out(last) else [last]
        return equated(
            *first, *kept, Known(self.value, 0 if last.applies(op.ROW_REDUCED) else None)
        )

    @property
    def example(self) -> tuple[Statement, ...]:
        """How the sides differ on these numbers, or else a counterexample to the general claim."""
        return next(
            (each.example for each in (self.here, self.general) if each and each.example), ()
        )

    @property
    def explanation(self) -> Message:
        """The message with the example, as one passage."""
        return (*self.message, *explaining.in_a_sentence(self.example))


def calculate(
    lines: Sequence[str], scope: Scope, earlier: Sequence[LineResult] = ()
) -> tuple[LineResult, ...]:
    """A result for each line. `earlier` changes none: it only saves work that is the same."""
    return tuple(each_line(lines, scope, earlier))


def each_line(
    lines: Sequence[str], scope: Scope, earlier: Sequence[LineResult] = ()
) -> Iterator[LineResult]:
    known: dict[str, list[LineResult]] = {}
    for result in earlier:
        known.setdefault(result.text, []).append(result)
    broken: dict[str, int] = {}
    above = ""
    for number, text in enumerate(lines, 1):
        checkpoint(number - 1, len(lines))
        if number > limits.CALCULATOR_LINES:
            refusal = f"A page can have at most {limits.CALCULATOR_LINES} lines."
            yield LineResult(text, LineKind.FAULT, scope, message=(refusal,))
            continue
        same = (r for r in known.get(text, ()) if _is_current(r, scope, broken))
        found = next(same, None)
        result = (
            replace(found, scope=scope) if found else _Line(text, scope, broken, above).result()
        )
        if result.defined:
            scope = scope.defining(*result.defined)
            broken.pop(result.defined[0], None)
        elif result.kind is LineKind.FAULT and (name := _name_of(text, scope)):
            broken[name] = number
        above = text if result.kind is not LineKind.BLANK else above
        yield result


def _name_of(text: str, scope: Scope) -> str | None:
    try:
        heading = heading_of(text, scope)
    except UserError:
        return None
    return heading.name if heading else None


def _is_current(result: LineResult, scope: Scope, broken: Mapping[str, int]) -> bool:
    """Whether the line would be read as it was, and all that it uses is as it was."""
    old = result.scope
    if result.text.lstrip().startswith("=") or result.broken != broken:
        return False
    if old.notation != scope.notation or old.vocabulary != scope.vocabulary:
        return False
    if old.parameters != scope.parameters:
        return False
    if result.kind is LineKind.FAULT:
        return old.definitions == scope.definitions and old.numbers is scope.numbers
    names = variables_in(result.statement) if result.statement else []
    used = [name.key for name in names if name.role is Role.DEFINED and name.key in old.definitions]
    if any(old.definitions[key] is not scope.definitions[key] for key in used):
        return False
    if result.here and any(old.has_letters(Identifier(k, Role.DEFINED)) for k in old.definitions):
        return old.definitions == scope.definitions and old.numbers is scope.numbers
    is_apart = all(name.role is Role.DEFINED for name in names) and old.counts == scope.counts
    return old.numbers is scope.numbers or (
        is_apart and not (result.value and any(result.value.frames))
    )


class _Line:
    """The work on one line."""

    def __init__(self, text: str, scope: Scope, broken: dict[str, int], above: str) -> None:
        self._text = text
        self._scope = scope
        self._broken = broken
        self._above = above
        self._shown: Statement | None = None

    def result(self) -> LineResult:
        blank = LineResult(self._text, LineKind.BLANK, self._scope, broken=dict(self._broken))
        if not self._text.partition("#")[0].strip():
            return blank
        try:
            with allowance():
                return self._worked(blank)
        except UserError as error:
            return self._fault(replace(blank, kind=LineKind.FAULT, statement=self._shown), error)

    def _worked(self, blank: LineResult) -> LineResult:
        scope = self._scope
        heading = heading_of(self._text, scope)
        line = self._parsed(heading)
        self._shown = self._named(heading, line)
        if line.relations:
            self._show_meanings(heading, line)
            return self._claim(blank, line)
        try:
            resolved, fitted = understood(line, scope)
        except UserError:
            self._show_meanings(heading, line)
            raise
        environment = Environment(scope)
        self._shown = self._named(heading, fitted)
        value = evaluate(fitted.sides[0], environment)
        if not heading:
            check_entries(*value.shape)
            note = ("The basis is empty: this space holds only 0.",) if 0 in value.shape else ()
            result = replace(blank, kind=LineKind.EXPRESSION, statement=fitted, value=value)
            return replace(result, message=note)
        if any(n.role in LETTER_ROLES and heading.is_named(n.key) for n in scope.needs(fitted)):
            raise TextError(f"{heading.name} cannot be defined in terms of itself.", heading.end)
        tree = pinned(fitted.sides[0], environment, value)
        definition = DefinedName(resolved.sides[0], tree, value, scope.needs(tree))
        result = replace(
            blank,
            kind=LineKind.DEFINITION,
            statement=self._shown,
            defined=(heading.name, definition),
        )
        try:
            check_entries(*value.shape)
        except Refusal as refusal:
            return replace(result, message=(f"{heading.name} is defined. {refusal}",))
        return replace(result, value=value)

    def _show_meanings(self, heading: NameHeading | None, line: Statement) -> None:
        """For a line that may turn out to have no shapes."""
        self._shown = self._named(heading, next(interpretations(line, self._scope)).statement)

    def _parsed(self, heading: NameHeading | None) -> Statement:
        """Names that cannot be used are made known to the parser, so as to say why."""
        unusable = {name: f"line {number} has a fault" for name, number in self._broken.items()}
        text = " " * heading.end + self._text[heading.end :] if heading else self._text
        line = parse(text, self._scope, {*unusable, *([heading.name] if heading else ())})
        for name in variables_in(line):
            if heading and heading.is_named(name.key):
                reason = f"{heading.name} cannot be defined in terms of itself."
                raise TextError(reason, name.span.start)
            if name.key in unusable:
                reason = f"{name.key} has no value, because {unusable[name.key]}."
                raise TextError(reason, name.span.start)
        if line.continues and self._above:
            before = parse(self._above, self._scope).sides[-1]
            return line.after(before.rewritten(lambda tree: tree.changed(span=TextRange())))
        if line.continues:
            raise TextError("There is no line above for this to carry on from.", 0)
        return line

    def _named(self, heading: NameHeading | None, line: Statement) -> Statement:
        if not heading:
            return line
        return equated(
            Identifier(heading.name, Role.DEFINED, shape=line.sides[0].shape), *line.sides
        )

    def _claim(self, blank: LineResult, line: Statement) -> LineResult:
        here = judge(line, self._scope)
        self._shown = here.statement or self._shown
        # “In general” is about ordinary fits, so it would mislead beside any other kind.
        numbers = self._scope.numbers
        general = None if numbers and numbers.settings else generalised(line, here, self._scope)
        result = replace(blank, statement=self._shown, span=here.span, general=general)
        if here.verdict in (Truth.TRUE, Truth.FALSE):
            message = _both_verdicts(here, general)
            return replace(result, kind=LineKind.CLAIM, here=here, message=message)
        message = general.message if general and general.mistake and here.misfit else here.message
        return replace(result, kind=LineKind.FAULT, message=message, misfit=here.misfit)

    def _fault(self, result: LineResult, error: UserError) -> LineResult:
        if isinstance(error, ShapeError):
            message = explaining.misfit(error, self._scope.notation)
            return replace(result, message=message, misfit=error, span=error.culprits[-1].span)
        if isinstance(error, TextError):
            span = TextRange(error.position, error.position + 1)
            return replace(result, message=(error.reason,), span=span)
        span_at_fault = error.span if isinstance(error, LineError) else None
        return replace(result, message=(str(error),), span=span_at_fault)


def _both_verdicts(here: Judgement, general: Judgement | None) -> Message:
    if general is None:
        return here.message
    is_true, is_always = here.verdict is Truth.TRUE, general.verdict is Truth.TRUE
    if is_true and is_always:
        return (f"True on these numbers, and in general.{general.remarks}",)
    if is_true and general.holds_if:
        return ("True on these numbers. ", *general.message)
    if is_true:
        return (f"True on these numbers, but not in general.{here.remarks}",)
    if is_always:
        return (*here.message, " It does hold for independent columns, and more rows than columns.")
    if general.holds_if:
        return ("False on these numbers. ", *general.message)
    return (f"False on these numbers, and so in general.{general.remarks}",)
