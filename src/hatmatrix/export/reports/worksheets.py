"""A class set: one sheet for each problem, a worked key, and documents to fill in on screen."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import islice
from pathlib import Path

from sympy import Trace

from hatmatrix.algebra import T, chain, entry, equation, inv, minus, plus, times
from hatmatrix.algebra import symbols as s
from hatmatrix.algebra.build import power
from hatmatrix.algebra.nodes import decimals, value
from hatmatrix.export.file_set import FileSet
from hatmatrix.export.reports.outline import (
    Display,
    NumberedStep,
    PaperPart,
    Paragraph,
    PrintedTable,
    Title,
)
from hatmatrix.export.reports.pdf import LongPdf, markup
from hatmatrix.files import SUFFIX
from hatmatrix.files.disk import StrPath
from hatmatrix.files.saved import encode
from hatmatrix.lessons import Step
from hatmatrix.lessons.phrases import XtX, Xty
from hatmatrix.lessons.solution import solution_steps
from hatmatrix.notation import Notation
from hatmatrix.practice import STEPS, Problem
from hatmatrix.practice.step_guidance import Guide, names_of_squares
from hatmatrix.practice.wording import CourseTemplate, is_linear_algebra
from hatmatrix.progress import holding, paced
from hatmatrix.regression import Fit, derive
from hatmatrix.typeset import Context, Printer, Typst

SHEETS, KEY = "worksheets.pdf", "key.pdf"
_MEMBER = re.compile(rf"problem-[0-9]+\{SUFFIX}|worksheets\.pdf|key\.pdf")
_PROBLEMS_AT_ONCE = 16
"""Typst needs about 10 MB for each, and every batch embeds the fonts again."""

_BOXES = ((4, 2), (4, 2), (4, 3), (5, 2))
"""Each row of boxes to work in: its share of the height, and how many of the tasks it holds."""

_HEADINGS = (
    CourseTemplate(
        "The fitted values, the residuals and their sum of squares.",
        "The projection, the error and its squared length.",
    ),
    CourseTemplate("The hat matrix.", "The projection matrix."),
    CourseTemplate("The leverages are its diagonal: ", "Its diagonal: "),
)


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
    sheets = LongPdf("Least squares worksheets", paper)
    key = LongPdf("Key to the least squares worksheets", paper)
    numbered = list(enumerate(problems, 1))
    for start in range(0, len(problems), _PROBLEMS_AT_ONCE):
        with holding(start, len(problems)):
            pages = [_pages(*pair) for pair in paced(numbered[start : start + _PROBLEMS_AT_ONCE])]
            sheets.add(sheet for sheet, _ in pages)
            key.add(["#let step = step.with(abreast: true)", *(worked for _, worked in pages)])
    with holding(len(problems) - 1, len(problems)):
        destination.write({**files, SHEETS: sheets.finish(), KEY: key.finish()})


def earlier_set(folder: Path) -> list[Path]:
    return [path for path in folder.glob("*") if _MEMBER.fullmatch(path.name)]


def _pages(number: int, problem: Problem) -> tuple[str, str]:
    """The markup of a problem's sheet, and of its page in the key."""
    fit = derive(problem.document).strict_fit()
    context, guide = Context.of(fit, problem.notation), Guide(fit, problem.notation)
    sheet = [
        "#pagebreak(weak: true)#signature",
        *(markup(part, context) for part in _question(f"Problem {number}", problem)),
        _room_to_work(context, guide),
    ]
    steps = (NumberedStep(*pair) for pair in enumerate(worked_steps(fit, problem.notation), 1))
    parts = [*_question(f"Key to problem {number}", problem), *steps]
    worked = ["#one-page[", *(markup(part, context) for part in parts), "]"]
    return "\n".join(sheet), "\n".join(worked)


def _question(heading: str, problem: Problem) -> Iterator[PaperPart]:
    yield Title(heading, problem.title)
    yield Paragraph((problem.statement,))
    if is_linear_algebra(problem.notation):
        yield Display(chain(s.X, "=", value(s.X), ",", s.y, "=", value(s.y)))
        return
    size = len(problem.response)
    rows = (
        [name, *(c.replace("-", "−") for c in cells)] for name, cells in problem.columns.items()
    )
    yield PrintedTable([["Row", *map(str, range(1, size + 1))], *rows])


def _room_to_work(context: Context, guide: Guide) -> str:
    """A box for each task, after one for X where the student has to build it."""
    prose = Printer(Typst(), context).prose
    labels = (f"[{prose((task.guidance(guide).quantity,))}]" for task in STEPS.values())
    rows = [[str(share), *islice(labels, count)] for share, count in _BOXES]
    if not is_linear_algebra(guide.notation):
        rows[0].insert(1, f"[{prose((s.X,))}]")
    return "#room-to-work({})".format(", ".join(f"({', '.join(row)})" for row in rows))


def worked_steps(fit: Fit, notation: Notation) -> list[Step]:
    """Everything that a problem asks for, in its order."""
    return [*_products(), *solution_steps(fit), *_fitted_and_hat(fit.n, fit.full_rank, notation)]


@cache
def _products() -> tuple[Step, ...]:
    left = value(T(s.X))
    lines = [
        equation(XtX, times(left, value(s.X)), value(XtX)),
        equation(Xty, times(left, value(s.y)), value(Xty)),
    ]
    return (
        Step(("Multiply each column of ", s.X, " by every column, and by ", s.y, "."), (), lines),
    )


@cache
def _fitted_and_hat(n: int, full_rank: bool, notation: Notation) -> tuple[Step, ...]:
    X = s.X if full_rank else s.X_kept
    inverse = inv(times(T(X), X))
    squares = plus(*(power(value(entry(s.e, i)), 2) for i in range(n)))
    leverages = [equation(entry(s.H, i, i), value(entry(s.H, i, i))) for i in range(n)]
    listing = [part for line in leverages for part in (", ", line)][1:]
    fitted = [
        equation(s.yhat, times(s.X, s.betahat), times(value(s.X), value(s.betahat)), value(s.yhat)),
        equation(s.e, minus(s.y, s.yhat), minus(value(s.y), value(s.yhat)), value(s.e)),
        equation(*names_of_squares(notation), squares, value(s.SSE), decimals(s.SSE)),
    ]
    hat = equation(
        s.H, times(X, inverse, T(X)), times(value(X), value(inverse), value(T(X))), value(s.H)
    )
    trace = equation(Trace(s.H), value(s.rank))
    first, second, third = (words.say(notation) for words in _HEADINGS)
    return (
        Step((first,), (), fitted),
        Step((second,), (), [hat]),
        Step((third, *listing, ". As a check, ", trace, ".")),
    )
