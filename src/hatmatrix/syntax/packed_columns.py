"""The two things that hold a packed column: places in a text, and an array of numbers."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hatmatrix.syntax.decimal_arrays import (
    LONGEST,
    Bytes,
    Decimals,
    read_integers,
    read_spans,
)
from hatmatrix.syntax.shortest_decimals import read_doubles

Places = NDArray[np.int32]


def characters_of(text: str) -> Bytes:
    """One byte for each character, so that places in the two agree. What is not ASCII is a ?."""
    return np.frombuffer(text.encode("ascii", "replace") + bytes(LONGEST + 2), np.uint8)


class TextColumn:
    """Cells that lie between given places of a text."""

    def __init__(self, text: str, characters: Bytes, starts: Places, ends: Places) -> None:
        self._text, self._characters = text, characters
        self._starts, self._ends = starts, ends

    @classmethod
    def of(cls, cells: Sequence[str]) -> "TextColumn":
        text = "\n".join(cells)
        lengths = np.fromiter(map(len, cells), np.int32, len(cells))
        ends = (lengths + 1).cumsum(dtype=np.int32) - 1
        return cls(text, characters_of(text), ends - lengths, ends)

    @cached_property
    def decimals(self) -> Decimals:
        return read_spans(self._characters, self._starts.astype(int), self._ends.astype(int))

    @property
    def starts_with_digit(self) -> NDArray[np.bool_]:
        return (self._characters.take(self._starts) - ord("0") < 10) & (self._ends > self._starts)

    def text(self, row: int) -> str:
        return self._text[self._starts.item(row) : self._ends.item(row)]

    def texts(self, start: int, stop: int) -> list[str]:
        spans = zip(self._starts[start:stop].tolist(), self._ends[start:stop].tolist(), strict=True)
        text = self._text
        return [text[first:end] for first, end in spans]


class ArrayColumn:
    """A copy of an array of doubles or whole numbers. `write` gives their shortest texts."""

    def __init__(self, numbers: NDArray[Any], write: Callable[[list[Any]], list[str]]) -> None:
        self._numbers: NDArray[Any] = numbers.astype(float if numbers.dtype.kind == "f" else int)
        self._write = write

    @cached_property
    def decimals(self) -> Decimals:
        return (read_doubles if self._numbers.dtype.kind == "f" else read_integers)(self._numbers)

    def text(self, row: int) -> str:
        return self._write([self._numbers.item(row)])[0]

    def texts(self, start: int, stop: int) -> list[str]:
        return self._write(self._numbers[start:stop].tolist())
