"""Arithmetic in k digits, against the same work in fractions that are rounded one by one."""

import math
import random
from fractions import Fraction

import pytest
from lessons.systems import lesson_text

from hatmatrix.exact.few_digits import by_normal_equations, by_qr


class Calculator:
    def __init__(self, digits):
        self.digits = digits

    def round(self, number):
        if not number:
            return Fraction(0)
        unit = Fraction(10) ** 40
        while abs(number) < unit * 10 ** (self.digits - 1):
            unit /= 10
        return math.floor(abs(number) / unit + Fraction(1, 2)) * unit * (1 if number > 0 else -1)

    def dot(self, left, right):
        total = 0
        for a, b in zip(left, right, strict=True):
            total = self.round(total + self.round(a * b))
        return total

    def less(self, vector, weight, other):
        return [self.round(a - self.round(weight * b)) for a, b in zip(vector, other, strict=True)]

    def upwards(self, top, bottom):
        if not top[0] or not bottom[0]:
            return None
        second = self.round(bottom[1] / bottom[0])
        return [self.round(self.less(top[2:], second, top[1:2])[0] / top[0]), second]

    def normal_equations(self, columns):
        rows = [[self.dot(a, other) for other in columns] for a in columns[:2]]
        top, bottom = sorted(rows, key=lambda row: -abs(row[0]))
        return self.upwards(top, self.less(bottom[1:], self.round(bottom[0] / top[0]), top[1:]))

    def qr(self, columns):
        rows = []
        for _ in range(2):
            first, *rest = columns
            square = self.dot(first, first)
            length = self.round(Fraction(math.isqrt(int(square * 10**120)), 10**60))
            unit = [self.round(entry / (length or 1)) for entry in first]
            weights = [self.dot(unit, other) for other in rest]
            columns = [self.less(v, w, unit) for v, w in zip(rest, weights, strict=True)]
            rows.append([length, *weights])
        return self.upwards(*rows)


@pytest.mark.parametrize("seed", range(30))
def test_every_operation_is_rounded(seed):
    chance, calculator = random.Random(seed), Calculator(2 + seed % 7)
    centres = (3, chance.choice([0, 700]), 0)
    columns = [[c + Fraction(chance.randint(1, 99), 7) for _ in range(4)] for c in centres]
    given = tuple(tuple(v.as_integer_ratio() for v in column) for column in columns)
    read = [list(map(calculator.round, column)) for column in columns]
    for method, by_hand in (
        (by_normal_equations, calculator.normal_equations),
        (by_qr, calculator.qr),
    ):
        found = method(given, calculator.digits).solution
        entries = None if found is None else [Fraction(str(v)) for v in found.entries()]
        assert entries == by_hand(read)


NEARLY_PARALLEL = [[1, 71], [1, 72], [1, 74]], [2, 4, 7]


@pytest.mark.parametrize(
    ("digits", "expected"),
    [
        (4, "The normal equations get no digit right. QR gets about 3 digits right."),
        (4, "[3, 217 | 13; 217, 15710 | 948]"),
        (4, "[3, 217 | 13; 217, 15701 | 948]"),
        (14, "x̂ ≈ [−114.5; 1.642857142857143]"),
    ],
)
def test_the_lesson_sets_both_routes_beside_the_exact_answer(digits, expected):
    assert expected in lesson_text("why-qr", *NEARLY_PARALLEL, digits)


def test_a_pivot_that_rounds_to_zero_is_said_to():
    text = lesson_text("why-qr", [[1, 1], ["0.001", 0], [0, "0.001"]], [2, "0.001", "0.001"])
    assert "The normal equations get no answer: a pivot becomes 0. QR gets the exact answer" in text
    assert "normalsolve" not in text


def test_the_condition_number_keeps_its_root_and_needs_no_b():
    text = lesson_text("why-qr", [[1, 1], [1, 0], [0, 1]])
    assert "κ = cond(A) = √3 ≈ 1.7321" in text
    assert "qrsolve" not in text
