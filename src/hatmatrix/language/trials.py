"""Seeded random numbers on which a claim is tried.

The sizes lie on no one line, so that n = p + 1 or n = 2p is never true of them all, and free
letters' sizes come in every order. Entries are large enough that a coincidence is out of the
question. Claims about order or rank are also tried on numbers that are made to be awkward.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from random import Random

from flint import fmpq, fmpq_mat

from hatmatrix.language.effort import check_entries, spend
from hatmatrix.language.environment import Environment
from hatmatrix.language.fitting import FREE_SIZES
from hatmatrix.language.scope import N, Scope
from hatmatrix.language.tree import Identifier, Role
from hatmatrix.language.values import MatrixValue

_SIZES = ((5, 2), (7, 4), (8, 3), (4, 3))
_AWKWARD_SIZES = ((3, 2), (6, 2), (4, 2), (5, 3))
_LETTER_SIZES = ((2, 3, 4, 5), (5, 4, 3, 2), (3, 5, 2, 4), (4, 2, 5, 3))
_COUNTS = "kmnpr"
_BY_HAND = {
    (3, 2): ([[1, 0], [1, 1], [1, 2]], [[1, 0], [0, 1], [1, 1]]),
}


@dataclass(frozen=True)
class Trial:
    """A recipe for X, y and any letters. The same recipe always gives the same numbers."""

    seed: int
    n: int
    p: int
    reach: int = 999
    """The largest entry."""

    has_ones: bool = False
    """Whether the ones vector is in the column space of X."""

    has_intercept: bool = False
    """Whether they are its first column."""

    is_awkward: bool = False
    """With numbers on very different scales, far points, and fits that are nearly perfect."""

    is_singular: bool = False
    """Whether some free matrices have dependent columns and rows."""

    is_sparse: bool = False
    """Whether free matrices are mostly zeros, so that their products lose rank."""

    def environment(self, scope: Scope) -> Environment:
        return Environment(scope, self.draw, self._size, None if scope.numbers else _kept(self))

    def draw(self, name: Identifier, rows: int, columns: int) -> MatrixValue:
        check_entries(rows, columns)
        spend(20 + rows * columns)
        return _drawn(self, name, rows, columns)

    def _size(self, name: str) -> int:
        if name in ("n", "p"):
            return self.n if name == "n" else self.p
        if name not in FREE_SIZES:
            return int(
                _number(self, Identifier(name, Role.ANY_NUMBER), Random(self.seed), whole=True)
            )
        sizes = (2, 2, 2, 2) if self.reach < 9 and self.n == 3 else _LETTER_SIZES[self.seed % 4]
        return sizes[FREE_SIZES.index(name) % 4]


@lru_cache(maxsize=128)
def _kept(trial: Trial) -> dict[Identifier, MatrixValue]:
    return {}


def trials(
    scope: Scope, has_ones: bool = False, awkward: bool = False, singular: bool = False
) -> Iterator[Trial]:
    for seed, (n, p) in enumerate(_SIZES):
        yield _for(scope, Trial(seed, n, p, has_ones=has_ones))
    for seed in range(4, 10) if singular else ():
        yield _for(scope, Trial(seed, *_SIZES[seed % 4], 9, has_ones, is_singular=True))
    for seed in range(27, 33) if singular else ():
        yield _for(scope, Trial(seed, *_SIZES[seed % 4], 9, has_ones, is_sparse=True))
    for seed in range(10, 26) if awkward else ():
        yield _for(scope, Trial(seed, *_AWKWARD_SIZES[seed % 4], 99, has_ones, is_awkward=True))
    if awkward and scope.is_general:
        yield from (_for(scope, Trial(26, 13, p, 9, has_ones)) for p in (2, 11))


def extreme_sizes(scope: Scope) -> Iterator[Trial]:
    """For a claim about n and p alone."""
    return (_for(scope, Trial(0, 10**9, p)) for p in (2, 10**9 - 1))


def small_trials(scope: Scope) -> Iterator[Trial]:
    """Numbers that can be checked by hand."""
    sizes = ((3, 2), (3, 2), (3, 2), (3, 2), (4, 2), (4, 2), (4, 3), (4, 3))
    for seed, (n, p) in enumerate(sizes):
        yield _for(scope, Trial(seed, n, p, reach=2, is_singular=seed in (3, 5)))


def _for(scope: Scope, trial: Trial) -> Trial:
    """With the columns that a general scope has: any number, as many as the rows, or a few."""
    columns = scope.sizes.get("p")
    if not scope.is_general or not columns or columns.name == "p":
        return trial
    if columns == N:
        return replace(trial, p=trial.n)
    n = max(trial.n, trial.n - trial.p + columns.constant)
    return replace(trial, n=n, p=columns.constant, has_intercept=scope.has_intercept)


@lru_cache(maxsize=2048)
def _drawn(trial: Trial, name: Identifier, rows: int, columns: int) -> MatrixValue:
    chance = Random(f"{trial.seed} {trial.reach} {name.key}")
    if name.role is Role.QUANTITY and name.key in ("n", "p", "studied"):
        count = {"n": trial.n, "p": trial.p, "studied": 1 + (trial.has_intercept or trial.seed % 2)}
        return MatrixValue.number(count[name.key])
    if name.role is Role.ANY_NUMBER or name.key in ("sigma", "eigenvalue"):
        return MatrixValue.number(_number(trial, name, chance))
    if name.role is Role.QUANTITY and name.key == "X":
        return MatrixValue.of(_design(trial, chance))
    if name.role is Role.QUANTITY and name.key == "y":
        return MatrixValue.of(_response(trial, chance))
    core = _matrix(chance, rows, columns, trial.reach)
    if trial.is_singular and min(rows, columns) > 1 and chance.random() < 0.6:
        inner = chance.randrange(1, min(rows, columns))
        core = _matrix(chance, rows, inner, trial.reach)
        core *= (
            core.transpose()
            if rows == columns and chance.random() < 0.3
            else _matrix(chance, inner, columns, trial.reach)
        )
    if trial.is_sparse and name.role is Role.ANY_MATRIX:
        core = _sparse(chance, rows, columns, is_nilpotent=trial.seed % 3 == ord(name.key[0]) % 3)
    if name.role is Role.ANY_SYMMETRIC:
        core += core.transpose()
    return MatrixValue.of(core * _scale(trial, chance))


def _matrix(chance: Random, rows: int, columns: int, reach: int) -> fmpq_mat:
    while True:
        entries = [chance.randint(-reach, reach) for _ in range(rows * columns)]
        if any(entries) or not entries:
            return fmpq_mat(rows, columns, entries)


def _sparse(chance: Random, rows: int, columns: int, is_nilpotent: bool) -> fmpq_mat:
    """Ones just above the diagonal, or else in the first few places of the diagonal itself."""
    core, shift = fmpq_mat(rows, columns), int(is_nilpotent and columns > 1)
    places = min(rows, columns - shift)
    for i in range(places if shift else min(places, chance.randint(1, max(1, places - 1)))):
        core[i, i + shift] = 1
    return core


def _scale(trial: Trial, chance: Random) -> fmpq:
    return fmpq(10) ** chance.choice((-8, -3, -2, 0, 4)) if trial.is_awkward else fmpq(1)


def _number(trial: Trial, name: Identifier, chance: Random, whole: bool = False) -> fmpq:
    if name.key == "eigenvalue":
        return fmpq(trial.seed % 2)
    if name.key in _COUNTS or whole:
        return fmpq(2 + (3 * trial.seed + ord(name.key[0]) * (1 + trial.seed // 2)) % 5)
    size = chance.randint(2, max(3, trial.reach)) * _scale(trial, chance)
    return size if name.key in ("sigma", "σ", "λ") else size * chance.choice((1, -1))


def _design(trial: Trial, chance: Random) -> fmpq_mat:
    n, p = trial.n, trial.p
    if trial.reach < 9 and (n, p) in _BY_HAND and trial.seed < 2 - trial.has_intercept:
        return fmpq_mat(_BY_HAND[n, p][trial.seed])
    while True:
        core = _matrix(chance, n, p, trial.reach) * _scale(trial, chance)
        for i in range(n) if trial.is_awkward else ():
            factor = chance.choice((1, 1, 1, 1, 1000, fmpq(1, 1000)))
            for j in range(p):
                core[i, j] *= factor
        for i in range(n) if trial.has_ones or trial.has_intercept else ():
            core[i, 0] = 1
        if trial.has_ones and not trial.has_intercept:
            core *= _matrix(chance, p, p, 3)
        if core.rank() == p:
            return core


def _response(trial: Trial, chance: Random) -> fmpq_mat:
    n = trial.n
    if trial.reach < 9 and n == 3 and trial.seed < 2:
        return fmpq_mat([[6], [0], [0]])
    response = _matrix(chance, n, 1, trial.reach)
    if not trial.is_awkward:
        return response
    X = _design(trial, Random(f"{trial.seed} {trial.reach} X"))
    fitted = X * (X.transpose() * X).solve(X.transpose() * response)
    parts = (fitted, response - fitted, fmpq_mat(n, 1, [1] * n))
    weights = ((1, 1, 0), (10**4, 1, 0), (1, 10**4, 0), (1, 1, 10**5))[
        (trial.seed + trial.seed // 4) % 4
    ]
    return sum((part * w for part, w in zip(parts, weights, strict=True)), response * 0) * _scale(
        trial, chance
    )
