"""A seeded random walk over the real widgets. WALK_STEPS=10000 makes it the long one."""

import os
import random
from dataclasses import replace

import pytest
from driving import LEFT, NO_KEYS, drag, grid, pane, type_text
from qtpy.QtCore import QEvent, QPointF, Qt
from qtpy.QtGui import QAction
from qtpy.QtTest import QTest
from qtpy.QtWidgets import QAbstractButton, QApplication, QComboBox

from hatmatrix.document import Table
from hatmatrix.export.cells import as_copied
from hatmatrix.files import examples, load_example
from hatmatrix.regression import derive
from hatmatrix.syntax.tree import backticked
from hatmatrix.ui.features.grid.fields import FieldKind
from hatmatrix.ui.mathview.page import Page
from hatmatrix.ui.plotting.plot import Plot

STEPS = int(os.environ.get("WALK_STEPS", "250"))
SEED = int(os.environ.get("WALK_SEED", "1"))
CELLS = [
    *["0", "0", "1", "1", "2", "3", "5", "8", "-4", "0.25", "2/3", "29+2/16", "sqrt(2)", "pi"],
    *["1e-9", "1760000000", "1e300", "-1e-300", "a", "b", "1/0", "NA", "<b>"],
]
FORMULAS = [
    *["{y} ~ {a}", "{y} ~ .", "{y} ~ 1", "{y} ~ 0 + {a}", "{y} ~ {a} * {b}", "{y} ~ 0"],
    *["{y} ~ {a} + I({a}^2)", "log({y}) ~ sqrt({a})", "{y} ~ factor({a}) + {b}", "{y} ~ ("],
    *["{y} ~ {a} + I(2 * {a})", "{y} ~ I(1/{a})", "{y} ~ I({a} - mean({a}))"],
]
TABLES = ["1\t2\n3\t5\n4\t4", "u\tg\tv\n1\tp\t2\n2\tq\t1\n4\tp\t7\n5\tq\t\n6\tq\t3", "7", "1\n1\n1"]
KEYS = [Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_Left, Qt.Key.Key_Right, Qt.Key.Key_Delete]


class Walker:
    """Each public method is one kind of action."""

    def __init__(self, tutor):
        self._tutor, self._random = tutor, random.Random(SEED)
        self._pick = self._random.choice

    def cell(self):
        self._click_cell()
        type_text(self._pick(CELLS) + self._pick("\t\n"))

    def paste(self):
        self._click_cell()
        QApplication.clipboard().setText(self._pick(TABLES))
        pane(self._tutor, "data_pane").clipboard.paste()

    def formula(self):
        names = list(map(backticked, self._tutor.workspace.document.table.names))
        line = pane(self._tutor, "data_pane").formula
        line.setText(self._pick(FORMULAS).format(y=names[-1], a=names[0], b=self._pick(names)))
        QTest.keyClick(line, Qt.Key.Key_Return)

    def command(self):
        """Any command of these menus that opens no dialog."""
        menu = self._tutor.menu_bar.menus[self._pick(["Edit", "Edit", "Model", "View", "View"])]
        while menu:
            menu.aboutToShow.emit()
            usable = [
                a for a in menu.actions() if a.isEnabled() and a.text() and "…" not in a.text()
            ]
            action = self._pick(usable) if usable else QAction()
            menu = action.menu()
        if action.text() not in ("Paste", "Zoom in"):
            action.trigger()

    def undo(self):
        self._pick([self._tutor.workspace.undo] * 2 + [self._tutor.workspace.redo])()

    def tab(self):
        self._tutor.arrangement.bring_forward(self._pick(list(self._tutor.arrangement.places)))

    def control(self):
        controls = self._visible(QComboBox) + [
            b for b in self._visible(QAbstractButton) if b.isCheckable()
        ]
        if controls:
            control = self._pick(controls)
            if isinstance(control, QComboBox):
                QTest.keyClick(control, self._pick(KEYS[:2]))
            else:
                control.click()

    def mouse(self):
        for plot in self._random.sample(self._visible(Plot), min(1, len(self._visible(Plot)))):
            start, scatter = self._somewhere(plot), getattr(plot.parent(), "scatter", None)
            if scatter and self._random.random() < 0.7:
                k = self._random.randrange(len(scatter.x))
                start = plot.canvas.point(scatter.x[k], scatter.y[k])
            drag(plot, start, self._somewhere(plot), self._somewhere(plot))
            if self._random.random() < 0.3:
                QTest.mouseDClick(plot.viewport(), LEFT, NO_KEYS, self._somewhere(plot).toPoint())
            QTest.keyClick(plot, self._pick(KEYS))

    def read(self):
        for page in self._visible(Page):
            page.verticalScrollBar().setValue(
                self._random.randint(0, page.verticalScrollBar().maximum())
            )
            QTest.mouseMove(page.viewport(), self._somewhere(page).toPoint())

    def resize(self):
        self._tutor.resize(*self._pick([(1366, 730), (1024, 640), (1920, 1080), (480, 700)]))

    def example(self):
        self._tutor.set_data(load_example(self._pick(examples()).name))

    def _click_cell(self):
        view = grid(self._tutor)
        if not view.isVisible():
            self._tutor.viewing.reset()
        typed = [k for k, field in enumerate(view.sheet.fields) if field.index is not None]
        view.setFocus()
        view.go_to(self._random.randrange(view.model().rowCount()), self._pick(typed))

    def _visible(self, kind):
        return [w for w in self._tutor.findChildren(kind) if w.isVisible() and w.isEnabled()]

    def _somewhere(self, widget):
        return QPointF(*(self._random.uniform(1, n - 1) for n in (widget.width(), widget.height())))

    def _next(self):
        weights = {"cell": 6, "command": 5, "tab": 3, "control": 4, "mouse": 4, "undo": 2}
        weights |= {"formula": 2, "read": 2, "paste": 1, "resize": 0.4, "example": 0.7}
        return self._random.choices(list(weights), list(weights.values()))[0]


def fresh_fit(document):
    table = document.table
    columns = {name: table.column(j) for j, name in enumerate(table.names)}
    return derive(replace(document, table=Table.of(columns, table.switched_off))).fit


@pytest.mark.qt_log_ignore("occurred outside target window", extend=True)
def test_the_fit_on_show_is_always_that_of_the_document(tutor, qtbot):
    walker, workspace = Walker(tutor), tutor.workspace
    compared = 0
    for step in range(STEPS):
        action = walker._next()
        with qtbot.captureExceptions() as exceptions:
            getattr(walker, action)()
            QApplication.processEvents()
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        if exceptions:
            raise AssertionError(f"step {step}, {action}: {workspace.document}") from exceptions[0][
                1
            ]
        assert workspace.document == workspace.history.current, (step, action)
        fit = fresh_fit(workspace.document)
        assert (tutor.fit is None) == (fit is None)
        if fit and not (workspace.view.concealed or workspace.view.withheld):
            compared += 1
            model = grid(tutor).model()
            k = [field.kind for field in model.sheet.fields].index(FieldKind.RESIDUAL)
            rows = list(fit.frame.table_rows())
            shown = [model.index(row, k).data(Qt.ItemDataRole.EditRole) for row in rows]
            assert shown == [
                as_copied(e, fit.residuals.exact, workspace.style) for e in fit.residuals.values()
            ], (
                step,
                action,
            )
    print(f"{compared:,} of {STEPS:,} steps had a fit on show.")
    assert compared > STEPS / 10
