"""Seeded problems whose every step comes out in small fractions, singly and in batches."""

from bisect import bisect_left
from collections.abc import Callable, Hashable, Sequence
from dataclasses import replace
from operator import mul
from typing import NamedTuple

from flint import fmpq_mat

from hatmatrix.document import Document
from hatmatrix.document.document import ProblemSeed
from hatmatrix.errors import UserError, quoted
from hatmatrix.notation import Notation, listed
from hatmatrix.practice.dice import Dice
from hatmatrix.practice.hand_calculation import STEPS
from hatmatrix.practice.problem import (
    EDITION,
    LARGEST_SEED,
    Column,
    Problem,
    ProblemData,
    ProblemDraft,
    check_seed,
)
from hatmatrix.practice.problem_kinds import KINDS, ProblemKind
from hatmatrix.practice.wording import is_linear_algebra
from hatmatrix.progress import checkpoint

MIXED = "mixed"
LARGEST_BATCH = 5000
LARGEST_DENOMINATOR = 60

_MOST_MISSES = 1500
"""After so many unusable seeds in a row, there are taken to be no more problems to find."""

_MOST_TRIES = 40_000


class _Difficulty(NamedTuple):
    """How much work a nine-step problem is."""

    rows: int
    columns: int
    fractions: int
    """0, 1 or 2, for denominators of up to 10, up to 30, or more."""


def kind_titles(notation: Notation) -> dict[str, str]:
    """What a list of the kinds calls each, by its name."""
    return {name: kind.title.say(notation) for name, kind in KINDS.items()} | {MIXED: "A mixture"}


def make_problem(kind: str, seed: int, notation: Notation | None = None) -> Problem:
    if kind != MIXED and kind not in KINDS:
        kinds = listed([*KINDS, MIXED], most=len(KINDS) + 1)
        raise UserError(f"There is no kind of problem called {quoted(kind)}. There are {kinds}.")
    check_seed(seed)
    if kind == MIXED:
        kind = Dice(MIXED, seed).pick(list(KINDS))
    family, notation = KINDS[kind], notation or Notation()
    data, signs = _draw(family, Dice(kind, seed))
    asked = listed([step.asked.say(notation) for step in STEPS.values()], len(STEPS))
    draft = ProblemDraft(data, f"{family.setting.say(notation)} Find {asked}.")
    dice = Dice("story", seed)
    can_tell = family.is_of_points or not is_linear_algebra(notation)
    if family.story and can_tell and dice.roll(0, 2):
        story = family.story(dice, data.layout, data.response, signs)
        draft = draft._replace(story=story.tell(notation) if story else "")
    return Problem(kind, seed, notation, (family.heading or family.title).say(notation), draft)


def remake(origin: ProblemSeed, notation: Notation) -> Problem | None:
    """The problem that a document came from. None if its seed no longer gives that problem."""
    if not 0 <= origin.seed <= LARGEST_SEED or origin.edition > EDITION:
        return None
    if origin.kind in KINDS:
        is_current = origin.edition >= KINDS[origin.kind].edition
        return make_problem(origin.kind, origin.seed, notation) if is_current else None
    from hatmatrix.practice.skills import SKILLS, make_skill_problem
    from hatmatrix.practice.skills.short_questions import SHORT_QUESTION, short_question

    if origin.kind == SHORT_QUESTION:
        return short_question(origin.seed, notation)
    return make_skill_problem(origin.kind, origin.seed, notation) if origin.kind in SKILLS else None


def in_notation(document: Document, notation: Notation) -> Document:
    """The document in other letters. What a generated problem still has of its own is reworded."""
    origin, changed = document.problem, replace(document, notation=notation)
    before = origin and remake(origin, document.notation)
    after = origin and remake(origin, notation)
    if not before or not after:
        return _with_library_reworded(changed) if document.tasks and not document.cover else changed
    old, new = before.document, after.document
    # Tasks name the table's columns, so they change together or not at all.
    if (document.table, document.formula, document.tasks) == (old.table, old.formula, old.tasks):
        changed = replace(
            changed, table=new.table, formula=new.formula, tasks=new.tasks, baselines={}
        )
    elif document.tasks:
        return changed
    notes = {before.draft.statement: after.draft.statement, old.note: new.note}
    return replace(
        changed,
        title=new.title if document.title == old.title else document.title,
        note=notes.get(document.note, document.note),
    )


def _with_library_reworded(document: Document) -> Document:
    """For a student's own problem, whose tasks were ticked in other letters."""
    from hatmatrix.practice.skills import task_library

    notations = {task.notation for task in document.tasks}
    ticked = [task for notation in notations for task in task_library(notation)]
    worded = {task.name: task for task in task_library(document.notation)}
    tasks = (worded.get(task.name, task) if task in ticked else task for task in document.tasks)
    return replace(document, tasks=tuple(tasks))


def generate(kind: str, seed: int, count: int, notation: Notation | None = None) -> list[Problem]:
    """Problems that all differ, and that are as hard as the first of their kind while any are."""
    levels: dict[str, _Difficulty] = {}

    def like_the_first(seed: int) -> Problem | None:
        # The first throw nearly always settles the number of rows, and is quick to look at.
        if kind in levels and Dice(kind, seed).pick(KINDS[kind].rows) != levels[kind].rows:
            return None
        problem = make_problem(kind, seed, notation)
        level = _difficulty(problem)
        return problem if levels.setdefault(problem.kind, level) == level else None

    return batch(seed, count, like_the_first, lambda seed: make_problem(kind, seed, notation))


def batch(seed: int, count: int, *makers: Callable[[int], Problem | None]) -> list[Problem]:
    """The first has `seed` itself, and the rest draw their own. Each maker is used up in turn."""
    if not 1 <= count <= LARGEST_BATCH:
        raise UserError(f"The count must be from 1 to {LARGEST_BATCH:,}.")
    seeds = Dice("batch", seed)
    problems: dict[Hashable, Problem] = {}
    for make in makers:
        misses = 0
        for _ in range(_MOST_TRIES):
            if misses == _MOST_MISSES:
                break
            checkpoint(len(problems), count)
            problem = make(seed)
            is_new = problem and problems.setdefault(_identity(problem), problem) is problem
            if len(problems) == count:
                return list(problems.values())
            misses = 0 if is_new else misses + 1
            seed = seeds.roll(1, 999_999)
    raise UserError(f"Only {len(problems):,} different problems of this kind could be found.")


def _identity(problem: Problem) -> Hashable:
    """The same for problems that differ only in their story or in the order of their rows."""
    rows = tuple(sorted(zip(*problem.columns.values(), strict=True)))
    return problem.formula, rows, problem.draft.statement, tuple(t.ask for t in problem.tasks)


def _difficulty(problem: Problem) -> _Difficulty:
    columns = problem.data.layout.columns[: KINDS[problem.kind].rank]
    _, denominator = _solver(columns)
    return _Difficulty(len(columns[0]), len(columns), bisect_left((10, 30), denominator))


def _draw(kind: ProblemKind, dice: Dice) -> tuple[ProblemData, list[int]]:
    """The numbers, and twice the coefficients."""
    while True:
        n = dice.pick(kind.rows)
        # Clean layouts are rarer with more rows, so each size gets several tries.
        for _ in range(30):
            layout = kind.layout(dice, n)
            if layout and (found := _clean_response(dice, layout.columns[: kind.rank])):
                return ProblemData(layout, found[0]), found[1]


def _solver(basis: Sequence[Column]) -> tuple[fmpq_mat, int]:
    """(XᵀX)⁻¹Xᵀ, and the larger of the denominators of the inverse and of H."""
    Xt = fmpq_mat([list(column) for column in basis])
    inverse = (Xt * Xt.transpose()).inv()
    solver = inverse * Xt
    return solver, int(max(m.numer_denom()[1] for m in (inverse, Xt.transpose() * solver)))


def _clean_response(dice: Dice, basis: Sequence[Column]) -> tuple[list[int], list[int]] | None:
    """Small whole numbers near col(X), but not in it, and their coefficients counted in halves."""
    try:
        solver, largest = _solver(basis)
    except ZeroDivisionError:
        return None
    if largest > LARGEST_DENOMINATOR:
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
            return y, halves
    return None
