"""The Summary tab: coefficients, the analysis of variance, Var(β̂) and prediction."""

from qtpy.QtWidgets import QCheckBox, QTabBar

from hatmatrix.errors import UserError
from hatmatrix.plotdata.residual_plots import residual_order
from hatmatrix.regression import Fit
from hatmatrix.summary import sections
from hatmatrix.summary.tabulation import Section
from hatmatrix.ui.core.pane import Pane, chooser, plain_label
from hatmatrix.ui.core.workspace import Workspace
from hatmatrix.ui.features.diagnostics.new_row import NewRow
from hatmatrix.ui.features.diagnostics.section_view import SectionView

_TITLES = ("Coefficients", "ANOVA", "Variance", "Predict")
_COEFFICIENTS, _ANOVA, _COVARIANCE, _PREDICT = range(len(_TITLES))
_LEVELS = (0.5, 0.8, 0.9, 0.95, 0.98, 0.99, 0.999)


class SummaryPane(Pane):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, "summary")
        self.parts = QTabBar(self)
        self.parts.setAccessibleName("Part of the summary")
        self.parts.setDocumentMode(True)
        for title in _TITLES:
            self.parts.addTab(title)
        self.new_row = NewRow(self)
        self.view = SectionView(workspace, self)
        self.view.setAccessibleName("The summary’s tables")
        self.column.addWidget(self.parts)
        self.column.addWidget(self.new_row)
        self.column.addWidget(self.view, 1)
        self.level = chooser(self, "Confidence level")
        self.level.setMinimumContentsLength(4)
        self.level.addItems([f"{100 * level:g}%" for level in _LEVELS])
        self.bands = QCheckBox("Bands on the fit plot", self)
        self._controls = self.add_controls(plain_label(self, "Level"), self.level, None, self.bands)
        self._drawn: tuple[object, ...] = ()
        self._generation = workspace.generation
        self.parts.currentChanged.connect(self._turn)
        self.new_row.edited.connect(self._draw)
        self.level.activated.connect(self._choose_level)
        self.bands.clicked.connect(self._switch_bands)

    def redraw(self) -> None:
        workspace, view = self.workspace, self.workspace.view
        self.level.setCurrentText(f"{100 * view.confidence:g}%")
        self.bands.setChecked(view.bands)
        if self._generation != workspace.generation:
            self._generation = workspace.generation
            self.new_row.clear()
        # Selecting a row or moving a trial line changes none of these.
        inputs = workspace.snapshot, view.concealed, view.decimals, view.confidence, view.theme
        if inputs != self._drawn:
            self._drawn = inputs
            self._draw()

    def _draw(self) -> None:
        workspace, part = self.workspace, self.parts.currentIndex()
        fit = None if workspace.obstacle else workspace.fit
        if fit and part == _PREDICT:
            self.new_row.ask_for(fit)
        self.new_row.setVisible(bool(fit and part == _PREDICT and fit.design.model.variables))
        self._controls.setVisible(part in (_COEFFICIENTS, _PREDICT))
        self.view.show_section(self._section(fit, part) if fit else [workspace.obstacle])

    def _section(self, fit: Fit, part: int) -> Section:
        workspace, inference = self.workspace, self.workspace.snapshot.inference
        level, notation, style = workspace.view.confidence, workspace.notation, workspace.style
        if part == _COEFFICIENTS:
            order = residual_order(fit)
            return sections.coefficient_section(inference, level, notation, style, order)
        if part == _ANOVA:
            return sections.anova_section(fit, notation)
        if part == _COVARIANCE:
            return sections.covariance_section(inference, notation, style)
        try:
            prediction = self.new_row.prediction(fit, workspace.document.symbols)
        except UserError as error:
            return [str(error)]
        return sections.prediction_section(prediction, level, notation, style)

    def _turn(self) -> None:
        self.view.verticalScrollBar().setValue(0)
        self._draw()

    def _choose_level(self, index: int) -> None:
        self.workspace.set_view(confidence=_LEVELS[index])

    def _switch_bands(self, on: bool) -> None:
        self.workspace.set_view(bands=on)
