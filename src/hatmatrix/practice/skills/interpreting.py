"""The skill of saying what a coefficient means, and then using it."""

from collections.abc import Sequence
from typing import NamedTuple

from flint import fmpq

from hatmatrix.document.tasks import AnswerForm, Choice, Task, WrongFormula
from hatmatrix.notation import Notation, plain_text
from hatmatrix.practice.dice import Dice
from hatmatrix.practice.problem import Draft, ProblemData
from hatmatrix.practice.skills import designs
from hatmatrix.practice.skills.designs import Sample
from hatmatrix.practice.skills.sheet import Sheet, signed
from hatmatrix.practice.skills.skill import STATISTICS, Skill
from hatmatrix.practice.wording import CourseTemplate


class _Reading(NamedTuple):
    """A sentence about a coefficient, and the claim that it makes. Its texts are templates."""

    text: str
    claim: str
    why: str
    mistake: str = ""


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

_SLOPE = "[0, 1] {betahat} = {b}"
_AT_ONE = "[1, 1] {betahat} = {b}"
_COMPARES = "A slope compares two predictions. It is not itself a prediction."


def _ask_meaning(dice: Dice, sheet: Sheet, symbol: str, readings: Sequence[_Reading]) -> None:
    """The first of the readings is the right one."""
    order = dice.shuffled(readings)
    sheet.tasks.append(
        Task(
            "meaning",
            sheet.say(f"What does {symbol} say?"),
            str(order.index(readings[0]) + 1),
            form=AnswerForm.CHOICE,
            label=sheet.say(symbol),
            idea="Write out the predictions that a sentence speaks of, and compare them.",
            choices=tuple(Choice(*map(sheet.say, reading[:3])) for reading in order),
            mistakes=tuple(WrongFormula(r.mistake, sheet.say(r.claim)) for r in order if r.mistake),
            notation=sheet.notation,
        )
    )


def _steep_line(dice: Dice) -> Sample:
    """Its slope differs from its reciprocal, and its intercept is unlike either."""
    while True:
        sample = designs.measured_line(dice, 5)
        level, slope = sample.coefficients
        if abs(slope) > 1 and level > 0 and level != slope:
            return sample


def _line_sheet(dice: Dice, notation: Notation, sample: Sample, scale: int = 1) -> Sheet:
    """With the response, and so the coefficients, divided by `scale`."""
    response = [plain_text(fmpq(int(str(y)), scale)) for y in sample.data.response]
    sheet = Sheet(ProblemData(sample.data.layout, response), notation)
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


def _with_units(dice: Dice, notation: Notation) -> Draft:
    sample = _steep_line(dice)
    sheet = _line_sheet(dice, notation, sample)
    sheet.let(**dice.pick(_RISING if sample.coefficients[1] > 0 else _FALLING)._asdict())
    readings = [
        _Reading(
            "For each extra {step}, the predicted {response} is {size} {response_units} {higher}.",
            _SLOPE,
            "A slope is in the response’s units, for one unit of the predictor.",
        ),
        _Reading(
            "For each extra {response_step}, the predicted {predictor} is {size} "
            "{predictor_units} {higher}.",
            "1/{slope} = {b}",
            "That turns the slope round. The line predicts the {response}.",
            "slope_turned_round",
        ),
        _Reading(
            "With one {step}, the predicted {response} is {b} {response_units}.",
            _AT_ONE,
            _COMPARES,
            "change_for_level",
        ),
        _Reading(
            "For each extra {step}, the predicted {response} is {size}% {higher}.",
            "100 {slope}/{ybar} = {b}",
            "The response is in {response_units}, and so is its change.",
        ),
    ]
    _ask_meaning(dice, sheet, "{slope} = {b}", readings)
    sheet.ask(
        "change",
        "Change",
        "By how much does the prediction change if the {predictor} rises by {k} {predictor_units}?",
        "{k} {slope}",
        "Each unit adds the slope. The intercept is in both predictions, and drops out.",
        change_for_level="[1, {k}] {betahat}",
        slope_turned_round="{k}/{slope}",
    )
    return sheet.draft(
        "{setting}: {x} is the {predictor} ({predictor_units}), and {y} is the {response} "
        "({response_units}). {fit}"
    )


def _log_response(dice: Dice, notation: Notation) -> Draft:
    sample = _steep_line(dice)
    sheet = _line_sheet(dice, notation, sample, 100)
    sheet.let(percent=abs(sample.coefficients[1]), signed_percent=sample.coefficients[1])
    sheet.let(factor=plain_text(1 + fmpq(sample.coefficients[1], 100)))
    growth = "100 (exp({slope}) - 1)"
    multiplies = (
        "Adding {b} to a logarithm multiplies the price by exp({b}), which is about {factor}."
    )
    readings = [
        _Reading(
            "Each year, the predicted price is about {percent}% {higher}.",
            f"abs({growth} - ({{signed_percent}})) < 0.1",
            multiplies,
        ),
        _Reading(
            "Each year, the predicted price is about {size}% {higher}.",
            f"abs({growth} - ({{b}})) < 0.1",
            "A share of {size} is a hundred times as many per cent.",
            "log_scale_misread",
        ),
        _Reading(
            "Each year, the predicted price is {size} dollars {higher}.",
            "exp([1, 1] {betahat}) - exp([1, 0] {betahat}) = {b}",
            "It is the logarithm that changes by {b}, and not the price.",
            "log_scale_misread",
        ),
        _Reading(
            "After one year, the logarithm of the price is predicted to be {b}.",
            _AT_ONE,
            _COMPARES,
            "change_for_level",
        ),
    ]
    _ask_meaning(dice, sheet, "{slope} = {b}", readings)
    sheet.let(years=10 * dice.roll(2, 3))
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


def _log_predictor(dice: Dice, notation: Notation) -> Draft:
    sheet = _line_sheet(dice, notation, _steep_line(dice))
    readings = [
        _Reading(
            "Each time that the dose doubles, the predicted sleep is {size} minutes {higher}.",
            "[0, (log(20) - log(10))/log(2)] {betahat} ≈ {b}.000",
            "Doubling the dose adds 1 to its logarithm to base 2.",
        ),
        _Reading(
            "For each extra mg, the predicted sleep is {size} minutes {higher}.",
            "[0, (log(11) - log(10))/log(2)] {betahat} ≈ {b}.000",
            "One more mg adds less and less to the logarithm as the dose grows.",
            "log_scale_misread",
        ),
        _Reading(
            "Each time that the dose doubles, the predicted sleep is {size}% {higher}.",
            "100 {slope}/{ybar} = {b}",
            "The response is not a logarithm, so its change is in minutes.",
            "log_scale_misread",
        ),
        _Reading(
            "At a dose of 2 mg, the predicted sleep is {b} minutes.",
            _AT_ONE,
            _COMPARES,
            "change_for_level",
        ),
    ]
    _ask_meaning(dice, sheet, "{slope} = {b}", readings)
    doublings = dice.roll(3, 4)
    sheet.let(k=doublings, times=2**doublings)
    sheet.ask(
        "change",
        "Change",
        "By how much does the prediction change when the dose is {times} times as large?",
        "{k} {slope}",
        "Count how many times the dose is doubled.",
        log_scale_misread="{times} {slope}",
    )
    return sheet.draft(
        "Mice are given a drug: {x} is the logarithm to base 2 of the dose (mg), and {y} is how "
        "long they sleep (minutes). {fit}"
    )


def _two_predictors(dice: Dice, notation: Notation) -> Draft:
    while 1 in (sample := designs.measured_plane(dice)).coefficients[1:]:
        pass
    sheet = Sheet(sample.data, notation)
    level, first, second = sample.coefficients
    sheet.let(a=level, b=first, c=second, k=dice.roll(2, 4), less=dice.roll(1, 3))
    longer = "one km longer is predicted to take {b} minutes more"
    readings = [
        _Reading(
            f"With the same load, a round that is {longer}.",
            "[0, 1, 0] {betahat} = {b}",
            "Each slope compares rows that agree in the other predictors.",
        ),
        _Reading(
            f"Whatever the loads, a round that is {longer}.",
            "lstsq({X}[, 1:2], {y})[2] = {b}",
            "In these data the load changes with the distance, so that slope is another number.",
            "others_not_fixed",
        ),
        _Reading(
            f"With one more crate, a round that is {longer}.",
            "[0, 1, 1] {betahat} = {b}",
            "The extra crate would add its own {c} to the prediction.",
            "others_not_fixed",
        ),
        _Reading(
            "With no load, a round of one km is predicted to take {b} minutes.",
            "[1, 1, 0] {betahat} = {b}",
            _COMPARES,
            "change_for_level",
        ),
    ]
    _ask_meaning(dice, sheet, "{slope} = {b}", readings)
    sheet.ask(
        "change",
        "Change",
        "By how much does the prediction change if the distance rises by {k} and the load falls "
        "by {less}?",
        "[0, {k}, -{less}] {betahat}",
        "Multiply each change by its own slope, and add.",
        change_for_level="[1, {k}, -{less}] {betahat}",
        dropped_sign="[0, {k}, {less}] {betahat}",
    )
    return sheet.draft(
        "A van makes some rounds: {a1} is the distance (km), {a2} is the load (crates), and {y} is "
        "the time (minutes). The fit is {yhat} = {a} + {b}{a1} + {c}{a2}."
    )


def _groups(dice: Dice, notation: Notation) -> Draft:
    while True:
        sample = designs.measured_groups(dice)
        level, first, second = sample.coefficients
        if sum(designs.combination(sample.data.layout.columns[1:], [first, second])):
            break
    sheet = Sheet(sample.data, notation)
    sheet.let(a=level, b=first, c=second, size=abs(first), more="more" if first > 0 else "less")
    gap = "On average, variety B yields {size} kg {more} than"
    baseline = "A has no column of its own, so each coefficient is a difference from A."
    readings = [
        _Reading(f"{gap} variety A.", "[0, 1, 0] {betahat} = {b}", baseline),
        _Reading(f"{gap} variety C.", "[0, 1, -1] {betahat} = {b}", baseline, "wrong_baseline"),
        _Reading(
            f"{gap} all the plots together.",
            "[1, 1, 0] {betahat} - {ybar} = {b}",
            baseline,
            "wrong_baseline",
        ),
        _Reading(
            "On average, variety B yields {b} kg.",
            "[1, 1, 0] {betahat} = {b}",
            "That leaves out the intercept, which is the mean of A.",
            "change_for_level",
        ),
    ]
    _ask_meaning(dice, sheet, "{slope} = {b}", readings)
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


def _interpreting(dice: Dice, notation: Notation) -> Draft:
    make = dice.pick((_with_units, _log_response, _log_predictor, _two_predictors, _groups))
    return make(dice, notation)


SKILLS = (
    Skill(
        "interpreting",
        CourseTemplate("What a coefficient says"),
        STATISTICS,
        ("units", "controlling", "anova"),
        _interpreting,
        samples=12,
    ),
)
