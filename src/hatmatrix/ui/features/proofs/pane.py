"""The Proofs pane: choosing a goal, and then writing its lines."""

from collections.abc import Iterable
from dataclasses import replace

from qtpy.QtCore import Qt, Signal
from qtpy.QtGui import QKeyEvent

from hatmatrix.document import proofs
from hatmatrix.document.document import Proof
from hatmatrix.language import Judgement, Message, Scope, Statement
from hatmatrix.proofs import LinkVerdict
from hatmatrix.proofs.written import WrittenProof, check_written, goal_in
from hatmatrix.ui.core.pane import Pane, plain_label
from hatmatrix.ui.core.workspace import Workspace
from hatmatrix.ui.features.proofs.blocks import DRAFT, ProofCursor, goal_blocks, proof_blocks
from hatmatrix.ui.features.proofs.goal_list import GoalList
from hatmatrix.ui.features.proofs.proof_page import ProofPage
from hatmatrix.ui.mathview.block import Block
from hatmatrix.ui.mathview.line_field import ChainField, LineField
from hatmatrix.ui.widgets.buttons import FlatButton


class _ProofField(ChainField):
    moved = Signal(int)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self.moved.emit(-1 if event.key() == Qt.Key.Key_Up else 1)
        else:
            super().keyPressEvent(event)


class ProofsPane(Pane):
    """The list of goals, or the document's last proof with a field for its next line."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, "proofs")
        self._proofs = workspace.document.proofs
        """As they were when the cursor was last placed."""

        self._is_choosing = False
        self._cursor: ProofCursor | None = None
        """None until the proof is checked, when it goes to the first thing to do."""

        self._after_last_edit = 0
        """Where a line goes that is entered before the proof has been checked."""

        self._loaded = ""
        self._wants_hint = False
        self._refused: Judgement | None = None

        self.goals_button = FlatButton(workspace, "Goals", self)
        self.add_header_controls(self.goals_button)
        self._invitation = self.add_controls(plain_label(self, "Choose what to prove."))
        self.goals = GoalList(self)
        self.page = ProofPage(workspace, self)
        self.page.setAccessibleName("The proof, with the rules of each line")
        self.column.addWidget(self.goals, 1)
        self.column.addWidget(self.page, 1)
        self.goal_field = LineField("Your own goal", self)
        self._goal_bar = self.add_controls(self.goal_field)
        self.field = _ProofField("The next line of the proof", self)
        self.hint_button = FlatButton(workspace, "Hint", self)
        self.take_back_button = FlatButton(workspace, "Take back", self)
        self._line_bar = self.add_controls(self.field, self.hint_button, self.take_back_button)

        self.goals_button.clicked.connect(self._list_goals)
        self.goals.chosen.connect(self._take_up)
        self.goal_field.textEdited.connect(self._type_goal)
        self.goal_field.submitted.connect(self._submit_goal)
        self.field.textEdited.connect(self.refresh)
        self.field.submitted.connect(self._submit)
        self.field.moved.connect(self._move)
        self.page.line_clicked.connect(self._open)
        self.hint_button.clicked.connect(self._hint)
        self.take_back_button.clicked.connect(self._take_back)
        workspace.opened.connect(self._forget)
        workspace.unfinished.keep(self.goal_field, "proof goal")
        workspace.unfinished.keep(self.field, "proof line", lambda: self._loaded)
        self.setFocusProxy(self.field if self._proofs else self.goals)

    def redraw(self) -> None:
        held = self.workspace.document.proofs
        if held != self._proofs:
            self._proofs, self._cursor = held, None
            self._is_choosing = self._wants_hint = False
        if self._is_choosing or not held:
            self._draw_goals()
        else:
            self._draw_proof(self.result(check_written, held[-1]))

    def _draw_goals(self) -> None:
        begun = [(p, self.result(check_written, p).checked.proved) for p in self._proofs if p.lines]
        notation, theme, field = self.workspace.notation, self.workspace.theme, self.goal_field
        field.scope = Scope.general(notation)
        field.setPlaceholderText("Or type your own goal, such as (ABC)' = C'B'A'")
        field.point_at(self._refused.span if self._refused else None, theme.error)
        self.goals.offer(notation, begun)
        is_typing = bool(field.text().strip())
        self._arrange(is_proving=False, has_page=is_typing)
        if self._refused:
            self.page.show_blocks(list(goal_blocks(self._refused, False, theme)))
        elif is_typing:
            line = field.preview()
            self.page.show_blocks(
                [Block("goal", [line] if line else (), ("To prove:",), boxed=True)]
            )

    def _draw_proof(self, written: WrittenProof) -> None:
        proof, field, theme = written.proof, self.field, self.workspace.theme
        cursor = self._cursor or _first_task(written)
        hint: Message = ()
        if self._wants_hint and written.ends:
            hint = self.result(_hint_for, proof, cursor.line)
        if not self._cursor:
            is_typing = bool(field.text()) and field.text() != self._loaded
            if is_typing and not cursor.is_new:
                cursor = ProofCursor(len(proof.lines))
            self._place(cursor, field.text() if is_typing else None)
        field.scope = Scope.general(proof.notation)
        is_changed = field.text() != self._loaded
        draft: Statement | None = field.preview() if is_changed else None
        proved, is_between = written.checked.proved, cursor.line < len(proof.lines)
        faults = (row.link.judgement.span for row in written.rows if row.line == cursor.line)
        is_marked = not cursor.is_new and not is_changed
        field.point_at(next(filter(None, faults), None) if is_marked else None, theme.error)
        if not cursor.is_new:
            field.setPlaceholderText("Enter removes this line")
        elif is_between:
            field.setPlaceholderText("A line between")
        else:
            field.setPlaceholderText("Proved. Enter lists the goals" if proved else "The next line")
        self.hint_button.setEnabled(bool(written.ends) and not proved)
        self.take_back_button.setEnabled(bool(proof.lines))
        self._arrange(is_proving=True, has_page=True)
        self._show(proof_blocks(written, cursor, draft, hint, theme), proof)
        for key in (("example", cursor.line), "proved", DRAFT, "hint") if field.hasFocus() else ():
            self.page.scroll_to(key)
        field.setAccessibleDescription(self.page.text_in_view())

    def _show(self, blocks: Iterable[Block], proof: Proof) -> None:
        context = self.workspace.context
        if proof.notation != context.notation:
            own = replace(context, notation=proof.notation)
            blocks = (replace(block, context=own) for block in blocks)
        self.page.show_blocks(list(blocks))

    def _arrange(self, is_proving: bool, has_page: bool) -> None:
        """The keyboard follows, if it was in the part that goes."""
        arriving = self.field if is_proving else self.goals
        leaving = (self.goals, self.goal_field) if is_proving else (self.field, self.goals_button)
        had_focus = any(widget.hasFocus() for widget in leaving)
        shown = {
            self._line_bar: is_proving,
            self.goals_button: is_proving,
            self.page: has_page,
            self._goal_bar: not is_proving,
            self.goals: not has_page,
            self._invitation: not has_page,
        }
        for widget in (each for each, is_shown in shown.items() if is_shown):
            widget.show()
        self.setFocusProxy(self.goal_field if has_page and not is_proving else arriving)
        if had_focus:
            self.setFocus()
        for widget in (each for each, is_shown in shown.items() if not is_shown):
            widget.hide()

    def _place(self, cursor: ProofCursor, typed: str | None = None) -> None:
        self._cursor = cursor
        self._loaded = "" if cursor.is_new else self._proofs[-1].lines[cursor.line]
        if typed is None:
            self.field.load(self._loaded)

    def _list_goals(self) -> None:
        self._is_choosing = True
        self.refresh()
        self.setFocus()

    def _take_up(self, proof: Proof) -> None:
        if self.workspace.edit(proofs.resume, proof):
            self._begin()

    def _begin(self) -> None:
        self._forget()
        self._after_last_edit = len(self.workspace.document.proofs[-1].lines)
        self._arrange(is_proving=True, has_page=True)
        self.refresh()
        self.field.setFocus()

    def _forget(self) -> None:
        self._is_choosing = self._wants_hint = False
        self._cursor = self._refused = None
        self._loaded = ""
        self.field.load("")
        self.goal_field.load("")
        self.page.scroll_to_top()

    def _type_goal(self) -> None:
        self._refused = None
        self.refresh()

    def _submit_goal(self, text: str) -> None:
        if not text.strip():
            return
        goal, ends = goal_in(text, self.workspace.notation)
        if not ends:
            self._refused = goal
            self.refresh()
        elif self.workspace.edit(proofs.start, text):
            self._begin()

    def _submit(self, text: str) -> None:
        """Someone who types faster than the last line is checked is writing the one after it."""
        cursor = self._cursor or ProofCursor(self._after_last_edit)
        if text.strip() or not cursor.is_new:
            self._rewrite(cursor, [text.strip()] if text.strip() else [])
        elif check_written(self._proofs[-1]).checked.proved:
            self._list_goals()

    def _rewrite(self, at: ProofCursor, new: list[str]) -> None:
        lines, typed = list(self.workspace.document.proofs[-1].lines), self.field.text()
        lines[at.line : at.line + (not at.is_new)] = new
        self._cursor, self._loaded, self._wants_hint = None, "", False
        self._after_last_edit = at.line + len(new)
        self.field.load("")
        if not self.workspace.edit(proofs.write, lines):
            self._place(at)
            self.field.load(typed)
        self.refresh()

    def _take_back(self) -> None:
        """The line that is open, or the leap that a line is wanted for, or else the last."""
        last = len(self._proofs[-1].lines) - 1
        self.field.setFocus()
        self._rewrite(
            ProofCursor(min(self._cursor.line, last) if self._cursor else last, False), []
        )

    def _hint(self) -> None:
        self._wants_hint = True
        self.field.setFocus()
        self.refresh()

    def _open(self, line: int) -> None:
        self.field.setFocus()
        self._go_to(ProofCursor(line, is_new=False))

    def _move(self, step: int) -> None:
        if self._cursor:
            line, count = self._cursor.line, len(self._proofs[-1].lines)
            line = min(max(0, line + step - (step > 0 and self._cursor.is_new)), count)
            self._go_to(ProofCursor(line, is_new=line == count))

    def _go_to(self, cursor: ProofCursor) -> None:
        """What has been typed is entered first, so that it is not lost."""
        old, text = self._cursor, self.field.text()
        if old and text.strip() and text != self._loaded:
            self._submit(text)
            if self.field.text() == text and self._cursor == old and old.is_new:
                return
            cursor = cursor._replace(line=cursor.line + (old.is_new and cursor.line >= old.line))
        self._proofs, self._wants_hint = self.workspace.document.proofs, False
        self._place(cursor)
        self.refresh()


def _first_task(written: WrittenProof) -> ProofCursor:
    """A wrong line to mend, or the place before a leap, or else the end."""
    for k, row in enumerate(written.rows):
        if not row.is_step:
            opens_line = not k or written.rows[k - 1].line != row.line
            is_alone = opens_line and row.side.source[1] == 0
            return ProofCursor(row.line, is_alone and row.link.verdict is LinkVerdict.LEAP)
    return ProofCursor(len(written.proof.lines))


def _hint_for(proof: Proof, line: int) -> Message:
    return check_written(proof).hint_before(line)
