"""Parts to one .tex file that pdflatex compiles by itself, with standard packages."""

import re
from collections.abc import Iterator, Sequence

from hatmatrix.export.reports.outline import (
    WIDEST_CELL,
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
from hatmatrix.notation import Glyph
from hatmatrix.progress import paced
from hatmatrix.typeset import Context, Look, Printer
from hatmatrix.typeset.latex import Latex, escaped

_TABLE_LINES = 25
_LONG_WORD = re.compile(rf"(\S{{{WIDEST_CELL + 1},}})")
_DEFINITIONS = r"""
\setlength{\parindent}{0pt}
\setlength{\parskip}{0.6em}
\setlength{\emergencystretch}{3em}
\setcounter{secnumdepth}{0}
\raggedbottom

% These come from the typewriter font, so that no font beyond the basic ones is needed.
\DeclareRobustCommand{\_}{\texttt{\symbol{95}}}
\DeclareRobustCommand{\$}{\texttt{\symbol{36}}}
\DeclareRobustCommand{\textbackslash}{\texttt{\symbol{92}}}

\newcommand{\step}[2]{\par\medskip\hangindent=2em\makebox[2em][l]{\textbf{#1}}#2\par\nopagebreak}

% A line of mathematics may break between its pieces. A piece wider than the page is scaled down.
\newenvironment{mathline}{\par\raggedright\leftskip=2em\hangindent=1.5em\lineskip=5pt
  \lineskiplimit=5pt\interlinepenalty=500 }{\par}
\newsavebox{\piecebox}
\newcommand{\piece}[1]{\leavevmode\sbox{\piecebox}{$\displaystyle#1$}%
  \ifdim\wd\piecebox>0.88\linewidth\resizebox{0.88\linewidth}{!}{\usebox{\piecebox}}%
  \else\usebox{\piecebox}\fi\allowbreak\ignorespaces}
"""


class _PagedLatex(Latex):
    """With the colours and the line breaking that this file's preamble defines."""

    def letter(self, glyph: Glyph, bold: bool = False, role: str | None = None) -> str:
        written = super().letter(glyph, bold)
        return rf"{{\color{{{role}}}{written}}}" if role else written

    def words(self, text: str) -> str:
        return _text(text)

    def line(self, sides: Sequence[Sequence[str]]) -> str:
        # The empty group gives an opening = or + the spacing of a binary operator.
        pieces = enumerate(piece for side in sides for piece in side)
        lines = (rf"  \piece{{{'{}' if k else ''}{piece}}}" for k, piece in pieces)
        return "\n".join([r"\begin{mathline}", *lines, r"\end{mathline}"])


def report_tex(report: Printable) -> bytes:
    parts = paced(list(report.parts()))
    body = "\n\n".join(text for part in parts for text in _source(part, report.context))
    lines = [*_preamble(report.paper, body), r"\begin{document}", "", body, "", r"\end{document}"]
    return "\n".join([*lines, ""]).encode()


def _preamble(paper: str, body: str) -> Iterator[str]:
    yield r"\documentclass[11pt]{article}"
    yield rf"\usepackage[{paper}paper, margin=23mm]{{geometry}}"
    yield r"\usepackage{amsmath, amssymb, array, booktabs, graphicx, xcolor}"
    look = Look()
    for role, colour in (("X", look.X), ("fitted", look.fitted), ("residual", look.residual)):
        yield rf"\definecolor{{{role}}}{{HTML}}{{{colour[1:].upper()}}}"
    yield _DEFINITIONS
    if foreign := sorted(character for character in set(body) if not character.isascii()):
        yield "% pdflatex has no letters for these, and prints their numbers in Unicode instead."
        yield r"\ifdefined\DeclareUnicodeCharacter"
        for code in map(ord, foreign):
            yield rf"  \DeclareUnicodeCharacter{{{code:04X}}}{{\mbox{{[U+{code:04X}]}}}}"
        yield r"\fi"


def _source(part: PaperPart, context: Context) -> Iterator[str]:
    printer = Printer(_PagedLatex(), context)
    match part:
        case Title(text, below):
            yield rf"{{\raggedright\LARGE\bfseries {_text(text)}\par}}"
            yield _text(below) + r"\par\smallskip\hrule"
        case SectionHeading(text):
            yield rf"\section{{{_text(text)}}}"
        case Paragraph(prose):
            yield printer.prose(prose) + (r"\par\nopagebreak" if part.introduces else "")
        case Display(line):
            yield printer.line(line)
        case NumberedStep(number, step):
            if step.heading:
                yield rf"\subsection{{{escaped(step.heading)}}}"
            lines = map(
                Printer(_PagedLatex(), context, step.shapes).line, [*step.general, *step.numbers]
            )
            yield "\n".join([rf"\step{{{number}}}{{{printer.prose(step.reason)}}}", *lines])
        case PrintedTable():
            for band in part.fitted_to_page():
                yield from _tables(band)
        case Plots():
            raise ValueError("A .tex file stands alone, so it cannot hold pictures.")


def _tables(grid: PrintedTable) -> Iterator[str]:
    columns = "".join(
        r">{\raggedright\arraybackslash}p{15em}" if width > WIDEST_CELL else "r" if j else "l"
        for j, width in enumerate(grid.widths)
    )
    # Braces keep a row's opening [ or * from being read as an option.
    header, *rows = (
        ("  " if row[0][:1].isalnum() else "  {}") + " & ".join(map(_text, row)) + r" \\"
        for row in grid.rows
    )
    # A longtable would need a second run of pdflatex before its columns lined up.
    opening = [rf"\begin{{center}}\small\begin{{tabular}}{{{columns}}}", r"  \toprule", header]
    closing = [r"  \bottomrule", r"\end{tabular}\end{center}"]
    size = max(1, _TABLE_LINES // (max(grid.widths) // WIDEST_CELL + 1))
    for start in range(0, len(rows), size):
        yield "\n".join([*opening, r"  \midrule", *rows[start : start + size], *closing])


def _text(text: str) -> str:
    """Escaped. A word that is longer than a cell may break at every few letters."""
    return "".join(
        r"\allowbreak{}".join(map(escaped, re.findall(".{1,4}", run))) if k % 2 else escaped(run)
        for k, run in enumerate(_LONG_WORD.split(text))
    )
