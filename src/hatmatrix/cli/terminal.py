"""What the commands that write files share: --force, and progress on the terminal."""

import sys
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager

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
