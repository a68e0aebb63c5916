"""The one field that moves from line to line, and the edits that its keys make."""

from collections.abc import Sequence

from qtpy.QtCore import QEvent, QMimeData, Qt, Signal
from qtpy.QtGui import QFocusEvent, QKeyEvent, QKeySequence
from qtpy.QtWidgets import QApplication, QWidget

from hatmatrix.calculator.drafts import pasted_lines
from hatmatrix.document.calculator import write_lines
from hatmatrix.errors import UserError
from hatmatrix.ui.core.workspace import Workspace
from hatmatrix.ui.mathview.line_field import LineField

_LEAVING = (
    Qt.FocusReason.MouseFocusReason,
    Qt.FocusReason.TabFocusReason,
    Qt.FocusReason.BacktabFocusReason,
)
_WAYS = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1, Qt.Key.Key_PageUp: -8, Qt.Key.Key_PageDown: 8}


class LineEditor(LineField):
    """Edits line `index` of the page or, while `is_new`, a line that would go in before it."""

    moved = Signal()
    steps_wanted = Signal()
    rewritten = Signal(str, str)
    """A line's old text and its new one."""

    def __init__(self, workspace: Workspace, parent: QWidget) -> None:
        super().__init__("New line", parent)
        self._workspace = workspace
        self._lines = workspace.document.calculator
        self.index, self.is_new = len(self._lines), True
        self.setFrame(False)
        self.submitted.connect(self._go_on)
        self.interrupted.connect(self.enter)
        workspace.typing_interrupted.connect(self.enter)
        workspace.opened.connect(self._start_again)
        workspace.changing.connect(self._follow_document)
        workspace.unfinished.keep(self, "calculator", lambda: self.entered)

    @property
    def entered(self) -> str:
        """The line as the document has it."""
        return "" if self.is_new else self._lines[self.index]

    @property
    def is_changed(self) -> bool:
        return self.text().strip() != self.entered[: self.maxLength()].strip()

    def enter(self) -> bool:
        """Put what is typed in the document, and stay on the line. False if that is refused."""
        if not self.is_changed:
            return True
        text, cursor = self.text(), self.cursorPosition()
        if not self._write([text], self.index, is_new=not text.strip()):
            return False
        self.setCursorPosition(cursor)
        return True

    def go_to(self, index: int, is_new: bool = False) -> None:
        """`index` counts the document's lines as they are before what is typed is entered."""
        count, was_at = len(self._lines), self.index
        is_below = index > was_at or (index == was_at and self.is_new)
        if self.enter():
            index += (len(self._lines) - count) * is_below
            self._place(index, is_new)
            self.moved.emit()

    def go_to_end(self) -> None:
        self.go_to(len(self._lines))

    def delete_line(self) -> None:
        self._write([], self.index)
        self.moved.emit()

    def clear_page(self) -> None:
        self._edit(0, len(self._lines), [], 0, True)
        self.moved.emit()

    def move_line(self, way: int) -> None:
        """Swap it with the line above (−1) or below (1)."""
        if self.enter() and not self.is_new and 0 <= self.index + way < len(self._lines):
            first = min(self.index, self.index + way)
            swapped = self._lines[first : first + 2][::-1]
            self._edit(first, first + 2, swapped, self.index + way, False)
            self.moved.emit()

    def paste_lines(self) -> None:
        """Several lines become several. A block of cells becomes one matrix."""
        data: QMimeData | None = QApplication.clipboard().mimeData()
        lines = pasted_lines(data.text() if data else "")
        if len(lines) < 2:
            self.insert("".join(lines))
            return
        start = self.selectionStart() if self.hasSelectedText() else self.cursorPosition()
        before, after = self.text()[:start], self.text()[start + len(self.selectedText()) :]
        lines = [text for text in (before, *lines, after) if text.strip()]
        self._write(lines, self.index + len(lines))
        self.moved.emit()

    def event(self, event: QEvent) -> bool:
        is_override = isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride
        if is_override and event.key() == Qt.Key.Key_Escape and self.is_changed:  # type: ignore[attr-defined]
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, modifiers = event.key(), event.modifiers()
        is_enter = key in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if is_enter and modifiers & Qt.KeyboardModifier.ControlModifier:
            if self.text().strip() and self.enter():
                self.steps_wanted.emit()
        elif is_enter and modifiers & Qt.KeyboardModifier.ShiftModifier:
            self.go_to(self.index + (not self.is_new), is_new=True)
        elif key in _WAYS and modifiers & Qt.KeyboardModifier.AltModifier:
            self.move_line(1 if _WAYS[Qt.Key(key)] > 0 else -1)
        elif key in _WAYS:
            way = _WAYS[Qt.Key(key)]
            self.go_to(self.index + way - (way > 0 and self.is_new))
        elif key == Qt.Key.Key_Escape and self.is_changed:
            self._place(self.index, self.is_new)
            self.moved.emit()
        elif key in (Qt.Key.Key_Backspace, Qt.Key.Key_Delete) and not self.text():
            # A key that is held down to clear a line must not go on into its neighbours.
            if not event.isAutoRepeat():
                self._write([], self.index - (key == Qt.Key.Key_Backspace))
                self.moved.emit()
        elif event.matches(QKeySequence.StandardKey.Paste):
            self.paste_lines()
        else:
            super().keyPressEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() in _LEAVING and self.isVisible() and self.text().strip():
            self.enter()

    def _go_on(self) -> None:
        self.go_to(self.index + (not self.is_new))

    def _write(self, texts: Sequence[str], then: int, is_new: bool = False) -> bool:
        if len(texts) == 1 and not self.is_new:
            self.rewritten.emit(self.entered, texts[0].strip())
        return self._edit(self.index, self.index + (not self.is_new), texts, then, is_new)

    def _edit(self, start: int, stop: int, texts: Sequence[str], then: int, is_new: bool) -> bool:
        """The cursor is put in its place first, so that the page is drawn just once."""
        workspace = self._workspace
        try:
            lines = write_lines(workspace.history.current, start, stop, texts).calculator
        except UserError as error:
            workspace.noticed.emit(str(error))
            return False
        is_same, self._lines = lines == self._lines, lines
        self._place(then, is_new)
        return is_same or workspace.edit(write_lines, start, stop, texts)

    def _place(self, index: int, is_new: bool) -> None:
        self.index = max(0, min(index, len(self._lines)))
        self.is_new = is_new or self.index == len(self._lines)
        self.load(self.entered)
        self.setAccessibleName("New line" if self.is_new else f"Line {self.index + 1}")

    def _start_again(self) -> None:
        self._lines = self._workspace.document.calculator
        self._place(len(self._lines), True)

    def _follow_document(self) -> None:
        """After an undo, or a line sent from elsewhere. What is half typed stays."""
        old, new = self._lines, self._workspace.document.calculator
        if old == new:
            return
        draft = self.text() if self.is_changed else None
        index = self.index
        if old[:index] != new[:index] or index == len(old):
            index += len(new) - len(old)
        is_kept = not self.is_new and new[index : index + 1] == (self.entered,)
        self._lines = new
        self._place(index, self.is_new or (draft is not None and not is_kept))
        if draft is not None:
            self.setText(draft)
            self.setModified(True)
