"""Whether a known mistake could be told from a problem's answers."""

from collections.abc import Iterator
from contextlib import suppress

from hatmatrix.document.tasks import AnswerForm
from hatmatrix.practice.exercise import VALUE_FORMS, Exercise
from hatmatrix.practice.form_mistakes import mistakes_of
from hatmatrix.practice.method import Method
from hatmatrix.practice.mistakes import MISTAKES
from hatmatrix.practice.problem import Problem
from hatmatrix.practice.working import IMPOSSIBLE, Working
from hatmatrix.regression import Matrix


def would_show(problem: Problem, mistake: str) -> bool:
    """Whether at some task it gives numbers that neither the right way nor another mistake does."""
    exercise = Exercise.of(problem.document)
    for task in exercise.tasks:
        if task.form not in VALUE_FORMS and mistake in mistakes_of(task):
            return True
        if task.form not in VALUE_FORMS or not (method := exercise.method(task)).right:
            continue
        if not (own := list(_results(exercise.working, method, {mistake}))):
            continue
        rivals = [method.right, *_results(exercise.working, method, MISTAKES.keys() - {mistake})]
        if any(not any(_are_alike(method.form, v, rival) for rival in rivals) for v in own):
            return True
    return False


def _results(working: Working, method: Method, names: set[str]) -> Iterator[Matrix]:
    for mistake, replay in method.replays:
        with suppress(*IMPOSSIBLE):
            yield from replay(working) if mistake.name in names else ()
    for name in sorted(names) if method.right and not method.is_number else ():
        for changes in MISTAKES[name].misreadings(working) if working.fit.is_ordinary else ():
            with suppress(*IMPOSSIBLE):
                yield working.where(changes)[method.key]


def _are_alike(form: AnswerForm, one: Matrix, other: Matrix) -> bool:
    if form in (AnswerForm.BASIS, AnswerForm.DIRECTION):
        return _span(one) == _span(other)
    if one.shape != other.shape:
        return False
    # Numbers that agree to two digits could be roundings of each other.
    pairs = zip(one.dense().core.entries(), other.dense().core.entries(), strict=True)
    return all(50 * abs(u - v) <= abs(v) for u, v in pairs)


def _span(columns: Matrix) -> object:
    reduced, rank = columns.dense().core.transpose().rref()
    return reduced.tolist()[:rank]
