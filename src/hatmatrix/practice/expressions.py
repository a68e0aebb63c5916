"""The tasks' expressions, read and worked out on one set of data."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from weakref import ref

from hatmatrix.document.tasks import AnswerForm, Task
from hatmatrix.errors import TextError, UserError
from hatmatrix.language import (
    Environment,
    Identifier,
    Known,
    MatrixValue,
    NumberLiteral,
    Role,
    Scope,
    Statement,
    Tree,
    Truth,
    evaluate,
    fit,
    judge,
    parse,
    read,
)
from hatmatrix.language import operators as op
from hatmatrix.language.effort import allowance
from hatmatrix.language.quantities import in_quantities
from hatmatrix.language.scope import DefinedName
from hatmatrix.language.sizes import Dimensions, Size
from hatmatrix.notation import Notation
from hatmatrix.practice.hand_calculation import MARKING_ORDER
from hatmatrix.practice.hand_step import HandStep
from hatmatrix.regression import Snapshot


class TaskExpressions:
    """Reads expressions to trees that hold only the data's names, and gives their values."""

    def __init__(self, snapshot: Snapshot, tasks: Sequence[Task]) -> None:
        self._snapshot = snapshot
        self._tasks = tasks
        self.scope = Scope.of(snapshot)
        self._trees: dict[tuple[str, str], Tree] = {}

    @property
    def is_usual_fit(self) -> bool:
        """Whether every textbook formula holds: no weights, an intercept and full rank."""
        fit = self._snapshot.fit
        return bool(fit and fit.is_ordinary and fit.centred and fit.full_rank)

    def tree(self, expression: str, task: Task) -> Tree:
        """With an earlier task's name replaced by its answer. Raises UserError."""
        if (expression, task.name) not in self._trees:
            self._trees[expression, task.name] = self._read(expression, task)
        return self._trees[expression, task.name]

    def label_of(self, task: Task) -> str:
        """What a message calls it. A student sees the parts' numbers, and never their names."""
        names = [each.name for each in self._tasks]
        if task.label or task.name not in names:
            return task.title
        return f"part {names.index(task.name) + 1}"

    def value(self, tree: Tree) -> MatrixValue:
        with allowance():
            return evaluate(tree, Environment(self.scope))

    def scope_with(self, notation: Notation, names: Mapping[str, MatrixValue]) -> Scope:
        scope = Scope.of(self._snapshot, notation)
        for name, value in names.items():
            tree = Known(value, shape=Dimensions.of(*value.shape))
            scope = scope.defining(name, DefinedName(tree, tree, value, frozenset()))
        return scope

    def holds(self, claim: str, notation: Notation, names: Mapping[str, MatrixValue]) -> bool:
        scope = self.scope_with(notation, names)
        with allowance():
            verdict = judge(parse(claim, scope), scope).verdict
        if verdict not in (Truth.TRUE, Truth.FALSE):
            read(claim, scope)
            raise UserError("This claim cannot be judged on these numbers.")
        return verdict is Truth.TRUE

    def known(self, text: str) -> Tree:
        """An expression in the quantities' keys, with shapes."""
        assert self.scope.counts
        return _known(text, self.scope.counts)

    def meanings(self, step: HandStep) -> Iterator[Tree]:
        """Those that suit these sizes: with one row, proj(y, X) takes X for a vector."""
        for text in step.meanings:
            with suppress(UserError):
                yield self.known(text)

    def is_readable(self, task: Task) -> bool:
        with suppress(UserError):
            return self.tree(task.answer, task) is not None
        return False

    def is_space(self, task: Task) -> bool:
        """Whether its value is just one of a space's many bases."""
        spaces = (op.NULL_SPACE, op.COLUMN_SPACE)
        return self.is_readable(task) and self.tree(task.answer, task).applies(*spaces)

    def step_of(self, task: Task) -> HandStep | None:
        """The step of the hand calculation that it asks for, in whatever spelling."""
        tree = self.tree(task.answer, task)
        is_inverse = task.form is AnswerForm.INVERSE
        for step in MARKING_ORDER:
            if step.suits(task.form) and tree in self.meanings(step):
                return step if is_inverse or self._exists(tree, step) else None
        return None

    def step_read_from(self, task: Task) -> HandStep | None:
        """The step whose answer has the task's as an entry, as β̂ has the slope."""
        tree = self.tree(task.answer, task)
        parts = tree.parts_of(op.INDEX) or tree.parts_of(op.SUBSCRIPT)
        steps = MARKING_ORDER if parts and self.is_usual_fit else ()
        return next((s for s in steps if parts[0] in self.meanings(s)), None)

    def _exists(self, tree: Tree, step: HandStep) -> bool:
        """β̂ exists with dependent columns, but (XᵀX)⁻¹Xᵀy does not."""
        with suppress(UserError):
            return step.form is AnswerForm.INVERSE or bool(self.value(tree))
        return False

    def _read(self, expression: str, task: Task) -> Tree:
        scope = plain = Scope.of(self._snapshot, task.notation)
        for earlier in self._tasks:
            if earlier.name == task.name:
                break
            if _mentions(expression, earlier.name) and not _has_meaning(earlier.name, plain):
                tree = self.tree(earlier.answer, earlier)
                meaning = DefinedName(tree, tree, self.value(tree), scope.needs(tree))
                scope = scope.defining(earlier.name, meaning)
        line = read(expression, scope) if scope.definitions else _read_alike(expression, scope)
        if line.relations:
            raise TextError("This is a claim, and an expression is needed.", 0)

        def written_out(part: Tree) -> Tree:
            if isinstance(part, Identifier) and part.role is Role.DEFINED:
                return scope.definitions[part.key].fitted
            return part

        return line.sides[0].rewritten(written_out) if scope.definitions else line.sides[0]


def _read_alike(expression: str, scope: Scope) -> Statement:
    """A class's problems differ only in their numbers, so each expression is read once for all."""
    line = _read_once(expression, _Likeness.of(scope))
    return read(expression, scope) if any(map(_may_be_measured, line.walk())) else line


def _may_be_measured(tree: Tree) -> bool:
    """Whether its size may have been worked out from the data, as in I(rank(X))."""
    sizes = (size for kind in (op.ONES, op.ZEROS, op.RANGE) for size in tree.parts_of(kind))
    is_worked_out = any(not isinstance(size, NumberLiteral) for size in sizes)
    return is_worked_out or tree.applies(op.IDENTITY, op.ALL_ONES)


@dataclass(frozen=True)
class _Likeness:
    """A scope, which equals any other in which every line without sizes in it reads the same."""

    traits: tuple[object, ...]
    scope: "ref[Scope]" = field(compare=False)
    """Weak, so that a kept line does not keep a table alive."""

    @classmethod
    def of(cls, scope: Scope) -> "_Likeness":
        numbers = scope.numbers
        assert numbers and numbers.fit
        fit = numbers.fit
        model = (fit.leading_ones, numbers.has_response, *numbers.settings, tuple(fit.kept))
        return cls((scope.notation, scope.counts, numbers.names, *model), ref(scope))


@lru_cache(maxsize=512)
def _read_once(expression: str, likeness: _Likeness) -> Statement:
    scope = likeness.scope()
    assert scope
    return read(expression, scope)


def _mentions(expression: str, name: str) -> bool:
    return name in expression and bool(re.search(rf"(?<![^\W\d]){re.escape(name)}\b", expression))


def _has_meaning(name: str, scope: Scope) -> bool:
    """A task may be called b, e or rank, and those still mean what they always do."""
    if name in op.CALLED:
        return True
    with suppress(UserError):
        tree = read(name, scope).sides[0]
        return not tree.applies(op.PRODUCT) and not scope.has_letters(tree)
    return False


@lru_cache(maxsize=1024)
def _known(text: str, counts: tuple[Size, Size, Size]) -> Tree:
    return fit(Statement((in_quantities(text),)), Scope(Notation(), counts)).statement.sides[0]
