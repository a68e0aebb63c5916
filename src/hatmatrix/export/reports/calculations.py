"""The calculator's page on paper."""

from collections.abc import Iterator
from dataclasses import dataclass

from hatmatrix.calculator.display import display
from hatmatrix.export.reports.outline import Display, PaperPart, Paragraph, SectionHeading, Title
from hatmatrix.export.reports.proofs import proof_parts
from hatmatrix.language import Scope, calculate
from hatmatrix.notation import NumberStyle
from hatmatrix.regression import Snapshot
from hatmatrix.typeset import Context

_LONGEST_LINE = 160
"""Characters of a line that are quoted."""


def calculations(snapshot: Snapshot, style: NumberStyle) -> Iterator[PaperPart]:
    """Each line as it was typed, and then as the window shows it. The proofs follow."""
    lines = snapshot.document.calculator
    if lines:
        yield SectionHeading("The calculator")
    for number, result in enumerate(calculate(lines, Scope.of(snapshot)), 1):
        typed, _, comment = result.text.partition("#")
        if comment.strip("# "):
            yield Paragraph((comment.strip("# "),))
        if typed := typed.strip():
            more = "…" if len(typed) > _LONGEST_LINE else ""
            yield Paragraph((f"Line {number}, “{typed[:_LONGEST_LINE]}{more}”:",))
        for passage in display(result, style).passages:
            if passage.prose:
                yield Paragraph(passage.prose)
            yield from map(Display, passage.lines)
    yield from proof_parts(snapshot.document.proofs)


@dataclass(frozen=True)
class CalculatorReport:
    """The report of a document that has lines in the calculator but no fit, as when b is empty."""

    snapshot: Snapshot
    paper: str
    decimals: bool

    @property
    def title(self) -> str:
        return self.snapshot.document.title or "Matrix calculations"

    @property
    def context(self) -> Context:
        return Context(notation=self.snapshot.document.notation, style=NumberStyle(self.decimals))

    def parts(self) -> Iterator[PaperPart]:
        document = self.snapshot.document
        yield Title(self.title)
        yield from (Paragraph((line,)) for line in document.note.splitlines() if line.strip())
        if self.snapshot.without_response:
            [matrix] = calculate([document.notation.say("{X}")], Scope.of(self.snapshot))
            yield from map(Display, filter(None, [matrix.worked]))
        yield from calculations(self.snapshot, self.context.style)
