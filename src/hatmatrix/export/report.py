"""A report's content: the data, the chosen lessons, the plots, H and the summary."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice

from sympy import Trace

from hatmatrix.algebra import T, equation, times
from hatmatrix.algebra import symbols as s
from hatmatrix.algebra.nodes import value
from hatmatrix.document import Document
from hatmatrix.export import summary
from hatmatrix.export.outline import (
    Display,
    Figures,
    Grid,
    Heading,
    NumberedStep,
    Paragraph,
    Part,
    Title,
)
from hatmatrix.lessons import Lesson
from hatmatrix.notation import counted, decimal
from hatmatrix.regression import Fit, Inference, Influence
from hatmatrix.syntax import names_in
from hatmatrix.typeset import Context
from hatmatrix.typeset.numbers import MOST_SHOWN

MOST_ROWS = 120
_LARGEST_HAT = 20
_FEW_COLUMNS = 8
_LONGEST_CELL = 200
_CAPTIONS = {"fit": "The data and the fit", "projection": "The projection of {y} onto col({X})"}


@dataclass(frozen=True)
class Report:
    document: Document
    fit: Fit
    lessons: Sequence[Lesson]
    paper: str = "a4"
    decimals: bool = False
    plots: Mapping[str, bytes] = field(default_factory=dict)
    """SVG, under "fit" and "projection"."""

    @property
    def title(self) -> str:
        return self.document.title or "Least squares in matrix form"

    @cached_property
    def context(self) -> Context:
        return Context.of(self.fit, self.document.notation, self.decimals)

    def parts(self) -> Iterator[Part]:
        yield Title(self.title, str(self.fit.design.model))
        yield from (Paragraph((line,)) for line in self.document.note.splitlines() if line.strip())
        yield from self._data()
        if self.plots:
            say = self.document.notation.say
            yield Figures({say(_CAPTIONS[name]): svg for name, svg in self.plots.items()})
        for lesson in self.lessons:
            yield from self._lesson(lesson)
        yield from self._hat()
        yield from self._summary()

    def _data(self) -> Iterator[Part]:
        table, design = self.document.table, self.fit.design
        used = {*design.model.predictors, *names_in(design.model.response)}
        few = len(table.names) <= _FEW_COLUMNS
        columns = [j for j, name in enumerate(table.names) if few or name in used]
        yield Heading("The data")
        symbols = (f"{name} = {text}." for name, text in self.document.symbols.items())
        remarks = [
            f"The fit uses {counted(self.fit.n, 'row')}.",
            summary.left_out_note(design),
            *symbols,
            _first_rows(table.row_count),
            "Only the columns of the model are listed." * (len(columns) < len(table.names)),
        ]
        yield Paragraph((" ".join(filter(None, remarks)),))
        rows = [
            [str(row + 1), *(_clipped(table.cell(row, j)) for j in columns)]
            for row in range(min(table.row_count, MOST_ROWS))
        ]
        yield Grid([["Row", *(table.names[j] for j in columns)], *rows])

    def _lesson(self, lesson: Lesson) -> Iterator[Part]:
        yield Heading(lesson.title)
        if obstacle := lesson.obstacle(self.fit):
            yield Paragraph((f"This lesson does not apply to this model. {obstacle.reason}",))
        else:
            yield from (NumberedStep(*pair) for pair in enumerate(lesson.steps(self.fit), 1))

    def _hat(self) -> Iterator[Part]:
        fit, H, say = self.fit, s.H, self.document.notation.say
        numbers = [str(row + 1) for row in islice(fit.frame.table_rows(), MOST_ROWS)]
        yield Heading("The hat matrix and the leverages")
        if MOST_SHOWN < fit.n <= _LARGEST_HAT:
            cells = ([decimal(h, 3, 1).bare for h in row] for row in fit.hat.tolist())
            rows = [[number, *row] for number, row in zip(numbers, cells, strict=True)]
            yield Grid([[say("{H}"), *numbers], *rows])
        else:
            yield Display(equation(H, value(H)))
        yield Paragraph(
            (
                *("It is symmetric, ", equation(T(H), H), ", and idempotent, "),
                *(equation(times(H, H), H), ". Its diagonal holds the leverages, which add up to "),
                *(equation(Trace(H), value(s.rank)), f". {_first_rows(fit.n)}"),
            )
        )
        header = ["Row", *map(say, ("{y}", "{yhat}", "{e}")), "Leverage", "Cook’s distance"]
        yield Grid([header, *([number, *self._results(i)] for i, number in enumerate(numbers))])

    def _results(self, position: int) -> list[str]:
        fit, row = self.fit, Influence.at(self.fit, position)
        exact = (fit.y[position, 0], fit.fitted[position, 0], row.residual, row.leverage)
        shown = [self.context.style.numeral(number, fit.exact).bare for number in exact]
        return [*shown, _signed(summary.figure(row.cooks_distance))]

    def _summary(self) -> Iterator[Part]:
        fit, inference, figure = self.fit, Inference(self.fit), summary.figure
        yield Heading("Summary")
        yield _statistics(
            ["Term", "Estimate", "Std. error", "t", "p-value"], summary.coefficient_rows(inference)
        )
        sentences = [
            f"Residual standard error: {figure(inference.sigma)}, "
            f"on {counted(fit.df_residual, 'degree')} of freedom.",
            f"Residual sum of squares: {figure(fit.sse, 4)}.",
            f"R²: {figure(fit.r_squared)}. Adjusted R²: {figure(inference.adjusted_r_squared)}.",
        ]
        if fit.df_model:
            sentences.append(
                f"F: {figure(inference.f_statistic)}, on {fit.df_model} and {fit.df_residual} "
                f"degrees of freedom, with p-value {summary.probability(inference.f_p_value)}."
            )
        yield Paragraph((" ".join(sentences),))
        yield from (Paragraph((note,)) for note in summary.notes(inference))


def _statistics(header: list[str], rows: Sequence[Sequence[str]]) -> Grid:
    return Grid([header, *([name, *map(_signed, figures)] for name, *figures in rows)])


def _signed(figure: str) -> str:
    return figure.replace("-", "−")


def _first_rows(count: int) -> str:
    return f"The first {MOST_ROWS} of {count:,} rows are listed." if count > MOST_ROWS else ""


def _clipped(cell: str) -> str:
    return cell if len(cell) <= _LONGEST_CELL else cell[:_LONGEST_CELL] + "…"
