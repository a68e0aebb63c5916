"""A simulated student's paper. The arithmetic is numpy's, and the data are those printed.

A student is a function that works one skill's problem on a Paper. It hands each result to `write`,
with what the result would be under each slip, and goes on from what comes back.
"""

import re
from dataclasses import dataclass
from fractions import Fraction
from math import floor, lcm, log10

import numpy as np

from hatmatrix.document.document import Answer


@dataclass(frozen=True)
class Habits:
    """How someone writes numbers. With neither places nor digits, in fractions and roots."""

    places: int = 0
    digits: int = 0
    carries_written: bool = False
    """Whether they go on from what they wrote, and round what they jot down on the way."""

    @classmethod
    def drawn(cls, random):
        places, digits = random.choice([(0, 0), (0, 0), (2, 0), (3, 0), (4, 0), (0, 3), (0, 4)])
        return cls(places, digits, random.random() < 0.6)

    def text(self, value):
        if not np.isfinite(value):
            raise ZeroDivisionError
        if abs(value - round(value)) < 1e-9:
            return str(round(value))
        if not self.places and not self.digits:
            if exact := as_fraction(value):
                is_decimal = exact.denominator > 40 and not 10**6 % exact.denominator
                return str(float(exact)) if is_decimal else str(exact)
            if square := as_fraction(value**2):
                root = f"{'-' if value < 0 else ''}√{square.numerator * square.denominator}"
                return f"{root}/{square.denominator}".removesuffix("/1")
        first = floor(log10(abs(value)))
        places = self.digits - 1 - first if self.digits else max(self.places or 4, 1 - first)
        text = f"{value * (1 + 1e-12):.{max(places, 0)}f}"
        return text.rstrip("0") if abs(float(text) - value) < 1e-9 else text

    def kept(self, value):
        text = self.text(value)
        return float(text) if self.carries_written and not {"/", "√"} & {*text} else value


def as_fraction(value):
    near = Fraction(value).limit_denominator(2000)
    return near if abs(near - value) < 2e-13 * max(1, abs(value)) else None


def numbers_in(text):
    return [float(n.replace("−", "-")) for n in re.findall(r"[−-]?[0-9]+(?:\.[0-9]+)?", text)]


def design(problem):
    """X, from the table and the formula."""
    terms = problem.formula.split(" ~ ")[1].split(" + ")
    table = problem.columns
    columns = [] if terms[0] == "0" else [["1"] * len(next(iter(table.values())))]
    for term in terms[terms[0] == "0" :]:
        if term == "group":
            columns += [[g == level for g in table[term]] for level in sorted({*table[term]})[1:]]
        else:
            columns.append(table.get(term) or [int(v) ** 2 for v in columns[-1]])
    return np.array([[float(v) for v in column] for column in columns]).T


class Paper:
    def __init__(self, problem, habits, random, planted=None):
        self.problem, self.habits, self.random = problem, habits, random
        self.X = design(problem)
        response = problem.columns[problem.formula.split(" ~ ")[0]]
        self.y = np.array([float(v or 0) for v in response])
        self.n, self.p = self.X.shape
        self.answers = {}
        self.slips = []
        """Each (task, mistake) that would have changed what was written."""
        self.missed_places = {}
        """By task, a place for its point that was tried at random and did not do."""
        self._planted = planted

    def read(self, pattern, task=None):
        """The numbers in the first match, in the statement or in what a task asks."""
        asks = {each.name: each.ask for each in self.problem.tasks}
        found = numbers_in(re.search(pattern, asks[task] if task else self.problem.statement)[1])
        return found[0] if len(found) == 1 else found

    def jot(self, value):
        """A result on the way, which is not handed in."""
        return np.vectorize(self.habits.kept, otypes=[float])(value)[()]

    def choose(self, *ways):
        return self.random.choice(ways)

    def write(self, name, value, **slips):
        return self._enter(name, self._slipped(name, value, slips, _are_close))

    def direction(self, name, value, **slips):
        """As it came out, or scaled to clear fractions."""
        value = self._slipped(name, value, slips, _are_one_span)
        whole = cleared(value)
        # Nobody clears the hundredths of a vector that was rounded.
        scaled = (whole, 2 * whole) if abs(whole).max() <= 30 and _is_whole(whole) else (value,) * 2
        return self._enter(name, self.choose(value, *scaled))

    def basis(self, name, columns, **slips):
        """The one that was found, or another of the same space."""
        columns = np.array(self._slipped(name, columns, slips, _are_one_span))
        if self.choose(True, False):
            columns = np.column_stack([cleared(column) for column in columns.T])
            columns[:, 0] = self.choose(-1, 2) * columns[:, 0] + columns[:, 1:].sum(axis=1)
        return self._enter(name, columns)

    def family(self, name, point, direction, **slips):
        """point + t direction, where each slip is another such pair."""
        pairs = {slip: np.column_stack(pair) for slip, pair in slips.items()}
        pair = self._slipped(name, np.column_stack([point, direction]), pairs, _are_one_line)
        letter, text = self.choose("t", "s", "c"), self.habits.text
        cells = [f"{text(a)} {'-' if b < 0 else '+'} ({text(abs(b))}){letter}" for a, b in pair]
        self.answers[name] = Answer(tuple((cell,) for cell in cells))

    def lines(self, name, lines, **slips):
        """Working that is not one value. A row reduction's lines are filled out to one length."""
        self.slips += [(name, slip) for slip in slips]
        task, slip = self._planted or (None, None)
        lines = slips[slip] if task == name else lines
        width = max(map(len, lines))
        self.answers[name] = Answer(tuple((*line, *[""] * (width - len(line))) for line in lines))

    def tick(self, name, pattern, **slips):
        """The one choice whose words match."""
        choices = next(task.choices for task in self.problem.tasks if task.name == name)

        def matching(pattern):
            (found,) = (k for k, c in enumerate(choices, 1) if re.search(pattern, c.text))
            return [(str(found),)]

        self.lines(name, matching(pattern), **{slip: matching(p) for slip, p in slips.items()})

    def _slipped(self, name, value, slips, are_alike):
        usable = {k: v for k, v in slips.items() if np.isfinite(v).all() and np.size(v)}
        self.slips += [(name, slip) for slip, v in usable.items() if not are_alike(v, value)]
        task, slip = self._planted or (None, None)
        return np.array(usable[slip] if task == name else value, dtype=float)

    def _enter(self, name, value):
        if not np.isfinite(value).all():
            raise ZeroDivisionError
        rows = value.reshape(-1, 1) if value.ndim < 2 else value
        self.answers[name] = Answer(tuple(tuple(map(self.habits.text, row)) for row in rows))
        return self.jot(value)


def cleared(vector):
    parts = [as_fraction(v) for v in vector]
    return vector if None in parts else vector * lcm(*(part.denominator for part in parts))


def _is_whole(vector):
    return np.allclose(vector, vector.round())


def _are_close(one, other):
    return np.shape(one) == np.shape(other) and np.allclose(one, other, rtol=0.03, atol=0.006)


def _are_one_span(one, other):
    one, other = (np.reshape(v, (len(v), -1)) for v in (one, other))
    if one.shape != other.shape or not np.any(one):
        return not np.any(one)
    return np.allclose(one @ np.linalg.pinv(one), other @ np.linalg.pinv(other), atol=0.03)


def _are_one_line(one, other):
    both = np.column_stack([one[:, 1], other[:, 1], one[:, 0] - other[:, 0]])
    return np.linalg.matrix_rank(both, tol=1e-9) == 1
