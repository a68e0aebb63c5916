"""Small controls that setting, issuing and marking share."""

from collections.abc import Callable

from qtpy.QtCore import QLocale, Qt
from qtpy.QtGui import QColor, QPalette, QWheelEvent
from qtpy.QtWidgets import QDoubleSpinBox, QHBoxLayout, QLabel, QPushButton, QWidget

from hatmatrix import limits


class PointsBox(QDoubleSpinBox):
    """A number of points, with no needless decimals."""

    def __init__(self, name: str, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAccessibleName(name)
        self.setRange(0, limits.POINTS)
        self.setMinimumWidth(self.sizeHint().width())
        self.setKeyboardTracking(False)
        self.setAlignment(Qt.AlignmentFlag.AlignRight)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    @property
    def points(self) -> float:
        return int(self.value()) if self.value().is_integer() else self.value()

    def show_points(self, points: float) -> None:
        """Without a signal."""
        if points != self.value():
            self.blockSignals(True)
            self.setValue(points)
            self.blockSignals(False)

    def textFromValue(self, value: float) -> str:
        locale = QLocale(self.locale())
        locale.setNumberOptions(QLocale.NumberOption.OmitGroupSeparator)
        return locale.toString(value, "g", 8)

    def wheelEvent(self, event: QWheelEvent) -> None:
        """Scrolling past it must not change a mark."""
        event.ignore()


def push_button(parent: QWidget, text: str, slot: Callable[[], object]) -> QPushButton:
    """Enter in a dialog does not press it."""
    button = QPushButton(text, parent)
    button.setAutoDefault(False)
    button.clicked.connect(slot)
    return button


def row_of(*widgets: QWidget | None, stretching: QWidget | None = None) -> QHBoxLayout:
    """None is a gap that takes up the spare width."""
    row = QHBoxLayout()
    for widget in widgets:
        if widget is None:
            row.addStretch()
        else:
            row.addWidget(widget, int(widget is stretching))
    return row


def say(label: QLabel, text: str, colour: str) -> None:
    palette = QPalette(label.palette())
    palette.setColor(label.foregroundRole(), QColor(colour))
    if palette != label.palette():
        label.setPalette(palette)
    label.setText(text)
