"""Decides whether expressions are equal by trying them on random exact matrices."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from random import Random

from hatmatrix.algebra import symbols as s
from hatmatrix.algebra.build import Expression
from hatmatrix.algebra.evaluate import Values
from hatmatrix.regression import Matrix

Trial = Mapping[Expression, Matrix]

_SIZES = ((3, 2), (5, 2), (5, 3), (7, 4), (8, 3), (9, 5))
_REACH = 999


@dataclass(frozen=True)
class Counterexample:
    values: Values
    sides: tuple[Expression, Expression] | None
    """The neighbours that differ, or None if something had no inverse."""


def draw(n: int, p: int, reach: int, seed: int = 0) -> Trial:
    """X of full column rank, y and β, with whole entries up to `reach` in size."""
    random = Random(seed + 1000 * n + 100 * p).random

    def matrix(rows: int, columns: int) -> Matrix:
        entries = [
            [int(random() * (2 * reach + 1)) - reach for _ in range(columns)] for _ in range(rows)
        ]
        return Matrix.of(entries)

    while (X := matrix(n, p)).core.rank() < p:
        pass
    sizes = {s.n: Matrix.of([[n]]), s.p: Matrix.of([[p]])}
    return {**sizes, s.X: X, s.y: matrix(n, 1), s.beta: matrix(p, 1)}


@cache
def trials() -> tuple[Trial, ...]:
    return tuple(_completed(draw(n, p, _REACH)) for n, p in _SIZES)


@cache
def square_trials() -> tuple[Trial, ...]:
    """With n = p, where X itself has an inverse."""
    return tuple(_completed(draw(n, n, _REACH)) for n in (3, 4))


@cache
def loose_trial() -> Trial:
    """Where β̂, ŷ, e and H are unrelated to the data, so that only rearranging keeps a value."""
    other = _completed(draw(5, 3, _REACH, seed=1))
    return {**other, **draw(5, 3, _REACH)}


def counterexample(
    sides: Sequence[Expression], among: Sequence[Trial] | None = None
) -> Counterexample | None:
    """None if all the sides are equal in every trial where they exist, and there is one."""
    singular = []
    among = among or trials()
    for trial in among:
        values = Values(trial)
        try:
            for pair in pairwise(sides):
                if not values.of(pair[0]).equals(values.of(pair[1])):
                    return Counterexample(values, pair)
        except ZeroDivisionError:
            singular.append(values)
    return Counterexample(singular[0], None) if len(singular) == len(among) else None


def small_counterexample(sides: Sequence[Expression]) -> Counterexample | None:
    """One that can be checked by hand, where there is one."""
    found = counterexample(sides)
    if not found or not found.sides:
        return found
    small = counterexample(sides, _small_trials())
    return small if small and small.sides else found


@cache
def _small_trials() -> tuple[Trial, ...]:
    designs = ([[1, 0], [1, 1], [1, 2]], [[1, 0], [0, 1], [1, 1]])
    chosen = [
        {
            **draw(3, 2, 1),
            s.X: Matrix.of(X),
            s.y: Matrix.of([[6], [0], [0]]),
            s.beta: Matrix.of([[1], [2]]),
        }
        for X in designs
    ]
    return (*chosen, *(draw(n, p, 2, seed) for n, p in ((3, 2), (4, 2), (4, 3)) for seed in (1, 2)))


def _completed(trial: Trial) -> Trial:
    values = Values(trial)
    return {**trial, **{symbol: values.of(symbol) for symbol in (s.betahat, s.yhat, s.e, s.H)}}
