"""H or I − H, the selected row as a weighted sum, and the identities checked exactly."""

from collections.abc import Iterator

from qtpy.QtWidgets import QRadioButton

from hatmatrix.regression import Fit
from hatmatrix.typeset.numbers import MOST_SHOWN
from hatmatrix.ui.core.pane import Pane, plain_label
from hatmatrix.ui.core.workspace import Workspace
from hatmatrix.ui.features.hat.facts import HatFacts, hat_facts, weighted_sum
from hatmatrix.ui.features.hat.heat_map import HeatMap
from hatmatrix.ui.mathview.page import Block, Page


class HatPane(Pane):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, "hat_matrix")
        self.hat, self.complement = QRadioButton(self), QRadioButton(self)
        self.hat.setChecked(True)
        self.complement.toggled.connect(self.refresh)
        self.size_label = plain_label(self)
        self.add_controls(self.hat, self.complement, None, self.size_label)
        self.heat_map = HeatMap(workspace, self)
        self.page = Page(workspace, self)
        self.column.addWidget(self.heat_map, 3)
        self.column.addWidget(self.page, 2)
        self.page.setAccessibleName("The hat matrix and its identities")
        self.setFocusProxy(self.page)
        self._checked: tuple[Fit, HatFacts, bool] | None = None

    def redraw(self) -> None:
        workspace, complement = self.workspace, self.complement.isChecked()
        fit = None if workspace.obstacle else workspace.fit
        self.hat.setText(workspace.notation.say("{H}"))
        self.complement.setText(workspace.notation.say("{I} − {H}"))
        self.size_label.setText(f"{fit.n:,} × {fit.n:,}" if fit else "")
        large = fit is not None and fit.n > MOST_SHOWN
        self.heat_map.setVisible(large)
        self.heat_map.show_fit(fit if large else None, complement)
        if fit:
            self.page.show_blocks(list(self._blocks(fit, complement)))
        else:
            self.page.show_message(workspace.obstacle)

    def _blocks(self, fit: Fit, complement: bool) -> Iterator[Block]:
        facts, position = hat_facts(complement), self.workspace.position
        if fit.n <= MOST_SHOWN:
            yield Block("matrix", [facts.written_out], diagonal=not complement)
        if position is not None:
            yield Block("row", [weighted_sum(complement, position, fit.n)])
        if self._checked is None or self._checked[:2] != (fit, facts):
            values = self.workspace.context.values
            self._checked = fit, facts, all(line.holds(values) for line in facts.identities)
        if self._checked[2]:
            claim = "Checked exactly:  " if fit.exact else "Checked to about 40 digits:  "
            listed = [part for line in facts.identities for part in (",   ", line)]
            yield Block("identities", prose=(claim, *listed[1:], "."))
        if position is None:
            yield Block("meaning", prose=facts.meaning)
