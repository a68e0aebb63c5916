"""Parts to Typst, and Typst to PDF. The functions it calls are in resources/typst/paper.typ."""

from collections.abc import Callable, Iterable, Iterator
from io import BytesIO
from itertools import chain
from typing import NamedTuple, TypeVar

from hatmatrix.export.reports.outline import (
    Display,
    NumberedStep,
    PaperPart,
    Paragraph,
    Plots,
    Printable,
    PrintedTable,
    SectionHeading,
    Title,
)
from hatmatrix.export.reports.typst_process import TypstProcess
from hatmatrix.progress import checkpoint, paced
from hatmatrix.typeset import Context, Engine, Look, Printer, Typst
from hatmatrix.typeset.engine import needs_system_fonts, template
from hatmatrix.typeset.typst import string

_PAGES = {"a4": ("a4", 595), "letter": ("us-letter", 612)}
"""Typst's name for each paper, and its width in points."""

_MARGIN = 66
_INSET = 30
"""What a step's indent and its shaded box take from the width of a line."""

_TYPE_SIZE = 10.5
_PLOT_PPI = 216

BATCH_CHARACTERS = 300_000
"""Of markup, for one Typst process. It then needs about 150 MB."""

_BOOKLET_COST = 8000
"""What setting a PDF of its own takes, in characters of markup."""

_T = TypeVar("_T")


class Booklet(NamedTuple):
    """The markup of one short PDF."""

    title: str
    body: str


def report_pdf(report: Printable) -> bytes:
    body = [markup(part, report.context) for part in paced(list(report.parts()))]
    return separate_pdfs([Booklet(report.title, "\n".join(body))], report.paper)[0]


def separate_pdfs(booklets: Iterable[Booklet], paper: str) -> list[bytes]:
    """One PDF for each. They are asked for a batch at a time, while earlier batches are set."""
    pdfs: list[bytes] = []
    with TypstProcess() as one, TypstProcess() as other:
        older, newer = one, other
        for batch in _batches(booklets, lambda booklet: len(booklet.body) + _BOOKLET_COST):
            pdfs += older.collect()
            sources = [_pages(booklet.body, booklet.title, paper) for booklet in batch]
            older.start(sources, system_fonts=any(map(needs_system_fonts, sources)), tags=True)
            older, newer = newer, older
        return pdfs + older.collect() + newer.collect()


def long_pdf(sections: Iterable[str], title: str, paper: str) -> bytes:
    """It is set a batch of sections at a time, so its length does not decide its memory."""
    joined = _JoinedPdf(title)
    with TypstProcess() as typst:
        for batch in _batches(sections, len):
            joined.extend(typst.collect())
            source = _pages("\n".join(batch), title, paper, joined.page_count)
            typst.start([source], system_fonts=needs_system_fonts(source), tags=False)
        joined.extend(typst.collect())
    return joined.finish()


def joined_pdf(pdfs: Iterable[bytes], title: str) -> bytes:
    joined = _JoinedPdf(title)
    joined.extend(pdfs)
    return joined.finish()


def _batches(items: Iterable[_T], size: Callable[[_T], int]) -> Iterator[list[_T]]:
    batch, total = [], 0
    for item in items:
        batch.append(item)
        total += size(item)
        if total >= BATCH_CHARACTERS:
            yield batch
            batch, total = [], 0
    if batch:
        yield batch


class _JoinedPdf:
    """The pages of several PDFs, in one."""

    def __init__(self, title: str) -> None:
        from pypdf import PdfWriter

        self._writer = PdfWriter()
        self._writer.add_metadata({"/Title": _whole_characters(title)})

    @property
    def page_count(self) -> int:
        return len(self._writer.pages)

    def extend(self, pdfs: Iterable[bytes]) -> None:
        from pypdf import PdfReader

        for pdf in pdfs:
            for page in PdfReader(BytesIO(pdf)).pages:
                checkpoint()
                self._writer.add_page(page)

    def finish(self) -> bytes:
        output = _PacedOutput()
        self._writer.write(output)
        return output.getvalue()


class _PacedOutput(BytesIO):
    def tell(self) -> int:
        # pypdf asks before it writes each object, which is the one chance to pause it.
        checkpoint()
        return super().tell()


def _pages(body: str, title: str, paper: str, pages_before: int = 0) -> str:
    name, width = _PAGES[paper]
    look = Look(width - 2 * _MARGIN - _INSET, _TYPE_SIZE, ink="#000000", muted="#444444")
    opening = f"#show: on-paper.with({string(title)}, {string(name)}, {_MARGIN}pt)"
    return _source([*_definitions(look, pages_before), template("handouts"), opening, body])


def _definitions(look: Look, pages_before: int = 0) -> list[str]:
    return [look.preamble(), f"#let pages-before = {pages_before}", template("paper")]


def plots_png(plots: Iterable[bytes]) -> bytes:
    """SVG pictures side by side. Typst brings its own fonts, so the machine need have none."""
    pictures = list(map(_image, plots))
    page = "#set page(width: auto, height: auto, margin: 6pt, fill: white)"
    return _png([page, f"#stack(dir: ltr, spacing: 12pt, {', '.join(pictures)})"])


def snippet_png(body: str) -> bytes:
    """Dark on white and no wider than it needs to be, for a slide."""
    return _png([*_definitions(Look(width=560)), f"#clipping[{body}]"])


def markup(part: PaperPart, context: Context) -> str:
    printer = Printer(Typst(), context)
    match part:
        case Title(text, below):
            return f"#opening({string(text)}, {string(below)})"
        case SectionHeading(text):
            return f"#heading({string(text)})"
        case Paragraph(prose):
            return f"#paragraph({str(part.introduces).lower()})[{printer.prose(prose)}]"
        case Display(line):
            return f"#displayed[{printer.line(line)}]"
        case NumberedStep(number, step):
            shaping = Printer(Typst(), context, step.shapes)
            general, numbers = (
                array_of(f"[{shaping.line(line)}]" for line in lines)
                for lines in (step.general, step.numbers)
            )
            reason = f"[{printer.prose(step.reason)}]"
            return f"#step({number}, {string(step.heading)}, {reason}, {general}, {numbers})"
        case Plots(pictures):
            pairs = (array_of([_image(svg), string(caption)]) for caption, svg in pictures.items())
            return f"#figures({array_of(pairs)})"
        case PrintedTable():
            return "\n".join(
                f"#cells({len(band.rows[0])}, {array_of(map(string, chain(*band.rows)))})"
                for band in part.fitted_to_page()
            )


def array_of(items: Iterable[str]) -> str:
    return "(" + "".join(f"{item}, " for item in items) + ")"


def _image(svg: bytes) -> str:
    return f'image(bytes({string(svg.decode())}), format: "svg")'


def _png(lines: list[str]) -> bytes:
    return Engine().compile(_source(lines), "png", _PLOT_PPI)


def _source(lines: list[str]) -> str:
    return _whole_characters("\n".join(lines))


def _whole_characters(text: str) -> str:
    """Half of a surrogate pair, which a saved document can hold, is not text to Typst."""
    return text.encode(errors="replace").decode()
