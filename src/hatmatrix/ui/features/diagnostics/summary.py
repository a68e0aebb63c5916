"""Coefficients, the analysis of variance, Var(β̂), collinearity, a hypothesis and prediction."""

from qtpy.QtWidgets import QCheckBox, QLineEdit

from hatmatrix.errors import UserError
from hatmatrix.notation import Notation, NumberStyle
from hatmatrix.plotdata.residual_plots import residual_order
from hatmatrix.regression import Fit, Inference
from hatmatrix.regression.equations import example_for
from hatmatrix.regression.hypothesis import Hypothesis
from hatmatrix.summary import checking, sections
from hatmatrix.summary.tabulation import Section
from hatmatrix.ui.core.pane import Pane, chooser
from hatmatrix.ui.core.workspace import Workspace
from hatmatrix.ui.features.diagnostics.new_row import NewRowFields
from hatmatrix.ui.features.diagnostics.parts import SummaryPart
from hatmatrix.ui.features.diagnostics.section_view import SectionView

_LEVELS = (0.5, 0.8, 0.9, 0.95, 0.98, 0.99, 0.999)


class SummaryPane(Pane):
    """One part of the summary, as tables and sentences."""

    def __init__(self, workspace: Workspace, part: SummaryPart) -> None:
        super().__init__(workspace, part.name.lower())
        self._part = part
        self.new_row = NewRowFields(self)
        self.view = SectionView(workspace, self)
        self.view.setAccessibleName(f"{part.value}: tables")
        self.equations = QLineEdit(self)
        self.equations.setAccessibleName("Hypothesis")
        self.equations.setClearButtonEnabled(True)
        self.add_controls(self.equations).setVisible(part is SummaryPart.HYPOTHESIS)
        self.column.addWidget(self.new_row)
        self.column.addWidget(self.view, 1)
        self.setFocusProxy(self.equations if part is SummaryPart.HYPOTHESIS else self.view)
        self.level = chooser(self, "Confidence level")
        self.level.setToolTip("The confidence level")
        self.level.setMinimumContentsLength(4)
        self.level.addItems([f"{100 * level:g}%" for level in _LEVELS])
        self.bands = QCheckBox("Bands", self)
        self.bands.setToolTip("Draw confidence and prediction bands on the fit")
        self.words = QCheckBox("In words", self)
        self.words.setToolTip("Say in a sentence what each coefficient means")
        self.add_header_controls(self.words, self.bands, self.level)
        has_bands = part in (SummaryPart.SUMMARY, SummaryPart.PREDICTION)
        self.words.setVisible(part is SummaryPart.SUMMARY)
        self.bands.setVisible(has_bands)
        self.level.setVisible(has_bands or part is SummaryPart.HYPOTHESIS)
        self.words.clicked.connect(self.refresh)
        self.equations.textEdited.connect(self._type_hypothesis)
        workspace.opened.connect(self.new_row.clear)
        self.new_row.edited.connect(self.refresh)
        self.level.activated.connect(self._choose_level)
        self.bands.clicked.connect(self._switch_bands)

    def redraw(self) -> None:
        workspace, view = self.workspace, self.workspace.view
        self.level.setCurrentText(f"{100 * view.confidence:g}%")
        self.bands.setChecked(view.bands)
        fit = None if self.obstacle else workspace.fit
        if self.equations.text() != view.hypothesis:
            self.equations.setText(view.hypothesis)
        if fit:
            self.equations.setPlaceholderText(f"such as {example_for(fit.design.columns)}")
        asks = fit is not None and self._part is SummaryPart.PREDICTION
        if fit and asks:
            self.new_row.ask_for(fit)
        self.new_row.setVisible(bool(fit and asks and fit.design.model.variables))
        self.view.show_section(self._section(fit) if fit else [self.obstacle])

    def _section(self, fit: Fit) -> Section:
        workspace = self.workspace
        level, notation, style = workspace.view.confidence, workspace.notation, workspace.style
        if self._part is SummaryPart.ANOVA:
            return self.result(sections.anova_section, fit, notation)
        if self._part is SummaryPart.COLLINEARITY:
            return self.result(checking.collinearity_section, fit)
        if self._part is SummaryPart.HYPOTHESIS:
            return self.result(_tested, fit, workspace.view.hypothesis, level, notation, style)
        inference = self.result(Inference, fit)
        if self._part is SummaryPart.SUMMARY:
            return self.result(
                _coefficients, inference, level, notation, style, self.words.isChecked()
            )
        if self._part is SummaryPart.COVARIANCE:
            return self.result(sections.covariance_section, inference, notation, style)
        try:
            prediction = self.new_row.prediction(fit, workspace.document.symbols)
        except UserError as error:
            return [str(error)]
        return sections.prediction_section(prediction, level, notation, style)

    def _choose_level(self, index: int) -> None:
        self.workspace.set_view(confidence=_LEVELS[index])

    def _type_hypothesis(self, text: str) -> None:
        self.workspace.set_view(hypothesis=text)

    def _switch_bands(self, on: bool) -> None:
        self.workspace.set_view(bands=on)


def _coefficients(
    inference: Inference, level: float, notation: Notation, style: NumberStyle, in_words: bool
) -> Section:
    order = residual_order(inference.fit)
    table, *rest = sections.coefficient_section(inference, level, notation, style, order)
    return [table, *(checking.meaning_section(inference.fit) if in_words else ()), *rest]


def _tested(fit: Fit, text: str, level: float, notation: Notation, style: NumberStyle) -> Section:
    if not text.strip():
        return checking.hypothesis_advice(fit)
    try:
        hypothesis = Hypothesis.typed(fit, text, notation)
    except UserError as error:
        return [str(error)]
    return checking.hypothesis_section(hypothesis, level, notation, style)
