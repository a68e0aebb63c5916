"""Redoes printed arithmetic from its text alone, as a student with a calculator would."""

import math
import re
from fractions import Fraction

import numpy as np

_RAISED = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹⁻", "0123456789-")
_NUMBER = r"[0-9]+(?:\.[0-9]+)?(?:×10[⁰¹²³⁴⁵⁶⁷⁸⁹⁻]+)?"
_TOKEN = re.compile(rf"{_NUMBER}|\S")


class NotNumbers(Exception):
    pass


def read(token):
    """A printed number, and one unit in its last place."""
    digits, _, power = token.partition("×10")
    scale = Fraction(10) ** int(power.translate(_RAISED) or 0)
    return Fraction(digits) * scale, scale / 10 ** len(digits.partition(".")[2])


def _times(a, b):
    if np.ndim(a) and np.ndim(b):
        return a @ b
    return a * b


class Calculator:
    def __init__(self, text):
        self.tokens = [*_TOKEN.findall(text), ""]
        self.operations = 0
        self.units = []
        self.value = self.sum()
        if self.tokens != [""]:
            raise NotNumbers

    def take(self, *tokens):
        return self.tokens.pop(0) if self.tokens[0] in tokens else None

    def sum(self):
        total = -self.product() if self.take("−") else self.product()
        while sign := self.take("+", "−"):
            self.operations += 1
            total = total + self.product() * (1 if sign == "+" else -1)
        return total

    def product(self):
        result = self.power()
        while self.tokens[0] in ("·", "/", "(", "[", "√"):
            self.operations += 1
            if self.take("/"):
                result = result / self.power()
            else:
                self.take("·")
                result = _times(result, self.power())
        return result

    def power(self):
        base = self.atom()
        if self.take("²"):
            self.operations += 1
            return base * base
        return base

    def atom(self):
        if self.take("("):
            inner = self.sum()
            self.take(")")
            return inner
        if self.take("√"):
            self.operations += 1
            square = self.atom()
            return Fraction(math.isqrt(int(square * 10**200)), 10**100)
        if self.take("["):
            return self.matrix()
        if not re.fullmatch(_NUMBER, self.tokens[0]):
            raise NotNumbers
        number, unit = read(self.tokens.pop(0))
        self.units.append(unit)
        return number

    def matrix(self):
        """Rows that are left out do not matter, but a product needs every column."""
        rows = [[]]
        while not self.take("]"):
            if self.take(";"):
                rows.append([])
            elif not self.take(",", "⋮"):
                rows[-1].append(self.sum())
        return np.array([row for row in rows if row], object)


def misses(line):
    """For each piece of working in a line, how many units of the answer's last place it is out."""
    sides = []
    for text in re.split("[=≈]", line):
        try:
            sides.append(Calculator(text))
        except NotNumbers:
            continue
    if len(sides) < 2:
        return []
    answer = min(reversed(sides), key=lambda side: side.operations)
    aims = np.ravel(answer.value)
    units = [0] * len(aims) if answer.operations else answer.units
    units = [
        Fraction(1, 10**4)
        if unit == 0 or (unit > Fraction(1, 10**4) and abs(aim) < 10**12)
        else unit
        for unit, aim in zip(units, aims, strict=True)
    ]
    return [
        max(abs(got - aim) / unit for got, aim, unit in zip(found, aims, units, strict=False))
        for side in sides
        if side.operations > answer.operations and len(found := np.ravel(side.value))
    ]
