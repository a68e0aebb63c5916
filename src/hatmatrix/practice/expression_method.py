"""The method of any task: its own expression, worked out on the student's earlier answers."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property, partial

from hatmatrix.document.tasks import AnswerForm, Task
from hatmatrix.errors import UserError, quoted
from hatmatrix.language import DoesNotExist, Known, MatrixValue, NumberLiteral, Tree, scalars
from hatmatrix.language import operators as op
from hatmatrix.language.tree import LETTER_ROLES, quantity
from hatmatrix.notation import listed
from hatmatrix.practice import routes
from hatmatrix.practice.answers import ParsedAnswer
from hatmatrix.practice.exercise import Exercise
from hatmatrix.practice.expressions import TaskExpressions
from hatmatrix.practice.links import OTHER_MEANINGS, EarlierValue, Linker, links_in
from hatmatrix.practice.method import Method
from hatmatrix.practice.mistakes import MISTAKES, Mistake
from hatmatrix.practice.replays import Replay
from hatmatrix.practice.rounding_on_the_way import within_reach
from hatmatrix.practice.step_method import StepMethod
from hatmatrix.practice.working import IMPOSSIBLE, Route, Working, denoised
from hatmatrix.regression import Matrix

_BETA = "beta"


def with_expressions(
    expressions: TaskExpressions, steps: Sequence[StepMethod], tasks: Mapping[str, Task]
) -> dict[str, Method]:
    """The steps' methods and those of `tasks`, by key and in the order of marking."""
    keys = {tree: s.key for s in steps for tree in expressions.meanings(s.step)}
    others = []
    for key, task in tasks.items():
        others.append(ExpressionMethod(key, task, expressions, dict(keys)))
        keys.setdefault(others[-1].tree, key)
    # The slope comes before the intercept, and both before all that is worked out from β̂.
    entries = {} if not steps else {m.coefficient: m for m in others if m.coefficient is not None}
    methods: list[Method] = []
    for step in steps:
        if step.task:
            formulas = LinkedExpressions(
                expressions, {t: k for t, k in keys.items() if k != step.key}
            )
            step.more_routes = partial(formulas.routes, step.task, step.task.routes, step)
            step.more_replays = partial(formulas.replays, step.task)
        if step.key == _BETA and entries:
            methods += [entries[place] for place in sorted(entries, reverse=True)]
            gathered = routes.from_coefficients({place: m.key for place, m in entries.items()})
            step.more_routes = partial(_with, gathered, step.more_routes)
        methods.append(step)
    return {method.key: method for method in (*methods, *others)}


def _with(route: Route, others: Callable[[], Sequence[Route]]) -> list[Route]:
    return [route, *others()]


class LinkedExpressions:
    """Turns a task's expressions to routes and replays, given the trees of the other values."""

    def __init__(self, expressions: TaskExpressions, keys: Mapping[Tree, str]) -> None:
        self._expressions = expressions
        self._keys = keys
        self._known: dict[tuple[object, ...], Matrix] = {}

    @classmethod
    def after(cls, exercise: Exercise, tasks: Sequence[Task]) -> "LinkedExpressions":
        """With links to just these tasks."""
        expressions = exercise.expressions
        keys: dict[Tree, str] = {}
        asked = {exercise.keys[task.name] for task in tasks if task.name in exercise.keys}
        for key, method in exercise.methods.items():
            if isinstance(method, StepMethod) and key in asked:
                keys |= dict.fromkeys(expressions.meanings(method.step), key)
            elif isinstance(method, ExpressionMethod) and key in asked:
                keys.setdefault(method.tree, key)
        return cls(expressions, keys)

    def linked(self, tree: Tree, otherwise: str = "") -> Tree:
        return Linker(self._expressions, self._keys, otherwise).linked(tree)

    def trees(self, task: Task, texts: Sequence[str], right: Matrix | None) -> list[Tree]:
        """Each way to link each expression that does give the right value on these numbers."""
        found: list[Tree] = []
        for text in texts:
            with suppress(UserError):
                tree = self._expressions.tree(text, task)
                needs = self._expressions.scope.needs(tree)
                ways = ["", *(key for key in OTHER_MEANINGS if quantity(key) in needs)]
                linked = dict.fromkeys(self.linked(tree, way) for way in ways)
                is_sure = text == task.answer and self._expressions.is_usual_fit
                found += [each for each in linked if is_sure or self._gives(each, task, right)]
        return list(dict.fromkeys(found))

    def routes(self, task: Task, texts: Sequence[str], method: Method) -> list[Route]:
        return list(map(self.route, self.trees(task, texts, method.right)))

    def route(self, tree: Tree) -> Route:
        needs = links_in(tree)
        return Route(needs, partial(self._remembered, tree, needs))

    def _remembered(self, tree: Tree, needs: Sequence[str], working: Working) -> Matrix:
        """Each later answer follows the same few values through the same few trees."""
        key = _state(tree, needs, working)
        if key not in self._known:
            self._known[key] = self.matrix(tree, working)
        return self._known[key]

    def replays(self, task: Task) -> list[tuple[Mistake, Replay]]:
        found: list[tuple[Mistake, Replay]] = []
        for name, text in task.mistakes:
            with suppress(UserError):
                tree = self.linked(self._expressions.tree(text, task))
                found += [(MISTAKES[name], partial(self._replay, tree))] if name in MISTAKES else []
        return found

    def filled(self, tree: Tree, working: Working | None) -> Tree:
        """With each link's value, or without a working, its own expression."""

        def value(part: Tree) -> Tree:
            if not isinstance(part, EarlierValue):
                return part
            if not working:
                return part.original
            matrix, right = working[part.key], working.methods[part.key].right
            if right and matrix.shape != right.shape:
                raise ValueError("The shapes do not fit.")
            return Known(MatrixValue.of(matrix), shape=part.shape)

        return tree.rewritten(value)

    def matrix(self, tree: Tree, working: Working | None) -> Matrix:
        """Raises ValueError if it has no value."""
        try:
            return as_matrix(self._expressions.value(self.filled(tree, working)))
        except UserError as error:
            raise ValueError(str(error)) from None

    def _replay(self, tree: Tree, working: Working) -> list[Matrix]:
        return [self._remembered(tree, links_in(tree), working)]

    def _gives(self, tree: Tree, task: Task, right: Matrix | None) -> bool:
        """SSR = SST − SSE, for one, holds only with an intercept."""
        if not right or task.form not in (AnswerForm.MATRIX, AnswerForm.LIST):
            return True
        with suppress(*IMPOSSIBLE):
            return MatrixValue.of(self.matrix(tree, None)).equals(MatrixValue.of(right))
        return False


class ExpressionMethod(Method):
    """The method of a task that is not one of the nine steps."""

    def __init__(
        self, key: str, task: Task, expressions: TaskExpressions, earlier: Mapping[Tree, str]
    ) -> None:
        super().__init__(key, expressions.label_of(task), task.form)
        self.task = task
        self.tree = expressions.tree(task.answer, task)
        self.formulas = LinkedExpressions(expressions, earlier)
        self.one_scale = task.form is not AnswerForm.SOLUTION
        self._reached: dict[tuple[object, ...], Matrix | None] = {}
        self._expressions = expressions

    @cached_property
    def right(self) -> Matrix | None:
        try:
            value = self._expressions.value(self.tree)
        except DoesNotExist:
            if self.form is AnswerForm.INVERSE:
                return None
            raise
        if 0 in value.shape or (self.form is AnswerForm.BASIS and value.is_zero()):
            return None
        if value.lettered and any(map(scalars.has_letters, value.flat())):
            raise UserError(_about_letters(self.tree, self._expressions))
        return as_matrix(value)

    @cached_property
    def trees(self) -> list[Tree]:
        """Its expressions with their links, the usual one first."""
        texts = (self.task.answer, *self.task.routes)
        return self.formulas.trees(self.task, texts, self.right) or [self.tree]

    @cached_property
    def routes(self) -> Sequence[Route]:
        found = list(map(self.formulas.route, self.trees))
        if self.coefficient == 0 and _BETA in found[0].needs:
            found.append(Route((_BETA,), routes.first_from_the_others))
        return found

    @cached_property
    def replays(self) -> Sequence[tuple[Mistake, Replay]]:
        return self.formulas.replays(self.task)

    @property
    def coefficient(self) -> int | None:
        match self.tree.parts_of(op.INDEX) or self.tree.parts_of(op.SUBSCRIPT):
            case (whole, NumberLiteral(value=place), *_) if whole == quantity("betahat"):
                return int(place) - 1
        return None

    @property
    def is_critical_value(self) -> bool:
        return self.tree.applies(op.CALLED["qt"], op.CALLED["qnorm"])

    def roughly(self, working: Working, parsed: ParsedAnswer) -> Iterator[Matrix]:
        """It is kept, since an answer is marked again with each later one."""
        typed = (parsed.factor, *map(tuple, parsed.cells))
        for tree in self.trees:
            with suppress(UserError, *IMPOSSIBLE):
                key = (*_state(tree, links_in(tree), working), typed)
                if key not in self._reached:
                    filled = self.formulas.filled(tree, working)
                    self._reached[key] = within_reach(self._expressions, filled, parsed)
                if near := self._reached[key]:
                    yield near


def _state(tree: Tree, needs: Sequence[str], working: Working) -> tuple[object, ...]:
    """All that a linked tree's value depends on. The tree must outlive it."""
    inputs = (working[key] for key in needs)
    return id(tree), *((m.shape, m.left is None, *m.core.entries()) for m in inputs)


def _about_letters(tree: Tree, expressions: TaskExpressions) -> str:
    """Why an answer that is not a number cannot be marked, and what was probably meant."""
    needs = expressions.scope.needs(tree)
    if quantity("sigma") in needs or any(p.applies(op.VARIANCE) for p in tree.walk()):
        return "It depends on σ, which is unknown. For an estimate, use MSE, s, se(…) or sd(…)."
    if quantity("beta") in needs:
        return "β is unknown. For its estimate, type betahat, or betahat[2] for one entry."
    letters = sorted(quoted(name.key) for name in needs if name.role in LETTER_ROLES)
    return f"It has letters in it, and the data give no number for {listed(letters) or 'them'}."


def as_matrix(value: MatrixValue) -> Matrix:
    """With its roots rounded. Raises UserError if it has letters."""
    if value.lettered:
        if any(map(scalars.has_letters, value.flat())):
            raise UserError("Its value has letters in it, and numbers are needed.")
        # A root of a root, such as √(4 + √10), is kept as a formula.
        value = value.entrywise(lambda entry: scalars.rounded(scalars.approximate(entry)))
    return value.fractions or denoised(next(iter(value.rounded().terms.values())))
