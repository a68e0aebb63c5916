"""Writing a problem's tasks once, for every notation."""

from collections.abc import Sequence

from hatmatrix.document.tasks import AnswerForm, Task, WrongFormula
from hatmatrix.notation import Notation, subscript
from hatmatrix.practice.hand_calculation import STEPS
from hatmatrix.practice.problem import ProblemData, ProblemDraft
from hatmatrix.practice.stories import Story
from hatmatrix.practice.wording import CourseTemplate, is_linear_algebra

Words = str | CourseTemplate


class TaskList:
    """Tasks whose words and expressions are templates for `Notation.say`.

    Besides the notation's letters, a template has a field for each value given to `let`, and for
    each earlier task, which stands for its expression.
    """

    def __init__(self, notation: Notation) -> None:
        self.notation = notation
        self.tasks: list[Task] = []
        self._fields: dict[str, str] = {}

    def say(self, words: Words) -> str:
        template = words if isinstance(words, str) else words.template(self.notation)
        return self.notation.say(template, **self._fields)

    def let(self, **values: str | int) -> None:
        for name, value in values.items():
            self._fields[name] = self.say(value) if isinstance(value, str) else signed(value)

    def steps(self, *names: str) -> None:
        """Some of the nine steps of the hand calculation."""
        self.tasks += [STEPS[name].task(self.notation) for name in names]

    def ask(
        self,
        name: str,
        label: Words,
        question: Words,
        answer: str,
        idea: Words,
        form: AnswerForm = AnswerForm.MATRIX,
        routes: Sequence[str] = (),
        **mistakes: str | tuple[str, ...],
    ) -> None:
        """Each of `mistakes` is named for a known one, and has the expressions that it gives."""
        wrong = (
            WrongFormula(mistake, self.say(expression))
            for mistake, given in mistakes.items()
            for expression in ([given] if isinstance(given, str) else given)
        )
        task = Task(
            name,
            self.say(question),
            self.say(answer),
            form=form,
            label=self.say(label),
            idea=self.say(idea),
            routes=tuple(map(self.say, routes)),
            mistakes=tuple(wrong),
            notation=self.notation,
        )
        self.tasks.append(task)
        self._fields[name] = task.answer if task.answer.isalnum() else f"({task.answer})"


class TaskSheet(TaskList):
    """The tasks of one problem.

    {a1}, {a2}, … are the names of its predictors, {xs} is a single predictor in an expression,
    {slope} is that predictor's coefficient, and {level} is the intercept.
    """

    def __init__(self, data: ProblemData, notation: Notation, story: Story | None = None) -> None:
        super().__init__(notation)
        self._data, self._story = data, story
        has_ones = len(data.layout.columns) > len(data.layout.table)
        first = 1 + int(has_ones and is_linear_algebra(notation))
        for j in range(len(data.layout.table)):
            self.let(**{f"a{j + 1}": "{column}" + subscript(first + j)})
        index = notation.first_coefficient(has_ones)
        self.let(
            xs=notation.either("`X`" if notation.response == "Y" else "x", "a₂"),
            level="{betahat}" + subscript(index),
            slope="{betahat}" + subscript(index + 1),
            slope2="{betahat}" + subscript(index + 2),
            true_level="{beta}" + subscript(index),
            true_slope="{beta}" + subscript(index + 1),
            Sxx=notation.say("S{x}{x}"),
            Sxy=notation.say("S{x}{y}"),
            Syy=notation.say("S{y}{y}"),
            df="({n} - {p})",
        )

    @property
    def residual_df(self) -> int:
        return len(self._data.response) - len(self._data.layout.columns)

    def draft(self, statement: Words) -> ProblemDraft:
        story = (
            self._story.tell(self.notation, lambda j: self._fields[f"a{j}"]) if self._story else ""
        )
        return ProblemDraft(self._data, self.say(statement), tuple(self.tasks), story)


def signed(number: object) -> str:
    """With a true minus sign, which suits both a sentence and an expression."""
    return str(number).replace("-", "−")
