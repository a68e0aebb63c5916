"""The skill of placing one point so that it has, or lacks, leverage and influence."""

from typing import NamedTuple

from hatmatrix.document.tasks import AnswerForm, Task
from hatmatrix.notation import Notation, listed
from hatmatrix.practice.dice import Dice
from hatmatrix.practice.problem import Layout, ProblemData, ProblemDraft
from hatmatrix.practice.skills import designs
from hatmatrix.practice.skills.sheet import TaskSheet
from hatmatrix.practice.skills.skill import of_statistics
from hatmatrix.practice.wording import is_linear_algebra

_FIXED = 5
"""How many points stay where they are. The one after them moves."""

_SPREAD = 10
_TURN = "abs({betahat}[2] - {betahat}_(6)[2])"
_MISS = "abs({e}[6])"
_IN_VIEW = "{H}[6, 6] < 0.95 # a leverage below 0.95"
_COOK = "{e}[6]^2 {H}[6, 6]/(2 MSE (1 - {H}[6, 6])^2)"


class _Aim(NamedTuple):
    """A goal for the point, and one place that meets it."""

    label: str
    question: str
    idea: str
    conditions: tuple[str, ...]
    across: int
    """From the mean of the other points' x."""

    above: int
    """The other points' line."""


def _aims(slope: int) -> list[_Aim]:
    """A point d across and r above the others’ line turns it by dr/(1.2·Sxx + d²)."""
    return [
        _Aim(
            "Leverage without influence",
            "Give the last point high leverage, but no influence.",
            "Leverage comes from being far out in {x}. A point on the others’ line pulls nothing.",
            (
                "{H}[6, 6] > 0.8 # a leverage above 0.8",
                f"{_COOK} < 0.1 # a Cook’s distance below 0.1",
            ),
            8,
            0,
        ),
        _Aim(
            "Influence that hides",
            "Make the last point turn the line, while its own residual stays small.",
            "A point that is far out in {x} pulls the line almost through itself.",
            (
                f"0.5 < {_TURN} < 0.6 # a change in the slope between 0.5 and 0.6",
                f"{_MISS} < 1 # a residual smaller than 1 in size",
                _IN_VIEW,
            ),
            9,
            -6 if slope > 0 else 6,
        ),
        _Aim(
            "An outlier that does not turn the line",
            "Make the last point an outlier that leaves the slope alone.",
            "At the mean of {x}, a point can lift the line but cannot turn it.",
            (
                f"{_MISS} > 5 # a residual larger than 5 in size",
                f"{_TURN} < 0.1 # a change in the slope of less than 0.1",
            ),
            0,
            7,
        ),
        _Aim(
            "The point that matters least",
            "Put the last point where it matters least.",
            "Every least squares line with an intercept goes through the point of the means.",
            (
                "{H}[6, 6] < 0.18 # a leverage below 0.18",
                f"{_MISS} < 0.3 # a residual smaller than 0.3 in size",
            ),
            0,
            0,
        ),
        _Aim(
            "A trend wiped out",
            "Make the line level, without making the last point an outlier.",
            "Go far out in {x}, where the point has the most pull. Then move it against the trend.",
            (
                "abs({betahat}[2]) < 0.05 # a slope smaller than 0.05 in size",
                f"{_MISS} < 3 # a residual smaller than 3 in size",
                _IN_VIEW,
            ),
            12,
            -13 * slope,
        ),
    ]


def _moving(dice: Dice, notation: Notation) -> ProblemDraft:
    shapes = designs.deviations(_FIXED, (_SPREAD,), 3)
    while abs((sample := designs.measured_line(dice, _FIXED, shapes)).coefficients[1]) > 2:
        pass
    (level, slope), x = sample.coefficients, sample.data.layout.columns[1]
    start, side = x[dice.pick((0, -1))] + dice.pick((-1, 0, 1)), dice.pick((-1, 1))
    start += start * _FIXED == sum(x)
    response = [*sample.data.response, level + slope * start + dice.pick((-3, 3))]
    sheet = TaskSheet(ProblemData(Layout.line([*x, start]), response), notation)
    for number, aim in enumerate(dice.shuffled(_aims(slope))[:2], 1):
        at = sum(x) // _FIXED + side * aim.across
        place = [at, level + slope * at + side * aim.above]
        place = [1, *place] if is_linear_algebra(notation) else place
        needs = listed([condition.partition("# ")[2] for condition in aim.conditions])
        sheet.tasks.append(
            Task(
                f"place_{number}",
                f"{aim.question} It needs {needs}.",
                f"[{', '.join(map(str, place))}]",
                form=AnswerForm.POINT,
                label=aim.label,
                idea=sheet.say(aim.idea),
                conditions=tuple(map(sheet.say, aim.conditions)),
                row=_FIXED + 1,
                notation=notation,
            )
        )
    return sheet.draft(
        "A straight line is fitted to these six points, and the last of them can be moved. A "
        "change in the slope is measured from the line of the other five."
    )


SKILLS = (
    of_statistics("moving-a-point", "Leverage and influence", ("leave-one-out", "hat"), _moving),
)
