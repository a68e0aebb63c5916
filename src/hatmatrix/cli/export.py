"""hatmatrix export"""

import os
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from hatmatrix.cli.data import add_data_arguments, load_data
from hatmatrix.errors import UserError, quoted
from hatmatrix.export.destination import same_file
from hatmatrix.export.results_csv import results_csv
from hatmatrix.export.scripts.numpy_script import NumpyScript
from hatmatrix.export.scripts.r_script import RScript
from hatmatrix.files import SUFFIX, save, write_bytes
from hatmatrix.notation import listed
from hatmatrix.progress import watching
from hatmatrix.regression import Snapshot, derive
from hatmatrix.summary.text import left_out_note

if TYPE_CHECKING:
    from hatmatrix.export.reports.report import Report
    from hatmatrix.lessons import Lesson


def configure(parser: ArgumentParser) -> None:
    add_data_arguments(parser)
    option = parser.add_argument
    kinds = " ".join([*_FORMATS, SUFFIX])
    option("-o", "--output", required=True, metavar="OUT", help=f"its suffix is one of {kinds}")
    option(
        "--lesson",
        action="append",
        metavar="NAME",
        help="a lesson for the report, or all, or none; repeat for more (default: calculus)",
    )
    option("--paper", choices=["a4", "letter"], default="a4", help="(default: a4)")
    option("--decimals", action="store_true", help="write decimals in place of fractions")
    option("--plot", choices=["fit", "projection"], help="the one plot that a picture shows")


def run(arguments: Namespace) -> int:
    output = _expanded(arguments.output)
    suffix = ".R" if output.suffix in (".r", ".R") else output.suffix.lower()
    if suffix not in _FORMATS and suffix != SUFFIX:
        kinds = listed([*_FORMATS, SUFFIX], most=len(_FORMATS) + 1)
        raise UserError(f"{quoted(output.name)} needs one of these endings: {kinds}.")
    if arguments.data and same_file(output, _expanded(arguments.data)):
        raise UserError(
            f"{quoted(output.name)} is where the data came from. "
            "Choose another name, so that the data is not overwritten."
        )
    if arguments.lesson:
        # A misspelt name is refused whatever the format.
        _lessons(arguments.lesson)
    document = load_data(arguments).document
    if suffix == SUFFIX:
        save(document, output)
        return 0
    snapshot = derive(document)
    if note := left_out_note(snapshot.strict_fit().design):
        print(note, file=sys.stderr)
    with watching(_show_progress):
        write_bytes(output, _FORMATS[suffix](snapshot, arguments))
    if sys.stderr.isatty():
        print(f"Wrote {output}", file=sys.stderr)
    return 0


def _expanded(path: str) -> Path:
    return Path(os.path.expanduser(path))  # noqa: PTH111 (Path's own raises for an unknown user)


def _lessons(names: list[str]) -> list["Lesson"]:
    from hatmatrix.lessons import LESSONS

    for name in names:
        if name not in ("all", "none", *LESSONS):
            known = listed(["all", "none", *LESSONS], most=len(LESSONS) + 2)
            raise UserError(f"There is no lesson called {quoted(name)}. There are {known}.")
    chosen = LESSONS if "all" in names else dict.fromkeys(names)
    return [LESSONS[name] for name in chosen if name != "none"]


def _report(snapshot: Snapshot, arguments: Namespace, plots: dict[str, bytes]) -> "Report":
    from hatmatrix.export.reports.report import Report

    fit, lessons = snapshot.strict_fit(), _lessons(arguments.lesson or ["calculus"])
    for lesson in lessons:
        if obstacle := lesson.obstacle(fit):
            print(f"The lesson {lesson.name} does not apply. {obstacle.reason}", file=sys.stderr)
    return Report(snapshot.document, fit, lessons, arguments.paper, arguments.decimals, plots)


def _plots(snapshot: Snapshot, arguments: Namespace) -> dict[str, bytes]:
    os.environ["QT_API"] = "pyside6"
    from hatmatrix.ui.features.exporting.pictures import figures, start_without_display

    start_without_display()
    plots = figures(snapshot, arguments.decimals)
    return {arguments.plot: plots[arguments.plot]} if arguments.plot else plots


def _show_progress(done: int, steps: int) -> None:
    if steps and done % (steps // 100 + 1) == 0 and sys.stderr.isatty():
        print(f"{done / steps:<4.0%}", end="\r", file=sys.stderr, flush=True)


def _pdf(snapshot: Snapshot, arguments: Namespace) -> bytes:
    from hatmatrix.export.reports.pdf import report_pdf

    return report_pdf(_report(snapshot, arguments, _plots(snapshot, arguments)))


def _tex(snapshot: Snapshot, arguments: Namespace) -> bytes:
    from hatmatrix.export.reports.tex import report_tex

    return report_tex(_report(snapshot, arguments, {}))


def _r(snapshot: Snapshot, arguments: Namespace) -> bytes:
    return str(RScript(snapshot)).encode()


def _python(snapshot: Snapshot, arguments: Namespace) -> bytes:
    return str(NumpyScript(snapshot)).encode()


def _csv(snapshot: Snapshot, arguments: Namespace) -> bytes:
    return results_csv(snapshot)


def _png(snapshot: Snapshot, arguments: Namespace) -> bytes:
    from hatmatrix.export.reports.pdf import plots_png

    return plots_png(_plots(snapshot, arguments).values())


def _svg(snapshot: Snapshot, arguments: Namespace) -> bytes:
    return _plots(snapshot, arguments)[arguments.plot or "fit"]


_FORMATS: dict[str, Callable[[Snapshot, Namespace], bytes]] = {
    ".pdf": _pdf,
    ".tex": _tex,
    ".R": _r,
    ".py": _python,
    ".csv": _csv,
    ".png": _png,
    ".svg": _svg,
}
