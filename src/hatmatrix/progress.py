"""How long work lets a window stay alive, without knowing whether there is one."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

_T = TypeVar("_T")

Watcher = Callable[[int, int], None]
"""Told how many pieces of work are done, out of how many (0 if that is not known)."""

_watcher: ContextVar[Watcher | None] = ContextVar("watcher", default=None)


def checkpoint(done: int = 0, total: int = 0) -> None:
    """Call this every 20 ms or so. Whoever watches may pause the work here, or end it by raising.

    Other work may run during a pause, so nothing that is shared may be left half changed.
    """
    if watcher := _watcher.get():
        watcher(done, total)


def is_watched() -> bool:
    """Whether anyone would be kept waiting by a long call with no checkpoint."""
    return _watcher.get() is not None


def paced(items: Sequence[_T]) -> Iterator[_T]:
    """The items, with a checkpoint before each."""
    for done, item in enumerate(items):
        checkpoint(done, len(items))
        yield item


@contextmanager
def watching(watcher: Watcher | None) -> Iterator[None]:
    """Send the checkpoints of the work inside to `watcher`."""
    token = _watcher.set(watcher)
    try:
        yield
    finally:
        _watcher.reset(token)


@contextmanager
def holding(done: int, total: int) -> Iterator[None]:
    """The work inside is one piece of a larger job, so its checkpoints leave the count alone."""
    outer = _watcher.get()
    with watching((lambda *_: outer(done, total)) if outer else None):
        checkpoint()
        yield


@contextmanager
def stretch(start: int, end: int) -> Iterator[None]:
    """The work inside takes a larger job from one percentage to another, and never back."""
    outer, reached = _watcher.get(), start * 10

    def pass_on(done: int, total: int) -> None:
        nonlocal reached
        if total:
            reached = max(reached, 10 * start + 10 * (end - start) * done // total)
        if outer:
            outer(reached, 1000)

    with watching(pass_on if outer else None):
        yield
