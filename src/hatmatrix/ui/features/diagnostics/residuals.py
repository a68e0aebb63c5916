"""The residual plots, in which a click on a point selects its row."""

from collections.abc import Iterator
from functools import partial

from qtpy.QtCore import QPointF, Qt
from qtpy.QtGui import QKeyEvent

from hatmatrix.plotdata.influence_arrays import Measures
from hatmatrix.plotdata.marks import next_along
from hatmatrix.plotdata.picture import Picture
from hatmatrix.plotdata.residual_axes import Placing, across_choices, placing_along
from hatmatrix.plotdata.residual_pictures import Cloud, ResidualPlot, cloud_of, residual_picture
from hatmatrix.regression import Fit, Undefined
from hatmatrix.ui.core.commands import Command, Entry
from hatmatrix.ui.core.pane import chooser, offer
from hatmatrix.ui.core.workspace import Workspace
from hatmatrix.ui.widgets.plot_pane import PlotPane

_STEPS = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1, Qt.Key.Key_Space: 1}


class ResidualsPane(PlotPane):
    """One of six plots, which its title chooses."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, "residual_plot", "Residual plot")
        self.kind = ResidualPlot.AGAINST_FITTED
        self.variable = chooser(self, "Column that is added")
        self.variable.activated.connect(self.refresh)
        self.across = chooser(self, "Column along the axis")
        self.across.activated.connect(self.refresh)
        self.add_header_controls(self.variable, self.across)
        self.column.addWidget(self.plot, 1)
        self.cloud: Cloud | None = None
        self.plot.clicked.connect(self._click)
        self.plot.hovered.connect(self._hover)
        self.plot.key_pressed.connect(self._key)

    def heading(self) -> str:
        return self.kind.value

    def alternatives(self) -> Iterator[Entry]:
        for kind in ResidualPlot:
            is_shown = partial(bool, kind is self.kind)
            yield Command(kind.value, partial(self._choose, kind), checked=is_shown)

    def start_afresh(self) -> None:
        super().start_afresh()
        self.variable.clear()
        self.across.clear()

    def redraw(self) -> None:
        fit = None if self.obstacle else self.workspace.fit
        self.variable.setVisible(fit is not None and self.kind is ResidualPlot.ADDED_VARIABLE)
        self.across.setVisible(fit is not None and self.kind is ResidualPlot.AGAINST_COLUMN)
        if fit is None:
            self._say(self.obstacle)
            return
        columns = fit.design.columns
        first = next((j for j, column in enumerate(columns) if column.parts), 0)
        offer(self.variable, [column.label for column in columns], first)
        measures, wording = self.result(Measures, fit), self.wording
        placing = self._placing(fit) if self.kind is ResidualPlot.AGAINST_COLUMN else None
        cloud = self.result(
            cloud_of, measures, self.kind, self.variable.currentIndex(), wording, placing
        )
        if isinstance(cloud, Undefined):
            self._say(f"This plot is undefined: {cloud.reason}.")
            return
        axes, position = self.plot.framing.axes(*cloud.axes), self.workspace.position
        self.show_picture(self.result(residual_picture, cloud, measures, axes, position, wording))
        self.cloud = cloud

    def _placing(self, fit: Fit) -> Placing:
        choices = across_choices(fit, self.workspace.document.table.names)
        offer(self.across, list(choices))
        column = choices[self.across.currentText()]
        return self.result(placing_along, fit, self.workspace.snapshot.columns, column)

    def _say(self, message: str) -> None:
        self.cloud = None
        self.show_picture(Picture.saying(message))

    def _choose(self, kind: ResidualPlot) -> None:
        self.kind = kind
        self.plot.start_afresh()
        self.refresh()

    def _point_at(self, pixel: QPointF) -> int | None:
        cloud = None if self.is_behind else self.cloud
        return self.plot.canvas.nearest(pixel, cloud.x, cloud.y) if cloud else None

    def _hover(self, pixel: QPointF) -> None:
        is_on_point = self._point_at(pixel) is not None
        self.point_out(pixel, "", Qt.CursorShape.PointingHandCursor if is_on_point else None)

    def _click(self, pixel: QPointF) -> None:
        position = self._point_at(pixel)
        if position is None:
            self.workspace.set_view(selected=None)
        else:
            self.workspace.select_position(position)

    def _key(self, event: QKeyEvent) -> None:
        """Left and Right walk through the points in the order that they stand."""
        key, cloud, position = Qt.Key(event.key()), self.cloud, self.workspace.position
        if key == Qt.Key.Key_Escape and position is not None:
            self.workspace.set_view(selected=None)
        elif key in _STEPS and cloud and not self.is_behind:
            way = -1 if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else _STEPS[key]
            position = next_along(cloud.x, cloud.y, position, way)
            self.workspace.select_position(position)
            self.plot.bring_into_view(cloud.x[position], cloud.y[position])
        else:
            return
        event.accept()
