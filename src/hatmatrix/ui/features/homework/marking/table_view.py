"""The view of the table of marks."""

from qtpy.QtCore import QModelIndex, Qt, Signal
from qtpy.QtGui import QKeyEvent
from qtpy.QtWidgets import QTableView, QWidget

from hatmatrix.ui.features.homework.marking.table import MarksModel

_STARTS_OF_A_NUMBER = tuple("0123456789.,")
_EDITING_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_F2)


class MarksView(QTableView):
    """A table of marks, in which a mark can be typed over as in a spreadsheet."""

    edit_begun = Signal(str)
    """With what has been typed so far."""

    def __init__(self, model: MarksModel, parent: QWidget) -> None:
        super().__init__(parent)
        self._marks = model
        self.setAccessibleName("Marks")
        self.setModel(model)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setTabKeyNavigation(False)
        self.setWordWrap(False)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 6)
        header = self.horizontalHeader()
        header.setHighlightSections(False)
        header.setSectionsClickable(True)
        header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        self.doubleClicked.connect(self._edit_clicked)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Under the ids and the names, typing finds a student."""
        is_number = event.text() in _STARTS_OF_A_NUMBER
        if self._is_mark(self.currentIndex()) and (is_number or event.key() in _EDITING_KEYS):
            self.edit_begun.emit(event.text() if is_number else "")
        else:
            super().keyPressEvent(event)

    def _edit_clicked(self, index: QModelIndex) -> None:
        if self._is_mark(index):
            self.edit_begun.emit("")

    def _is_mark(self, index: QModelIndex) -> bool:
        return index.isValid() and self._marks.table.columns[index.column()].key is not None
