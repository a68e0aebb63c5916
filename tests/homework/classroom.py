"""Simulated students, who work a straight line by the school formulas and edit their own JSON."""

import json
import shutil
from fractions import Fraction
from typing import NamedTuple

TASKS = [
    {"name": "line", "ask": "Find the coefficients.", "answer": "betahat", "points": 3},
    {"name": "sse", "ask": "Find SSE.", "answer": "e'e", "points": 2},
    {"name": "variance", "ask": "Find s².", "answer": "SSE/(n - p)", "points": 1.5},
]
OUT_OF = 6.5


class Expected(NamedTuple):
    score: float
    flags: set


def solved(fields, slip=0):
    """`slip` is added to the slope, and what follows is worked rightly from that."""
    x, y = (
        [Fraction(row[fields["columns"].index(name.strip())]) for row in fields["rows"]]
        for name in reversed(fields["formula"].split("~"))
    )
    n = len(x)
    slope = (n * sum(a * b for a, b in zip(x, y, strict=True)) - sum(x) * sum(y)) / (
        n * sum(a * a for a in x) - sum(x) ** 2
    )
    intercept = (sum(y) - slope * sum(x)) / n
    slope += slip
    sse = sum((b - intercept - slope * a) ** 2 for a, b in zip(x, y, strict=True))
    values = {"line": [intercept, slope], "sse": [sse], "variance": [sse / (n - 2)]}
    return {name: {"rows": [[str(v)] for v in column]} for name, column in values.items()}


def hand_in(issued, folder, ids):
    """Fills the folder, twelve kinds of student at a time. Gives what each gets, and the strays."""
    expected, unread = {}, set()
    (folder / "late").mkdir(parents=True)

    def read(student):
        return json.loads((issued / "students" / f"{student}.hatmatrix").read_bytes())

    def write(name, fields, **changes):
        (folder / name).write_text(json.dumps(fields | changes), encoding="utf-8")

    for k, student in enumerate(ids):
        fields, name = read(student), f"{student}.hatmatrix"
        right, before = solved(fields), ids[k - 1]
        expected[student] = Expected(OUT_OF, set())
        match k % 12:
            case 0 | 2:
                write(name, fields, answers=right)
            case 1:  # Hands in a neighbour's file under their own name.
                shutil.copy(folder / f"{before}.hatmatrix", folder / name)
                expected |= {
                    student: Expected(0, {"missing"}),
                    before: Expected(OUT_OF, {"duplicate"}),
                }
                unread.add(name)
            case 3:  # Types in a neighbour's answers.
                write(name, fields, answers=solved(read(before)))
                expected |= {
                    student: Expected(None, {"duplicate"}),
                    before: Expected(OUT_OF, {"duplicate"}),
                }
            case 4:
                write(f"late/final version {chr(0x4E00 + k)}.txt", fields, answers=right)
            case 5:  # One slip, carried through.
                write(name, fields, answers=solved(fields, slip=1))
                expected[student] = Expected(3.5, set())
            case 6:  # Makes the data easy, and answers for that.
                rows = [[str(v)] * len(fields["columns"]) for v in (1, 2, 3)]
                easy = {"line": {"rows": [["0"], ["1"]]}, "sse": {"rows": [["0"]]}}
                write(name, fields, rows=rows, answers=easy)
                expected[student] = Expected(0, {"changed"})
            case 7:
                (folder / name).write_text(json.dumps(fields)[:-40])
                expected[student] = Expected(0, {"missing"})
                unread.add(name)
            case 8:
                write(name, fields, answers=right)
                with (folder / name).open("ab") as file:
                    file.truncate(150_000_000)
                expected[student] = Expected(0, {"missing"})
                unread.add(name)
            case 9:
                expected[student] = Expected(0, {"missing"})
            case 10:
                write(name, fields, answers=right, hints_used={"line": 1, "sse": 4})
                expected[student] = Expected(OUT_OF, {"revealed"})
            case 11:  # Makes the one part that they did worth more.
                tasks = [task | {"points": 100} for task in fields["tasks"]]
                write(name, fields, tasks=tasks, answers={"line": right["line"]})
                expected[student] = Expected(3, {"changed"})
    return expected, unread


def surprises(reply, expected, unread):
    """Every mark, flag and unread file that is not as expected. A copier's score is only low."""
    found = [] if set(reply["unread"]) == unread else [set(reply["unread"]) ^ unread]
    assert [student["id"] for student in reply["students"]] == list(expected)
    for student in reply["students"]:
        score, flags = expected[student["id"]]
        is_right = student["score"] <= 3.5 if score is None else student["score"] == score
        if not is_right or set(student["flags"]) != flags or student["out_of"] != OUT_OF:
            found.append((student, expected[student["id"]]))
    return found
