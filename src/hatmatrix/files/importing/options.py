"""What a file may leave open, and the error that asks for it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from hatmatrix.errors import UserError

DELIMITERS = {"comma": ",", "semicolon": ";", "tab": "\t", "bar": "|", "space": " ", "none": ""}


@dataclass(frozen=True)
class Options:
    """What the user states about a file, as the commands' options spell it.

    None means that the file itself decides.
    """

    sheet: str | None = None
    delimiter: str | None = None
    """A key of DELIMITERS."""

    decimal: str | None = None
    """"point" or "comma"."""

    header: str | None = None
    """"yes" or "no"."""

    totals: str | None = None
    """"yes" or "no": whether rows that look like totals or other statistics are left out."""

    encoding: str | None = None
    range: str | None = None
    """The cells that hold the table, such as "B3:D20"."""

    variables: str | None = None
    """"columns" or "rows": which way each variable runs."""

    hidden_rows: str | None = None
    """"use" or "skip"."""

    dates: str | None = None
    """"day-first", "month-first" or "year-first"."""

    response: str | None = None
    """A column's name, or its place: "1" or "V1"."""

    types: Mapping[str, str] = field(default_factory=dict, hash=False)
    """The value of a ColumnType, by a column's name or place."""

    def answered(self, option: str, value: str | None) -> "Options":
        """With one more option. That for "type" has the form NAME=TYPE."""
        changes: dict[str, Any] = {option: value}
        if option == "type" and value:
            name, _, column_type = value.rpartition("=")
            changes = {"types": {**self.types, name: column_type}}
        return replace(self, **changes)


class ImportChoice(NamedTuple):
    """One answer to a question: the value of its option, and what that means."""

    value: str
    label: str


class Ambiguous(UserError):
    """The data can be read in several ways. Setting `option` to a choice's value settles it."""

    def __init__(
        self, cause: str, option: str, choices: Sequence[ImportChoice], suggested: int = 0
    ) -> None:
        super().__init__(cause, option, choices, suggested)
        self.cause = cause
        self.option = option
        self.choices = tuple(choices)
        self.suggested = suggested

    def __str__(self) -> str:
        flag = f"--{self.option.replace('_', '-')}"
        values = (
            value if all(c.isalnum() or c in "-:=_." for c in value) else f'"{value}"'
            for value, _ in self.choices[:8]
        )
        return f"{self.cause} Choose with {' or '.join(f'{flag} {value}' for value in values)}."
