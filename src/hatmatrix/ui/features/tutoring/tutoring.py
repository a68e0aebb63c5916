"""The two tabs and the Practice menu, and when the other panes hide their results."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, cast

from qtpy.QtCore import QEvent, QObject
from qtpy.QtWidgets import QFileDialog, QWidget

from hatmatrix.document import Document
from hatmatrix.errors import UserError
from hatmatrix.practice import mark_folder
from hatmatrix.ui.core.commands import Command
from hatmatrix.ui.features.tutoring.progress import Progress
from hatmatrix.ui.features.tutoring.session import Session
from hatmatrix.ui.shell.arrangement import Area

if TYPE_CHECKING:
    from hatmatrix.ui.features.derivation.pane import DerivationPane
    from hatmatrix.ui.features.tutoring.check_pane import CheckPane
    from hatmatrix.ui.features.tutoring.practice_pane import PracticePane
    from hatmatrix.ui.shell.tutor import TutorWidget

_CHECK, _PRACTICE = "Check my work", "Practice"


class Tutoring(QObject):
    def __init__(self, tutor: "TutorWidget") -> None:
        super().__init__(tutor)
        self._tutor = tutor
        self._workspace = workspace = tutor.workspace
        self._generation = workspace.generation
        self._revealed = False
        self.progress = Progress(workspace)
        self.session = session = Session(tutor, self.progress)
        self._check_tab = tutor.arrangement.add_tab(Area.WORK, _CHECK, self._make_check_pane)
        tutor.arrangement.add_tab(Area.WORK, _PRACTICE, self._make_practice_pane)
        tutor.menu_bar.add(
            "Practice",
            Command("Check my work", self.check_my_work, "Ctrl+M"),
            Command("Hint", self._hint, "Ctrl+G"),
            Command(
                "Show the results while I work",
                self._switch_revealed,
                "Ctrl+Shift+M",
                checked=lambda: self._revealed,
            ),
            Command(
                "Clear my answers", self._clear, enabled=lambda: bool(workspace.document.answers)
            ),
            None,
            Command("Write the next line", self._write_next_line, "Ctrl+Shift+W"),
            Command("Scratch line", self._scratch, "Ctrl+Shift+L"),
            None,
            Command("Choose a problem…", self._choose_problem, "Ctrl+Shift+J"),
            Command("New problem", session.start_problem, "Ctrl+J"),
            Command("Short question", session.start_question),
            Command("Back to my data", session.go_back, enabled=lambda: session.can_go_back),
            None,
            Command("Mark a folder of documents…", self._choose_folder),
        )
        self._check_tab.installEventFilter(self)
        workspace.changed.connect(self._follow)
        session.changed.connect(self._follow)
        session.asked.connect(self._show_question)

    def check_my_work(self) -> "CheckPane":
        pane = cast("CheckPane", self._tutor.arrangement.bring_forward(_CHECK))
        pane.enter()
        return pane

    def practice(self) -> "PracticePane":
        return cast("PracticePane", self._tutor.arrangement.bring_forward(_PRACTICE))

    def show_marks(self, folder: Path) -> None:
        from hatmatrix.ui.features.tutoring.class_marks import ClassMarksDialog

        try:
            marks = mark_folder(folder)
        except UserError as error:
            self._workspace.noticed.emit(str(error))
            return
        dialog = ClassMarksDialog(marks, folder, self._workspace, self._tutor)
        dialog.opened.connect(self._tutor.filing.open_file)
        dialog.show()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.ShowToParent, QEvent.Type.HideToParent):
            self._follow()
        return False

    def _make_check_pane(self) -> QWidget:
        from hatmatrix.ui.features.tutoring.check_pane import CheckPane

        pane = CheckPane(self._workspace, self.progress, self.session.go_on)
        pane.checked.connect(self._follow)
        return pane

    def _make_practice_pane(self) -> QWidget:
        from hatmatrix.ui.features.tutoring.practice_pane import PracticePane

        return PracticePane(self._workspace, self.session)

    def _follow(self) -> None:
        """An exercise hides the results until it is done. Other data does while it is worked on."""
        workspace, question = self._workspace, self.session.question
        opened = self._generation != workspace.generation
        if opened:
            self._generation, self._revealed = workspace.generation, False
        working = not self._check_tab.isHidden()
        guessing = question is not None and not question.moves and self.session.chosen is None
        hidden = (workspace.document.exercise or working or guessing) and not self._revealed
        workspace.set_view(concealed=hidden and not self.progress.done)
        if opened and (workspace.document.exercise or workspace.document.answers):
            self.check_my_work()

    def _switch_revealed(self) -> None:
        self._revealed = not self._revealed
        self._follow()

    def _hint(self) -> None:
        if not self._check_tab.isVisible():
            self.check_my_work()
        cast("CheckPane", self._check_tab.pane).hint()

    def _clear(self) -> None:
        self._workspace.edit(_cleared)
        self.check_my_work().go_to("xtx")

    def _write_next_line(self) -> None:
        cast("DerivationPane", self._tutor.arrangement.bring_forward("Derivation")).write()

    def _scratch(self) -> None:
        self.practice().scratch.setFocus()

    def _choose_problem(self) -> None:
        self.practice().setFocus()

    def _show_question(self) -> None:
        self.practice().choices[0].setFocus()

    def _choose_folder(self) -> None:
        start = str(self._tutor.filing.folder)
        if chosen := QFileDialog.getExistingDirectory(self._tutor, "Mark a folder", start):
            self.show_marks(Path(chosen))


def _cleared(document: Document) -> Document:
    return replace(document, answers={})
