"""Text that is half typed and so not yet in the document, but that a crash must not lose."""

from collections.abc import Callable, Mapping

from qtpy.QtCore import QObject, Signal
from qtpy.QtWidgets import QLineEdit


class UnfinishedText(QObject):
    """The lines that people type into, by name. Each must live as long as the workspace."""

    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._lines: dict[str, QLineEdit] = {}
        self._entered: dict[str, Callable[[], str]] = {}
        self._waiting: dict[str, str] = {}
        """Restored text whose pane has not been made yet."""

    def keep(self, line: QLineEdit, name: str, entered: Callable[[], str] | None = None) -> None:
        """For a line that shows a part of the document, `entered` gives that part's text."""
        self._lines[name] = line
        if entered:
            self._entered[name] = entered
        if name in self._waiting:
            line.setText(self._waiting.pop(name))
            line.setModified(True)
        line.textChanged.connect(self.changed)

    @property
    def texts(self) -> dict[str, str]:
        typed = {name: line.text() for name, line in self._lines.items() if line.isModified()}
        return self._waiting | {
            name: text
            for name, text in typed.items()
            if text.strip() and text != self._entered.get(name, str)()
        }

    def restore(self, texts: Mapping[str, str]) -> None:
        """Put in what was typed beside the document that has just been started."""
        self._waiting = {name: text for name, text in texts.items() if name not in self._lines}
        for name, line in self._lines.items():
            text = texts.get(name, self._entered.get(name, line.text)())
            if text != line.text():
                line.setText(text)
                line.setModified(name in texts)
                line.textEdited.emit(text)
        self.changed.emit()
