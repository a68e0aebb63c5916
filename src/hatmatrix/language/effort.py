"""A bound on the work for one line. Work is counted before it is done, so a refusal is quick.

The unit is about a microsecond, but it is counted and not timed, so that a line is refused on
every machine or on none.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass

from hatmatrix import limits
from hatmatrix.language.faults import Refusal
from hatmatrix.progress import checkpoint

_BETWEEN_CHECKPOINTS = 15_000


@dataclass
class _Account:
    left: float
    next_checkpoint: float


_account: ContextVar[_Account | None] = ContextVar("account", default=None)


@contextmanager
def allowance(units: float = limits.LINE_EFFORT) -> Iterator[None]:
    """Let the work inside spend this much."""
    token = _account.set(_Account(units, units - _BETWEEN_CHECKPOINTS))
    try:
        yield
    finally:
        _account.reset(token)


def spend(units: float) -> None:
    """Raises Refusal when the allowance runs out."""
    account = _account.get()
    if account is None:
        return
    account.left -= units
    if account.left < account.next_checkpoint:
        if account.left < 0:
            raise Refusal("This is too much work for one line. Try smaller matrices or powers.")
        account.next_checkpoint = max(0, account.left - _BETWEEN_CHECKPOINTS)
        checkpoint()


def check_entries(rows: int, columns: int) -> None:
    """Before every entry of a matrix is written out."""
    if rows * columns > limits.DENSE_ENTRIES:
        raise Refusal(
            f"This matrix is {rows:,} × {columns:,}, and at most {limits.DENSE_ENTRIES:,} "
            "entries can be written out. Ask for an entry, a row or a product of it."
        )


def check_bits(bits: float) -> None:
    """Before or after a number of this length is made."""
    if bits > limits.VALUE_DIGITS * 3.33:
        raise Refusal(f"The numbers in this would have more than {limits.VALUE_DIGITS:,} digits.")
