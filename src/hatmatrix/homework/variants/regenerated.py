"""A generated problem, generated again with each student's own seed."""

from dataclasses import replace

from hatmatrix.document import Document
from hatmatrix.document.tasks import Task
from hatmatrix.practice import tasks_of
from hatmatrix.practice.dice import Dice
from hatmatrix.practice.problem import LARGEST_SEED, Problem
from hatmatrix.practice.problems import remake

_SEEDS_TRIED = 30


class Regenerated:
    """Others of its kind and size, with the instructor's choice of parts, points and words."""

    def __init__(self, problem: Document) -> None:
        assert problem.problem
        self._problem, self._origin = problem, problem.problem
        self._model = self._made(self._origin.seed)
        generated = _tasks_by_name(self._model)
        self._kept = {
            task.name: generated[task.name]
            for task in tasks_of(problem)
            if task.name in generated and generated[task.name].answer == task.answer
        }
        """As they were generated, the parts that the instructor did not write."""

    def draw(self, dice: Dice, freedom: int) -> Document:
        """If none is found, it is the instructor's own. A generator has no use for `freedom`."""
        for _ in range(_SEEDS_TRIED):
            made = self._made(dice.roll(0, LARGEST_SEED))
            if self._suits(made):
                return self._as_set(made)
        return self._problem

    def _made(self, seed: int) -> Problem:
        made = remake(replace(self._origin, seed=seed), self._problem.notation)
        assert made
        return made

    def _suits(self, made: Problem) -> bool:
        """Words that the instructor rewrote may hold a number, so that must not have changed."""
        table, fresh = made.document.table, _tasks_by_name(made)
        mine, model = self._problem, self._model
        if (table.row_count, table.names) != (mine.table.row_count, mine.table.names):
            return False
        if mine.note != model.document.note and made.draft.statement != model.draft.statement:
            return False
        return all(
            task.name in fresh and old.ask in (task.ask, fresh[task.name].ask)
            for task in tasks_of(mine)
            if (old := self._kept.get(task.name))
        )

    def _as_set(self, made: Problem) -> Document:
        mine, old, new = self._problem, self._model.document, made.document
        fresh, tasks = _tasks_by_name(made), []
        for task in tasks_of(mine):
            if task.name in self._kept:
                ask = fresh[task.name].ask if task.ask == self._kept[task.name].ask else task.ask
                task = replace(fresh[task.name], ask=ask, points=task.points)
            tasks.append(task)
        return replace(
            new,
            tasks=tuple(tasks),
            title=new.title if mine.title == old.title else mine.title,
            note=new.note if mine.note == old.note else mine.note,
        )


def _tasks_by_name(problem: Problem) -> dict[str, Task]:
    return {task.name: task for task in tasks_of(problem.document)}
