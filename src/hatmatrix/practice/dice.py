"""Random choices that are the same on every machine."""

from collections.abc import Sequence
from random import Random
from typing import TypeVar

_T = TypeVar("_T")


class Dice:
    """Seeded whole numbers, from `Random.random`, which Python promises never to change."""

    def __init__(self, purpose: str, seed: int) -> None:
        self._random = Random(int.from_bytes(f"{purpose} {seed}".encode(), "big")).random

    def roll(self, low: int, high: int) -> int:
        return low + int(self._random() * (high - low + 1))

    def rolls(self, count: int, low: int, high: int) -> list[int]:
        return [self.roll(low, high) for _ in range(count)]

    def pick(self, items: Sequence[_T]) -> _T:
        return items[self.roll(0, len(items) - 1)]

    def shuffled(self, items: Sequence[_T]) -> list[_T]:
        left = list(items)
        return [left.pop(self.roll(0, len(left) - 1)) for _ in items]

    def nonzero(self, largest: int) -> int:
        """From −largest to largest, but not 0."""
        return self.roll(1, largest) * self.pick((-1, 1))
