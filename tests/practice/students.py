"""Students with calculators, who round, cut, carry values forward and spell numbers their own way.

They use `pencil` and Python's decimals, and share no arithmetic with the program.
"""

import re
from dataclasses import dataclass
from decimal import ROUND_DOWN, ROUND_HALF_UP, Decimal, localcontext
from fractions import Fraction as F

from practice import pencil
from practice.pencil import each, times, transpose

from hatmatrix.document import Table, new_document
from hatmatrix.files import load, load_example
from hatmatrix.practice import Exercise
from hatmatrix.practice.answers import NONE

RAISED = str.maketrans("0123456789-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻")


def with_power(pattern, raised=False):
    def spell(number):
        if not number:
            return f"{number:f}"
        front, _, power = f"{number:e}".partition("e")
        power = str(int(power))
        return pattern.format(front, power.translate(RAISED) if raised else power)

    return spell


SPELLINGS = [
    lambda number: f"{number:f}",
    lambda number: re.sub(r"(?<=\.[0-9])([0-9]*?)0+$", r"\1", f"{number:f}").removesuffix(".0"),
    lambda number: f"{number:,f}".replace("-", "−"),
    lambda number: f"{number:f}".replace(".", ","),
    lambda number: f"{number:,f}".replace(",", " ").replace(".", ","),
    lambda number: f"≈ {number:f}",
    lambda number: f"({number:f})" if number < 0 else f"{number:f}".removeprefix("0") or "0",
    with_power("{}*10^{}"),
    with_power("{} x 10^({})"),
    with_power("{}×10{}", raised=True),
    with_power("{}E{}"),
]


@dataclass
class Habit:
    """How one student writes numbers down, and how often they go on from what they wrote."""

    digits: int
    significant: bool
    cut: bool
    spell: object
    rereads: float

    @classmethod
    def drawn(cls, random, fine=False):
        significant = fine or random.random() < 0.4
        digits = random.randint(3 if significant else 2, 6)
        spell, rereads = random.choice(SPELLINGS), random.choice([0, 0.5, 1, 1])
        return cls(digits, significant, random.random() < 0.3, spell, rereads)

    def decimal(self, value):
        value = F(value)
        with localcontext(prec=60):
            number = Decimal(value.numerator) / value.denominator
            place = number.adjusted() + 1 - self.digits if self.significant else -self.digits
            return number.quantize(
                Decimal(10) ** place if place < 0 else Decimal(f"1e{place}"),
                ROUND_DOWN if self.cut else ROUND_HALF_UP,
            )

    def short(self, value):
        return F(self.decimal(value))

    def written(self, matrix):
        return pencil.typed(matrix, lambda value: self.spell(self.decimal(value)))


def dot(a, b):
    return times(transpose(a), b)[0][0]


def less(a, b):
    return [[u - v] for (u,), (v,) in zip(a, b, strict=True)]


def paper(X, y, habit, random, forgets_det=False):
    """All nine answers as unrounded values, each by a route picked at random."""
    done, n, p = {}, len(X), len(X[0])
    ones = all(row[0] == 1 for row in X)

    def get(key):
        return each(habit.short, done[key]) if random.random() < habit.rereads else done[key]

    def pick(*routes):
        return random.choice([route for route in routes if route])()

    def by_means():
        (_, sx), (_, sxx), (sy,), (sxy,) = *get("xtx"), *get("xty")
        slope = (sxy - sx * sy / n) / (sxx - sx * sx / n)
        return [[(sy - habit.short(slope) * sx) / n], [slope]]

    def about_mean(vector):
        centred = each(lambda v: v - sum(u for (u,) in y) / n, vector)
        return dot(centred, centred)

    done["xtx"], done["xty"] = times(transpose(X), X), times(transpose(X), y)
    done["xtx_inv"] = (pencil.adjugate if forgets_det else pencil.inverse)(get("xtx"))
    done["beta"] = pick(
        lambda: times(get("xtx_inv"), get("xty")),
        lambda: times(pencil.inverse(get("xtx")), get("xty")),
        ones and p == 2 and by_means,
    )
    if n <= 12:
        done["hat"] = times(times(X, get("xtx_inv")), transpose(X))
    inverse = get("xtx_inv")
    done["leverage"] = pick(
        lambda: [times(times([row], inverse), transpose([row]))[0] for row in X],
        n <= 12 and (lambda: [[row[i]] for i, row in enumerate(get("hat"))]),
    )
    done["fitted"] = pick(lambda: times(X, get("beta")), n <= 12 and (lambda: times(get("hat"), y)))
    done["residuals"] = pick(lambda: less(y, get("fitted")), lambda: less(y, times(X, get("beta"))))
    e, fitted = get("residuals"), get("fitted")
    sse = pick(
        lambda: dot(e, e),
        lambda: dot(y, y) - dot(get("beta"), get("xty")),
        lambda: dot(y, y) - dot(fitted, fitted),
        ones and (lambda: about_mean(y) - about_mean(fitted)),
        not habit.significant and not habit.cut and (lambda: sum(habit.short(v * v) for (v,) in e)),
    )
    return done | {"sse": [[sse]]}


def handed_in(values, habit):
    return {key: habit.written(matrix) for key, matrix in values.items()}


def dependent_paper(problem, habit, random):
    """Any solution of the normal equations, rounded, and the fitted values from it."""
    X, y = pencil.design(problem)
    other = [[F(v)] for v in problem.columns["x2"]]
    (a,), (b,) = pencil.work(X, y)["beta"]
    (shift,), (slope,) = pencil.work(X, other)["beta"]
    without = [a / shift if shift else 0, b / slope]
    t = random.choice([*without, F(random.randint(-30, 30), random.choice([3, 7, 11]))])
    beta = [[a - t * shift], [b - t * slope], [t]]
    whole = [[*row, v] for row, (v,) in zip(X, other, strict=True)]
    return {"beta": beta, "fitted": times(whole, each(habit.short, beta))}, {"xtx_inv": NONE}


def spoiled(matrix, habit, random, units):
    """With one entry wrong by so many units of its last written digit."""
    wrong = each(habit.short, matrix)
    row = random.choice(wrong)
    j = random.randrange(len(row))
    unit = F(10) ** habit.decimal(row[j]).as_tuple().exponent
    row[j] += random.choice([-1, 1]) * random.randint(*units) * unit
    return wrong


def real_data():
    """An exercise, X and y for examples whose numbers were not made to come out well."""
    for name in ("duke-forest", "anscombe-1", "anscombe-3"):
        document = load(load_example(name)).document
        exercise = Exercise.of(document)
        x, y = (
            [F(cell) for cell in document.table.column(document.table.names.index(column.name))]
            for column in (exercise.fit.design.columns[1], exercise.fit.design.response)
        )
        yield exercise, [[F(1), v] for v in x], transpose([y])
    columns = {"a": "12.5 14.1 9.8 20.3 17.7 11", "b": "310 275 402 198 240 355"}
    columns = {name: cells.split() for name, cells in columns.items()}
    columns["y"] = ["0.71", "0.93", "0.42", "1.38", "1.04", "0.66"]
    *predictors, y = each(F, columns.values())
    exercise = Exercise.of(new_document(Table.of(columns)))
    yield exercise, transpose([[F(1)] * 6, *predictors]), transpose([y])
