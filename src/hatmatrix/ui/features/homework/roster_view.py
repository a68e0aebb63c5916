"""Choosing a roster, and seeing who is on it."""

from functools import partial
from pathlib import Path
from typing import Any

from qtpy.QtCore import QObject, Qt, Signal
from qtpy.QtWidgets import QFileDialog, QFormLayout, QTableView, QWidget

from hatmatrix.errors import UserError
from hatmatrix.files import Ambiguous, Options
from hatmatrix.homework import Roster, read_roster
from hatmatrix.ui.core.pane import chooser, plain_label
from hatmatrix.ui.features.homework.controls import push_button, row_of, say
from hatmatrix.ui.features.homework.job_bar import JobBar
from hatmatrix.ui.stage import Stage
from hatmatrix.ui.widgets.table_model import Index, TableModel

_KINDS = "Rosters (*.csv *.tsv *.txt *.xlsx *.xlsm *.xls *.ods);;All files (*)"
_INVITATION = "Choose your gradebook’s own export. The marks are written back in its layout."
_ID = "id"


class _Students(TableModel):
    """The ids and names."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent, 0, 2)
        self._cells: list[tuple[str, str]] = []

    def show_roster(self, roster: Roster | None) -> None:
        cells = [(student.id, student.name) for student in roster.students] if roster else []
        with self.replacing(len(cells), 2):
            self._cells = cells

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        is_text = role == Qt.ItemDataRole.DisplayRole and index.isValid()
        return self._cells[index.row()][index.column()] if is_text else None

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole
    ) -> Any:
        if orientation == Qt.Orientation.Horizontal and role == Qt.ItemDataRole.DisplayRole:
            return ("Id", "Name")[section]
        return super().headerData(section, orientation, role)


class RosterView(QObject):
    """The first rows of a form: the file, its column of ids, and the students."""

    changed = Signal()

    def __init__(self, stage: Stage, parent: QWidget) -> None:
        super().__init__(parent)
        self._stage, self._parent = stage, parent
        self.roster: Roster | None = None
        self._path, self._options = Path(), Options()
        self._id_column: str | None = None
        self._question: Ambiguous | None = None
        self.file = plain_label(parent)
        self.choose_button = push_button(parent, "Choose the roster…", self._choose_file)
        self.ids, self.answers = chooser(parent, "The column of ids"), chooser(parent, "Read as")
        self.ids.setEnabled(False)
        self.ids.activated.connect(self._choose_ids)
        self.answers.activated.connect(self._answer)
        self.answers.hide()
        self.message = plain_label(parent, _INVITATION, wrap=True)
        self.job = JobBar(stage.workspace.jobs, parent)
        self._model = _Students(self)
        self.table = table = QTableView(parent)
        table.setAccessibleName("The students")
        table.setModel(self._model)
        table.setTabKeyNavigation(False)
        table.setColumnWidth(0, 190)
        table.horizontalHeader().setStretchLastSection(True)
        table.verticalHeader().setDefaultSectionSize(parent.fontMetrics().height() + 6)
        self.form = form = QFormLayout()
        form.setContentsMargins(0, 0, 0, 0)
        form.addRow("Roster", row_of(self.choose_button, self.file, stretching=self.file))
        form.addRow("Ids are in", self.ids)
        for part in (self.message, self.answers, self.job, table):
            form.addRow(part)

    def _choose_file(self) -> None:
        start = str(self._stage.filing.folder)
        if chosen := QFileDialog.getOpenFileName(self._parent, "Choose the roster", start, _KINDS)[
            0
        ]:
            self._path, self._options, self._id_column = Path(chosen), Options(), None
            self.file.setText(self._path.name)
            self.ids.clear()
            self._read()

    def _choose_ids(self, index: int) -> None:
        self._id_column = self.ids.itemText(index)
        self._read()

    def _answer(self, index: int) -> None:
        assert self._question
        value = self._question.choices[index].value
        self._options = self._options.answered(self._question.option, value)
        self._read()

    def _read(self) -> None:
        self.roster = None
        self.changed.emit()
        work = partial(_roster_or_why_not, self._path, self._id_column, self._options)
        self.job.run("Reading the roster…", work, self._show)

    def _show(self, found: Roster | UserError) -> None:
        theme = self._stage.workspace.theme
        self.roster = found if isinstance(found, Roster) else None
        self._question = found if isinstance(found, Ambiguous) and found.option != _ID else None
        if isinstance(found, Roster):
            self._offer_ids(found.headings, found.id_heading)
            say(self.message, " ".join(found.notices), theme.muted)
        elif not isinstance(found, Ambiguous):
            say(self.message, str(found), theme.error)
        elif self._question:
            self.answers.clear()
            self.answers.addItems([choice.label for choice in found.choices])
            self.answers.setCurrentIndex(-1)
            say(self.message, found.cause, theme.ink)
        else:
            self._offer_ids([choice.value for choice in found.choices], None)
            say(self.message, "Choose the column that tells the students apart.", theme.ink)
        self.message.setVisible(bool(self.message.text()))
        self.answers.setVisible(self._question is not None)
        self.ids.setEnabled(self.ids.count() > 0)
        self._model.show_roster(self.roster)
        self.changed.emit()

    def _offer_ids(self, headings: list[str], chosen: str | None) -> None:
        headings = list(dict.fromkeys(filter(None, headings)))
        self.ids.clear()
        self.ids.addItems(headings)
        self.ids.setCurrentIndex(headings.index(chosen) if chosen in headings else -1)


def _roster_or_why_not(path: Path, id_column: str | None, options: Options) -> Roster | UserError:
    try:
        return read_roster(path, id_column, options)
    except UserError as error:
        return error
