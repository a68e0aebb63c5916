"""The built-in examples: documents in resources/examples."""

import json
from importlib.resources import files
from typing import NamedTuple

from hatmatrix.document import Document
from hatmatrix.errors import UserError, quoted
from hatmatrix.files.saved import SUFFIX, decode

NAMES = (
    *("first-line", "mean", "through-origin", "parabola", "bare-matrix", "two-predictors"),
    *("perfect-fit", "dependent-columns", "two-groups", "dummy-trap", "sign-flip"),
    *("high-leverage", "outlier", "anscombe-1", "anscombe-2", "anscombe-3", "anscombe-4"),
    "duke-forest",
)
"""In the order of the menu. The window opens with the first."""


class Example(NamedTuple):
    name: str
    title: str


def examples() -> list[Example]:
    return [Example(name, json.loads(_read(name))["title"]) for name in NAMES]


def load_example(name: str) -> Document:
    if name not in NAMES:
        raise UserError(f"There is no example named {quoted(name)}. Try {', '.join(NAMES)}.")
    return decode(_read(name), name)


def _read(name: str) -> bytes:
    return (files("hatmatrix.resources") / "examples" / f"{name}{SUFFIX}").read_bytes()
