"""The skill of saying what a coefficient means, and then using it."""

from hatmatrix.notation import Notation
from hatmatrix.practice.dice import Dice
from hatmatrix.practice.problem import ProblemDraft
from hatmatrix.practice.skills import designs
from hatmatrix.practice.skills.line_readings import log_predictor, log_response, with_units
from hatmatrix.practice.skills.readings import COMPARES, Reading, ask_meaning
from hatmatrix.practice.skills.sheet import TaskSheet
from hatmatrix.practice.skills.skill import FIT, STATISTICS, Skill
from hatmatrix.practice.wording import CourseTemplate


def _two_predictors(dice: Dice, notation: Notation) -> ProblemDraft:
    while 1 in (sample := designs.measured_plane(dice)).coefficients[1:]:
        pass
    sheet = TaskSheet(sample.data, notation)
    level, first, second = sample.coefficients
    sheet.let(a=level, b=first, c=second, k=dice.roll(2, 4), less=dice.roll(1, 3))
    longer = "one km longer is predicted to take {b} minutes more"
    readings = [
        Reading(
            f"With the same load, a round that is {longer}.",
            "[0, 1, 0] {betahat} = {b}",
            "Each slope compares rows that agree in the other predictors.",
        ),
        Reading(
            f"Whatever the loads, a round that is {longer}.",
            "lstsq({X}[, 1:2], {y})[2] = {b}",
            "In these data the load changes with the distance, so that slope is another number.",
            "others_not_fixed",
        ),
        Reading(
            f"With one more crate, a round that is {longer}.",
            "[0, 1, 1] {betahat} = {b}",
            "The extra crate would add its own {c} to the prediction.",
            "others_not_fixed",
        ),
        Reading(
            "With no load, a round of one km is predicted to take {b} minutes.",
            "[1, 1, 0] {betahat} = {b}",
            COMPARES,
            "change_for_level",
        ),
    ]
    ask_meaning(dice, sheet, "{slope} = {b}", readings)
    sheet.ask(
        "change",
        "Change",
        "Find the change in the prediction if the distance rises by {k} and the load falls by "
        "{less}. A fall in the prediction is negative.",
        "[0, {k}, -{less}] {betahat}",
        "Multiply each change by its own slope, and add.",
        change_for_level="[1, {k}, -{less}] {betahat}",
        dropped_sign="[0, {k}, {less}] {betahat}",
    )
    return sheet.draft(
        "A van makes some rounds: {a1} is the distance (km), {a2} is the load (crates), and {y} is "
        "the time (minutes). The fit is {yhat} = {a} + {b}{a1} + {c}{a2}."
    )


def _groups(dice: Dice, notation: Notation) -> ProblemDraft:
    while True:
        sample = designs.measured_groups(dice)
        level, first, second = sample.coefficients
        if sum(designs.combination(sample.data.layout.columns[1:], [first, second])):
            break
    sheet = TaskSheet(sample.data, notation)
    sheet.let(a=level, b=first, c=second, size=abs(first), more="more" if first > 0 else "less")
    gap = "On average, variety B yields {size} kg {more} than"
    baseline = "A has no column of its own, so each coefficient is a difference from A."
    readings = [
        Reading(f"{gap} variety A.", "[0, 1, 0] {betahat} = {b}", baseline),
        Reading(f"{gap} variety C.", "[0, 1, -1] {betahat} = {b}", baseline, "wrong_baseline"),
        Reading(
            f"{gap} all the plots together.",
            "[1, 1, 0] {betahat} - {ybar} = {b}",
            baseline,
            "wrong_baseline",
        ),
        Reading(
            "On average, variety B yields {b} kg.",
            "[1, 1, 0] {betahat} = {b}",
            "That leaves out the intercept, which is the mean of A.",
            "change_for_level",
        ),
    ]
    ask_meaning(dice, sheet, "{slope} = {b}", readings)
    sheet.ask(
        "change",
        "C − B",
        "Find the mean yield of C less the mean yield of B.",
        "[0, -1, 1] {betahat}",
        "Both are measured from A, so subtract their coefficients.",
        wrong_baseline="{slope2}",
    )
    return sheet.draft(
        "Plots grow three varieties of wheat, and {y} is the yield (kg). {X} has a column of ones, "
        "and dummy columns for B and for C. The coefficients are {a}, {b} and {c}."
    )


def _interpreting(dice: Dice, notation: Notation) -> ProblemDraft:
    make = dice.pick((with_units, log_response, log_predictor, _two_predictors, _groups))
    return make(dice, notation)


SKILLS = (
    Skill(
        "interpreting",
        CourseTemplate("What a coefficient says"),
        STATISTICS,
        ("units", "controlling", "anova"),
        _interpreting,
        samples=12,
        given=FIT,
    ),
)
