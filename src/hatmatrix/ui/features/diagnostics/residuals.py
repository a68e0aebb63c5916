"""The Residuals tab: one of five plots, in which a click on a point selects its row."""

from collections.abc import Callable

import numpy as np
from qtpy.QtCore import QPointF, Qt
from qtpy.QtGui import QKeyEvent

from hatmatrix.notation import decimal
from hatmatrix.plotdata.influence_arrays import Measures
from hatmatrix.regression import Fit, Undefined
from hatmatrix.ui.core.pane import Pane, chooser, offer
from hatmatrix.ui.core.workspace import Workspace
from hatmatrix.ui.features.diagnostics.residual_pictures import Cloud, Clouds
from hatmatrix.ui.plotting.lettering import Caption, Label
from hatmatrix.ui.plotting.marks import Mark, Points, halo
from hatmatrix.ui.plotting.picture import Axis, Picture
from hatmatrix.ui.plotting.plot import Plot

_KINDS: dict[str, Callable[[Clouds, int], Cloud | Undefined]] = {
    "Residuals against fitted": lambda clouds, _: clouds.against_fitted(),
    "Normal Q-Q": lambda clouds, _: clouds.normal(),
    "Scale-location": lambda clouds, _: clouds.scale_location(),
    "Residuals against leverage": lambda clouds, _: clouds.against_leverage(),
    "Added variable": Clouds.added_variable,
}
_LABELLED, _ALL_LABELLED = 3, 8
_STEPS = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}


class ResidualsPane(Pane):
    def __init__(self, workspace: Workspace, measures: Callable[[], Measures | None]) -> None:
        super().__init__(workspace, "residual_plot")
        self._measures = measures
        self.kind, self.variable = chooser(self, "Plot"), chooser(self, "Column that is added")
        self.kind.addItems(list(_KINDS))
        self.kind.setMinimumContentsLength(20)
        self.variable.setMinimumContentsLength(12)
        self.add_controls(self.kind, self.variable, None)
        self.plot = plot = Plot(workspace, self)
        plot.setAccessibleName("Residual plot")
        self.column.addWidget(plot, 1)
        self.cloud: Cloud | Undefined | None = None
        self._drawn: tuple[object, ...] = ()
        self._generation = workspace.generation
        self.kind.activated.connect(self.refresh)
        self.variable.activated.connect(self.refresh)
        plot.pressed.connect(self._press)
        plot.hovered.connect(self._hover)
        plot.key_pressed.connect(self._key)

    def redraw(self) -> None:
        workspace, measures, kind = self.workspace, self._measures(), self.kind.currentText()
        if self._generation != workspace.generation:
            self._generation = workspace.generation
            self.variable.clear()
        self.variable.setVisible(bool(measures) and _KINDS[kind] is Clouds.added_variable)
        if measures is None:
            self.cloud, self._drawn = None, ()
            self.plot.show_picture(Picture.saying(workspace.obstacle))
            return
        columns = measures.fit.design.columns
        first = next((j for j, column in enumerate(columns) if column.parts), 0)
        offer(self.variable, [column.name for column in columns], first)
        j = self.variable.currentIndex()
        inputs = (workspace.generation, kind, j), measures, workspace.style
        previous = self.plot.picture if inputs[:1] == self._drawn[:1] else Picture()
        if inputs != self._drawn:
            self._drawn = inputs
            self.cloud = _KINDS[kind](Clouds(measures, workspace.notation, workspace.style), j)
        if isinstance(self.cloud, Cloud):
            self.plot.show_picture(self._picture(self.cloud, measures, previous))
        elif self.cloud:
            self.plot.show_picture(Picture.saying(f"This plot is undefined: {self.cloud.reason}."))

    def _picture(self, cloud: Cloud, measures: Measures, previous: Picture) -> Picture:
        position, zero = self.workspace.position, np.zeros(1)
        across = Axis.around(cloud.x_title, cloud.x, zero[: cloud.from_zero], previous=previous.x)
        up = Axis.around(cloud.y_title, cloud.y, zero, previous=previous.y)
        guides, labels = cloud.guides(across, up)
        marks: list[Mark] = [*guides, Points(cloud.x, cloud.y, "residual")]
        labelled = _most_extreme(cloud)
        if position is not None and not np.isnan(cloud.y[position]):
            x, y = cloud.x[[position]], cloud.y[[position]]
            marks += [halo(x[0], y[0]), Points(x, y, "residual")]
            labelled = list(dict.fromkeys([position, *labelled]))
        numbers = [self._number(cloud, measures.fit, k) for k in labelled]
        header = [] if position is None else [(self._about(measures, position), "ink")]
        footer = (cloud.gaps, "ink") if cloud.gaps else (cloud.reading, "muted")
        return Picture(
            marks, across, up, [*numbers, *labels], Caption(header, 1), Caption([footer], 2)
        )

    def _number(self, cloud: Cloud, fit: Fit, position: int) -> Label:
        at = float(cloud.x[position]), float(cloud.y[position])
        return Label(str(fit.frame.table_row(position) + 1), at, "ink", (1, 0), bold=False)

    def _about(self, measures: Measures, position: int) -> str:
        row, say = measures.row(position), self.workspace.notation.say
        names = say("{h}"), "r", "D", say("{e}")
        values = row.leverage, row.rstandard, row.cooks_distance, row.residual
        stated = (
            f"{name} {'undefined' if isinstance(value, Undefined) else decimal(value).equated}"
            for name, value in zip(names, values, strict=True)
        )
        return f"Row {measures.fit.frame.table_row(position) + 1}:  {',  '.join(stated)}"

    def _point_at(self, pixel: QPointF) -> int | None:
        cloud = self.cloud
        return (
            self.plot.canvas.nearest(pixel, cloud.x, cloud.y) if isinstance(cloud, Cloud) else None
        )

    def _hover(self, pixel: QPointF) -> None:
        if self._point_at(pixel) is None:
            self.plot.viewport().unsetCursor()
        else:
            self.plot.viewport().setCursor(Qt.CursorShape.PointingHandCursor)

    def _press(self, pixel: QPointF) -> None:
        position = self._point_at(pixel)
        if position is None:
            self.workspace.set_view(selected=None)
        else:
            self.workspace.select_position(position)

    def _key(self, event: QKeyEvent) -> None:
        """Left and Right walk through the points in the order that they stand."""
        key, position = Qt.Key(event.key()), self.workspace.position
        if key == Qt.Key.Key_Escape:
            self.workspace.set_view(selected=None)
        elif key in _STEPS and isinstance(self.cloud, Cloud):
            order = np.argsort(self.cloud.x, kind="stable")[:: _STEPS[key]]
            following = 0 if position is None else np.argmax(order == position) + 1
            self.workspace.select_position(int(order[following % len(order)]))
        else:
            return
        event.accept()


def _most_extreme(cloud: Cloud) -> list[int]:
    if len(cloud.y) <= _ALL_LABELLED:
        return list(map(int, np.flatnonzero(~np.isnan(cloud.y))))
    sizes = np.nan_to_num(np.abs(cloud.extremity))
    return [int(k) for k in np.argpartition(-sizes, _LABELLED)[:_LABELLED] if sizes[k]]
