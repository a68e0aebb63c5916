"""A sheet of widgets that scrolls as a typeset page does."""

from qtpy.QtCore import Qt
from qtpy.QtWidgets import QFrame, QScrollArea, QWidget

from hatmatrix.ui.mathview.page import QuietScrollBar


def scroller_for(sheet: QWidget, parent: QWidget) -> QScrollArea:
    scroller = QScrollArea(parent)
    scroller.setWidget(sheet)
    scroller.setWidgetResizable(True)
    scroller.setFrameShape(QFrame.Shape.NoFrame)
    scroller.setVerticalScrollBar(QuietScrollBar(scroller))
    scroller.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
    scroller.verticalScrollBar().setSingleStep(24)
    for widget in (sheet, scroller.viewport()):
        widget.setAutoFillBackground(False)
    return scroller
