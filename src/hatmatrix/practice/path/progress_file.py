"""The file in which a student keeps their progress."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Any, TypeVar

from hatmatrix import limits
from hatmatrix.errors import UserError, quoted
from hatmatrix.files.disk import read_bytes, write_bytes
from hatmatrix.practice.path.progress import (
    FIRST_GAP,
    LONGEST_GAP,
    RUN,
    PathProgress,
    SkillRecord,
    Support,
)

_FORMAT = "hatmatrix-progress"
_VERSION = 1
_MOST_PROBLEMS = 10**9

_T = TypeVar("_T")


def write_progress(progress: PathProgress, path: Path) -> None:
    fields = {"format": _FORMAT, "version": _VERSION, **asdict(progress)}
    write_bytes(path, f"{json.dumps(fields, indent=1)}\n".encode())


def read_progress(path: Path) -> PathProgress:
    """Raises UserError. Skills that this version does not know are kept as they are."""
    name, data = quoted(path.name), read_bytes(path)
    if len(data) > limits.PROGRESS_BYTES:
        raise UserError(f"{name} is too large to be a progress file.")
    try:
        fields = json.loads(data)
    except (ValueError, RecursionError):
        raise UserError(f"{name} is damaged, or is not a progress file.") from None
    if not isinstance(fields, dict) or fields.get("format") != _FORMAT:
        raise UserError(f"{name} is not a progress file.")
    try:
        if _whole(fields, "version", 1, _MOST_PROBLEMS) > _VERSION:
            raise UserError(f"{name} was saved by a newer Hat Matrix, which you need to open it.")
        skills = _field(fields, "skills", dict)
        return PathProgress(
            {skill: _record(_field(skills, skill, dict)) for skill in skills},
            _whole(fields, "finished", 0, _MOST_PROBLEMS),
            _field(fields, "current", str),
        )
    except KeyError as error:
        raise UserError(f"{name} is damaged: {quoted(error.args[0])} cannot be read.") from None


def _record(fields: dict[str, Any]) -> SkillRecord:
    mistakes = _field(fields, "mistakes", list)
    if not all(isinstance(mistake, str) for mistake in mistakes):
        raise KeyError("mistakes")
    return SkillRecord(
        support=Support(_whole(fields, "support", Support.EXAMPLE, Support.NONE)),
        run=_whole(fields, "run", 0, RUN),
        learned=_field(fields, "learned", bool),
        gap=_whole(fields, "gap", FIRST_GAP, LONGEST_GAP),
        due=_whole(fields, "due", 0, _MOST_PROBLEMS + LONGEST_GAP),
        mistakes=tuple(mistakes),
    )


def _field(fields: dict[str, Any], key: str, kind: type[_T]) -> _T:
    """Raises KeyError if it is missing or of another kind."""
    value = fields[key]
    if type(value) is not kind:
        raise KeyError(key)
    return value


def _whole(fields: dict[str, Any], key: str, least: int, most: int) -> int:
    if not least <= (value := _field(fields, key, int)) <= most:
        raise KeyError(key)
    return value
