"""What several commands share: --force, and progress and tables on the terminal."""

import sys
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager
from unicodedata import combining

from hatmatrix.progress import watching


def add_force_argument(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--force", action="store_true", help="replace files that may hold someone’s work"
    )


@contextmanager
def percentages() -> Iterator[None]:
    """Show how far the work inside has got, if a person is watching."""
    shown = ""

    def show(done: int, total: int) -> None:
        nonlocal shown
        if total and (text := f"{done / total:<4.0%}") != shown:
            shown = text
            print(text, end="\r", file=sys.stderr, flush=True)

    try:
        with watching(show if sys.stderr.isatty() else None):
            yield
    finally:
        if shown:
            print(" " * len(shown), end="\r", file=sys.stderr)


def width_of(text: str) -> int:
    """In columns of the terminal. The hat of x̂ takes none."""
    return sum(not combining(letter) for letter in text)


def padded(text: str, width: int) -> str:
    return text + " " * (width - width_of(text))


def printable(line: str) -> str:
    """A student names a file, and must not be able to write lines of a table with it."""
    return "".join(letter if letter.isprintable() else "?" for letter in line)
