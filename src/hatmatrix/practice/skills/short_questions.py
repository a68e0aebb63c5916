"""A single choice on data of its own, to come between two problems."""

from hatmatrix.document.tasks import AnswerForm, Choice, Task
from hatmatrix.notation import Notation
from hatmatrix.practice.dice import Dice
from hatmatrix.practice.problem import Problem, check_seed
from hatmatrix.practice.problem_kinds import STRAIGHT_LINE
from hatmatrix.practice.skills import designs
from hatmatrix.practice.skills.predicting import ROWS, ask_trend, points_of
from hatmatrix.practice.skills.sheet import TaskSheet

SHORT_QUESTION = "question"
"""In place of the name of a kind or a skill."""

_SIZES = (
    ("{X}{T}{X}", "pp", "{X}{T} is {p} × {n}, and {X} is {n} × {p}."),
    ("{X}{X}{T}", "nn", "{X} is {n} × {p}, and {X}{T} is {p} × {n}."),
    ("{X}{T}{y}", "p1", "It has one entry for each column of {X}."),
    ("({X}{T}{X})⁻¹{X}{T}", "pn", "It turns the {n} entries of {y} into the {p} of {betahat}."),
    ("{H}", "nn", "It turns the {n} entries of {y} into the {n} entries of {yhat}."),
    ("{H}{X}", "np", "{H} leaves each column of {X} as it is."),
    ("{X}{betahat}", "n1", "It has one entry for each row of {X}."),
    ("{e}{T}{e}", "11", "A row times a column is one number."),
    ("{e}{e}{T}", "nn", "A column times a row is a whole table of products."),
    ("{X}{T}{e}", "p1", "It has one zero for each column of {X}."),
)


def _ask_size(dice: Dice, sheet: TaskSheet) -> None:
    product, shape, why = map(sheet.say, dice.pick(_SIZES))
    others = dice.shuffled([s for s in ("11", "p1", "n1", "pp", "pn", "np", "nn") if s != shape])
    shapes, sizes = dice.shuffled([shape, *others[:3]]), {"n": ROWS, "p": 2, "1": 1}
    choices = (
        Choice(f"{m} × {n}", f"[nrow({product}), ncol({product})] = [{m}, {n}]", why)
        for m, n in ((sizes[side] for side in sides) for sides in shapes)
    )
    sheet.tasks.append(
        Task(
            "size",
            f"What size is {product}?",
            str(shapes.index(shape) + 1),
            form=AnswerForm.CHOICE,
            label=f"The size of {product}",
            idea="A product has the rows of its first factor, and the columns of its last.",
            choices=tuple(choices),
            notation=sheet.notation,
        )
    )


def short_question(seed: int, notation: Notation | None = None) -> Problem:
    """One choice, on data of its own: a size, or the effect of an edit."""
    check_seed(seed)
    dice, notation = Dice(SHORT_QUESTION, seed), notation or Notation()
    sample = designs.measured_line(dice, ROWS)
    sheet = TaskSheet(sample.data, notation)
    if dice.roll(0, 2):
        ask_trend(dice, points_of(dice, sample), sheet)
    else:
        _ask_size(dice, sheet)
    return Problem(SHORT_QUESTION, seed, notation, "A short question", sheet.draft(STRAIGHT_LINE))
