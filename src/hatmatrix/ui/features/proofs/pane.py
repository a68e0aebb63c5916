"""The Proofs pane: choosing a goal, and then writing its lines."""

from hatmatrix.document import proofs
from hatmatrix.document.document import Proof
from hatmatrix.language import Judgement, Message, Scope
from hatmatrix.proofs.written import WrittenProof, check_written, goal_in
from hatmatrix.ui.core.pane import Pane, plain_label
from hatmatrix.ui.core.workspace import Workspace
from hatmatrix.ui.features.proofs.goal_list import GoalList
from hatmatrix.ui.mathview.block import Block
from hatmatrix.ui.mathview.line_field import LineField
from hatmatrix.ui.mathview.proof_blocks import goal_blocks
from hatmatrix.ui.mathview.proof_writer import ProofWriter
from hatmatrix.ui.widgets.buttons import FlatButton


class ProofsPane(Pane):
    """The list of goals, or the document's last proof with a field for its next line."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, "proofs")
        self._proofs = workspace.document.proofs
        """As they were when they were last drawn."""

        self._is_choosing = False
        self._refused: Judgement | None = None

        self.goals_button = FlatButton(workspace, "Goals", self)
        self.add_header_controls(self.goals_button)
        self._invitation = self.add_controls(plain_label(self, "Choose what to prove."))
        self.goals = GoalList(self)
        self._writer = writer = ProofWriter(
            workspace,
            lambda: workspace.document.proofs[-1],
            lambda lines: workspace.edit(proofs.write, lines),
            self,
        )
        self.page, self.field = writer.page, writer.field
        self.column.addWidget(self.goals, 1)
        self.column.addWidget(self.page, 1)
        self.goal_field = LineField("Your own goal", self)
        self._goal_bar = self.add_controls(self.goal_field)
        self.hint_button = FlatButton(workspace, "Hint", self)
        self.take_back_button = writer.take_back_button
        self._line_bar = self.add_controls(self.field, self.hint_button, self.take_back_button)

        self.goals_button.clicked.connect(self._list_goals)
        self.goals.chosen.connect(self._take_up)
        self.goal_field.textEdited.connect(self._type_goal)
        self.goal_field.submitted.connect(self._submit_goal)
        writer.changed.connect(self.refresh)
        writer.finished.connect(self._list_goals)
        self.hint_button.clicked.connect(writer.ask_for_hint)
        workspace.opened.connect(self._forget)
        workspace.unfinished.keep(self.goal_field, "proof goal")
        workspace.unfinished.keep(self.field, "proof line", lambda: writer.loaded)
        self.setFocusProxy(self.field if self._proofs else self.goals)

    def redraw(self) -> None:
        held = self.workspace.document.proofs
        if held != self._proofs:
            self._proofs, self._is_choosing = held, False
        if self._is_choosing or not held:
            self._draw_goals()
        else:
            self._writer.follow(held[-1])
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
        hint: Message = ()
        if self._writer.wants_hint and written.ends:
            hint = self.result(_hint_for, written.proof, self._writer.cursor_in(written).line)
        self.hint_button.setEnabled(bool(written.ends) and not written.checked.proved)
        self._arrange(is_proving=True, has_page=True)
        self._writer.show_proof(written, hint, "Proved. Enter lists the goals")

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

    def _list_goals(self) -> None:
        self._is_choosing = True
        self.refresh()
        self.setFocus()

    def _take_up(self, proof: Proof) -> None:
        if self.workspace.edit(proofs.resume, proof):
            self._begin()

    def _begin(self) -> None:
        self._forget()
        self._writer.begin(len(self.workspace.document.proofs[-1].lines))
        self._arrange(is_proving=True, has_page=True)
        self.refresh()
        self.field.setFocus()

    def _forget(self) -> None:
        self._is_choosing, self._refused = False, None
        self._writer.begin()
        self.goal_field.load("")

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


def _hint_for(proof: Proof, line: int) -> Message:
    return check_written(proof).hint_before(line)
