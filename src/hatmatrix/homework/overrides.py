"""Marks that the instructor set by hand. They are kept with the record, for every later marking."""

import json
import math
from dataclasses import replace

from hatmatrix.errors import UserError, quoted
from hatmatrix.files.disk import read_bytes, write_bytes
from hatmatrix.homework.assignment import total
from hatmatrix.homework.record import INSTRUCTOR, IssueRecord
from hatmatrix.homework.results import TOTAL, ClassResults
from hatmatrix.notation import listed

_FILE = f"{INSTRUCTOR}/overrides.json"

Overrides = dict[str, dict[str, float]]
"""By id, and then by a part's key or TOTAL."""


def override(
    results: ClassResults, student_id: str, key: str, points: float | None
) -> ClassResults:
    """Saves it at once. None gives the mark back to the program."""
    record = results.record
    most = {part.key: part.task.points for part in results.parts}
    if student_id not in record.stems:
        raise UserError(f"Nothing was issued to the id {quoted(student_id)}.")
    if key != TOTAL and key not in most:
        raise UserError(f"There is no part {quoted(key)}, only {listed(list(map(quoted, most)))}.")
    highest = most.get(key, record.assignment.out_of)
    if points is not None and not 0 <= points <= highest:
        raise UserError(f"That mark can be from 0 to {total(highest)}.")
    # They are read again, since another marker may have added some.
    overrides = _read(record)
    theirs = overrides.setdefault(student_id, {})
    if points is None:
        theirs.pop(key, None)
    else:
        theirs[key] = total(points)
    kept = {each: marks for each, marks in overrides.items() if marks}
    write_bytes(record.folder / _FILE, json.dumps(kept, indent=1).encode())
    return with_overrides(results)


def with_overrides(results: ClassResults) -> ClassResults:
    overrides = _read(results.record)
    students = (
        replace(result, overrides=overrides.get(result.student.id, {}))
        for result in results.students
    )
    return replace(results, students=tuple(students))


def _read(record: IssueRecord) -> Overrides:
    path = record.folder / _FILE
    if not path.exists():
        return {}
    content = read_bytes(path)
    try:
        overrides: Overrides = json.loads(content)
        if all(math.isfinite(points) for marks in overrides.values() for points in marks.values()):
            return overrides
    except (ValueError, TypeError, AttributeError, OverflowError, RecursionError):
        pass
    raise UserError(f"The marks that you set, in {_FILE}, are damaged. Mend or delete that file.")
