"""Where x₀ is typed: a field for each number, and a list for each set of categories."""

from collections.abc import Mapping

from qtpy.QtCore import QSize, Qt, Signal
from qtpy.QtWidgets import (
    QComboBox,
    QFrame,
    QGridLayout,
    QLineEdit,
    QScrollArea,
    QSizePolicy,
    QWidget,
)

from hatmatrix.notation import decimal
from hatmatrix.regression import Fit
from hatmatrix.regression.columns import label_of
from hatmatrix.regression.prediction import Prediction, mean_of
from hatmatrix.syntax import Node
from hatmatrix.ui.core.pane import chooser, offer, plain_label
from hatmatrix.ui.core.text import tooltip

_ACROSS = 2
_ROWS_IN_VIEW = 2.6
"""Part of a row shows that there is more to scroll to."""


class NewRowFields(QScrollArea):
    edited = Signal()

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.fields: dict[str, QLineEdit] = {}
        self.lists: dict[Node, QComboBox] = {}
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setWidgetResizable(True)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def ask_for(self, fit: Fit) -> None:
        """What was typed stays for as long as its predictor is in the model."""
        design = fit.design
        if (design.inputs.numeric, design.categorical) != ((*self.fields,), (*self.lists,)):
            self._lay_out(design.inputs.numeric, design.categorical)
        for name, field in self.fields.items():
            field.setPlaceholderText(f"mean {decimal(mean_of(fit, name).number)}")
        for variable, box in self.lists.items():
            offer(box, design.levels[variable])

    def prediction(self, fit: Fit, symbols: Mapping[str, str]) -> Prediction:
        """Raises UserError."""
        texts = {name: field.text() for name, field in self.fields.items()}
        levels = {variable: box.currentText() for variable, box in self.lists.items()}
        return Prediction.typed(fit, texts, levels, symbols)

    def clear(self) -> None:
        self.fields, self.lists = {}, {}

    def sizeHint(self) -> QSize:
        inputs = [*self.fields.values(), *self.lists.values()]
        row = max((widget.sizeHint().height() for widget in inputs), default=0) + 4
        return QSize(0, 4 + round(row * min(_ROWS_IN_VIEW, -(-len(inputs) // _ACROSS))))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def _lay_out(self, names: tuple[str, ...], variables: tuple[Node, ...]) -> None:
        form = QWidget(self)
        fields, lists = self.fields, self.lists
        self.fields = {name: fields.get(name) or self._field(form, name) for name in names}
        self.lists = {node: lists.get(node) or self._list(form, node) for node in variables}
        grid = QGridLayout(form)
        grid.setContentsMargins(6, 4, 6, 4)
        grid.setSpacing(4)
        metrics = self.fontMetrics()
        for k, widget in enumerate([*self.fields.values(), *self.lists.values()]):
            name, (row, place) = widget.accessibleName(), divmod(k, _ACROSS)
            short = metrics.elidedText(name, Qt.TextElideMode.ElideRight, 5 * metrics.height())
            label = plain_label(form, f"{' '.join(short.split())} =")
            label.setToolTip(tooltip(name))
            grid.addWidget(label, row, 2 * place, Qt.AlignmentFlag.AlignRight)
            grid.addWidget(widget, row, 2 * place + 1)
            grid.setColumnStretch(2 * place + 1, 1)
        self.setWidget(form)
        self.updateGeometry()

    def _field(self, form: QWidget, name: str) -> QLineEdit:
        field = QLineEdit(form)
        field.setAccessibleName(name)
        field.textChanged.connect(self.edited)
        return field

    def _list(self, form: QWidget, variable: Node) -> QComboBox:
        box = chooser(form, label_of(variable))
        box.setMinimumContentsLength(3)
        box.activated.connect(self.edited)
        return box
