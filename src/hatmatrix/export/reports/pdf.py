"""Parts to Typst, and Typst to PDF. The functions it calls are in resources/typst/paper.typ."""

from collections.abc import Iterable
from io import BytesIO
from itertools import chain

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
from hatmatrix.export.reports.typst_process import compile_apart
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


def report_pdf(report: Printable) -> bytes:
    body = [markup(part, report.context) for part in paced(list(report.parts()))]
    return compile_pdf(body, report.title, report.paper)


def compile_pdf(body: Iterable[str], title: str, paper: str) -> bytes:
    return _pages(body, title, paper, pages_before=0, tags=True)


class LongPdf:
    """A PDF that is set a few pages at a time, so that its length does not decide its memory."""

    def __init__(self, title: str, paper: str) -> None:
        from pypdf import PdfWriter

        self._title, self._paper = title, paper
        self._writer = PdfWriter()
        self._writer.add_metadata({"/Title": title})

    def add(self, body: Iterable[str]) -> None:
        """Set this markup, starting on a new page."""
        before = len(self._writer.pages)
        pages = _pages(body, self._title, self._paper, pages_before=before, tags=False)
        self._writer.append(BytesIO(pages))

    def finish(self) -> bytes:
        output = _PacedOutput()
        self._writer.write(output)
        return output.getvalue()


class _PacedOutput(BytesIO):
    def tell(self) -> int:
        # pypdf asks before it writes each object, which is the one chance to pause it.
        checkpoint()
        return super().tell()


def _pages(body: Iterable[str], title: str, paper: str, *, pages_before: int, tags: bool) -> bytes:
    name, width = _PAGES[paper]
    look = Look(width - 2 * _MARGIN - _INSET, _TYPE_SIZE, ink="#000000", muted="#444444")
    opening = f"#show: on-paper.with({string(title)}, {string(name)}, {_MARGIN}pt, {pages_before})"
    source = _source([look.preamble(), template("paper"), opening, *body])
    return compile_apart(source, system_fonts=needs_system_fonts(source), tags=tags)


def plots_png(plots: Iterable[bytes]) -> bytes:
    """SVG pictures side by side. Typst brings its own fonts, so the machine need have none."""
    pictures = list(map(_image, plots))
    page = "#set page(width: auto, height: auto, margin: 6pt, fill: white)"
    return _png([page, f"#stack(dir: ltr, spacing: 12pt, {', '.join(pictures)})"])


def snippet_png(body: str) -> bytes:
    """Dark on white and no wider than it needs to be, for a slide."""
    look = Look(width=560)
    return _png([look.preamble(), template("paper"), f"#clipping[{body}]"])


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
                _array(f"[{shaping.line(line)}]" for line in lines)
                for lines in (step.general, step.numbers)
            )
            reason = f"[{printer.prose(step.reason)}]"
            return f"#step({number}, {string(step.heading)}, {reason}, {general}, {numbers})"
        case Plots(pictures):
            pairs = (_array([_image(svg), string(caption)]) for caption, svg in pictures.items())
            return f"#figures({_array(pairs)})"
        case PrintedTable():
            return "\n".join(
                f"#cells({len(band.rows[0])}, {_array(map(string, chain(*band.rows)))})"
                for band in part.fitted_to_page()
            )


def _array(items: Iterable[str]) -> str:
    return "(" + "".join(f"{item}, " for item in items) + ")"


def _image(svg: bytes) -> str:
    return f'image(bytes({string(svg.decode())}), format: "svg")'


def _png(lines: list[str]) -> bytes:
    return Engine().compile(_source(lines), "png", _PLOT_PPI)


def _source(lines: list[str]) -> str:
    # Half of a surrogate pair, which a saved document can hold, is not text to Typst.
    return "\n".join(lines).encode(errors="replace").decode()
