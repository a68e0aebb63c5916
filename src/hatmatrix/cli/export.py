"""hatmatrix export"""

import os
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import TYPE_CHECKING

from hatmatrix.cli.binding import choose_binding
from hatmatrix.cli.data import add_data_arguments, add_notation_argument, load_document
from hatmatrix.cli.terminal import add_force_argument, percentages
from hatmatrix.errors import UserError, quoted
from hatmatrix.export.destination import same_file, spare_document
from hatmatrix.export.formats import (
    DOCUMENT,
    FORMATS,
    ExportFormat,
    ExportRequest,
    format_of,
    has_only_calculations,
)
from hatmatrix.files import write_bytes
from hatmatrix.notation import listed
from hatmatrix.regression import Snapshot, derive
from hatmatrix.summary.text import left_out_note

if TYPE_CHECKING:
    from hatmatrix.lessons import Lesson


def configure(parser: ArgumentParser) -> None:
    add_data_arguments(parser)
    add_notation_argument(parser)
    option = parser.add_argument
    kinds = " ".join(format.suffix for format in FORMATS)
    option("-o", "--output", required=True, metavar="OUT", help=f"its suffix is one of {kinds}")
    option(
        "--lesson",
        action="append",
        metavar="NAME",
        help="a lesson for the report, or all, or none; repeat for more (default: the first)",
    )
    option("--paper", choices=["a4", "letter"], default="a4", help="(default: a4)")
    option("--decimals", action="store_true", help="write decimals in place of fractions")
    option("--plot", choices=["fit", "projection"], help="the one plot that a picture shows")
    add_force_argument(parser)


def run(arguments: Namespace) -> int:
    output = _expanded(arguments.output)
    format = format_of(output)
    if arguments.data and same_file(output, _expanded(arguments.data)):
        raise UserError(
            f"{quoted(output.name)} is where the data came from. "
            "Choose another name, so that the data is not overwritten."
        )
    if not arguments.force:
        spare_document(output)
    with percentages():
        write_bytes(output, format.write(_request(format, arguments)))
    if sys.stderr.isatty():
        print(f"Wrote {output}", file=sys.stderr)
    return 0


def _request(format: ExportFormat, arguments: Namespace) -> ExportRequest:
    snapshot = derive(load_document(arguments))
    # A misspelt name is refused whatever the format.
    wanted = arguments.lesson or format.has_lessons
    lessons = _lessons(arguments.lesson, snapshot) if wanted else []
    if format is DOCUMENT:
        return ExportRequest(snapshot)
    if format.has_lessons and has_only_calculations(snapshot):
        return ExportRequest(snapshot, (), arguments.paper, arguments.decimals)
    fit = snapshot.strict_fit()
    if note := left_out_note(fit.design):
        print(note, file=sys.stderr)
    for lesson in lessons:
        if format.has_lessons and (obstacle := lesson.obstacle(fit)):
            print(f"The lesson {lesson.name} does not apply. {obstacle.reason}", file=sys.stderr)
    pictured = lessons if format.has_lessons else []
    plots = _plots(snapshot, pictured, arguments) if format.has_plots else None
    return ExportRequest(snapshot, lessons, arguments.paper, arguments.decimals, plots)


def _expanded(path: str) -> Path:
    return Path(os.path.expanduser(path))  # noqa: PTH111 (Path's own raises for an unknown user)


def _lessons(names: list[str] | None, snapshot: Snapshot) -> list["Lesson"]:
    from hatmatrix.lessons import LESSONS, lesson_for, lesson_in, lessons_of

    course = snapshot.document.notation.course
    if not names:
        return [lesson_for(snapshot.fit, course) if snapshot.fit else lesson_in(course)]
    for name in names:
        if name not in ("all", "none", *LESSONS):
            known = listed(["all", "none", *LESSONS], most=len(LESSONS) + 2)
            raise UserError(f"There is no lesson called {quoted(name)}. There are {known}.")
    if "all" in names:
        return lessons_of(course)
    return [lesson_in(course, name) for name in dict.fromkeys(names) if name != "none"]


def _plots(snapshot: Snapshot, lessons: list["Lesson"], arguments: Namespace) -> dict[str, bytes]:
    choose_binding()
    from hatmatrix.ui.plotting.paper import figures, start_without_display

    start_without_display()
    return figures(snapshot, arguments.decimals, lessons, only=arguments.plot)
