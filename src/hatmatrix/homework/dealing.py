"""Gives each student numbers and answers that nobody else has, and checks that every part works."""

from collections.abc import Hashable, Iterator
from dataclasses import replace
from functools import cached_property

from hatmatrix.document import Document
from hatmatrix.document.assignment import Student
from hatmatrix.document.problems import bound
from hatmatrix.errors import UserError, quoted
from hatmatrix.homework.assignment import Assignment, numbers_key
from hatmatrix.homework.variants.sources import (
    MOST_FREEDOM,
    Draw,
    OwnNumbers,
    numbers_of,
    source_of,
)
from hatmatrix.notation import counted
from hatmatrix.practice import Exercise
from hatmatrix.practice.dice import Dice
from hatmatrix.practice.right_answers import check_tasks, right_answer
from hatmatrix.progress import checkpoint

_DRAWS, _FUSSY_DRAWS = 10, 5
"""At each degree of freedom, and how many of the first must also give a new β̂."""

_LAST_DRAWS = 3
_PATIENCE = 5
"""After so many students have had to share answers, the search for new ones is given up."""

_SHOWN_CELLS = 40


class Dealer:
    """One problem's numbers. A student's depend on the seed, their id and those dealt earlier."""

    def __init__(self, assignment: Assignment, position: int, seed: int) -> None:
        self._assignment, self._position, self._seed = assignment, position, seed
        self._problem = assignment.problems[position]
        self._numbers: set[Hashable] = set()
        self._solutions: set[Hashable] = set()
        self._answers: set[Hashable] = set()
        self._by_part: dict[str, set[Hashable]] = {}
        self._dealt = self._strained = self._shared_numbers = self._shared_answers = 0
        try:
            # A part may suit a sample, though it would be too long to type for all of the rows.
            if not assignment.own_numbers or numbers_of(self._problem) is not OwnNumbers.SAMPLE:
                self.note_dealt(self._problem)
        except UserError as error:
            raise UserError(f"{self._where}{error}") from None

    def note_dealt(self, problem: Document) -> None:
        exercise = Exercise.of(problem)
        self._keep(exercise, _right_answers(exercise))

    def deal(self, student: Student) -> Document:
        """Raises UserError if a part has no answer on the student's numbers."""
        if not self._assignment.own_numbers:
            return self._problem
        second_best = None
        is_searching = self._shared_answers < _PATIENCE
        for freedom, draw, problem in self._draws(
            student, self._least_freedom if is_searching else 0
        ):
            if numbers_key(problem) in self._numbers:
                continue
            exercise = Exercise.of(problem)
            # A part that asks for β̂ is the one that is most worth copying.
            is_fussy = is_searching and draw < _FUSSY_DRAWS and not freedom
            if is_fussy and _solution(exercise) in self._solutions:
                continue
            answers = self._checked(exercise, student)
            if answers not in self._answers:
                self._strained += freedom > self._least_freedom
                return self._keep(exercise, answers)
            second_best = second_best or (exercise, answers)
            if not is_searching:
                break
        self._shared_answers += 1
        if second_best:
            return self._keep(*second_best)
        self._shared_numbers += 1
        exercise = Exercise.of(next(self._draws(student, 0))[-1])
        return self._keep(exercise, self._checked(exercise, student))

    def notices(self) -> Iterator[str]:
        """What own numbers could not do."""
        if self._shared_numbers:
            yield (
                f"{self._where}There are too few variants of these data, so "
                f"{counted(self._shared_numbers, 'student')} got numbers that someone else has."
            )
        fixed = [name for name, answers in self._by_part.items() if len(answers) == 1]
        for name in fixed if self._dealt > _PATIENCE else ():
            yield f"{self._where}Part {quoted(name)} has the same answer for everyone."
        if self._shared_answers > self._shared_numbers and len(fixed) < len(self._by_part):
            yield (
                f"{self._where}These parts have too few different answers to go round, so "
                f"{counted(self._shared_answers, 'student')} got answers that someone else has."
            )

    @property
    def _where(self) -> str:
        return f"Problem {self._position + 1}: " if len(self._assignment.problems) > 1 else ""

    @cached_property
    def _source(self) -> Draw:
        dice = Dice(f"layouts {self._position}", self._seed)
        return source_of(self._problem, dice, self._assignment.sample_rows, is_hasty=False)

    @property
    def _least_freedom(self) -> int:
        """Once the kindest numbers have run out for several students, they are not tried again."""
        return min(self._strained // _PATIENCE, MOST_FREEDOM)

    def _draws(self, student: Student, least: int) -> Iterator[tuple[int, int, Document]]:
        dice = Dice(f"problem {self._position} for {student.id!a}", self._seed)
        has_run_out = self._shared_numbers >= _PATIENCE
        for freedom in [0] if has_run_out else range(least, MOST_FREEDOM + 1):
            for draw in range(_LAST_DRAWS if has_run_out else _DRAWS):
                checkpoint()
                yield freedom, draw, self._source(dice, freedom)

    def _checked(self, exercise: Exercise, student: Student) -> tuple[Hashable, ...]:
        try:
            return _right_answers(exercise)
        except UserError as error:
            if str(error) == _fault_in(self._problem):
                raise UserError(f"{self._where}{error}") from None
            raise UserError(
                f"{self._where}With the numbers for {quoted(student.id)}"
                f"{_shown(exercise.document)}, a part fails. {error} Nothing was issued. "
                "Change that part, or give everyone the same numbers."
            ) from None

    def _keep(self, exercise: Exercise, answers: tuple[Hashable, ...]) -> Document:
        self._dealt += 1
        self._numbers.add(numbers_key(exercise.document))
        self._solutions.add(_solution(exercise))
        self._answers.add(answers)
        for task, answer in zip(exercise.tasks, answers, strict=True):
            self._by_part.setdefault(task.name, set()).add(answer)
        return exercise.document


def student_document(
    assignment: Assignment, problems: list[Document], student: Student, issue: str
) -> Document:
    """A seed is left out, since a change of notation would reword the data by it."""
    issued = [
        replace(problem, exercise=True, problem=None, title=_without_seed(problem))
        for problem in problems
    ]
    return bound(replace(assignment.cover, student=student, issue=issue), issued)


def preview(assignment: Assignment, seed: int = 0) -> Document:
    """What a made-up student would get. No part is checked, so a draft can be shown."""
    assignment, dice = assignment.without_working(), Dice("preview", seed)
    problems = [
        source_of(problem, dice, assignment.sample_rows, is_hasty=True)(dice, 0)
        if assignment.own_numbers
        else problem
        for problem in assignment.problems
    ]
    return student_document(assignment, problems, Student("0000", "A student"), issue="")


def _without_seed(problem: Document) -> str:
    origin = problem.problem
    return problem.title.removesuffix(f", seed {origin.seed}") if origin else problem.title


def _solution(exercise: Exercise) -> int:
    return hash(tuple(map(str, exercise.fit.coefficients)))


def _right_answers(exercise: Exercise) -> tuple[Hashable, ...]:
    """Raises UserError for a part that has none, or one that is too long to be typed."""
    try:
        return tuple(hash(right_answer(exercise, task)) for task in exercise.tasks)
    except UserError:
        check_tasks(exercise)  # It fails too, and names the part.
        raise


def _fault_in(problem: Document) -> str:
    try:
        check_tasks(Exercise.of(problem))
    except UserError as error:
        return str(error)
    return ""


def _shown(problem: Document) -> str:
    table = problem.table
    if table.row_count * len(table.names) > _SHOWN_CELLS:
        return ""
    columns = (f"{name} = {', '.join(table.column(j))}" for j, name in enumerate(table.names))
    return f" ({'; '.join(columns)})"
