"""Setting, issuing, doing and marking homework. What does the work is imported on first use."""

from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from qtpy.QtCore import QObject

from hatmatrix.ui.core.commands import Command, MenuName
from hatmatrix.ui.core.pane import Pane
from hatmatrix.ui.core.places import Area, Place
from hatmatrix.ui.core.view import Activity
from hatmatrix.ui.stage import Stage

if TYPE_CHECKING:
    from hatmatrix.ui.features.homework.marking.window import MarksWindow


def install(stage: Stage) -> None:
    Homework(stage)


class Homework(QObject):
    """The Homework activity's panes, and the commands for instructors and students."""

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage.widget)
        self._stage, self._workspace = stage, stage.workspace
        self._issued_to: Path | None = None
        workspace, activities = stage.workspace, [Activity.HOMEWORK]
        for name, title, area, make in (
            ("parts_to_tick", "Parts to ask for", Area.RESULTS, self._make_library),
            ("set_homework", "Set homework", Area.WORK, self._make_editor),
            ("homework_preview", "What a student sees", Area.PLOTS, self._make_preview),
        ):
            place = Place(name=name, title=title, area=area, activities=activities, make=make)
            place.applies = self._is_setting
            stage.places.add(place)
        stage.places.add_strip(
            Place(
                name="homework_saving",
                title="Your homework",
                area=Area.WORK,
                activities=list(Activity),
                make=self._make_saving_strip,
                applies=self._is_doing,
            )
        )
        stage.menus.add(
            MenuName.TEACH,
            Command("Set homework…", self.set_homework, enabled=lambda: not self._is_doing()),
            Command("Issue the homework…", self.issue, enabled=self._is_setting),
            Command("Mark homework…", self._mark_homework),
            Command("Mark a folder of documents…", self._mark_folder),
        )
        stage.menus.add(
            MenuName.FILE,
            Command(
                "Print my working as a PDF…",
                self.print_working,
                applies=lambda: self._is_doing() or bool(workspace.document.answers),
            ),
        )
        self._is_opening = False
        workspace.opened.connect(self._note_opening)
        workspace.changing.connect(self._follow)

    def set_homework(self) -> None:
        """From the example on show, which is not written over when the assignment is saved."""
        from hatmatrix.homework.drafts import as_assignment

        self._workspace.finish_typing()
        if not self._is_setting():
            self._stage.filing.part_from_file()
            self._workspace.edit(as_assignment)
        self._stage.places.bring_forward("set_homework").enter()

    def issue(self) -> None:
        from hatmatrix.ui.features.homework.issuing import open_issuing

        if dialog := open_issuing(self._stage):
            dialog.issued.connect(self._note_issue)

    def print_working(self) -> None:
        from hatmatrix.ui.features.homework.doing import print_working

        print_working(self._stage)

    @cached_property
    def marks(self) -> "MarksWindow":
        from hatmatrix.ui.features.homework.marking.window import MarksWindow

        return MarksWindow(self._stage)

    def _is_setting(self) -> bool:
        return self._workspace.document.is_assignment

    def _is_doing(self) -> bool:
        return self._workspace.document.student is not None

    def _note_opening(self) -> None:
        """What was issued is the record that work is marked against, so it opens as a copy."""
        self._is_opening, path = True, self._stage.filing.path
        if path and self._workspace.document.cover:
            from hatmatrix.homework.record import is_in_a_record

            if is_in_a_record(path):
                self._stage.filing.part_from_file()
                self._workspace.noticed.emit(
                    "This is a copy, so that the record of what was issued stays as it is."
                )

    def _follow(self) -> None:
        """An assignment opens on its activity, which goes when the document is no assignment."""
        is_opening, self._is_opening = self._is_opening, False
        if self._is_setting() and is_opening:
            self._workspace.set_view(activity=Activity.HOMEWORK)
        elif not self._is_setting() and self._workspace.view.activity is Activity.HOMEWORK:
            self._workspace.set_view(activity=Activity.EXPLORE)

    def _note_issue(self, folder: Path) -> None:
        self._issued_to = folder

    def _mark_homework(self) -> None:
        self.marks.begin_homework(self._issued_to)

    def _mark_folder(self) -> None:
        self.marks.begin_folder()

    def _make_library(self) -> Pane:
        from hatmatrix.ui.features.homework.setting.library_pane import LibraryPane

        return LibraryPane(self._workspace)

    def _make_editor(self) -> Pane:
        from hatmatrix.ui.features.homework.setting.editor_pane import EditorPane

        return EditorPane(self._stage, self.issue)

    def _make_preview(self) -> Pane:
        from hatmatrix.ui.features.homework.setting.preview_pane import PreviewPane

        return PreviewPane(self._workspace)

    def _make_saving_strip(self) -> Pane:
        from hatmatrix.ui.features.homework.doing import SavingStrip

        return SavingStrip(self._stage, self.print_working)
