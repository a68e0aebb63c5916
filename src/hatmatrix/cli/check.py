"""hatmatrix check"""

import json
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from unicodedata import combining

from hatmatrix.cli.data import add_data_arguments, load_data
from hatmatrix.errors import UserError
from hatmatrix.notation import PRESETS, Notation, counted
from hatmatrix.practice import (
    STEPS,
    AnswerMark,
    ClassMarks,
    Exercise,
    first_error,
    mark_exercise,
    mark_folder,
    read_answers,
)


def configure(parser: ArgumentParser) -> None:
    add_data_arguments(parser)
    parser.add_argument("--answers", metavar="FILE", type=Path, help="the answers, as JSON")
    parser.add_argument("--json", action="store_true", help="print the marks as JSON")
    parser.add_argument(
        "--notation", choices=PRESETS, help="the course’s letters and words (default: DATA’s own)"
    )
    parser.epilog = (
        "Without --answers, DATA is a saved document with answers in it, or a folder of them."
    )


def run(arguments: Namespace) -> int:
    if arguments.data and Path(arguments.data).is_dir():
        return _run_on_folder(arguments)
    document = load_data(arguments).document
    document = replace(document, notation=PRESETS.get(arguments.notation, document.notation))
    if not (arguments.answers or document.answers or document.exercise or document.tasks):
        raise UserError("There are no answers to mark. Give them with --answers FILE.")
    exercise = Exercise.of(document)
    answers = read_answers(arguments.answers, exercise) if arguments.answers else document.answers
    marks, notation = mark_exercise(exercise, answers), document.notation
    reply = {key: found.to_json() for key, found in marks.items()}
    print(json.dumps(reply, ensure_ascii=False) if arguments.json else _report(marks, notation))
    return 0


def _run_on_folder(arguments: Namespace) -> int:
    if arguments.answers or arguments.formula:
        raise UserError("Each document in a folder is marked with its own answers and formula.")
    marks = mark_folder(Path(arguments.data), PRESETS.get(arguments.notation))
    if marks.damaged:
        print(f"{counted(len(marks.damaged), 'file')} could not be marked.", file=sys.stderr)
    print(json.dumps(marks.to_json(), ensure_ascii=False) if arguments.json else _table(marks))
    return 0


def _report(marks: Mapping[str, AnswerMark], notation: Notation) -> str:
    lines = [
        f"{_padded(_heading(name, notation), 10)} {found.verdict:<8} {found.message}"
        for name, found in marks.items()
    ]
    earned = sum(found.earned for found in marks.values())
    total = f"{earned} of {counted(len(marks), 'answer')} earned a mark."
    if name := first_error(marks):
        total += f" Start again from {_heading(name, notation)}."
    return "\n".join([*lines, total])


def _table(marks: ClassMarks) -> str:
    rows = [["file", *(_heading(name, marks.notation) for name in STEPS), "score"]]
    for marked in marks.documents:
        verdicts = (marked.marks[name].verdict if name in marked.marks else "-" for name in STEPS)
        rows.append([_printable(marked.file), *verdicts, f"{marked.score}/{len(STEPS)}"])
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = ["  ".join(map(_padded, row, widths)).rstrip() for row in rows]
    return "\n".join([*lines, "", *map(_printable, marks.remarks(marks.notation))])


def _heading(name: str, notation: Notation) -> str:
    """The keys of an answers file are in the letters of statistics, so others get symbols."""
    return name if notation == Notation() or name not in STEPS else STEPS[name].label.say(notation)


def _padded(text: str, width: int) -> str:
    """The hat of x̂ takes no room."""
    return text.ljust(width + sum(map(bool, map(combining, text))))


def _printable(name: str) -> str:
    """A student names the file, and must not be able to write lines of the table with it."""
    return "".join(letter if letter.isprintable() else "?" for letter in name)
