"""What a page is made of."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from hatmatrix.algebra import Line
from hatmatrix.lessons import Prose
from hatmatrix.typeset import Context, Printer, Typst

if TYPE_CHECKING:
    from hatmatrix.language import Message, Statement


# It is never changed, but a frozen one would take three times as long to make.
@dataclass(slots=True, unsafe_hash=True)
class Block:
    """A heading, a sentence and lines of mathematics, any of which may be absent."""

    key: Hashable
    """Names the block across edits, which is what keeps the scroll position."""

    lines: "Sequence[Line | Statement]" = ()
    prose: "Prose | Message" = ()
    heading: str = ""
    number: int | None = None
    indented: bool = False
    boxed: bool = False
    shapes: bool = False
    abreast: bool = False
    """Whether its lines stand side by side, as far as there is room."""

    diagonal: bool = False
    """Whether the diagonal of its matrix is marked."""

    colour: str = ""
    """Of its sentence, which is otherwise grey."""

    blank: int = 0
    """If not 0, nothing is typeset, and this many pixels are left for a widget."""

    context: Context | None = field(default=None, compare=False)
    """Numbers of its own, in place of the student's."""

    source: object = field(default=None, compare=False)
    """What the block shows, for whoever handles its context menu."""

    @property
    def space_above(self) -> int:
        if self.heading:
            return 8
        return 4 if self.boxed else 3 if self.prose else 0

    def markup(self, printer: Printer) -> str:
        parts = [f"#section[{Typst().words(self.heading)}]"] if self.heading else []
        if self.prose:
            opening = "#remark" if self.number is None else f"#reason({self.number})"
            # Boxed, an equation moves to the next line whole instead of breaking at its sign.
            parts.append(f"{opening}[#show math.equation: box;{printer.prose(self.prose)}]")
        return "".join([*parts, *map(printer.line, self.lines)])

    def text(self, printer: Printer) -> str:
        reason = (f"{self.number}. " if self.number else "") + printer.prose(self.prose)
        return "\n".join(filter(None, [self.heading, reason, *map(printer.line, self.lines)]))
