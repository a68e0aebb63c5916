"""Writing a proof a line at a time: its page, its field, and where the next line goes."""

from collections.abc import Callable
from dataclasses import replace

from qtpy.QtCore import QObject, Qt, Signal
from qtpy.QtGui import QKeyEvent
from qtpy.QtWidgets import QWidget

from hatmatrix.document.document import Proof
from hatmatrix.language import Message, Scope
from hatmatrix.proofs import LinkVerdict
from hatmatrix.proofs.written import WrittenProof, check_written
from hatmatrix.ui.core.workspace import Workspace
from hatmatrix.ui.mathview.line_field import ChainField
from hatmatrix.ui.mathview.proof_blocks import DRAFT, ProofCursor, proof_blocks, unmarked_blocks
from hatmatrix.ui.mathview.proof_page import ProofPage
from hatmatrix.ui.widgets.buttons import FlatButton


class _ProofField(ChainField):
    moved = Signal(int)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self.moved.emit(-1 if event.key() == Qt.Key.Key_Up else 1)
        else:
            super().keyPressEvent(event)


class ProofWriter(QObject):
    """The editor of one proof. Its owner lays out `page`, `field` and `take_back_button`."""

    changed = Signal()
    """The owner should call `follow` and `show_proof` again."""

    finished = Signal()
    """Enter was pressed with nothing typed, and the goal is proved."""

    def __init__(
        self,
        workspace: Workspace,
        stored: Callable[[], Proof],
        store: Callable[[list[str]], bool],
        parent: QWidget,
    ) -> None:
        """`stored` gives the proof as it is now. `store` saves new lines, unless it refuses."""
        super().__init__(parent)
        self._workspace, self._stored, self._store = workspace, stored, store
        self._proof: Proof | None = None
        """As it was when the cursor was last placed."""

        self._cursor: ProofCursor | None = None
        """None until the proof is checked, when it goes to the first thing to do."""

        self._after_last_edit = 0
        """Where a line goes that is entered before the proof has been checked."""

        self.loaded = ""
        """The line that was put in the field, to be mended."""

        self.wants_hint = False
        self.tells = True
        """Whether each line gets its verdict."""

        self.states_goal = True
        self.page = ProofPage(workspace, parent)
        self.page.setAccessibleName("The proof, with the rules of each line")
        self.field = _ProofField("The next line of the proof", parent)
        self.take_back_button = FlatButton(workspace, "Take back", parent)
        self.field.textEdited.connect(self.changed)
        self.field.submitted.connect(self.enter_line)
        self.field.moved.connect(self._move)
        self.page.line_clicked.connect(self._open)
        self.take_back_button.clicked.connect(self._take_back)

    def begin(self, line_count: int = 0) -> None:
        """Start on another proof."""
        self._cursor, self._after_last_edit = None, line_count
        self.loaded, self.wants_hint = "", False
        self.field.load("")
        self.page.scroll_to_top()

    def follow(self, proof: Proof) -> None:
        """Lets go of the cursor if the proof has changed behind it, as by Undo."""
        if proof != self._proof:
            self._proof, self._cursor, self.wants_hint = proof, None, False

    def cursor_in(self, written: WrittenProof) -> ProofCursor:
        end = ProofCursor(len(written.proof.lines))
        return self._cursor or (_first_task(written) if self.tells else end)

    def show_proof(self, written: WrittenProof, hint: Message = (), when_proved: str = "") -> None:
        """`when_proved` is what the empty field then says."""
        proof, field, theme = written.proof, self.field, self._workspace.theme
        cursor = self.cursor_in(written)
        if not self._cursor:
            is_typing = bool(field.text()) and field.text() != self.loaded
            if is_typing and not cursor.is_new:
                cursor = ProofCursor(len(proof.lines))
            self._place(cursor, field.text() if is_typing else None)
        field.scope = Scope.general(proof.notation)
        is_changed = field.text() != self.loaded
        faults = (row.link.judgement.span for row in written.rows if row.line == cursor.line)
        is_marked = self.tells and not cursor.is_new and not is_changed
        field.point_at(next(filter(None, faults), None) if is_marked else None, theme.error)
        if not cursor.is_new:
            field.setPlaceholderText("Enter removes this line")
        elif cursor.line < len(proof.lines):
            field.setPlaceholderText("A line between")
        else:
            is_proved = self.tells and written.checked.proved
            field.setPlaceholderText(when_proved if is_proved else "The next line")
        self.take_back_button.setEnabled(bool(proof.lines))
        draft = field.preview() if is_changed else None
        if self.tells:
            blocks = list(proof_blocks(written, cursor, draft, hint, theme))
        else:
            blocks = list(unmarked_blocks(written, cursor, draft, theme))
        if written.ends and not self.states_goal:
            del blocks[0]
        if proof.notation != self._workspace.notation:
            own = replace(self._workspace.context, notation=proof.notation)
            blocks = [replace(block, context=own) for block in blocks]
        self.page.show_blocks(blocks)
        for key in (("example", cursor.line), "proved", DRAFT, "hint") if field.hasFocus() else ():
            self.page.scroll_to(key)
        field.setAccessibleDescription(self.page.text_in_view())

    def ask_for_hint(self) -> None:
        self.wants_hint = True
        self.field.setFocus()
        self.changed.emit()

    def enter_line(self, text: str) -> None:
        """Someone who types faster than the last line is checked is writing the one after it."""
        cursor = self._cursor or ProofCursor(self._after_last_edit)
        if text.strip() or not cursor.is_new:
            self._rewrite(cursor, [text.strip()] if text.strip() else [])
        elif self.tells and check_written(self._stored()).checked.proved:
            self.finished.emit()

    def _place(self, cursor: ProofCursor, typed: str | None = None) -> None:
        self._cursor = cursor
        self.loaded = "" if cursor.is_new else self._stored().lines[cursor.line]
        if typed is None:
            self.field.load(self.loaded)

    def _rewrite(self, at: ProofCursor, new: list[str]) -> None:
        lines, typed = list(self._stored().lines), self.field.text()
        lines[at.line : at.line + (not at.is_new)] = new
        self._cursor, self.loaded, self.wants_hint = None, "", False
        self._after_last_edit = at.line + len(new)
        self.field.load("")
        if not self._store(lines):
            self._place(at)
            self.field.load(typed)
        self.changed.emit()

    def _take_back(self) -> None:
        """The line that is open, or the leap that a line is wanted for, or else the last."""
        last = len(self._stored().lines) - 1
        self.field.setFocus()
        self._rewrite(
            ProofCursor(min(self._cursor.line, last) if self._cursor else last, False), []
        )

    def _open(self, line: int) -> None:
        self.field.setFocus()
        self._go_to(ProofCursor(line, is_new=False))

    def _move(self, step: int) -> None:
        if self._cursor:
            line, count = self._cursor.line, len(self._stored().lines)
            line = min(max(0, line + step - (step > 0 and self._cursor.is_new)), count)
            self._go_to(ProofCursor(line, is_new=line == count))

    def _go_to(self, cursor: ProofCursor) -> None:
        """What has been typed is entered first, so that it is not lost."""
        old, text = self._cursor, self.field.text()
        if old and text.strip() and text != self.loaded:
            self.enter_line(text)
            if self.field.text() == text and self._cursor == old and old.is_new:
                return
            cursor = cursor._replace(line=cursor.line + (old.is_new and cursor.line >= old.line))
        self._proof, self.wants_hint = self._stored(), False
        self._place(cursor)
        self.changed.emit()


def _first_task(written: WrittenProof) -> ProofCursor:
    """A wrong line to mend, or the place before a leap, or else the end."""
    for k, row in enumerate(written.rows):
        if not row.is_step:
            opens_line = not k or written.rows[k - 1].line != row.line
            is_alone = opens_line and row.side.source[1] == 0
            return ProofCursor(row.line, is_alone and row.link.verdict is LinkVerdict.LEAP)
    return ProofCursor(len(written.proof.lines))
