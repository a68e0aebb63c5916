"""The slider for the significant digits that a lesson's arithmetic keeps."""

from qtpy.QtCore import Qt
from qtpy.QtWidgets import QSlider

from hatmatrix.exact.few_digits import DIGITS
from hatmatrix.ui.core.pane import Pane, plain_label
from hatmatrix.ui.core.workspace import Workspace


class DigitsSlider(Pane):
    """A strip under the lesson. Its value is part of the view, and so is not undone or saved."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, "digits_slider")
        self.label = plain_label(self, _caption(DIGITS[-1]))
        self.label.setMinimumWidth(self.label.sizeHint().width())
        self.slider = QSlider(Qt.Orientation.Horizontal, self)
        self.slider.setAccessibleName("Significant digits kept")
        self.slider.setRange(DIGITS[0], DIGITS[-1])
        self.slider.setPageStep(1)
        self.slider.setValue(workspace.view.digits)
        self.slider.valueChanged.connect(self._slide)
        self.add_controls(self.label, self.slider)
        self.setFocusProxy(self.slider)

    def redraw(self) -> None:
        self.label.setText(_caption(self.workspace.view.digits))
        self.slider.setValue(self.workspace.view.digits)

    def _slide(self, digits: int) -> None:
        self.workspace.set_view(digits=digits)


def _caption(digits: int) -> str:
    return f"Keep k = {digits} digits"
