"""Seeded problems whose every step comes out in small fractions."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from operator import mul

from flint import fmpq_mat

from hatmatrix.document import Document, Table
from hatmatrix.document.document import ProblemSeed
from hatmatrix.errors import UserError, quoted
from hatmatrix.notation import Notation, listed
from hatmatrix.practice.dice import Dice
from hatmatrix.practice.hand_calculation import STEPS
from hatmatrix.practice.problem_kinds import KINDS, Layout
from hatmatrix.practice.wording import is_linear_algebra
from hatmatrix.progress import checkpoint

MIXED = "mixed"
LARGEST_SEED = 999_999_999
LARGEST_BATCH = 5000
LARGEST_DENOMINATOR = 60


@dataclass(frozen=True)
class Problem:
    """Data to work by hand, in one course's letters and words."""

    kind: str
    seed: int
    """With `kind`, this gives the same numbers again by itself, in every notation."""

    layout: Layout
    response: list[int]
    notation: Notation

    @cached_property
    def columns(self) -> dict[str, list[str]]:
        """The table. For linear algebra it is just the columns of A, and then b."""
        say, given = self.notation.say, self.layout.table
        if is_linear_algebra(self.notation):
            columns = [*self.layout.basis, *self.layout.dependent]
            given = {f"a{j}": column for j, column in enumerate(columns, 1)}
        named: Mapping[str, Sequence[object]] = {**given, say("{y}"): self.response}
        return {say(name.replace("x", "{x}")): list(map(str, v)) for name, v in named.items()}

    @property
    def formula(self) -> str:
        if is_linear_algebra(self.notation):
            *columns, response = self.columns
            return f"{response} ~ 0 + {' + '.join(columns)}"
        return self.notation.say(KINDS[self.kind].formula)

    @property
    def title(self) -> str:
        return f"{KINDS[self.kind].title.say(self.notation)}, seed {self.seed}"

    @property
    def statement(self) -> str:
        asked = listed([task.asked.say(self.notation) for task in STEPS.values()], len(STEPS))
        return f"{KINDS[self.kind].setting.say(self.notation)} Find {asked}."

    @cached_property
    def document(self) -> Document:
        return Document(
            Table.of(self.columns),
            self.formula,
            title=self.title,
            note=self.statement,
            notation=self.notation,
            exercise=True,
            problem=ProblemSeed(self.kind, self.seed),
        )

    def to_json(self) -> dict[str, object]:
        return {
            "kind": self.kind,
            "seed": self.seed,
            "statement": self.statement,
            "columns": self.columns,
            "formula": self.formula,
        }


def in_notation(document: Document, notation: Notation) -> Document:
    """The document in other letters. What a generated problem still has of its own is reworded."""
    origin, changed = document.problem, replace(document, notation=notation)
    if not origin or origin.kind not in KINDS or not 0 <= origin.seed <= LARGEST_SEED:
        return changed
    problem = make_problem(origin.kind, origin.seed, document.notation)
    old, new = problem.document, replace(problem, notation=notation).document
    if (document.table, document.formula) == (old.table, old.formula):
        changed = replace(changed, table=new.table, formula=new.formula, baselines={})
    return replace(
        changed,
        title=new.title if document.title == old.title else document.title,
        note=new.note if document.note == old.note else document.note,
    )


def kind_titles(notation: Notation) -> dict[str, str]:
    """What a list of the kinds calls each, by its name."""
    return {name: kind.title.say(notation) for name, kind in KINDS.items()} | {MIXED: "A mixture"}


def make_problem(kind: str, seed: int, notation: Notation | None = None) -> Problem:
    if kind != MIXED and kind not in KINDS:
        kinds = listed([*KINDS, MIXED], most=len(KINDS) + 1)
        raise UserError(f"There is no kind of problem called {quoted(kind)}. There are {kinds}.")
    if not 0 <= seed <= LARGEST_SEED:
        raise UserError(f"A seed is a whole number from 0 to {LARGEST_SEED:,}.")
    if kind == MIXED:
        kind = Dice(MIXED, seed).pick(list(KINDS))
    dice = Dice(kind, seed)
    while True:
        n = dice.roll(*KINDS[kind].rows)
        # Clean layouts are rarer with more rows, so each size gets several tries.
        for _ in range(30):
            layout = KINDS[kind].layout(dice, n)
            if layout and (y := _clean_response(dice, layout.basis)):
                return Problem(kind, seed, layout, y, notation or Notation())


def generate(kind: str, seed: int, count: int, notation: Notation | None = None) -> list[Problem]:
    """Problems that all differ. The first has `seed` itself, and the rest draw their own."""
    if not 1 <= count <= LARGEST_BATCH:
        raise UserError(f"The count must be from 1 to {LARGEST_BATCH:,}.")
    seeds = Dice("batch", seed)
    problems: dict[object, Problem] = {}
    for _ in range(20 * count):
        checkpoint(len(problems), count)
        problem = make_problem(kind, seed, notation)
        rows = tuple(sorted(zip(*problem.layout.table.values(), problem.response, strict=True)))
        problems.setdefault((KINDS[problem.kind].formula, rows), problem)
        if len(problems) == count:
            return list(problems.values())
        seed = seeds.roll(1, 999_999)
    raise UserError(f"Only {len(problems):,} different problems of this kind could be found.")


def _clean_response(dice: Dice, basis: list[list[int]]) -> list[int] | None:
    """Small whole numbers near col(X), but not in it, whose coefficients are in halves."""
    Xt = fmpq_mat(basis)
    gram = Xt * Xt.transpose()
    if not gram.det():
        return None
    solver = gram.inv() * Xt
    if max(m.numer_denom()[1] for m in (gram.inv(), Xt.transpose() * solver)) > LARGEST_DENOMINATOR:
        return None
    numerators, denominator = (solver * 2).numer_denom()
    weights, divisor = [list(map(int, row)) for row in numerators.tolist()], int(denominator)
    rows = list(zip(*basis, strict=True))
    for _ in range(40):
        aim = [dice.roll(0, 9), *dice.rolls(len(basis) - 1, -4, 5)]
        y = [sum(map(mul, row, aim)) // 2 + dice.roll(-2, 2) for row in rows]
        scaled = [sum(map(mul, line, y)) for line in weights]
        if min(y) < -6 or max(y) > 12 or any(value % divisor for value in scaled):
            continue
        halves = [value // divisor for value in scaled]
        if all(halves) and [sum(map(mul, row, halves)) for row in rows] != [2 * v for v in y]:
            return y
    return None
