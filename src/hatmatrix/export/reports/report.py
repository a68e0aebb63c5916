"""A report's content: the data, the plots, the lessons, the calculator, H and the summary."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from sympy import Trace

from hatmatrix.algebra import T, equation, times
from hatmatrix.algebra import symbols as s
from hatmatrix.algebra.nodes import decimals, value
from hatmatrix.algebra.weighting import W
from hatmatrix.document import Document
from hatmatrix.export.reports.outline import (
    Display,
    NumberedStep,
    PaperPart,
    Paragraph,
    Plots,
    PrintedTable,
    SectionHeading,
    Title,
)
from hatmatrix.lessons import CHECKS, Lesson, Prose
from hatmatrix.notation import counted, decimal
from hatmatrix.plotdata.lessons import LessonPicture
from hatmatrix.progress import paced
from hatmatrix.regression import Fit, Inference, Influence
from hatmatrix.regression.ranking import highest_leverages
from hatmatrix.summary.sections import anova_section, coefficient_section
from hatmatrix.summary.tabulation import figure
from hatmatrix.summary.text import left_out_note, method_lines
from hatmatrix.typeset import Context
from hatmatrix.typeset.elision import MOST_SHOWN

_MOST_ROWS = 120
_LARGEST_HAT = 20
_CONFIDENCE = 0.95
_FEW_COLUMNS = 8
_FEW_ROWS = 30
_HIGHEST_LEVERAGES = 10
_LONGEST_CELL = 200
_CAPTIONS = {"fit": "The data and the fit", "projection": "The projection of {y} onto col({X})"}


@dataclass(frozen=True)
class Report:
    """A fit, and the choices that decide what is printed about it."""

    document: Document
    fit: Fit
    lessons: Sequence[Lesson]
    paper: str = "a4"
    decimals: bool = False
    plots: Mapping[str, bytes] = field(default_factory=dict)
    """SVG, under "fit", "projection" and the keys of the lessons' pictures."""

    calculations: Sequence[PaperPart] = ()

    @property
    def title(self) -> str:
        return self.document.title or "Least squares in matrix form"

    @cached_property
    def context(self) -> Context:
        return Context.of(self.fit, self.document.notation, self.decimals)

    def parts(self) -> Iterator[PaperPart]:
        yield Title(self.title, str(self.fit.design.model))
        yield from _paragraphs(self.document.note)
        yield from self._data()
        say = self.document.notation.say
        yield from self._plots({name: say(caption) for name, caption in _CAPTIONS.items()})
        for lesson in paced(self.lessons):
            yield from self._lesson(lesson)
        yield from self.calculations
        yield from self._hat()
        yield from self._summary()

    def _plots(self, captions: Mapping[str, str]) -> Iterator[PaperPart]:
        if drawn := {
            text: self.plots[name] for name, text in captions.items() if name in self.plots
        }:
            yield Plots(drawn)

    def _data(self) -> Iterator[PaperPart]:
        table, design = self.document.table, self.fit.design
        used = {*design.model.sources, *(design.weights.sources if design.weights else ())}
        few = len(table.names) <= _FEW_COLUMNS and table.row_count <= _FEW_ROWS
        columns = [j for j, name in enumerate(table.names) if few or name in used]
        yield SectionHeading("The data")
        symbols = (f"{name} = {text}." for name, text in self.document.symbols.items())
        remarks = [
            f"The fit uses {counted(self.fit.n, 'row')}.",
            *(f"{line}." for line in method_lines(self.fit)),
            left_out_note(design),
            *symbols,
        ]
        if table.row_count > _MOST_ROWS:
            remarks.append(f"The first {_MOST_ROWS} are listed.")
        if len(columns) < len(table.names):
            remarks.append("Only the columns of the model are listed.")
        yield Paragraph((" ".join(filter(None, remarks)),))
        rows = [
            [str(row + 1), *(_clipped(table.cell(row, j)) for j in columns)]
            for row in range(min(table.row_count, _MOST_ROWS))
        ]
        yield PrintedTable([["Row", *(table.names[j] for j in columns)], *rows])

    def _lesson(self, lesson: Lesson) -> Iterator[PaperPart]:
        yield SectionHeading(lesson.title)
        if obstacle := lesson.obstacle(self.fit):
            yield Paragraph((f"This lesson does not apply to this model. {obstacle.reason}",))
        else:
            yield Paragraph((CHECKS,))
            yield from (NumberedStep(*pair) for pair in enumerate(lesson.steps(self.fit), 1))
            yield from self._plots(
                {p.key: p.title for p in LessonPicture if p.lesson == lesson.name}
            )

    def _hat(self) -> Iterator[PaperPart]:
        fit, H, say = self.fit, s.H, self.document.notation.say
        yield SectionHeading("The hat matrix and the leverages")
        if MOST_SHOWN < fit.n <= _LARGEST_HAT:
            numbers = [str(row + 1) for row in fit.frame.table_rows()]
            cells = ([decimal(h, 3, 1).bare for h in row] for row in fit.hat.tolist())
            rows = [[number, *row] for number, row in zip(numbers, cells, strict=True)]
            yield Paragraph((H, ", rounded, with its rows and columns numbered as in the data:"))
            yield PrintedTable([[say("{H}"), *numbers], *rows])
        else:
            yield Display(equation(H, value(H)))
        yield Paragraph(self._about_hat())
        header = ["Row", *map(say, ("{y}", "{yhat}", "{e}")), "Leverage", "Cook’s distance"]
        positions: Sequence[int] = range(fit.n)
        if fit.n > _FEW_ROWS:
            positions = highest_leverages(fit, _HIGHEST_LEVERAGES)
            yield Paragraph((f"These {len(positions)} rows have the highest leverage:",))
        yield PrintedTable([header, *map(self._results, positions)])

    def _about_hat(self) -> Prose:
        H, total = s.H, ". Its diagonal holds the leverages, which add up to "
        if self.fit.ridge:
            trace = equation(Trace(H), decimals(Trace(H)))
            return "With the penalty it is a smoother, and no projection", total, trace, "."
        symmetric = times(W, H) if self.fit.is_weighted else H
        opening = "With the weights it is symmetric only in the sense that "
        return (
            opening if self.fit.is_weighted else "It is symmetric, ",
            *(equation(T(symmetric), symmetric), ", and idempotent, "),
            *(equation(times(H, H), H), total, equation(Trace(H), value(s.rank)), "."),
        )

    def _results(self, position: int) -> list[str]:
        fit, row = self.fit, Influence.at(self.fit, position)
        exact = (fit.y[position, 0], fit.fitted[position, 0], row.residual, row.leverage)
        shown = [self.context.style.numeral(number, fit.exact).bare for number in exact]
        return [str(fit.frame.table_row(position) + 1), *shown, _signed(figure(row.cooks_distance))]

    def _summary(self) -> Iterator[PaperPart]:
        fit, notation, style = self.fit, self.document.notation, self.context.style
        sections = {
            "Summary": coefficient_section(Inference(fit), _CONFIDENCE, notation, style),
            "Analysis of variance": anova_section(fit, notation),
        }
        for heading, section in sections.items():
            yield SectionHeading(heading)
            for item in section:
                if isinstance(item, str):
                    yield from _paragraphs(item)
                else:
                    yield PrintedTable(
                        [[name, *map(_signed, figures)] for name, *figures in item.texts()]
                    )


def _paragraphs(text: str) -> Iterator[Paragraph]:
    return (Paragraph((line,)) for line in text.splitlines() if line.strip())


def _signed(number: str) -> str:
    return number.replace("-", "−")


def _clipped(cell: str) -> str:
    return cell if len(cell) <= _LONGEST_CELL else cell[:_LONGEST_CELL] + "…"
