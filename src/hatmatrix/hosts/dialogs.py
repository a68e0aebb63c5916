"""Asks which of the console's variables to load, and under what names to send results back."""

import keyword
import unicodedata
from dataclasses import replace

from qtpy.QtCore import Qt
from qtpy.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QLineEdit,
    QRadioButton,
    QWidget,
)

from hatmatrix.errors import UserError, quoted
from hatmatrix.files import load
from hatmatrix.hosts.exchange import Console, Variable, from_arrays, results
from hatmatrix.notation import listed
from hatmatrix.ui import TutorWidget
from hatmatrix.ui.core.pane import chooser, plain_label
from hatmatrix.ui.widgets.messages import Button, ask


class _Dialog(QDialog):
    """Stays open, with what was typed and the reason, if its work is refused."""

    def __init__(self, title: str, verb: str, tutor: TutorWidget, console: Console) -> None:
        super().__init__(tutor)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setMinimumWidth(400)
        self._tutor, self._console = tutor, console
        self.form = QFormLayout(self)
        self.problem = plain_label(self, wrap=True)
        self.problem.setStyleSheet(f"color: {tutor.workspace.theme.error}")
        self.buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel, self)
        self.buttons.addButton(verb, QDialogButtonBox.ButtonRole.AcceptRole).setDefault(True)
        self.buttons.accepted.connect(self._attempt)
        self.buttons.rejected.connect(self.reject)

    def _finish_form(self) -> None:
        self.form.addRow(self.problem)
        self.form.addRow(self.buttons)

    def _carry_out(self) -> bool:
        raise NotImplementedError

    def _attempt(self) -> None:
        try:
            if self._carry_out():
                self.accept()
        except UserError as error:
            self.problem.setText(str(error).split("\n")[0])
            self.adjustSize()


class LoadDialog(_Dialog):
    def __init__(self, tutor: TutorWidget, console: Console) -> None:
        variables = console.variables()
        if not variables:
            raise UserError("The console has no data frame or array yet. Make one there first.")
        super().__init__("Load from the console", "Load", tutor, console)
        frames = [variable for variable in variables if variable.is_frame]
        vectors = [variable for variable in variables if variable.shape[1:] in ((), (1,))]
        self.use_frame = QRadioButton("A data frame", self)
        self.use_arrays = QRadioButton("Arrays X and y", self)
        self.frame = _choice(self, "Data frame", frames, "df")
        self.formula = QLineEdit(self)
        self.formula.setPlaceholderText("Optional, such as y ~ x1 + x2")
        self.predictors = _choice(self, "X", variables, "x")
        self.response = _choice(self, "y", vectors, "y")
        self.add_ones = QCheckBox("Add a column of ones if X has none", self)
        self.add_ones.setChecked(True)
        self.form.addRow(self.use_frame)
        self.form.addRow("Name", self.frame)
        self.form.addRow("Formula", self.formula)
        self.form.addRow(self.use_arrays)
        self.form.addRow("X", self.predictors)
        self.form.addRow("y", self.response)
        self.form.addRow("", self.add_ones)
        self._finish_form()
        self.use_frame.setEnabled(bool(frames))
        self.use_arrays.setEnabled(bool(vectors))
        (self.use_frame if frames else self.use_arrays).setChecked(True)
        self.use_frame.toggled.connect(self._enable)
        self._enable()
        (self.frame if frames else self.predictors).setFocus()

    def _enable(self) -> None:
        for widget in (self.frame, self.formula):
            widget.setEnabled(self.use_frame.isChecked())
        for other in (self.predictors, self.response, self.add_ones):
            other.setEnabled(not self.use_frame.isChecked())

    def _carry_out(self) -> bool:
        if self.use_frame.isChecked():
            title = self.frame.currentData()
            document = load(self._console.get(title), self.formula.text().strip() or None).document
        elif self.response.count():
            X, y = self.predictors.currentData(), self.response.currentData()
            title = f"{y} on {X}"
            arrays = self._console.get(X), self._console.get(y)
            document = from_arrays(*arrays, self.add_ones.isChecked())
        else:
            raise UserError("The console has no vector to use as y.")
        return self._tutor.filing.replace_with(replace(document, title=title))


class SendDialog(_Dialog):
    def __init__(self, tutor: TutorWidget, console: Console) -> None:
        tutor.workspace.finish_typing()
        workspace = tutor.workspace
        if workspace.obstacle or workspace.fit is None:
            raise UserError(f"There are no results to send. {workspace.obstacle}")
        super().__init__("Send to the console", "Send", tutor, console)
        self.form.addRow(plain_label(self, "Each becomes a NumPy array with this name."))
        self.rows = []
        for result in results(workspace.fit):
            wanted = QCheckBox(result.label, self)
            wanted.setChecked(True)
            name = QLineEdit(result.name, self)
            name.setAccessibleName(f"Name for {wanted.text()}")
            wanted.setMinimumHeight(name.sizeHint().height())
            wanted.toggled.connect(name.setEnabled)
            self.form.addRow(wanted, name)
            self.rows.append((result, wanted, name))
        self._finish_form()

    def _carry_out(self) -> bool:
        chosen = {}
        for result, wanted, field in self.rows:
            if wanted.isChecked():
                # Python reads a name in this form, so any other could never be typed.
                name = unicodedata.normalize("NFKC", field.text().strip())
                if not name.isidentifier() or keyword.iskeyword(name):
                    raise UserError(f"{quoted(name)} cannot be the name of a variable in Python.")
                if name in chosen:
                    raise UserError(f"{quoted(name)} is used twice.")
                chosen[name] = result
        if not chosen:
            raise UserError("Tick at least one.")
        if (taken := list(filter(self._console.has, chosen))) and not self._may_overwrite(taken):
            return False
        self._console.put({name: result.value() for name, result in chosen.items()})
        self._tutor.workspace.noticed.emit(f"Sent {listed(list(chosen))} to the console.")
        return True

    def _may_overwrite(self, names: list[str]) -> bool:
        question = f"Overwrite {'it' if len(names) == 1 else 'them'}?"
        buttons = {Button.Yes: "&Overwrite", Button.Cancel: "Cancel"}
        return (
            ask(self, f"The console already has {listed(names)}.", question, buttons) == Button.Yes
        )


def _choice(parent: QWidget, label: str, variables: list[Variable], usual: str) -> QComboBox:
    box = chooser(parent, label)
    for variable in sorted(variables, key=lambda v: (v.name.lower() != usual, v.name)):
        size = " × ".join(f"{length:,}" for length in variable.shape)
        box.addItem(f"{variable.name}  ({size})", variable.name)
    return box
