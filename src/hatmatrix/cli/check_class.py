"""hatmatrix check, for a whole class."""

import json
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from hatmatrix.cli.terminal import add_force_argument, padded, percentages, printable, width_of
from hatmatrix.errors import UserError, quoted
from hatmatrix.notation import PRESETS, Notation, counted

if TYPE_CHECKING:
    from hatmatrix.homework import ClassResults
    from hatmatrix.practice import ClassMarks

_FOR_AN_ASSIGNMENT = ("output", "column", "roster", "feedback", "override")


def add_class_arguments(parser: ArgumentParser) -> None:
    option = parser.add_argument_group(
        "for an assignment, where DATA is a folder or a zip"
    ).add_argument
    option("--against", type=Path, metavar="DIR", help="the folder that it was issued to")
    option("-o", "--output", type=Path, metavar="FILE", help="write the roster with the marks")
    option("--column", metavar="NAME", help="the heading of the marks (default: the title)")
    option("--roster", type=Path, metavar="FILE", help="a newer export to put the marks in")
    option("--feedback", type=Path, metavar="DIR", help="write a PDF for each student")
    option("--paper", choices=["a4", "letter"], default="a4", help="for the feedback")
    add_force_argument(parser)
    option(
        "--override",
        action="append",
        nargs=3,
        metavar=("ID", "PART", "POINTS"),
        help="set a mark for good; PART may be total, and POINTS may be none",
    )


def is_for_a_class(arguments: Namespace) -> bool:
    if arguments.against:
        return True
    is_zip = str(arguments.data).lower().endswith(".zip")
    if is_zip or any(vars(arguments)[name] for name in _FOR_AN_ASSIGNMENT):
        raise UserError("Name the folder that the assignment was issued to, with --against DIR.")
    return bool(arguments.data) and Path(arguments.data).is_dir()


def run(arguments: Namespace) -> int:
    if not arguments.data:
        raise UserError("Name the folder or the zip that holds the students’ work.")
    if arguments.answers or arguments.formula:
        raise UserError("Each document in a folder is marked with its own answers and formula.")
    notation = PRESETS.get(arguments.notation)
    marks: ClassMarks | ClassResults
    with percentages():
        if arguments.against:
            marks = _against_the_issue(arguments, notation)
            unread, lines = marks.unread, _results_table(marks, notation)
        else:
            from hatmatrix.practice import mark_folder

            marks = mark_folder(Path(arguments.data), notation)
            unread, lines = marks.damaged, _folder_table(marks)
    if unread:
        print(f"{counted(len(unread), 'file')} could not be marked.", file=sys.stderr)
    text = "\n".join(map(printable, lines))
    print(json.dumps(marks.to_json(), ensure_ascii=False) if arguments.json else text)
    return 0


def _against_the_issue(arguments: Namespace, notation: Notation | None) -> "ClassResults":
    from hatmatrix.homework import TOTAL, IssueRecord, mark_class, override, write_marks

    results = mark_class(arguments.data, IssueRecord.read(arguments.against), notation)
    keys = {"total": TOTAL} | {part.key: part.key for part in results.parts}
    for student_id, part, points in arguments.override or ():
        results = override(results, student_id, keys.get(part, part), _points(points))
    if arguments.output:
        heading = write_marks(results, arguments.output, arguments.column, arguments.roster)
        print(f"Wrote the marks under {quoted(heading)} in {arguments.output}", file=sys.stderr)
    if arguments.feedback:
        from hatmatrix.export.homework import write_feedback

        write_feedback(results, arguments.feedback, arguments.paper, arguments.force)
        print(f"Wrote the feedback to {arguments.feedback}", file=sys.stderr)
    return results


def _points(text: str) -> float | None:
    try:
        return None if text == "none" else float(text.replace(",", "."))
    except ValueError:
        raise UserError(f"A mark is a number, or none, and not {quoted(text)}.") from None


def _results_table(results: "ClassResults", notation: Notation | None) -> list[str]:
    rows = [["id", "name", *(part.key for part in results.parts), "score", "flags"]]
    for result in results.students:
        shown = {*result.marks, *result.overrides}
        points = (f"{value:g}" if key in shown else "-" for key, value in result.points.items())
        score = f"{result.score}/{result.out_of}" if result.has_score else "-"
        rows.append(
            [result.student.id, result.student.name, *points, score, " ".join(result.flags)]
        )
    rates = ("-" if rate is None else f"{rate:.0%}" for rate in results.success_rates.values())
    rows.append(["", "success", *rates, "", ""])
    notes = [f"  {each.student}: {note}" for each in results.students for note in each.notes]
    notes = ["To look at", *notes, ""] if notes else []
    return [*_aligned(rows), "", *notes, *results.remarks(notation)]


def _folder_table(marks: "ClassMarks") -> list[str]:
    """The keys of an answers file are in the letters of statistics, so others get symbols."""
    labels = marks.labels
    rows = [["file", *(labels if marks.notation == Notation() else labels.values()), "score"]]
    for marked in marks.documents:
        verdicts = (marked.marks[name].verdict if name in marked.marks else "-" for name in labels)
        score = "changed" if marked.score is None else f"{marked.score:g}/{marked.out_of:g}"
        rows.append([marked.file, *verdicts, score])
    return [*_aligned(rows), "", *marks.remarks(marks.notation)]


def _aligned(rows: Sequence[Sequence[str]]) -> list[str]:
    widths = [max(map(width_of, column)) for column in zip(*rows, strict=True)]
    return ["  ".join(map(padded, row, widths)).rstrip() for row in rows]
