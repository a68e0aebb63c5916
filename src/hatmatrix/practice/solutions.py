"""The working for a task whose answer is a value, made from its expression."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property, partial

from hatmatrix.calculator.display import with_decimal
from hatmatrix.calculator.working import worked_parts
from hatmatrix.calculator.working.pieces import LARGEST, known, name, number, over, total
from hatmatrix.document.tasks import AnswerForm, Task
from hatmatrix.errors import UserError
from hatmatrix.language import (
    Apply,
    Identifier,
    Known,
    MatrixValue,
    Role,
    Statement,
    Tree,
)
from hatmatrix.language import operators as op
from hatmatrix.language.sizes import SCALAR, Dimensions
from hatmatrix.language.tree import equated, quantity
from hatmatrix.notation import Course, NumberStyle
from hatmatrix.practice.book_names import as_books_have_it
from hatmatrix.practice.exercise import Exercise
from hatmatrix.practice.explanation import WorkedStep
from hatmatrix.practice.expression_method import LinkedExpressions
from hatmatrix.practice.links import EarlierValue
from hatmatrix.practice.right_answers import PARAMETERS, right_value
from hatmatrix.practice.skills.catalogue import SKILLS
from hatmatrix.typeset.plain import Plain
from hatmatrix.typeset.trees import TreeWriter

_BY_HAND = {
    "beta": ("inv(X'X) (X'y)", "rref([X'X, X'y])"),
    "fitted": ("X betahat",),
    "residuals": ("y - yhat",),
    "sse": ("e'e",),
    "hat": ("X inv(X'X) X'", "`X_*` inv(`X_*`'`X_*`) `X_*`'"),
}
"""How a step is worked, and how with dependent columns, where its name does not say."""

_OPENED = frozenset({"MSE", "MSR", "s", "R²", "RMSE", "SSM", "SST", "PRESS", "ybar", "xbar", "d"})
"""The quantities that are worked out from their meanings, where no task has asked for them."""

_SHORT = 8
"""Parts, in an expression that can stand as its own name."""

_ALSO_RIGHT = {
    AnswerForm.BASIS: " Any other basis of the same space is right too.",
    AnswerForm.DIRECTION: " Any multiple but 0 is right too.",
    AnswerForm.GENERAL_SOLUTION: " Other letters, or another first vector, may be right too.",
}


class Solution:
    """One task's formula, working and answer. The earlier tasks' answers are taken as known."""

    def __init__(self, exercise: Exercise, task: Task) -> None:
        self._exercise = exercise
        self._task = task
        self._expressions = exercise.expressions
        self._before = exercise.tasks[: exercise.tasks.index(task)]
        self._formulas = LinkedExpressions.after(exercise, self._before)
        self._asked = self._expressions.tree(task.answer, task)
        self._value = right_value(exercise, task)

    def idea(self) -> WorkedStep:
        if self._task.idea:
            return WorkedStep((self._task.idea,))
        needed = list(dict.fromkeys(_named_in(self._tree)))
        if not needed:
            return WorkedStep(("Everything that you need is in the question.",))
        return WorkedStep(("Work it out from ", *[x for n in needed for x in (", ", n)][1:], "."))

    def formula(self) -> Statement:
        is_its_name = self._formulas.filled(self._linked, None) in self._names or any(
            self._printed(each) == self._printed(self._tree) for each in self._names
        )
        is_a_way_to_it = self._tree.shape != self._asked.shape and self._tree.applies(
            op.ROW_REDUCED
        )
        return equated(*(() if is_its_name or is_a_way_to_it else self._names), self._tree)

    def rule(self, title: str) -> WorkedStep:
        """The second hint. What is only copied out, as X is, has no formula to give."""
        formula = self.formula()
        if self._task.form is AnswerForm.GENERAL_SOLUTION:
            return WorkedStep(("Write one solution, plus a letter times each null vector.",))
        if len(formula.sides) == 1 and not isinstance(self._tree, Apply):
            size = "{} × {}".format(*self._exercise.shape(self._task) or (0, 0))
            return WorkedStep((f"It needs no arithmetic, and it is {size}.",))
        return WorkedStep((title,), [formula])

    def beginning(self) -> list[WorkedStep]:
        """The numbers put into the formula, or else the first of the steps."""
        if numbers := self._with_numbers():
            return [WorkedStep(("With the numbers put in.",), [equated(*self._names, numbers)])]
        return list(self._steps())[:1] or [WorkedStep(("Work it out.",), [self.formula()])]

    def result(self) -> WorkedStep:
        if self._value is None:
            is_basis = self._task.form is AnswerForm.BASIS
            none = "the space holds only 0, so its basis is empty" if is_basis else "it has none"
            return WorkedStep((f"The answer: {none}.",))
        line = equated(*self._names, self._answer(self._value))
        if self._task.form not in _ALSO_RIGHT:
            line = with_decimal(line, self._value, NumberStyle())
        return WorkedStep(("The answer." + self._remark,), [line])

    def whole(self) -> list[WorkedStep]:
        idea = self._task.idea or self._step_idea
        opening = WorkedStep((idea,) if idea else (), [self.formula()] if self._has_formula else [])
        steps = [opening, *self._steps()]
        if not self._ends_with_a_method and (numbers := self._with_numbers()):
            is_the_answer = self._value and self._printed(numbers) == self._printed(
                self._answer(self._value)
            )
            line = equated(*self._names, numbers)
            steps += [] if is_the_answer else [WorkedStep(("Put the numbers in.",), [line])]
        return [step for step in (*steps, self.result()) if step.prose or step.lines]

    def for_a_key(self) -> list[WorkedStep]:
        steps, result = list(self._steps(brief=True)), self.result()
        if not result.lines:
            return [*steps, result]
        formula, (answer,) = self.formula().sides, result.lines
        assert isinstance(answer, Statement)
        sides = answer.sides[len(self._names) :]
        is_product = self._ends_with_a_method and self._tree.applies(op.PRODUCT)
        if is_product and steps and isinstance(last := steps[-1].lines[-1], Statement):
            sides, steps = (last.sides[-2], *sides), steps[:-1]
        elif self._ends_with_a_method:
            formula = tuple(self._names)
        elif numbers := self._with_numbers():
            sides = (numbers, *sides)
        remark = (self._remark.strip(),) if self._remark else ()
        return [*steps, WorkedStep(remark, [equated(*formula, *sides)])]

    @cached_property
    def _tree(self) -> Tree:
        """With the earlier answers under their names."""
        return self._linked.rewritten(self._named)

    @cached_property
    def _linked(self) -> Tree:
        """With what is still to find spelt out."""
        tree = self._asked
        step = self._exercise.steps.get(self._task.name)
        if step and not self.uses_the_hat:
            ways = _BY_HAND.get(step.name, step.meanings[:1])
            tree = self._expressions.known(ways[0 if self._exercise.fit.full_rank else -1])
        elif isinstance(tree, Identifier) and tree.role is Role.QUANTITY and tree.key in _OPENED:
            tree = self._expressions.scope.meaning(tree) or tree
        return self._formulas.linked(tree)

    @property
    def uses_the_hat(self) -> bool:
        """Whether it is asked for as H times something, once H is found."""
        is_found = any(self._exercise.keys.get(task.name) == "hat" for task in self._before)
        return is_found and quantity("H") in self._asked.parts_of(op.PRODUCT)

    def _named(self, part: Tree) -> Tree:
        if not isinstance(part, EarlierValue):
            return as_books_have_it(self._exercise, part)
        value = self._expressions.value(part.original)
        task = next(t for t in self._before if self._exercise.keys.get(t.name) == part.key)
        is_labelled = _has_own_name(task) and task.name not in self._exercise.steps
        is_a_sum = " + " in task.label or " − " in task.label
        label = f"({task.label})" if is_a_sum else task.label
        written = name(label, value) if is_labelled else self._pretty(part.original)
        return Known(value, shape=part.shape, written=written)

    def _printed(self, tree: Tree) -> str:
        return TreeWriter(self._exercise.notation).prose((tree,), Plain()).strip("()“”")

    def _pretty(self, tree: Tree) -> Tree:
        return tree.rewritten(partial(as_books_have_it, self._exercise))

    @cached_property
    def _names(self) -> list[Tree]:
        """What the answer is called, if it has a name."""
        step = self._exercise.steps.get(self._task.name)
        if step and step.name == "sse" and self._exercise.notation.course is Course.STATISTICS:
            return [quantity("SSE")]
        if _has_own_name(self._task) and not step:
            return [name(self._task.label, self._value)]
        is_short = step or sum(1 for _ in (self._asked.written or self._asked).walk()) <= _SHORT
        return [self._pretty(self._asked)] if is_short else []

    @property
    def _has_formula(self) -> bool:
        if self._task.form is AnswerForm.GENERAL_SOLUTION:
            return False
        return len(self.formula().sides) > 1 or not self._ends_with_a_method

    @property
    def _step_idea(self) -> str:
        step = self._exercise.steps.get(self._task.name)
        return step.idea.say(self._exercise.notation) if step else ""

    @property
    def _remark(self) -> str:
        has_many = self._exercise.form(self._task) is AnswerForm.SOLUTION
        if has_many and not self._exercise.fit.full_rank:
            return " Any other solution of the normal equations is right too."
        return _ALSO_RIGHT.get(self._task.form, "")

    @property
    def _ends_with_a_method(self) -> bool:
        tree = self._tree
        if tree.applies(op.PRODUCT):
            return sum(part.shape != SCALAR for part in tree.parts_of(op.PRODUCT)) > 1
        is_assembled = tree.applies(op.DIAGONAL) or self._task.form is AnswerForm.GENERAL_SOLUTION
        return is_assembled or (isinstance(tree, Apply) and bool(tree.operator.working))

    def _steps(self, brief: bool = False) -> Iterator[WorkedStep]:
        """The quantities that nobody has found yet, and then each method in the formula."""
        tree, scope = self._tree, self._expressions.scope
        if self._value is None and (inverted := tree.parts_of(op.INVERSE)):
            tree = op.DETERMINANT(*inverted)
        yield from map(self._found, dict.fromkeys(filter(self._is_still_to_find, tree.walk())))
        for each in worked_parts(tree, scope, brief):
            yield WorkedStep(each.prose, each.lines)

    def _is_still_to_find(self, part: Tree) -> bool:
        if not isinstance(part, Identifier) or part.role is not Role.QUANTITY:
            return False
        is_small = all(size.constant <= LARGEST for size in part.shape)
        return is_small and part.key in (*_OPENED, "betahat", "yhat", "e", "SSE", "H")

    def _found(self, part: Tree) -> WorkedStep:
        assert isinstance(part, Identifier)
        value = Known(self._expressions.value(part), shape=part.shape)
        problem = self._exercise.document.problem
        if problem and problem.kind in SKILLS and part.key in SKILLS[problem.kind].given:
            return WorkedStep(("The problem gives ", part, "."), [equated(part, value)])
        ways = {"betahat": "inv(X'X) X'y", "H": "X inv(X'X) X'"}
        if part.key in ways and not (
            self._exercise.fit.full_rank and self._exercise.fit.is_ordinary
        ):
            meanings = []
        elif part.key in ways:
            meanings = [self._expressions.known(ways[part.key])]
        else:
            meaning = self._expressions.scope.meaning(part)
            meanings = [meaning.rewritten(self._named)] if meaning else []
        return WorkedStep(("First find ", part, "."), [equated(part, *meanings, value)])

    def _with_numbers(self) -> Tree | None:
        """The formula with a value for each of its parts, unless that is too large to read."""
        with suppress(UserError):
            numbers = self._in_numbers(self._tree, is_whole=True)
            sizes = (max(p.value.shape) for p in numbers.walk() if isinstance(p, Known))
            if isinstance(numbers, Apply) and 0 < max(sizes, default=0) <= LARGEST:
                return numbers
        return None

    def _in_numbers(self, tree: Tree, is_whole: bool = False) -> Tree:
        """Arithmetic stays as it is. Anything else has been worked, and gives way to its value."""
        plain = (op.SUM, op.NEGATIVE, op.RECIPROCAL, op.ROOT, op.POWER, op.MATRIX, op.ROW)
        if isinstance(tree, Apply):
            are_numbers = all(part.shape == SCALAR for part in tree.parts)
            is_scaling = tree.applies(op.PRODUCT) and sum(p.shape != SCALAR for p in tree.parts) < 2
            is_last = is_whole and not (tree.operator.binds or tree.operator.uses or are_numbers)
            is_entry = tree.applies(op.INDEX, op.SUBSCRIPT)
            if divided := _divided_matrix(tree):
                matrix, divisor = map(self._in_numbers, divided)
                return op.PRODUCT(over(number(1), divisor), matrix).changed(shape=tree.shape)
            if tree.applies(*plain) or is_scaling or (is_last and not is_entry):
                return tree.changed(parts=tuple(map(self._in_numbers, tree.parts)), written=None)
        elif not isinstance(tree, Known | Identifier):
            return tree
        value = self._expressions.value(tree)
        return Known(value, shape=Dimensions.of(*value.shape))

    def _answer(self, value: MatrixValue) -> Tree:
        if self._task.form is not AnswerForm.GENERAL_SOLUTION:
            return Known(value, shape=Dimensions.of(*value.shape))
        start, *others = (known(MatrixValue.from_rows([row]).T) for row in value.T.rows())
        moves = [op.PRODUCT(name(t), move) for t, move in zip(PARAMETERS, others, strict=False)]
        return total([start, *moves])


def _has_own_name(task: Task) -> bool:
    """A label that only spells the answer's expression is better printed as that expression."""
    return bool(task.label) and task.label.replace(" ", "") != task.answer.replace(" ", "")


def _divided_matrix(tree: Tree) -> tuple[Tree, Tree] | None:
    """The two parts of v/‖v‖, which in numbers is written as (1/√3) times the vector."""
    match tree.parts_of(op.PRODUCT):
        case (matrix, Apply(parts=(divisor,)) as below) if below.applies(op.RECIPROCAL):
            return (matrix, divisor) if matrix.shape != SCALAR else None
    return None


def _named_in(tree: Tree) -> Iterator[Tree]:
    """The parts that are printed under a name."""
    if isinstance(tree, Apply) and not isinstance(tree.written, Identifier):
        for part in tree.parts:
            yield from _named_in(part)
    elif isinstance(tree, Identifier) or tree.written:
        yield tree.written or tree
