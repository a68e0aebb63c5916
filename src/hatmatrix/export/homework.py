"""An assignment on paper: each student's sheet, the keys, their working and their feedback."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path

from hatmatrix.document import Document
from hatmatrix.document.problems import problems_of
from hatmatrix.export.file_set import FileSet
from hatmatrix.export.reports.handouts import (
    Handout,
    MarkedHandout,
    PrintedMark,
    feedback_pdfs,
    key_pdf,
    sheet_pdfs,
    working_pdf,
)
from hatmatrix.export.reports.pdf import joined_pdf
from hatmatrix.files.disk import StrPath
from hatmatrix.homework import TOTAL, ClassResults, StudentResult
from hatmatrix.homework.record import INSTRUCTOR, STUDENTS
from hatmatrix.progress import paced, stretch

ALL_SHEETS, KEYS = f"{INSTRUCTOR}/sheets.pdf", f"{INSTRUCTOR}/keys.pdf"
_FEEDBACK = "-feedback.pdf"


def issue_papers(documents: Mapping[str, Document], paper: str = "a4") -> list[tuple[str, bytes]]:
    """By path, each student's sheet, all the sheets in one file to print, and the keys."""
    handouts = list(map(handout_of, documents.values()))
    title = handouts[0].title
    keys = [replace(each, title=f"Key to {title}") for each in handouts]
    if all(each.problems == keys[0].problems for each in keys):
        keys = [replace(keys[0], student="Every student")]
    with stretch(0, 30):
        sheets = sheet_pdfs(handouts, paper)
    with stretch(30, 35):
        together = joined_pdf(paced(sheets), title)
    with stretch(35, 100):
        worked = key_pdf(keys, f"Keys to {title}", paper)
    paths = (f"{STUDENTS}/{stem}.pdf" for stem in documents)
    return [*zip(paths, sheets, strict=True), (ALL_SHEETS, together), (KEYS, worked)]


def handout_of(document: Document) -> Handout:
    title = (document.cover.title if document.cover else document.title) or "Least squares"
    return Handout(title, str(document.student or ""), problems_of(document))


def own_working(document: Document, paper: str = "a4") -> bytes:
    return working_pdf(handout_of(document), paper)


def write_feedback(
    results: ClassResults, folder: StrPath, paper: str = "a4", force: bool = False
) -> int:
    """One PDF for each student who has a score, or none at all. Gives how many.

    Earlier feedback that nobody has touched is replaced. Other files raise WouldReplace.
    """
    present = [result for result in results.students if result.has_score]
    names = [results.record.stems[result.student.id] + _FEEDBACK for result in present]
    is_feedback = re.compile(f".*{re.escape(_FEEDBACK)}").fullmatch
    destination = FileSet(Path(folder), is_feedback, force, lists_all=False)
    with stretch(0, 10):
        destination.check(names)
        marked = [_marked(results, result) for result in paced(present)]
    with stretch(10, 90):
        pdfs = feedback_pdfs(marked, paper)
    with stretch(90, 100):
        destination.write(dict(zip(names, pdfs, strict=True)))
    return len(pdfs)


def _marked(results: ClassResults, result: StudentResult) -> MarkedHandout:
    handout, points = handout_of(results.working(result)), result.points
    parts: list[dict[str, PrintedMark]] = [{} for _ in handout.problems]
    for part in results.parts:
        mark, is_overridden = result.marks.get(part.key), part.key in result.overrides
        parts[part.problem][part.task.name] = PrintedMark(mark, points[part.key], is_overridden)
    return MarkedHandout(handout, parts, list(_remarks(result)))


def _remarks(result: StudentResult) -> Iterator[str]:
    """Flags are for the instructor to judge, and may name another student, so none is printed."""
    yield f"Your mark is {result.score:g} of {result.out_of:g}."
    if TOTAL in result.overrides:
        yield "Your instructor set this total by hand."
