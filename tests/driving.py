"""Ways to use the tutor as a student does, and to read what is on its screen."""

from qtpy.QtCore import Qt
from qtpy.QtGui import QAction, QKeySequence
from qtpy.QtTest import QTest
from qtpy.QtWidgets import QApplication, QTableView, QWidget

from hatmatrix.typeset import Plain, Printer

LEFT = Qt.MouseButton.LeftButton
NO_KEYS = Qt.KeyboardModifier.NoModifier


def pane(tutor, name):
    return tutor.findChild(QWidget, name)


def show(tutor, name):
    """Bring a pane into view by its object name, as its title's menu does, and return it."""
    found = tutor.arrangement.bring_forward(name)
    QApplication.processEvents()
    return found


def every_pane(tutor):
    """Each pane that applies to the document, brought into view in turn."""
    for name, place in tutor.arrangement.places.items():
        if place.applies is None or place.applies():
            yield show(tutor, name)


def finish_jobs(tutor):
    while tutor.workspace.jobs.running:
        QApplication.processEvents()


def grid(tutor):
    return tutor.findChild(QTableView, "data_grid")


def type_text(text):
    """Into whatever has the focus. A tab and a newline are Tab and Enter."""
    for character in text:
        if character in "\t\n":
            press("Tab" if character == "\t" else "Return")
        else:
            QTest.keyClicks(QApplication.focusWidget(), character)


def press(*keys):
    for name in keys:
        QTest.keySequence(QApplication.focusWidget(), QKeySequence(name))
        QApplication.processEvents()


def headers(tutor):
    model = grid(tutor).model()
    return [model.headerData(k, Qt.Orientation.Horizontal) for k in range(model.columnCount())]


def column(tutor, name):
    """The texts down one column of the grid, without the empty last row."""
    model, k = grid(tutor).model(), headers(tutor).index(name)
    return [model.index(row, k).data() for row in range(model.rowCount() - 1)]


def click_cell(tutor, row, name, modifier=NO_KEYS):
    view = grid(tutor)
    index = view.model().index(row, headers(tutor).index(name))
    view.scrollTo(index)
    view.setFocus()
    QTest.mouseClick(view.viewport(), LEFT, modifier, view.visualRect(index).center())


def choose(tutor, *path):
    """A menu command, such as choose(tutor, "Edit", "Undo"). A title's first words are enough."""
    item = tutor.menu_bar.menus[path[0]]
    for title in path[1:]:
        menu = item.menu() if isinstance(item, QAction) else item
        menu.aboutToShow.emit()
        item = next(action for action in menu.actions() if action.text().startswith(title))
    assert item.isEnabled()
    item.trigger()
    QApplication.processEvents()


def from_menu(*titles):
    """From the menu that is open, and from any menus inside it."""
    popup = menu = QApplication.activePopupWidget()
    for title in titles:
        menu.aboutToShow.emit()
        action = next(action for action in menu.actions() if action.text() == title)
        menu = action.menu()
    action.trigger()
    popup.close()
    QApplication.processEvents()


def drag(plot, start, *stops, release=True):
    """Through places in pixels."""
    QTest.mousePress(plot.viewport(), LEFT, NO_KEYS, start.toPoint())
    for stop in stops:
        QTest.mouseMove(plot.viewport(), stop.toPoint())
    if release:
        QTest.mouseRelease(plot.viewport(), LEFT, NO_KEYS, (start, *stops)[-1].toPoint())


def page_text(tutor, page):
    """Everything on a typeset page, as plain text."""
    printer = Printer(Plain(), tutor.workspace.context)
    return "\n".join(block.text(printer) for block in page.blocks)
