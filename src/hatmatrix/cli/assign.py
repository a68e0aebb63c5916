"""hatmatrix assign"""

import json
import sys
from argparse import ArgumentParser, Namespace
from dataclasses import replace
from functools import partial
from pathlib import Path

from hatmatrix.cli.data import add_data_arguments, add_notation_argument, load_data
from hatmatrix.cli.terminal import percentages, printable
from hatmatrix.document.assignment import Feedback
from hatmatrix.errors import UserError, quoted
from hatmatrix.files import SUFFIX, Ambiguous, Options
from hatmatrix.homework import Assignment, Issued, Roster, issue, read_roster
from hatmatrix.homework.drafts import reworded
from hatmatrix.homework.record import INSTRUCTOR, STUDENTS
from hatmatrix.homework.tasks_file import read_tasks
from hatmatrix.notation import PRESETS, counted


def configure(parser: ArgumentParser) -> None:
    add_data_arguments(parser)
    add_notation_argument(parser)
    option = parser.add_argument
    option("--tasks", type=Path, metavar="FILE", help="the parts, as JSON (default: DATA’s own)")
    option("--roster", type=Path, metavar="FILE", required=True, help="the gradebook’s export")
    option("--id", metavar="COLUMN", help="the roster’s column of ids (default: id)")
    option("--roster-sheet", metavar="NAME", help="the sheet, if the roster has several")
    option("--roster-encoding", metavar="NAME", help="such as cp1250")
    option("--seed", type=int, metavar="N", help="the same N gives the same numbers")
    option("-o", "--output", type=Path, metavar="DIR", required=True, help="a new folder")
    option("--title", metavar="TEXT", help="which also heads the marks in the gradebook")
    option("--question", metavar="TEXT", help="what stands above the parts")
    option("--feedback", choices=list(map(str, Feedback)), help="what students are told")
    option("--numbers", choices=["own", "same"], help="for each student (default: own)")
    option("--rows", type=int, metavar="N", help="in each student’s sample of a real data set")
    option("--paper", choices=["a4", "letter", "none"], default="a4", help="for sheets and keys")
    option("--json", action="store_true", help="print who got which file as JSON")
    parser.epilog = (
        "DATA may be a saved assignment. Run it again with a longer roster to add students."
    )


def run(arguments: Namespace) -> int:
    assignment, roster = _assignment(arguments), _roster(arguments)
    papers = None
    if arguments.paper != "none":
        from hatmatrix.export.homework import issue_papers

        papers = partial(issue_papers, paper=arguments.paper)
    with percentages():
        issued = issue(assignment, roster, arguments.output, arguments.seed, papers)
    for notice in issued.notices:
        print(printable(notice), file=sys.stderr)
    if arguments.json:
        print(json.dumps(_as_json(issued), ensure_ascii=False))
    elif issued.added:
        students, folder = counted(len(issued.added), "student"), arguments.output
        out_of, seed = issued.record.assignment.out_of, issued.record.seed
        print(f"Issued to {students}, out of {out_of}, with seed {seed}.")
        print(f"Hand out what is in {folder / STUDENTS}, and keep {folder / INSTRUCTOR}.")
    else:
        print("Everyone on the roster has it already, so nothing was written.")
    return 0


def _assignment(arguments: Namespace) -> Assignment:
    document = load_data(arguments).document
    if document.student:
        raise UserError("That is one student’s document. Give the assignment’s own file.")
    if arguments.notation:
        document = reworded(document, PRESETS[arguments.notation])
    assignment = Assignment.of(document)
    first, *others = assignment.problems
    if others and (arguments.tasks or arguments.question):
        raise UserError(
            "That assignment has several problems, each with its own question and parts."
        )
    if arguments.tasks:
        first = replace(first, tasks=read_tasks(arguments.tasks, first.notation))
    if arguments.example or (arguments.tasks and first.problem and not document.cover):
        # The note is an example's remark, or asks for other things, and is no longer true.
        first = replace(first, note="")
    first = replace(first, note=arguments.question or first.note)
    return Assignment(
        arguments.title or assignment.title,
        (first, *others),
        Feedback(arguments.feedback or assignment.feedback),
        arguments.numbers == "own" if arguments.numbers else assignment.own_numbers,
        assignment.sample_rows if arguments.rows is None else arguments.rows,
    )


def _roster(arguments: Namespace) -> Roster:
    options = Options(sheet=arguments.roster_sheet, encoding=arguments.roster_encoding)
    try:
        return read_roster(arguments.roster, arguments.id, options)
    except Ambiguous as doubt:
        if doubt.option == "id":
            raise
        if doubt.option == "sheet":
            raise Ambiguous(doubt.cause, "roster_sheet", doubt.choices) from None
        name = quoted(arguments.roster.name)
        raise UserError(f"{name} needs a first row of headings, such as id and name.") from None


def _as_json(issued: Issued) -> dict[str, object]:
    record, added = issued.record, set(issued.added)
    return {
        "title": record.assignment.title,
        "seed": record.seed,
        "out_of": record.assignment.out_of,
        "students": [
            {
                "id": student.id,
                "name": student.name,
                "file": f"{STUDENTS}/{record.stems[student.id]}{SUFFIX}",
                "new": student in added,
            }
            for student in record.students
        ],
        "notices": list(issued.notices),
    }
