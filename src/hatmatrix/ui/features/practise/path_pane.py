"""Your path: the course's skills, and how far the student is with each."""

from collections.abc import Callable

from qtpy.QtCore import QModelIndex, QPersistentModelIndex, QPointF, Qt
from qtpy.QtGui import QPainter, QPen
from qtpy.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem, QWidget

from hatmatrix.errors import quoted
from hatmatrix.practice.path.progress import RUN, SkillRecord, Support
from hatmatrix.practice.skills import units_of
from hatmatrix.ui.answering.feedback import flat_button
from hatmatrix.ui.core.pane import Pane, plain_label
from hatmatrix.ui.core.theme import faded
from hatmatrix.ui.core.workspace import Workspace
from hatmatrix.ui.features.practise.path_walk import PathWalk
from hatmatrix.ui.features.practise.row_list import RowList


class PathPane(Pane):
    """Each skill with three dots, the way onward, and where progress is kept."""

    def __init__(self, workspace: Workspace, walk: PathWalk, check_own: Callable[[], None]) -> None:
        super().__init__(workspace, "practice")
        self._walk = walk
        self._names: list[str | None] = []
        """The skill in each row of the list, with None for a heading."""

        self.start_button = flat_button(workspace, self, "", walk.go_on)
        self.start_button.set_leading(True)
        self.add_header_controls(self.start_button)
        self.skills = RowList("Skills", self)
        self._dots = _Dots(workspace, self.skills)
        self.skills.setItemDelegate(self._dots)
        self.skills.chosen.connect(self._choose)
        self.column.addWidget(self.skills, 1)
        self.own_button = flat_button(workspace, self, "Check my own problem", check_own)
        self.add_controls(self.own_button, None)
        self.keeping = plain_label(self, wrap=True)
        self.add_controls(self.keeping)
        self.keep_button = flat_button(workspace, self, "Keep my progress…", walk.kept.keep)
        self.away_button = flat_button(workspace, self, "Put it away", walk.kept.put_away)
        self.away_button.setToolTip("Close your file, and leave an empty path for the next person")
        self.open_button = flat_button(workspace, self, "Open…", walk.kept.choose_file)
        self.open_button.setAccessibleName("Open my progress")
        self.add_controls(self.keep_button, self.away_button, self.open_button, None)
        self.setFocusProxy(self.skills)
        walk.changed.connect(self.refresh)

    def redraw(self) -> None:
        walk, notation, path = self._walk, self.workspace.notation, self._walk.kept.path
        names: list[str | None] = []
        titles = []
        for unit, skills in units_of(notation.course).items():
            names += [None, *(skill.name for skill in skills)]
            titles += [unit, *(skill.title.say(notation) for skill in skills)]
        self._names, step = names, walk.step
        records = {row: walk.progress.of(name) for row, name in enumerate(names) if name}
        if records != self._dots.records:
            self._dots.records = records
            self.skills.viewport().update()
        is_on_path = step is not None and step.skill in names
        here = names.index(step.skill if step and is_on_path else walk.next.skill)
        headings = [row for row in range(len(names)) if row not in records]
        self.skills.show_rows(titles, self.workspace.theme, here, headings)
        for row, record in records.items():
            standing = "learned" if record.learned else f"{record.run} of {RUN} in a row"
            self.skills.item(row).setData(Qt.ItemDataRole.AccessibleDescriptionRole, standing)
        self.start_button.setText("Carry on" if walk.progress.finished else "Start")
        self.start_button.setToolTip(titles[here])
        self.start_button.setVisible(not is_on_path)
        count = f"{sum(record.learned for record in records.values())} of {len(records)} learned."
        where = f"Kept in {quoted(path.stem)}." if path else "Not kept in a file yet."
        self.keeping.setText(f"{count} {where}")
        had_cursor = self.keep_button.hasFocus() or self.away_button.hasFocus()
        self.keep_button.setVisible(path is None)
        self.away_button.setVisible(path is not None)
        if had_cursor:
            (self.away_button if path else self.keep_button).setFocus()

    def _choose(self, row: int) -> None:
        if name := self._names[row]:
            self._walk.go_to(name)


class _Dots(QStyledItemDelegate):
    """Three dots before each title, of which one fills for each right problem in the run."""

    def __init__(self, workspace: Workspace, parent: QWidget) -> None:
        super().__init__(parent)
        self._workspace = workspace
        self.records: dict[int, SkillRecord] = {}

    def initStyleOption(
        self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        super().initStyleOption(option, index)
        if index.row() in self.records:
            option.features |= QStyleOptionViewItem.ViewItemFeature.HasDecoration
            option.decorationSize.setWidth(round((RUN + 0.4) * self._pitch(option)))

    def paint(
        self,
        painter: QPainter,
        option: QStyleOptionViewItem,
        index: QModelIndex | QPersistentModelIndex,
    ) -> None:
        super().paint(painter, option, index)
        if index.row() not in self.records:
            return
        theme, record, pitch = self._workspace.theme, self.records[index.row()], self._pitch(option)
        is_begun = record.support is not Support.EXAMPLE
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(
            QPen(faded(theme.fitted if is_begun else theme.muted, 1 if is_begun else 0.6), 1.2)
        )
        for k in range(RUN):
            painter.setBrush(faded(theme.fitted, float(k < record.dots)))
            centre = QPointF(option.rect.left() + (k + 1) * pitch, option.rect.center().y() + 1)
            painter.drawEllipse(centre, 0.38 * pitch, 0.38 * pitch)
        painter.restore()

    def _pitch(self, option: QStyleOptionViewItem) -> float:
        return 0.7 * option.fontMetrics.height()
