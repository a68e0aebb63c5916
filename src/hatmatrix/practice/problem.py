"""A generated problem: its numbers, its words and its tasks."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

from flint import fmpq

from hatmatrix.document import Document, Table
from hatmatrix.document.document import ProblemSeed
from hatmatrix.document.tasks import Task
from hatmatrix.errors import UserError
from hatmatrix.notation import Notation, plain_text
from hatmatrix.practice.wording import is_linear_algebra

LARGEST_SEED = 999_999_999
EDITION = 2
"""Goes up whenever some seed comes to give other numbers."""

WEIGHTS = "w"
Column = Sequence[int]


@dataclass(frozen=True)
class Layout:
    """The columns of X, and the table and formula that make them in statistics."""

    table: Mapping[str, Sequence[object]]
    """The predictors. Their names, like the formula, are templates for `Notation.say`."""

    formula: str
    columns: Sequence[Column]

    @classmethod
    def line(cls, x: Column) -> Self:
        return cls({"{x}": x}, "{y} ~ {x}", [[1] * len(x), x])

    @classmethod
    def origin(cls, x: Column) -> Self:
        return cls({"{x}": x}, "{y} ~ 0 + {x}", [x])

    @classmethod
    def parabola(cls, x: Column) -> Self:
        return cls({"{x}": x}, "{y} ~ {x} + I({x}^2)", [[1] * len(x), x, [v * v for v in x]])

    @classmethod
    def predictors(cls, *columns: Column) -> Self:
        """With an intercept."""
        table = _numbered(columns)
        return cls(table, "{y} ~ " + " + ".join(table), [[1] * len(columns[0]), *columns])

    @classmethod
    def matrix(cls, *columns: Column) -> Self:
        """These columns and no others."""
        table = _numbered(columns)
        return cls(table, "{y} ~ 0 + " + " + ".join(table), list(columns))

    @classmethod
    def groups(cls, group: Column) -> Self:
        """Each row's group counts from 0, and is called A, B or C."""
        dummies = [[int(k == level) for k in group] for level in range(1, max(group) + 1)]
        return cls(
            {"group": ["ABC"[k] for k in group]}, "{y} ~ group", [[1] * len(group), *dummies]
        )


def _numbered(columns: Sequence[Column]) -> dict[str, Column]:
    return {f"{{x}}{j}": column for j, column in enumerate(columns, 1)}


@dataclass(frozen=True)
class ProblemData:
    """A problem's numbers, which are the same in every notation."""

    layout: Layout
    response: Column = ()
    """Empty where nothing is asked about it."""

    weights: Column = ()
    ridge: int = 0
    divisor: int = 1
    """What the response is divided by in the table: 100 for hundredths."""

    def predictors(self, notation: Notation) -> dict[str, Sequence[object]]:
        """By name. For linear algebra they are just the columns of A."""
        if is_linear_algebra(notation):
            return {f"a{j}": column for j, column in enumerate(self.layout.columns, 1)}
        return {notation.say(name): column for name, column in self.layout.table.items()}

    def table(self, notation: Notation) -> dict[str, list[str]]:
        named = self.predictors(notation)
        response = [plain_text(fmpq(value, self.divisor)) for value in self.response]
        named[notation.say("{y}")] = response or [""] * len(self.layout.columns[0])
        if self.weights:
            named[WEIGHTS] = self.weights
        return {name: list(map(str, column)) for name, column in named.items()}

    def formula(self, notation: Notation) -> str:
        if is_linear_algebra(notation):
            return notation.say("{y} ~ 0 + ") + " + ".join(self.predictors(notation))
        return notation.say(self.layout.formula)


class ProblemDraft(NamedTuple):
    """What a generator makes, in one notation. No tasks means the nine steps."""

    data: ProblemData
    statement: str
    tasks: tuple[Task, ...] = ()
    story: str = ""
    """What the numbers measure, to go before the statement."""


@dataclass(frozen=True)
class Problem:
    """Data to work by hand, in one course's letters and words."""

    kind: str
    """The name of a kind, or of a skill."""

    seed: int
    """With `kind`, this gives the same numbers again by itself, in every notation."""

    notation: Notation
    heading: str
    draft: ProblemDraft

    @property
    def data(self) -> ProblemData:
        return self.draft.data

    @property
    def tasks(self) -> tuple[Task, ...]:
        return self.draft.tasks

    @property
    def response(self) -> Column:
        return self.data.response

    @cached_property
    def columns(self) -> dict[str, list[str]]:
        return self.data.table(self.notation)

    @property
    def formula(self) -> str:
        return self.data.formula(self.notation)

    @property
    def title(self) -> str:
        return f"{self.heading}, seed {self.seed}"

    @property
    def statement(self) -> str:
        return f"{self.draft.story} {self.draft.statement}".strip()

    @cached_property
    def document(self) -> Document:
        return Document(
            Table.of(self.columns),
            self.formula,
            title=self.title,
            note=self.statement,
            notation=self.notation,
            exercise=True,
            problem=ProblemSeed(self.kind, self.seed, EDITION),
            weights=WEIGHTS if self.data.weights else "",
            ridge=str(self.data.ridge or ""),
            tasks=self.tasks,
        )

    def to_json(self) -> dict[str, object]:
        found: dict[str, object] = {
            "kind": self.kind,
            "seed": self.seed,
            "statement": self.statement,
            "columns": self.columns,
            "formula": self.formula,
        }
        settings = {"weights": self.document.weights, "ridge": self.document.ridge}
        tasks = [
            {
                "name": task.name,
                "ask": task.ask,
                "answer": task.answer,
                "points": task.points,
                "form": task.form.value,
            }
            for task in self.tasks
        ]
        return found | {key: value for key, value in {**settings, "tasks": tasks}.items() if value}


def check_seed(seed: int) -> None:
    if not 0 <= seed <= LARGEST_SEED:
        raise UserError(f"A seed is a whole number from 0 to {LARGEST_SEED:,}.")
