"""Work carried over from one snapshot to the next."""

from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from hatmatrix.progress import checkpoint

_T = TypeVar("_T")


class BlockCache:
    """Results keyed by the identity of an immutable source, such as one block of cells.

    A result that one snapshot does not ask for is gone from the next, so memory stays flat.
    """

    def __init__(self, previous: "BlockCache | None" = None) -> None:
        self._earlier: dict[Hashable, tuple[object, Any]] = previous._used if previous else {}
        self._used: dict[Hashable, tuple[object, Any]] = {}

    def get(self, source: object, question: Hashable, compute: Callable[..., _T], *args: Any) -> _T:
        """`compute(*args)`, which must depend on nothing but `source` and `question`."""
        key = (id(source), question)
        # Keeping the source alive keeps its id from being given to another object.
        entry = self._used.get(key) or self._earlier.get(key)
        if entry is None:
            checkpoint()
            entry = source, compute(*args)
        self._used[key] = entry
        result: _T = entry[1]
        return result
