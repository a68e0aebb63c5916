"""H or I − H, the selected row as a weighted sum, and the identities checked exactly."""

from collections.abc import Iterator
from functools import partial

from qtpy.QtCore import QPointF, Qt
from qtpy.QtGui import QKeyEvent

from hatmatrix.lessons import Finding
from hatmatrix.plotdata.hat_matrix import HeatMap, heat_picture, is_orthogonal, is_projection
from hatmatrix.regression import Fit
from hatmatrix.typeset.elision import MOST_SHOWN
from hatmatrix.ui.core.commands import Command, Entry
from hatmatrix.ui.core.pane import WITHHELD, plain_label
from hatmatrix.ui.core.workspace import Workspace
from hatmatrix.ui.features.hat.facts import hat_facts, weighted_sum
from hatmatrix.ui.mathview.page import Block, Page
from hatmatrix.ui.widgets.buttons import FlatButton
from hatmatrix.ui.widgets.plot_pane import PlotPane

_STEPS = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}


class HatPane(PlotPane):
    """The matrix written out or, where it is too large for that, as a heat map."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, "hat_matrix", "Heat map of the matrix")
        self.complement = False
        """Whether I − H is on show."""
        self.size_label = plain_label(self)
        self.chooser = FlatButton(workspace, "", self)
        self.chooser.setAccessibleName("Which matrix is shown")
        self.chooser.offer(self._entries)
        self.add_header_controls(self.size_label, self.chooser)
        self.page = Page(workspace, self)
        self.page.setAccessibleName("The matrix and its identities")
        self.column.addWidget(self.plot, 3)
        self.column.addWidget(self.page, 1)
        self.plot.hide()
        self.setFocusProxy(self.page)
        self.heat: HeatMap | None = None
        self._position: int | None = None
        self.plot.clicked.connect(self._click)
        self.plot.hovered.connect(self._hover)
        self.plot.key_pressed.connect(self._key)

    def redraw(self) -> None:
        workspace, view = self.workspace, self.workspace.view
        fit = None if view.concealed or Finding.HAT in view.withheld else workspace.columns_fit
        position = fit.frame.position(view.selected) if fit else None
        blocks = list(self._blocks(fit, position)) if fit else []
        self.heat = self.result(HeatMap.of, fit.space) if fit and fit.n > MOST_SHOWN else None
        if self.heat:
            axes = self.plot.framing.axes(*self.heat.axes)
            shown = self.heat, axes, self.complement, position, workspace.notation
            self.show_picture(self.result(heat_picture, *shown))
        self.plot.setVisible(self.heat is not None)
        self.chooser.setText(self._name(self.complement))
        self.size_label.setText(f"{fit.n:,} × {fit.n:,}" if fit and self.heat else "")
        if fit:
            self.page.show_blocks(blocks)
        else:
            self.page.show_message(workspace.obstacle or WITHHELD)
        before, self._position = self._position, position
        if self.heat and position is not None and position != before:
            self.plot.bring_into_view(sum(self.plot.canvas.x_range) / 2, -position - 1)

    def _blocks(self, fit: Fit, position: int | None) -> Iterator[Block]:
        facts = hat_facts(self.complement, self.workspace.notation.course, fit.is_weighted)
        is_solved = not self.obstacle
        if fit.n <= MOST_SHOWN:
            yield Block("matrix", [facts.written_out], diagonal=not self.complement)
        if position is not None and is_solved:
            yield Block("row", [weighted_sum(self.complement, position, fit.n)])
        holding = list(facts.identities) if self.result(is_projection, fit.space) else []
        if fit.ridge:
            yield Block("identities", prose=facts.smoother)
            yield Block("trace", [facts.trace])
        elif is_solved and self.result(is_orthogonal, fit):
            holding.append(facts.orthogonality)
        if holding:
            exact = fit.residuals.exact if is_solved else fit.space.exact
            claim = "Checked exactly:  " if exact else "Checked to about 40 digits:  "
            listed = [part for line in holding for part in (",   ", line)]
            yield Block("identities", prose=(claim, *listed[1:], "."))
        if position is None or not is_solved:
            yield Block("meaning", prose=facts.meaning)

    def _name(self, complement: bool) -> str:
        return self.workspace.notation.say("{I} − {H}" if complement else "{H}")

    def _entries(self) -> Iterator[Entry]:
        for complement in (False, True):
            is_shown = partial(bool, complement == self.complement)
            yield Command(
                self._name(complement), partial(self._choose, complement), checked=is_shown
            )

    def _choose(self, complement: bool) -> None:
        self.complement = complement
        self.refresh()

    def _entry_at(self, pixel: QPointF) -> tuple[int, int] | None:
        if self.heat is None or not self.plot.canvas.rect.contains(pixel):
            return None
        return self.heat.entry_at(self.plot.canvas.place(pixel), self.plot.picture.x)

    def _hover(self, pixel: QPointF) -> None:
        entry, notation = self._entry_at(pixel), self.workspace.notation
        tip = self.heat.describe(*entry, self.complement, notation) if self.heat and entry else ""
        self.point_out(pixel, tip, None)

    def _click(self, pixel: QPointF) -> None:
        if entry := self._entry_at(pixel):
            self._select(entry[0])

    def _key(self, event: QKeyEvent) -> None:
        key = Qt.Key(event.key())
        if key in _STEPS and self.heat:
            event.accept()
            position = 0 if self._position is None else self._position + _STEPS[key]
            self._select(max(0, min(position, self.heat.space.n - 1)))

    def _select(self, position: int) -> None:
        assert self.heat
        self.workspace.set_view(selected=self.heat.space.frame.table_row(position))
