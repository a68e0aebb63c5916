"""The one list of export formats. What writes each is imported when it is first used."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from hatmatrix.errors import UserError, quoted
from hatmatrix.files import SUFFIX
from hatmatrix.files.disk import check_length
from hatmatrix.files.saved import encode
from hatmatrix.notation import listed
from hatmatrix.regression import Snapshot

if TYPE_CHECKING:
    from hatmatrix.export.reports.outline import Printable
    from hatmatrix.lessons import Lesson


@dataclass(frozen=True)
class ExportRequest:
    """What to export, with every choice that some format asks for."""

    snapshot: Snapshot
    lessons: Sequence["Lesson"] = ()
    paper: str = "a4"
    decimals: bool = False
    plots: Mapping[str, bytes] | None = None
    """SVG by the name of the plot. Qt draws them, so the caller does, for formats with plots."""

    def report(self) -> "Printable":
        from hatmatrix.export.reports.calculations import CalculatorReport, calculations
        from hatmatrix.export.reports.report import Report

        if has_only_calculations(self.snapshot):
            return CalculatorReport(self.snapshot, self.paper, self.decimals)
        document, fit = self.snapshot.document, self.snapshot.strict_fit()
        report = Report(document, fit, self.lessons, self.paper, self.decimals, self.plots or {})
        return replace(report, calculations=list(calculations(self.snapshot, report.context.style)))


def has_only_calculations(snapshot: Snapshot) -> bool:
    """Whether there is no fit, but a report can still have the calculator's page or proofs."""
    has_bad_cells = snapshot.design is not None and any(snapshot.design.problems())
    document = snapshot.document
    has_work = bool(document.calculator) or any(proof.lines for proof in document.proofs)
    return snapshot.fit is None and has_work and not has_bad_cells


@dataclass(frozen=True)
class ExportFormat:
    """One kind of file that an export can be."""

    title: str
    suffix: str
    write: Callable[[ExportRequest], bytes]
    has_lessons: bool = False
    has_plots: bool = False
    name_ending: str = ""
    """What the suggested name adds to the document's, so that it is not the data file's own."""


def _pdf(request: ExportRequest) -> bytes:
    from hatmatrix.export.reports.pdf import report_pdf

    return report_pdf(request.report())


def _tex(request: ExportRequest) -> bytes:
    from hatmatrix.export.reports.tex import report_tex

    return report_tex(request.report())


def _r(request: ExportRequest) -> bytes:
    from hatmatrix.export.scripts.r_script import RScript

    return str(RScript(request.snapshot)).encode()


def _python(request: ExportRequest) -> bytes:
    from hatmatrix.export.scripts.numpy_script import NumpyScript

    return str(NumpyScript(request.snapshot)).encode()


def _csv(request: ExportRequest) -> bytes:
    from hatmatrix.export.results_csv import results_csv

    return results_csv(request.snapshot)


def _png(request: ExportRequest) -> bytes:
    from hatmatrix.export.reports.pdf import plots_png

    assert request.plots
    return plots_png(request.plots.values())


def _svg(request: ExportRequest) -> bytes:
    assert request.plots
    return next(iter(request.plots.values()))


def _document(request: ExportRequest) -> bytes:
    data = encode(request.snapshot.document)
    check_length(len(data))
    return data


PDF = ExportFormat("PDF report", ".pdf", _pdf, has_lessons=True, has_plots=True)
TEX = ExportFormat("LaTeX source", ".tex", _tex, has_lessons=True)
R = ExportFormat("R script", ".R", _r)
PYTHON = ExportFormat("Python script", ".py", _python)
CSV = ExportFormat("Results table (CSV)", ".csv", _csv, name_ending=" results")
PNG = ExportFormat("PNG picture", ".png", _png, has_plots=True, name_ending=" plot")
SVG = ExportFormat("SVG picture", ".svg", _svg, has_plots=True, name_ending=" plot")
DOCUMENT = ExportFormat("Hat Matrix document", SUFFIX, _document)

FORMATS = (PDF, TEX, R, PYTHON, CSV, PNG, SVG, DOCUMENT)


def format_of(path: Path) -> ExportFormat:
    for format in FORMATS:
        if format.suffix.lower() == path.suffix.lower():
            return format
    suffixes = listed([format.suffix for format in FORMATS], most=len(FORMATS))
    raise UserError(f"{quoted(path.name)} needs one of these endings: {suffixes}.")
