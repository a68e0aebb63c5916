"""Someone who uses every control of the window at random."""

import random
from collections import Counter
from dataclasses import replace

from driving import LEFT, NO_KEYS, drag, grid, pane, type_text
from qtpy.QtCore import QPointF, Qt
from qtpy.QtGui import QAction
from qtpy.QtTest import QTest
from qtpy.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSlider,
    QApplication,
    QComboBox,
    QLineEdit,
    QMenu,
    QPlainTextEdit,
    QPushButton,
    QToolButton,
)

from hatmatrix.errors import UserError
from hatmatrix.files import examples, load_example
from hatmatrix.practice import Exercise, make_skill_problem, path_of, right_answer
from hatmatrix.syntax.tree import backticked
from hatmatrix.ui.mathview.page import Page
from hatmatrix.ui.plotting.plot import Plot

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
ENTRIES = [
    *["1", "1", "2", "2", "3", "0", "-1", "9/7", "1.07", "1/sqrt2", "4 + t", "(1, 2, 3)", "none"],
    *["R2 - R1", "R1 <-> R2", "R1/2", "0 R1", "R9", "X'X", "H H = H", "betahat[2]", "X X", "e'e"],
    *["u = [1; 2; 3]", "X(X'X)^-1X'", "x = 0", "", "(", "<b>", "#[", "1e999"],
]
LEFT_ALONE = ("Paste", "Zoom in", "Quit", "Full screen", "Export a report", "Make worksheets")
"""They need the clipboard or a screen, end the program, or take seconds."""

WEIGHTS = {
    "cell": 4,
    "formula": 1.5,
    "paste": 0.7,
    "command": 5,
    "undo": 1.5,
    "example": 0.5,
    "tab": 2,
    "activity": 1.5,
    "control": 2,
    "button": 7,
    "entry": 7,
    "item": 3,
    "answer": 2,
    "mouse": 3,
    "read": 1.5,
    "resize": 0.3,
    "homework": 0.3,
    "set_homework": 0.5,
    "skill": 1.2,
}
KEYS = [Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_Left, Qt.Key.Key_Right, Qt.Key.Key_Delete]


class Walker:
    """Each name in WEIGHTS is a method, and one kind of action."""

    def __init__(self, tutor, seed, issued):
        self._tutor, self._random, self._issued = tutor, random.Random(seed), issued
        self._pick = self._random.choice
        self.used = Counter()

    def next_action(self):
        # With no window manager, a window stays inactive after its dialog has closed.
        if not (window := self._dialog() or self._tutor).isActiveWindow():
            window.activateWindow()
            QApplication.processEvents()
        if self._dialog() and self._random.random() < 0.08:
            return "leave"
        kinds = ("button", "entry", "item", "control") if self._dialog() else WEIGHTS
        return self._random.choices(list(kinds), [WEIGHTS[kind] for kind in kinds])[0]

    def answer_a_question(self):
        """A dialog that holds up the action that opened it."""
        if dialog := self._dialog():
            buttons = [b for b in self._visible(QAbstractButton) if not _has_menu(b)]
            if buttons and self._random.random() < 0.8:
                self._pick(buttons).click()
            else:
                dialog.reject()

    def leave(self):
        self._dialog().reject()

    def skill(self):
        """Each form of answer has an editor of its own, so every skill should come up."""
        notation = self._tutor.workspace.notation
        skill = self._pick(path_of(notation.course))
        problem = make_skill_problem(skill.name, self._random.randrange(999), notation)
        self._tutor.set_data(problem.document)
        self._tutor.activity = "practise"

    def set_homework(self):
        self.example()
        teach = self._tutor.menu_bar.menus["Teach"]
        teach.aboutToShow.emit()
        next(a for a in teach.actions() if "homework" in a.text().replace("&", "")).trigger()

    def cell(self):
        if self._click_cell():
            type_text(self._pick(CELLS) + self._pick("\t\n"))

    def paste(self):
        if self._click_cell():
            QApplication.clipboard().setText(self._pick(TABLES))
            pane(self._tutor, "data_pane").clipboard.paste()

    def formula(self):
        names = list(map(backticked, self._tutor.workspace.document.table.names))
        line = pane(self._tutor, "data_pane").formula
        line.setText(self._pick(FORMULAS).format(y=names[-1], a=names[0], b=self._pick(names)))
        QTest.keyClick(line, Qt.Key.Key_Return)

    def command(self):
        names = ["File", "Edit", "Edit", "Model", "View", "View", "Practice", "Practice", "Teach"]
        self._trigger_any(self._tutor.menu_bar.menus[self._pick(names)])

    def activity(self):
        self._tutor.activity = self._pick(["explore", "calculate", "analyse", *["practise"] * 3])

    def button(self):
        if button := self._any(QAbstractButton):
            if _has_menu(button):
                self._trigger_any(button.menu())
            else:
                button.click()
        if isinstance(popup := QApplication.activePopupWidget(), QMenu):
            popup.hide()
            self._trigger_any(popup)
        elif popup:
            for view in (popup, *popup.findChildren(QAbstractItemView)):
                if isinstance(view, QAbstractItemView):
                    QTest.mouseClick(
                        view.viewport(), LEFT, NO_KEYS, self._somewhere(view).toPoint()
                    )
            popup.hide()

    def entry(self):
        if field := self._any(QLineEdit, QPlainTextEdit):
            field.setFocus()
            field.selectAll()
            QTest.keyClicks(field, self._pick(ENTRIES))
            QTest.keyClick(field, self._pick([Qt.Key.Key_Return] * 4 + KEYS))
            if focused := QApplication.focusWidget():
                focused.clearFocus()

    def item(self):
        if view := self._any(QAbstractItemView):
            place = self._somewhere(view.viewport()).toPoint()
            QTest.mouseClick(view.viewport(), LEFT, NO_KEYS, place)

    def answer(self):
        """Right answers, which chance would never give, so that problems get finished."""
        workspace = self._tutor.workspace
        try:
            exercise = Exercise.of(workspace.document, workspace.snapshot)
            right = {task.name: right_answer(exercise, task) for task in exercise.tasks}
        except UserError:
            return
        if self._tutor.activity == "practise":
            kept = dict(list(right.items())[: self._random.randint(1, 2 * len(right))])
            workspace.edit(lambda document: replace(document, answers=document.answers | kept))

    def homework(self):
        path = self._pick(sorted(self._issued.glob("students/*.hatmatrix")))
        self._tutor.filing.open_file(path)

    def undo(self):
        self._pick([self._tutor.workspace.undo] * 2 + [self._tutor.workspace.redo])()

    def tab(self):
        self._tutor.arrangement.bring_forward(self._pick(list(self._tutor.arrangement.places)))

    def control(self):
        if control := self._any(QComboBox, QAbstractSlider):
            QTest.keyClick(control, self._pick(KEYS[:2]))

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
        return view.hasFocus()

    def _dialog(self):
        return QApplication.activeModalWidget()

    def _visible(self, kind):
        around = self._dialog() or self._tutor
        return [w for w in around.findChildren(kind) if w.isVisible() and w.isEnabled()]

    def _somewhere(self, widget):
        return QPointF(*(self._random.uniform(1, n - 1) for n in (widget.width(), widget.height())))

    def _trigger_any(self, menu):
        while menu:
            menu.aboutToShow.emit()
            usable = [a for a in menu.actions() if a.isEnabled() and a.isVisible() and a.text()]
            action = self._pick(usable) if usable else QAction()
            menu = action.menu()
        if not action.text().replace("&", "").startswith(LEFT_ALONE):
            action.trigger()

    def _any(self, *kinds):
        """One of the controls that can be reached, with each class of them equally likely."""
        by_class = {}
        for widget in (widget for kind in kinds for widget in self._visible(kind)):
            by_class.setdefault(type(widget).__name__, []).append(widget)
        if not by_class:
            return None
        widget = self._pick(by_class[self._pick(sorted(by_class))])
        self.used[_owner(widget)] += 1
        return widget


def _has_menu(button):
    return isinstance(button, QPushButton | QToolButton) and button.menu() is not None


def _owner(widget):
    """The name of the nearest of the tutor's own classes that holds it."""
    while not type(widget).__module__.startswith("hatmatrix"):
        widget = widget.parent()
    return type(widget).__name__
