"""What a straight line’s slope says: in units, and where either side is a logarithm."""

from dataclasses import replace
from typing import NamedTuple

from flint import fmpq

from hatmatrix.notation import Notation, plain_text
from hatmatrix.practice.dice import Dice
from hatmatrix.practice.problem import ProblemDraft
from hatmatrix.practice.skills import designs
from hatmatrix.practice.skills.designs import WholeData
from hatmatrix.practice.skills.readings import AT_ONE, COMPARES, SLOPE, Reading, ask_meaning
from hatmatrix.practice.skills.sheet import TaskSheet, signed


class _Scene(NamedTuple):
    """Words for a straight line that rises, or for one that falls."""

    setting: str
    step: str
    """One more unit of the predictor."""

    predictor: str
    predictor_units: str
    response: str
    response_units: str
    response_step: str


_RISING = (
    _Scene(
        "Seedlings are fed", "gram of fertiliser", "fertiliser", "g", "height", "cm", "cm of height"
    ),
    _Scene("Deliveries are timed", "km", "distance", "km", "time", "minutes", "minute"),
    _Scene(
        "Plumbers send bills",
        "hour of work",
        "time",
        "hours",
        "bill",
        "tens of dollars",
        "ten dollars",
    ),
)
_FALLING = (
    _Scene(
        "Used bicycles are sold",
        "year of age",
        "age",
        "years",
        "price",
        "tens of dollars",
        "ten dollars",
    ),
    _Scene(
        "Patients take a medicine", "mg", "dose", "mg", "recovery time", "days", "day to recover"
    ),
    _Scene("Candles burn", "hour of burning", "time", "hours", "length", "cm", "cm of length"),
)


def _steep_line(dice: Dice) -> WholeData:
    """Its slope differs from its reciprocal, and its intercept is unlike either."""
    while True:
        sample = designs.measured_line(dice, 5)
        level, slope = sample.coefficients
        if abs(slope) > 1 and level > 0 and level != slope:
            return sample


def _line_sheet(dice: Dice, notation: Notation, sample: WholeData, scale: int = 1) -> TaskSheet:
    """With the response, and so the coefficients, divided by `scale`."""
    sheet = TaskSheet(replace(sample.data, divisor=scale), notation)
    level, slope = (fmpq(value, scale) for value in sample.coefficients)
    sheet.let(
        a=plain_text(level),
        b=signed(plain_text(slope)),
        size=plain_text(abs(slope)),
        higher="higher" if slope > 0 else "lower",
        fit=f"The fitted line is {{yhat}} = {plain_text(level)} {'+' if slope > 0 else '−'} "
        f"{plain_text(abs(slope))}{{x}}.",
        k=dice.roll(2, 4),
    )
    return sheet


def with_units(dice: Dice, notation: Notation) -> ProblemDraft:
    sample = _steep_line(dice)
    sheet = _line_sheet(dice, notation, sample)
    sheet.let(**dice.pick(_RISING if sample.coefficients[1] > 0 else _FALLING)._asdict())
    readings = [
        Reading(
            "For each extra {step}, the predicted {response} is {size} {response_units} {higher}.",
            SLOPE,
            "A slope is in the response’s units, for one unit of the predictor.",
        ),
        Reading(
            "For each extra {response_step}, the predicted {predictor} is {size} "
            "{predictor_units} {higher}.",
            "1/{slope} = {b}",
            "That turns the slope round. The line predicts the {response}.",
            "slope_turned_round",
        ),
        Reading(
            "With one {step}, the predicted {response} is {b} {response_units}.",
            AT_ONE,
            COMPARES,
            "change_for_level",
        ),
        Reading(
            "For each extra {step}, the predicted {response} is {size}% {higher}.",
            "100 {slope}/{ybar} = {b}",
            "The response is in {response_units}, and so is its change.",
        ),
    ]
    ask_meaning(dice, sheet, "{slope} = {b}", readings)
    sheet.ask(
        "change",
        "Change",
        "Find the change in the prediction if the {predictor} rises by {k} {predictor_units}. "
        "A fall is negative.",
        "{k} {slope}",
        "Each unit adds the slope. The intercept is in both predictions, and drops out.",
        change_for_level="[1, {k}] {betahat}",
        slope_turned_round="{k}/{slope}",
    )
    return sheet.draft(
        "{setting}: {x} is the {predictor} ({predictor_units}), and {y} is the {response} "
        "({response_units}). {fit}"
    )


def log_response(dice: Dice, notation: Notation) -> ProblemDraft:
    sample = _steep_line(dice)
    sheet = _line_sheet(dice, notation, sample, 100)
    sheet.let(percent=abs(sample.coefficients[1]), signed_percent=sample.coefficients[1])
    sheet.let(factor=plain_text(1 + fmpq(sample.coefficients[1], 100)))
    growth = "100 (exp({slope}) - 1)"
    multiplies = (
        "Adding {b} to a logarithm multiplies the price by exp({b}), which is about {factor}."
    )
    readings = [
        Reading(
            "Each year, the predicted price is about {percent}% {higher}.",
            f"abs({growth} - ({{signed_percent}})) < 0.1",
            multiplies,
        ),
        Reading(
            "Each year, the predicted price is about {size}% {higher}.",
            f"abs({growth} - ({{b}})) < 0.1",
            "A share of {size} is a hundred times as many per cent.",
            "log_scale_misread",
        ),
        Reading(
            "Each year, the predicted price is {size} dollars {higher}.",
            "exp([1, 1] {betahat}) - exp([1, 0] {betahat}) = {b}",
            "It is the logarithm that changes by {b}, and not the price.",
            "log_scale_misread",
        ),
        Reading(
            "After one year, the logarithm of the price is predicted to be {b}.",
            AT_ONE,
            COMPARES,
            "change_for_level",
        ),
    ]
    ask_meaning(dice, sheet, "{slope} = {b}", readings)
    # In fewer years, 1 + bt would pass for a rounding of exp(bt).
    sheet.let(years=10 * dice.roll(3, 4))
    sheet.ask(
        "change",
        "Factor",
        "By what factor would the predicted price be multiplied in {years} years?",
        "exp({years} {slope})",
        "Find the change in the logarithm, and take its exponential.",
        log_scale_misread=("{years} {slope}", "1 + {years} {slope}"),
    )
    return sheet.draft(
        "{x} is the time (years), and {y} is the natural logarithm of the price of a loaf "
        "(dollars). {fit}"
    )


def log_predictor(dice: Dice, notation: Notation) -> ProblemDraft:
    sheet = _line_sheet(dice, notation, _steep_line(dice))
    readings = [
        Reading(
            "Each time that the dose doubles, the predicted sleep is {size} minutes {higher}.",
            "[0, (log(20) - log(10))/log(2)] {betahat} ≈ {b}.000",
            "Doubling the dose adds 1 to its logarithm to base 2.",
        ),
        Reading(
            "For each extra mg, the predicted sleep is {size} minutes {higher}.",
            "[0, (log(11) - log(10))/log(2)] {betahat} ≈ {b}.000",
            "One more mg adds less and less to the logarithm as the dose grows.",
            "log_scale_misread",
        ),
        Reading(
            "Each time that the dose doubles, the predicted sleep is {size}% {higher}.",
            "100 {slope}/{ybar} = {b}",
            "The response is not a logarithm, so its change is in minutes.",
            "log_scale_misread",
        ),
        Reading(
            "At a dose of 2 mg, the predicted sleep is {b} minutes.",
            AT_ONE,
            COMPARES,
            "change_for_level",
        ),
    ]
    ask_meaning(dice, sheet, "{slope} = {b}", readings)
    doublings = dice.roll(3, 4)
    sheet.let(k=doublings, times=2**doublings)
    sheet.ask(
        "change",
        "Change",
        "Find the change in the prediction when the dose is {times} times as large. A fall is "
        "negative.",
        "{k} {slope}",
        "Count how many times the dose is doubled.",
        log_scale_misread="{times} {slope}",
    )
    return sheet.draft(
        "Mice are given a drug: {x} is the logarithm to base 2 of the dose (mg), and {y} is how "
        "long they sleep (minutes). {fit}"
    )
