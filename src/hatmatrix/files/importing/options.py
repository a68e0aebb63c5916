"""What a file may leave open, and the error that asks for it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from hatmatrix.errors import UserError

DELIMITERS = {"comma": ",", "semicolon": ";", "tab": "\t", "bar": "|", "space": " ", "none": ""}


@dataclass(frozen=True)
class Options:
    """None means that the file itself decides. Each field is also an option of the commands."""

    sheet: str | None = None
    delimiter: str | None = None
    """A key of DELIMITERS."""

    decimal: str | None = None
    """"point" or "comma"."""

    header: str | None = None
    """"yes" or "no"."""

    totals: str | None = None
    """"yes" or "no": whether a last row that looks like totals is left out."""

    encoding: str | None = None


class Choice(NamedTuple):
    value: str
    label: str


class Ambiguous(UserError):
    """The data can be read in several ways. Setting `option` to a choice's value settles it."""

    def __init__(self, cause: str, option: str, choices: Sequence[Choice]) -> None:
        super().__init__(cause, option, choices)
        self.cause = cause
        self.option = option
        self.choices = tuple(choices)

    def __str__(self) -> str:
        values = (value if value.isalnum() else f'"{value}"' for value, _ in self.choices[:8])
        return f"{self.cause} Choose with {' or '.join(f'--{self.option} {v}' for v in values)}."
