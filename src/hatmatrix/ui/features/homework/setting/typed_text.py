"""Ties a field to one of the document's texts, so that a spell of typing is one undo step."""

from collections.abc import Callable

from qtpy.QtCore import QEvent, QObject, Qt
from qtpy.QtGui import QFocusEvent
from qtpy.QtWidgets import QLineEdit, QPlainTextEdit

from hatmatrix.document import Document
from hatmatrix.ui.core.workspace import Workspace


class TypedText(QObject):
    """Every pane follows each key, and the text is entered when the field is left."""

    def __init__(
        self,
        workspace: Workspace,
        field: QLineEdit | QPlainTextEdit,
        change: Callable[[Document, str], Document],
    ) -> None:
        super().__init__(field)
        self._workspace, self._field, self._change = workspace, field, change
        self._is_typing = self._is_loading = False
        field.textChanged.connect(self._preview)
        field.installEventFilter(self)
        workspace.typing_interrupted.connect(self.enter)
        workspace.opened.connect(self._forget)

    def show(self, text: str) -> None:
        """The document's text, unless the user is still typing."""
        if self._is_typing or text == self._text:
            return
        self._is_loading = True
        if isinstance(self._field, QLineEdit):
            self._field.setText(text)
            self._field.setCursorPosition(0)
        else:
            self._field.setPlainText(text)
        self._is_loading = False

    def enter(self) -> None:
        if self._is_typing:
            self._is_typing = False
            self._workspace.edit(self._change, self._text)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusOut:
            self.enter()
        elif isinstance(event, QFocusEvent) and event.reason() == Qt.FocusReason.TabFocusReason:
            self._field.selectAll()
        return False

    @property
    def _text(self) -> str:
        field = self._field
        return field.text() if isinstance(field, QLineEdit) else field.toPlainText()

    def _preview(self) -> None:
        if not self._is_loading:
            self._is_typing = True
            self._workspace.preview(self._change, self._text)

    def _forget(self) -> None:
        self._is_typing = False
