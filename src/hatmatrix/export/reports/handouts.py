"""Problems on paper, from any document's tasks: sheets, keys, a student's working and feedback."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TypeVar

from hatmatrix.document import Document
from hatmatrix.document.tasks import REVEALED, AnswerForm, Task
from hatmatrix.export.reports.outline import Title
from hatmatrix.export.reports.pdf import Booklet, array_of, long_pdf, markup, separate_pdfs
from hatmatrix.export.reports.typed_markup import answer_markup, data_markup, paragraphs, remark
from hatmatrix.notation import counted
from hatmatrix.practice import AnswerMark, AnswerVerdict, Exercise, tasks_of
from hatmatrix.practice.explanation import WorkedStep
from hatmatrix.practice.hints import worked
from hatmatrix.progress import holding
from hatmatrix.typeset import Context, Printer, Typst
from hatmatrix.typeset.typst import string
from hatmatrix.typeset.width import most_ems

_T = TypeVar("_T")
_Item = TypeVar("_Item")

_MOST_IN_ONE_COLUMN = 5
_ROWS_IN_A_KEY = 20
_EMS_IN_A_LINE = 40
_VERDICTS = {
    AnswerVerdict.CORRECT: ("✓", "look.fitted"),
    AnswerVerdict.ROUNDED: ("✓", "look.fitted"),
    AnswerVerdict.FOLLOWS: ("→", "look.X"),
    AnswerVerdict.WRONG: ("✗", 'rgb("#b3261e")'),
}


@dataclass(frozen=True)
class Handout:
    """One person's problems. With no `student`, it has a line for a name, and no points."""

    title: str
    student: str
    problems: Sequence[Document]

    @property
    def name(self) -> str:
        return f"{self.title}: {self.student}" if self.student else self.title


@dataclass(frozen=True)
class PrintedMark:
    """What one task earned."""

    mark: AnswerMark | None
    points: float
    is_overridden: bool = False


@dataclass(frozen=True)
class MarkedHandout:
    """A handout with the student's answers in it, and for each problem its tasks' marks."""

    handout: Handout
    parts: Sequence[Mapping[str, PrintedMark]]
    remarks: Sequence[str]


def sheets_pdf(handouts: Sequence[Handout], title: str, paper: str) -> bytes:
    """All of them in one file, each starting a page."""
    return long_pdf(_in_turn(_sheet, handouts), title, paper)


def sheet_pdfs(handouts: Sequence[Handout], paper: str) -> list[bytes]:
    return separate_pdfs(_in_turn(lambda each: Booklet(each.name, _sheet(each)), handouts), paper)


def key_pdf(handouts: Sequence[Handout], title: str, paper: str) -> bytes:
    return long_pdf(_in_turn(_key, handouts), title, paper)


def working_pdf(handout: Handout, paper: str) -> bytes:
    """The answers as they were typed. It says nothing about whether they are right."""
    body = _pages(handout, _each(_answers, handout))
    return separate_pdfs([Booklet(handout.name, body)], paper)[0]


def feedback_pdfs(marked: Sequence[MarkedHandout], paper: str) -> list[bytes]:
    return separate_pdfs(_in_turn(_feedback, marked), paper)


def _in_turn(make: Callable[[_Item], _T], items: Sequence[_Item]) -> Iterator[_T]:
    for done, item in enumerate(items):
        with holding(done, len(items)):
            made = make(item)
        yield made


def _each(body: Callable[[Document, bool], Iterable[str]], handout: Handout) -> list[Iterable[str]]:
    return [body(problem, bool(handout.student)) for problem in handout.problems]


def _pages(
    handout: Handout,
    bodies: Sequence[Iterable[str]],
    remarks: Sequence[str] = (),
    above: str = "",
    between: str = "",
) -> str:
    """The title, and then each problem's question and body."""
    is_alone = len(handout.problems) == 1
    own_title = handout.problems[0].title if is_alone else ""
    below = filter(None, [handout.student, "" if own_title == handout.title else own_title])
    lines = [above, markup(Title(handout.title, " · ".join(below)), Context())]
    lines += [f"#par(strong({string(text)}))" for text in remarks]
    for number, (problem, body) in enumerate(zip(handout.problems, bodies, strict=True), 1):
        if not is_alone:
            heading = f"Problem {number}: {problem.title}".removesuffix(": ")
            lines += [between if number > 1 else "", f"#heading(breaking({string(heading)}))"]
        lines += [*paragraphs(problem.note), *body]
    return "\n".join([f"#handout({string(handout.student[:80])})[", *lines, "]"])


def _sheet(handout: Handout) -> str:
    above = "" if handout.student else "#signature"
    return _pages(handout, _each(_room, handout), (), above, "#pagebreak(weak: true)")


def _room(problem: Document, for_marks: bool) -> Iterator[str]:
    """The data, and a box to work in for each task."""
    yield from data_markup(problem)
    tasks = tasks_of(problem)
    boxes = (
        array_of([_asking(number, task, _worth(task, for_marks)), f"[{''.join(_options(task))}]"])
        for number, task in enumerate(tasks, 1)
    )
    yield f"#room-to-work({1 if len(tasks) <= _MOST_IN_ONE_COLUMN else 2}, {', '.join(boxes)})"


def _options(task: Task) -> Iterator[str]:
    """A statement that may have a counterexample has only the choice that it is true."""
    choices = task.choices if task.form is AnswerForm.CHOICE else ()
    return (remark(f"○  {choice.text}") for choice in choices)


def _asking(number: int, task: Task, points: str) -> str:
    return f"{number}, {string(task.ask)}, {string(points)}"


def _worth(task: Task, for_marks: bool) -> str:
    return f"{task.points:g} point{'' if task.points == 1 else 's'}" if for_marks else ""


def _key(handout: Handout) -> str:
    return _pages(handout, _each(_solutions, handout))


def _solutions(problem: Document, for_marks: bool) -> Iterator[str]:
    yield from data_markup(problem, _ROWS_IN_A_KEY)
    exercise = Exercise.of(problem)
    context = Context.of(exercise.fit, problem.notation)
    for number, task in enumerate(exercise.tasks, 1):
        yield f"#part({_asking(number, task, _worth(task, for_marks))})"
        yield from _steps(worked(exercise, task, brief=True), context)


def _steps(steps: Iterable[WorkedStep], context: Context) -> Iterator[str]:
    printer = Printer(_CountedTypst(), context)
    for step in steps:
        if step.prose:
            yield f"#said(introduces: {str(bool(step.lines)).lower()})[{printer.prose(step.prose)}]"
        yield from (f"#displayed[{printer.line(line)}]" for line in step.lines)


class _CountedTypst(Typst):
    """Typst markup whose lines are broken here, by counting, wherever each side is sure to fit."""

    def line(self, sides: Sequence[Sequence[str]]) -> str:
        rows: list[list[str]] = []
        spare = -1
        for side in map(" ".join, sides):
            width = most_ems(side)
            leaves_a_name_alone = list(map(len, rows)) == [1] and width > spare
            if width > _EMS_IN_A_LINE or leaves_a_name_alone:
                return super().line(sides)
            if width > spare:
                # An empty atom gives an opening = the spacing of a relation.
                rows.append(['""'] if rows else [])
                spare = _EMS_IN_A_LINE
            rows[-1].append(side)
            spare -= width
        return "#math-rows({});".format(", ".join(f"${' '.join(row)}$" for row in rows))


def _answers(problem: Document, for_marks: bool) -> Iterator[str]:
    yield from data_markup(problem)
    exercise = Exercise.of(problem)
    for number, task in enumerate(exercise.tasks, 1):
        yield f"#part({_asking(number, task, _worth(task, for_marks))})"
        yield from _answer(exercise, task)
    if lines := [line for line in problem.calculator if line.strip()]:
        yield "#lead-in[Typed in the calculator]"
        yield from map(remark, lines)


def _answer(exercise: Exercise, task: Task, mark: AnswerMark | None = None) -> Iterator[str]:
    problem = exercise.document
    answer, used = problem.answers.get(task.name), problem.hints_used.get(task.name, 0)
    if answer is None or answer.is_blank:
        yield remark("Not answered.")
    else:
        wrong_cells = mark.wrong_cells if mark and not mark.earned else ()
        yield "#lead-in[Your answer]"
        yield from answer_markup(exercise, task, answer, wrong_cells)
    if used:
        yield remark("The answer was shown." if used >= REVEALED else f"{counted(used, 'hint')}.")


def _feedback(marked: MarkedHandout) -> Booklet:
    handout = marked.handout
    bodies = list(map(_marks, handout.problems, marked.parts))
    return Booklet(f"Feedback on {handout.name}", _pages(handout, bodies, marked.remarks))


def _marks(problem: Document, parts: Mapping[str, PrintedMark]) -> Iterator[str]:
    yield from data_markup(problem, _ROWS_IN_A_KEY)
    exercise = Exercise.of(problem)
    steps = partial(_steps, context=Context.of(exercise.fit, problem.notation))
    for number, task in enumerate(exercise.tasks, 1):
        part = parts[task.name]
        yield f"#part({_asking(number, task, f'{part.points:g} of {task.points:g}')})"
        yield from _answer(exercise, task, part.mark)
        if part.mark:
            sign, colour = _VERDICTS[
                AnswerVerdict.ROUNDED if part.mark.settled else part.mark.verdict
            ]
            yield f"#said(colour: {colour}, {string(f'{sign} {part.mark.message}')})"
        if part.is_overridden:
            yield remark("Your instructor gave these points by hand.")
        if not (part.mark and part.mark.settled):
            yield "#lead-in[How it is done]"
            yield from steps(worked(exercise, task, brief=True))
