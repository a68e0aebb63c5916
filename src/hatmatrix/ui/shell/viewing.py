"""The View menu: number style, overlays, zoom, which panes show, and presenting."""

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from qtpy.QtCore import QObject
from qtpy.QtGui import QFont
from qtpy.QtWidgets import QApplication

from hatmatrix.ui.core.commands import Command
from hatmatrix.ui.features.derivation.pane import DerivationPane
from hatmatrix.ui.shell.arrangement import Area

if TYPE_CHECKING:
    from hatmatrix.ui.shell.tutor import TutorWidget

_ZOOMS = (0.8, 0.9, 1, 1.15, 1.3, 1.5, 1.75, 2, 2.5, 3)


class Viewing(QObject):
    def __init__(self, tutor: "TutorWidget") -> None:
        super().__init__(tutor)
        self._tutor = tutor
        self._workspace = workspace = tutor.workspace
        self._arrangement = tutor.arrangement
        self._before_presenting: tuple[float, frozenset[Area], list[list[int]]] | None = None
        add = tutor.menu_bar.add
        add(
            "Model",
            Command(
                "Pin this fit, to compare", self._pin, "Ctrl+B", lambda: not workspace.obstacle
            ),
            Command("Unpin", workspace.unpin, enabled=lambda: workspace.view.pinned is not None),
            Command("Try your own line", self._try_line, "Ctrl+T", lambda: not workspace.obstacle),
        )
        add(
            "View",
            self._switch("Decimals instead of fractions", "decimals", "Ctrl+D"),
            self._switch("Weights and pull of the selected row", "overlays"),
            self._switch("Confidence and prediction bands", "bands"),
        )
        add(
            "View",
            Command("Next step", partial(self._step, 1), "Alt+Right"),
            Command("Previous step", partial(self._step, -1), "Alt+Left"),
            Command("Move to the next pane", self._next_pane, "F6"),
        )
        add(
            "View",
            Command("Zoom in", partial(self._zoom_by, 1), "Ctrl++; Ctrl+="),
            Command("Zoom out", partial(self._zoom_by, -1), "Ctrl+-"),
            Command("Presentation mode", self.present, "F5", checked=lambda: self.presenting),
        )
        add(
            "View",
            *(self._area_switch(area, f"Ctrl+{k}") for k, area in enumerate(Area, 1)),
            Command("Reset the layout and zoom", self.reset, "Ctrl+0"),
        )
        # A clicker sends these. At other times they belong to the grid.
        tutor.menu_bar.add_keys(
            Command(
                "Next step, when presenting",
                partial(self._step, 1),
                "PgDown",
                lambda: self.presenting,
            ),
            Command(
                "Previous step, when presenting",
                partial(self._step, -1),
                "PgUp",
                lambda: self.presenting,
            ),
        )

    @property
    def presenting(self) -> bool:
        return self._before_presenting is not None

    def set_zoom(self, zoom: float) -> None:
        parent = self._tutor.parentWidget()
        font = QFont(parent.font() if parent else QApplication.font())
        if font.pointSizeF() > 0:
            font.setPointSizeF(font.pointSizeF() * zoom)
        else:
            font.setPixelSize(round(font.pixelSize() * zoom))
        self._arrangement.setFont(font)
        weight = zoom * (1.3 if self.presenting else 1)
        theme = replace(self._workspace.theme, zoom=zoom, weight=max(1, weight))
        self._workspace.set_view(theme=theme, presenting=self.presenting)
        self._tutor.menu_bar.refresh()

    def reset(self) -> None:
        self._before_presenting = None
        self._arrangement.reset()
        self.set_zoom(1)

    def _switch(self, title: str, field: str, keys: str = "") -> Command:
        def is_on() -> bool:
            return bool(getattr(self._workspace.view, field))

        return Command(
            title, lambda: self._workspace.set_view(**{field: not is_on()}), keys, checked=is_on
        )

    def _area_switch(self, area: Area, keys: str) -> Command:
        arrangement = self._arrangement
        return Command(
            f"Show {area.value.lower()}",
            lambda: self._show_only(arrangement.shown ^ {area} or arrangement.shown),
            keys,
            checked=lambda: area in arrangement.shown,
        )

    def _show_only(self, areas: frozenset[Area]) -> None:
        self._arrangement.show_only(areas)
        focused = QApplication.focusWidget()
        if not (focused and focused.isVisible() and self._arrangement.isAncestorOf(focused)):
            self._next_pane()

    def _next_pane(self) -> None:
        panes, focused = self._arrangement.visible_panes(), QApplication.focusWidget()
        holding = (
            k
            for k, pane in enumerate(panes)
            if focused and (pane is focused or pane.isAncestorOf(focused))
        )
        if panes:
            self._arrangement.enter(panes[(next(holding, -1) + 1) % len(panes)])

    def _zoom_by(self, steps: int) -> None:
        nearest = min(_ZOOMS, key=lambda zoom: abs(zoom - self._workspace.theme.zoom))
        self.set_zoom(_ZOOMS[max(0, min(_ZOOMS.index(nearest) + steps, len(_ZOOMS) - 1))])

    def present(self) -> None:
        """Enter presentation mode, or leave it for the layout that was there before."""
        arrangement = self._arrangement
        if self._before_presenting:
            (zoom, areas, proportions), self._before_presenting = self._before_presenting, None
            self._show_only(areas)
            arrangement.proportions = proportions
        else:
            self._before_presenting = (
                self._workspace.theme.zoom,
                arrangement.shown,
                arrangement.proportions,
            )
            zoom = max(1.5, self._workspace.theme.zoom)
            if arrangement.shown == frozenset(Area):
                self._show_only(frozenset([Area.WORK, Area.PLOTS]))
            self._workspace.noticed.emit(
                "Page Down reveals a step. Ctrl+1 to Ctrl+5 choose the panes, and F5 leaves."
            )
        self.set_zoom(zoom)

    def _step(self, direction: int) -> None:
        derivation = self._arrangement.bring_forward("Derivation")
        assert isinstance(derivation, DerivationPane)
        derivation.next() if direction > 0 else derivation.back()

    def _pin(self) -> None:
        self._workspace.pin()
        self._arrangement.bring_forward("Compare")

    def _try_line(self) -> None:
        self._arrangement.bring_forward("Sum of squares").setFocus()
