"""A line's context menu: copy its value, put it in the grid, or edit the page."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from qtpy.QtWidgets import QApplication

from hatmatrix.calculator.placing import as_matrix, as_response
from hatmatrix.document import Document
from hatmatrix.export.copying import passage
from hatmatrix.export.whole_value import WholeValue
from hatmatrix.language import MatrixValue
from hatmatrix.typeset import Dialect, Plain, Printer
from hatmatrix.typeset.latex import Latex
from hatmatrix.ui.core.commands import Command, Entry, Submenu
from hatmatrix.ui.core.jobs import Job
from hatmatrix.ui.core.workspace import Workspace
from hatmatrix.ui.features.calculator.editor import LineEditor
from hatmatrix.ui.features.calculator.links import LineAction
from hatmatrix.ui.features.calculator.sheet import SheetRow

_FORMS = {
    "As text": WholeValue.text,
    "As LaTeX": WholeValue.latex,
    "For a spreadsheet": WholeValue.spreadsheet,
    "For R": WholeValue.r,
    "For numpy": WholeValue.numpy,
}
_LINKS = {
    LineAction.STEPS: "Show the steps",
    LineAction.DRAW: "Draw it",
    LineAction.PROVE: "Prove it",
}


@dataclass(frozen=True)
class LineMenu:
    """The commands for the line that the editor is on."""

    workspace: Workspace
    editor: LineEditor
    row: SheetRow
    use: Callable[[LineAction], None]

    def entries(self) -> Iterator[Entry]:
        editor, row, say = self.editor, self.row, self.workspace.notation.say
        if editor.hasSelectedText():
            yield Command("Cut", editor.cut)
            yield Command("Copy", editor.copy)
        yield Command("Paste", editor.paste_lines)
        yield None
        if value := row.display.value:
            yield Submenu("Copy the value", partial(self._copies, value))
        if row.display.passages:
            what = "the line and its steps" if row.steps else "the line"
            yield Command(f"Copy {what} as text", partial(self._copy_line, Plain()))
            yield Command(f"Copy {what} as LaTeX", partial(self._copy_line, Latex()))
        if value and not value.is_number:
            yield Command(say("Make it the grid’s {X}"), partial(self._place, as_matrix, value))
            if value.shape[1] == 1:
                yield Command(
                    say("Make it the grid’s {y}"), partial(self._place, as_response, value)
                )
        yield None
        for link, is_on in row.links.items():
            checked = None if link is LineAction.PROVE else partial(bool, is_on)
            yield Command(_LINKS[link], partial(self.use, link), checked=checked)
        yield None
        if row.text:
            yield Command("Insert a line above", partial(self._insert, 0))
            yield Command("Insert a line below", partial(self._insert, 1))
            yield Command("Move it up", partial(editor.move_line, -1))
            yield Command("Move it down", partial(editor.move_line, 1))
            yield Command("Delete the line", editor.delete_line)
        if self.workspace.document.calculator:
            yield Command("Clear the page", editor.clear_page)

    def _insert(self, below: int) -> None:
        if self.editor.enter():
            self.editor.go_to(self.editor.index + below, is_new=True)

    def _copies(self, value: MatrixValue) -> Iterator[Entry]:
        whole = WholeValue(value, self.workspace.style)
        for title, write in _FORMS.items():
            job = Job(
                title="Copying the value…",
                work=partial(write, whole),
                done=QApplication.clipboard().setText,
            )
            yield Command(title, partial(self.workspace.jobs.start, job))

    def _copy_line(self, dialect: Dialect) -> None:
        printer, passages = Printer(dialect, self.workspace.context), self.row.display.passages
        texts = (passage(printer, each.prose, each.lines) for each in (*passages, *self.row.steps))
        QApplication.clipboard().setText("\n".join(filter(None, texts)))

    def _place(
        self, change: Callable[[Document, MatrixValue], Document], value: MatrixValue
    ) -> None:
        self.workspace.edit(change, value)
