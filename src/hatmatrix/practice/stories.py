"""Short stories with units. One is told only about numbers that make sense in it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from hatmatrix.notation import Notation
from hatmatrix.practice.dice import Dice
from hatmatrix.practice.problem import Column


class Trend(Enum):
    """How the response goes as the predictor grows."""

    RISES = auto()
    FALLS = auto()
    PROPORTIONAL = auto()
    """It rises along a line through the origin."""

    PEAKS = auto()


@dataclass(frozen=True)
class Measurement:
    """A quantity, its unit in the plural, and the values that it could really have."""

    name: str
    unit: str
    low: int
    high: int

    def allows(self, values: Column) -> bool:
        return self.low <= min(values) and max(values) <= self.high


@dataclass(frozen=True)
class Story:
    """Where some measurements came from."""

    scene: str
    trend: Trend
    predictors: tuple[Measurement, ...]
    """Empty where the rows are only in groups."""

    response: Measurement

    def tell(self, notation: Notation, numbered: Callable[[int], str] = "{{x}}{}".format) -> str:
        """`numbered` gives the template of a predictor's name, where there are several."""
        count = len(self.predictors)
        letters = ["{x}"] if count == 1 else map(numbered, range(1, count + 1))
        parts = [
            f"{notation.say(letter)} is {measured.name} ({measured.unit})"
            for letter, measured in zip(
                [*letters, "{y}"], [*self.predictors, self.response], strict=True
            )
        ]
        sides = filter(None, [", ".join(parts[:-1]), parts[-1]])
        return f"{self.scene}: {', and '.join(sides)}."


def _story(scene: str, trend: Trend, *measured: tuple[str, str, int, int]) -> Story:
    *predictors, response = (Measurement(*each) for each in measured)
    return Story(scene, trend, tuple(predictors), response)


_STORIES = (
    _story(
        "Seedlings are given different feeds",
        Trend.RISES,
        ("the fertiliser", "g", 0, 12),
        ("the height after a month", "cm", 1, 45),
    ),
    _story(
        "Students sit a quiz",
        Trend.RISES,
        ("the time spent revising", "hours", 0, 12),
        ("the score", "points out of 40", 0, 40),
    ),
    _story(
        "A courier times some deliveries",
        Trend.RISES,
        ("the distance", "km", 1, 12),
        ("the time taken", "minutes", 4, 50),
    ),
    _story(
        "A café tries advertising",
        Trend.RISES,
        ("a week’s spending on it", "hundreds of dollars", 0, 12),
        ("that week’s sales", "thousands of dollars", 2, 40),
    ),
    _story(
        "A garage lists used cars",
        Trend.FALLS,
        ("the age", "years", 1, 12),
        ("the price", "thousands of dollars", 1, 45),
    ),
    _story(
        "Patients are given a medicine",
        Trend.FALLS,
        ("the daily dose", "mg", 0, 12),
        ("the time to recover", "days", 1, 40),
    ),
    _story(
        "A school reads its meter on some winter days",
        Trend.FALLS,
        ("the temperature outside", "°C", -6, 12),
        ("the gas burnt", "hundreds of kWh", 1, 45),
    ),
    _story(
        "Thermometers are read on a winter morning",
        Trend.RISES,
        ("the time after sunrise", "hours", -3, 7),
        ("the temperature", "°C", -8, 14),
    ),
    _story(
        "Thermometers are read on a winter evening",
        Trend.FALLS,
        ("the time after sunset", "hours", -3, 9),
        ("the temperature", "°C", -8, 14),
    ),
    _story(
        "A river is watched as a flood arrives",
        Trend.RISES,
        ("the time after noon", "hours", -4, 10),
        ("the level above the usual mark", "cm", -8, 40),
    ),
    _story(
        "A spring is pulled and pushed",
        Trend.PROPORTIONAL,
        ("the pull", "newtons", -6, 6),
        ("the measured stretch", "mm", -12, 12),
    ),
    _story(
        "A resistor is tested",
        Trend.PROPORTIONAL,
        ("the current", "mA", -6, 6),
        ("the measured voltage", "volts", -12, 12),
    ),
    _story(
        "A road is surveyed where it crosses a hill",
        Trend.PEAKS,
        ("the distance east of a marker", "hundreds of metres", -4, 5),
        ("the height above a benchmark", "metres", -8, 25),
    ),
    _story(
        "Tomato plants are grown in pots",
        Trend.RISES,
        ("the fertiliser", "g", 0, 9),
        ("the extra light", "hours a day", 0, 9),
        ("the crop", "hundreds of grams", 1, 45),
    ),
    _story(
        "A van makes some rounds",
        Trend.RISES,
        ("the distance", "km", 1, 9),
        ("the load", "crates", 0, 9),
        ("the time taken", "minutes", 4, 50),
    ),
    _story(
        "A baker varies a recipe",
        Trend.RISES,
        ("the change in yeast", "g", -3, 3),
        ("the change in rising time", "tens of minutes", -3, 3),
        ("the change in the loaf’s height", "mm", -12, 20),
    ),
    _story(
        "Each group of plots grows one variety of wheat", Trend.RISES, ("the yield", "kg", 1, 40)
    ),
    _story(
        "Each group of lambs has its own diet",
        Trend.RISES,
        ("the change in weight over a month", "kg", -3, 12),
    ),
)


def story_for(
    dice: Dice, trend: Trend, predictors: Sequence[Column], response: Column
) -> Story | None:
    """One of those that suit the numbers. For groups there are no predictors, and any trend."""
    suitable = [
        story
        for story in _STORIES
        if len(story.predictors) == len(predictors)
        and (story.trend is trend or not predictors)
        and all(
            map(Measurement.allows, (*story.predictors, story.response), (*predictors, response))
        )
    ]
    return dice.pick(suitable) if suitable else None


def line_story(dice: Dice, x: Column, y: Column) -> Story | None:
    slope = len(x) * sum(u * v for u, v in zip(x, y, strict=True)) - sum(x) * sum(y)
    return story_for(dice, Trend.RISES if slope > 0 else Trend.FALLS, [x], y)
