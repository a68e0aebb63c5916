"""A class set: one sheet for each problem, a worked key, and documents to fill in on screen."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from hatmatrix.export.file_set import FileSet
from hatmatrix.export.reports.handouts import Handout, key_pdf, sheets_pdf
from hatmatrix.files import SUFFIX
from hatmatrix.files.disk import StrPath
from hatmatrix.files.saved import encode
from hatmatrix.practice import Problem
from hatmatrix.progress import holding, paced, stretch

SHEETS, KEY = "worksheets.pdf", "key.pdf"
_MEMBER = re.compile(rf"problem-[0-9]+\{SUFFIX}|worksheets\.pdf|key\.pdf")


def write_worksheets(
    problems: Sequence[Problem], folder: StrPath, paper: str = "a4", force: bool = False
) -> None:
    """Writes all of the files or none. Raises WouldReplace, unless `force` is given."""
    digits = max(2, len(str(len(problems))))
    destination = FileSet(Path(folder), _MEMBER.fullmatch, force)
    with holding(0, len(problems)):
        files = {
            f"problem-{number:0{digits}}{SUFFIX}": encode(problem.document)
            for number, problem in enumerate(paced(problems), 1)
        }
        destination.check([*files, SHEETS, KEY])
    sheets = [
        Handout(f"Problem {number}", "", [problem.document])
        for number, problem in enumerate(problems, 1)
    ]
    keys = [replace(sheet, title=f"Key to problem {k}") for k, sheet in enumerate(sheets, 1)]
    with stretch(0, 30):
        files[SHEETS] = sheets_pdf(sheets, "Least squares worksheets", paper)
    with stretch(30, 95):
        files[KEY] = key_pdf(keys, "Key to the least squares worksheets", paper)
    with stretch(95, 100):
        destination.write(files)


def earlier_set(folder: Path) -> list[Path]:
    return [path for path in folder.glob("*") if _MEMBER.fullmatch(path.name)]
