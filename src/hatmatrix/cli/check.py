"""hatmatrix check"""

import json
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from hatmatrix.cli import check_class
from hatmatrix.cli.data import add_data_arguments, load_data
from hatmatrix.cli.terminal import padded
from hatmatrix.errors import UserError, quoted
from hatmatrix.notation import PRESETS, Notation, counted
from hatmatrix.practice import (
    STEPS,
    AnswerMark,
    Exercise,
    first_error,
    mark_exercise,
    read_answers,
)


def configure(parser: ArgumentParser) -> None:
    add_data_arguments(parser)
    parser.add_argument("--answers", metavar="FILE", type=Path, help="the answers, as JSON")
    parser.add_argument("--json", action="store_true", help="print the marks as JSON")
    parser.add_argument(
        "--notation", choices=PRESETS, help="the course’s letters and words (default: DATA’s own)"
    )
    check_class.add_class_arguments(parser)
    parser.epilog = (
        "Without --answers, DATA is a saved document with answers in it, or a folder of them."
    )


def run(arguments: Namespace) -> int:
    if check_class.is_for_a_class(arguments):
        return check_class.run(arguments)
    document = load_data(arguments).document
    document = replace(document, notation=PRESETS.get(arguments.notation, document.notation))
    if not (arguments.answers or document.answers or document.exercise or document.tasks):
        raise UserError("There are no answers to mark. Give them with --answers FILE.")
    exercise = Exercise.of(document)
    answers = read_answers(arguments.answers, exercise) if arguments.answers else document.answers
    for name in answers.keys() - {task.name for task in exercise.tasks}:
        print(f"Nothing is asked under the name {quoted(name)}.", file=sys.stderr)
    marks, notation = mark_exercise(exercise, answers), document.notation
    reply = {key: found.to_json() for key, found in marks.items()}
    print(json.dumps(reply, ensure_ascii=False) if arguments.json else _report(marks, notation))
    return 0


def _report(marks: Mapping[str, AnswerMark], notation: Notation) -> str:
    lines = [
        f"{padded(_heading(name, notation), 10)} {found.verdict:<8} {found.message}"
        for name, found in marks.items()
    ]
    earned = sum(found.earned for found in marks.values())
    total = f"{earned} of {counted(len(marks), 'answer')} earned a mark."
    if name := first_error(marks):
        total += f" Start again from {_heading(name, notation)}."
    return "\n".join([*lines, total])


def _heading(name: str, notation: Notation) -> str:
    """The keys of an answers file are in the letters of statistics, so others get symbols."""
    return name if notation == Notation() or name not in STEPS else STEPS[name].label.say(notation)
