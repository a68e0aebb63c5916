"""The same fit as a script in R or Python, following every edit."""

from qtpy.QtGui import QColor, QFontDatabase, QSyntaxHighlighter, QTextDocument
from qtpy.QtWidgets import QApplication, QFrame, QPlainTextEdit, QPushButton, QRadioButton

from hatmatrix.export.formats import PYTHON, R
from hatmatrix.export.scripts.numpy_script import NumpyScript
from hatmatrix.export.scripts.r_script import RScript
from hatmatrix.export.scripts.script import Script
from hatmatrix.regression import Snapshot
from hatmatrix.ui.core.pane import Pane
from hatmatrix.ui.core.workspace import Workspace
from hatmatrix.ui.features.exporting.saver import Saver

_MOST_CELLS = 5000


def _algebra_starts(script: str) -> int:
    """The line after the bracket that closes the data."""
    closing = (k for k, line in enumerate(script.split("\n")) if line in (")", "}"))
    return next(closing, 0) + 1


def _script(language: type[Script], snapshot: Snapshot) -> str:
    return str(language(snapshot))


class _Comments(QSyntaxHighlighter):
    def __init__(self, document: QTextDocument, workspace: Workspace) -> None:
        super().__init__(document)
        self._workspace = workspace

    def highlightBlock(self, text: str) -> None:
        if text.lstrip().startswith("#"):
            self.setFormat(0, 2 * len(text), QColor(self._workspace.theme.fitted))


class CodePane(Pane):
    def __init__(self, workspace: Workspace, saver: Saver) -> None:
        super().__init__(workspace, "code")
        self._saver = saver
        self._is_placed = False
        """Whether the listing has been scrolled to its algebra yet."""

        workspace.opened.connect(self._start_again)
        self.r, self.python = QRadioButton("R", self), QRadioButton("Python", self)
        self.r.setChecked(True)
        self.python.toggled.connect(self._start_again)
        self.python.toggled.connect(self.refresh)
        self.copy_button, self.save_button = QPushButton("Copy", self), QPushButton("Save…", self)
        self.copy_button.clicked.connect(self._copy)
        self.save_button.clicked.connect(self._save)
        self.add_header_controls(self.r, self.python, self.copy_button, self.save_button)
        self.listing = QPlainTextEdit(self)
        self.listing.setReadOnly(True)
        self.listing.setTabChangesFocus(True)
        self.listing.setFrameShape(QFrame.Shape.NoFrame)
        self.listing.setAccessibleName("Script")
        self._comments = _Comments(self.listing.document(), workspace)
        self.column.addWidget(self.listing, 1)
        self.setFocusProxy(self.listing)

    @property
    def language(self) -> type[Script]:
        return NumpyScript if self.python.isChecked() else RScript

    def redraw(self) -> None:
        workspace, fit = self.workspace, self.workspace.fit
        message = self.obstacle
        self.save_button.setEnabled(not message)
        if fit and not message and fit.n * (fit.p + 1) > _MOST_CELLS:
            message = f"With {fit.n:,} rows, the script is too long to show. Save it to read it."
        self.copy_button.setEnabled(not message)
        font = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont)
        font.setPointSizeF(9 * workspace.theme.zoom)
        self.listing.setFont(self.font() if message else font)
        bar, text = (
            self.listing.verticalScrollBar(),
            message or self.result(_script, self.language, workspace.snapshot),
        )
        place = bar.value()
        if text != self.listing.toPlainText():
            self.listing.setPlainText(text)
        if not message and not self._is_placed:
            # The algebra is what the lecture is about, so long data start out of view.
            self._is_placed, line = True, _algebra_starts(text)
            place = (
                self.listing.document().findBlockByNumber(line).firstLineNumber()
                if line > 25
                else 0
            )
        bar.setValue(place)

    def _start_again(self) -> None:
        self._is_placed = False

    def _copy(self) -> None:
        QApplication.clipboard().setText(self.listing.toPlainText())

    def _save(self) -> None:
        self._saver.export(PYTHON if self.python.isChecked() else R)
