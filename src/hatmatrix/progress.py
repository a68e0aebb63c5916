"""How a long export tells of its progress."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

_T = TypeVar("_T")

Pulse = Callable[[int, int], None]
"""Told how many pieces of work are done, out of how many. It may raise, to cancel."""


def unwatched(done: int, steps: int) -> None:
    """The pulse for when nobody is waiting."""


def paced(items: Sequence[_T], pulse: Pulse) -> Iterator[_T]:
    for done, item in enumerate(items):
        pulse(done, len(items))
        yield item
