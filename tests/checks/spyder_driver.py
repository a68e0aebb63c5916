"""Starts Spyder and uses it from within. spyder_pane.py runs this, in Spyder's environment.

A scene is a generator. It yields a condition to wait for, while Spyder's event loop goes on.
"""

import os
import subprocess
import sys
import time
import traceback
from pathlib import Path

from installing import ROOT, expect

sys.path.append(str(ROOT / "tests"))
SCENE, PICTURES, SETTINGS = sys.argv[1:]
sys.argv[1:] = ["--new-instance", "--no-web-widgets", "--conf-dir", SETTINGS]

from spyder.app import start  # noqa: E402 (it reads the arguments as it is imported)

# isort: split
from qtpy.QtCore import QPoint, Qt, QTimer  # noqa: E402
from qtpy.QtTest import QTest  # noqa: E402
from qtpy.QtWidgets import QApplication, QDialog, QMessageBox, QPushButton, QTabBar  # noqa: E402
from spyder.config.manager import CONF  # noqa: E402

DATA = """
import numpy as np, pandas as pd
df = pd.DataFrame({"hours": [1, 2, 3, 6], "score": [2, 5, 3, 8], "shoe": [40, 38, 44, 41]})
X, y = np.array([[1, 0.0], [1, 1], [1, 2]]), np.array([1, 2, 4])
def e(): "Hidden from the Variable Explorer, but not to be overwritten unasked."
"""
CONTROL = Qt.KeyboardModifier.ControlModifier


def pause(seconds):
    end = time.monotonic() + seconds
    return lambda: time.monotonic() > end


def tutor_is_imported():
    return not {"hatmatrix.ui", "pyqtgraph", "flint", "typst", "sympy"}.isdisjoint(sys.modules)


def asking():
    return isinstance(QApplication.activeModalWidget(), QMessageBox)


def click(label):
    """A button of the dialog in front. It is queued, because it may open another."""
    buttons = QApplication.activeModalWidget().findChildren(QPushButton)
    QTimer.singleShot(0, next(b for b in buttons if b.text().replace("&", "") == label).click)


def photograph(name):
    yield pause(1)
    QApplication.primaryScreen().grabWindow(0).save(str(Path(PICTURES, f"spyder-{name}.png")))


def open_dialog(dock, action):
    dock.get_action(action).trigger()
    yield lambda: isinstance(QApplication.activeModalWidget(), QDialog)
    return QApplication.activeModalWidget()


def use(window, plugin):
    dock, consoles = plugin.get_widget(), window.get_plugin("ipython_console")
    window.showMaximized()
    yield lambda: (shell := consoles.get_current_shellwidget()) and shell.spyder_kernel_ready
    shell = consoles.get_current_shellwidget()
    yield pause(3)
    shell.execute(DATA)
    yield lambda: shell.call_kernel(blocking=True).is_defined("e")
    expect(not tutor_is_imported(), "Spyder starts without importing the tutor")
    plugin.switch_to_plugin(force_focus=True)
    yield lambda: dock.tutor
    tutor = dock.tutor
    expect(tutor.window() is window and not plugin.dockwidget.isFloating(), "the pane is docked")
    expect(tutor.workspace.theme.ink != "#1f1f1f", "it follows Spyder's dark theme")

    dialog = yield from open_dialog(dock, "load_from_console")
    dialog.use_arrays.click()
    click("Load")
    yield lambda: tutor.filing.name == "y on X"
    expect(list(map(str, tutor.fit.beta)) == ["5/6", "3/2"], "it loads arrays X and y")

    dialog = yield from open_dialog(dock, "load_from_console")
    QTest.keyClicks(dialog.formula, "score ~ hours")
    yield from photograph("load")
    click("Load")
    yield lambda: tutor.filing.name == "df"
    expect(list(map(str, tutor.fit.beta)) == ["9/7", "15/14"], "it loads a data frame")

    yield from open_dialog(dock, "send_to_console")
    yield from photograph("send")
    click("Send")
    yield asking
    expect("already has e." in QApplication.activeModalWidget().text(), "it asks about a name")
    click("Overwrite")
    yield lambda: QApplication.activeModalWidget() is None
    beta, fitted, e, H = map(shell.get_value, ["beta_hat", "y_hat", "e", "H"])
    right = list(beta) == [9 / 7, 15 / 14] and abs(H @ [2, 5, 3, 8] - fitted).max() < 1e-14
    expect(right and list(fitted + e) == [2, 5, 3, 8], "the console has β̂, ŷ, e and H")
    yield from photograph("docked")

    dialog = yield from open_dialog(dock, "load_from_console")
    shell.execute("del df; import time; time.sleep(8)")
    yield pause(1)
    click("Load")
    yield dialog.problem.text
    expect("no longer has" in dialog.problem.text(), "it explains a variable that has gone")
    click("Cancel")
    yield lambda: QApplication.activeModalWidget() is None

    grid = tutor.arrangement.bring_forward("data_pane").grid
    window.activateWindow()
    grid.setFocus()
    yield grid.hasFocus
    for key, modifier, unsaved in (
        (Qt.Key.Key_Delete, Qt.KeyboardModifier.NoModifier, True),
        (Qt.Key.Key_Z, CONTROL, False),
        (Qt.Key.Key_Y, CONTROL, True),
    ):
        QTest.keyClick(grid, key, modifier)
        assert tutor.filing.unsaved == unsaved, key
    QTimer.singleShot(0, lambda: QTest.keyClick(grid, Qt.Key.Key_N, CONTROL))
    yield QApplication.activeModalWidget
    title = QApplication.activeModalWidget().windowTitle()
    expect(title == "New blank example", "Ctrl+Z, Ctrl+Y and Ctrl+N go to the pane with the focus")
    click("Cancel")
    yield pause(0.5)

    window.get_plugin("layout").get_container()._maximize_dockwidget_action.setChecked(True)
    yield from photograph("maximised")
    window.get_plugin("layout").get_container()._maximize_dockwidget_action.setChecked(False)
    yield from photograph("restored")
    window.get_plugin("editor").switch_to_plugin()
    window.get_plugin("variable_explorer").switch_to_plugin()
    yield from photograph("variables")
    QTimer.singleShot(0, window.close)
    yield asking
    click("Cancel")
    yield from photograph("kept")
    expect(window.isVisible() and tutor.filing.unsaved, "unsaved work stops Spyder from closing")
    QTimer.singleShot(0, window.close)
    yield asking
    click("Don’t save")


def keys(*names):
    """Real ones, which go wherever the focus is."""
    for name in names:
        subprocess.run(["xdotool", "key", name], check=True)
        yield pause(0.3)


def point_at(widget, place=None):
    """A real click."""
    place = widget.mapToGlobal(place or widget.rect().center())
    subprocess.run(["xdotool", "mousemove", str(place.x()), str(place.y()), "click", "1"])
    yield pause(0.7)


def lecture(window, plugin):
    """The one in docs/teaching.md, from a Spyder in which the console has the keyboard."""
    # It loads parts of the tutor, which the other scenes show that Spyder does not.
    from driving import from_menu, pane

    dock, console = plugin.get_widget(), window.get_plugin("ipython_console")
    window.showMaximized()
    window.get_plugin("editor").switch_to_plugin()
    yield pause(3)
    for tabs in filter(QTabBar.isVisible, window.findChildren(QTabBar)):
        for index in range(tabs.count()):
            if tabs.tabText(index) == "Hat Matrix":
                yield from point_at(tabs, tabs.tabRect(index).center())
    yield lambda: dock.tutor and dock.isAncestorOf(QApplication.focusWidget())
    tutor, workspace = dock.tutor, dock.tutor.workspace
    console.switch_to_plugin(force_focus=True)
    yield from point_at(tutor.menu_bar, QPoint(15, 10))
    yield QApplication.activePopupWidget
    from_menu("Examples", "Duke Forest house prices")
    yield lambda: workspace.fit.n == 98
    yield from photograph("lecture-1")

    grid = pane(tutor, "data_pane").grid
    width, type_size = tutor.width(), grid.font().pointSizeF()
    yield from keys("F5")
    expect(workspace.view.presenting, "after a click on the tutor's menu, F5 presents")
    expect(tutor.width() > 1.8 * width and pane(tutor, "fit_plot").isVisible(), "in the window")
    yield from keys(*["Next"] * 22)
    yield from photograph("lecture-2")
    yield from keys("1", "2")
    expect(grid.font().pointSizeF() == 1.5 * type_size, "the grid's type is large too")
    yield from point_at(grid.viewport(), QPoint(90, 12))
    yield from photograph("lecture-3")
    yield from keys("F5")
    expect((tutor.width(), grid.font().pointSizeF()) == (width, type_size), "F5 gives it back")

    yield from keys("alt+3")
    yield from photograph("lecture-4")
    tutor.arrangement.bring_forward("code")
    yield from photograph("lecture-5")
    table = tutor.arrangement.bring_forward("influence").table
    yield lambda: not workspace.jobs.running
    yield from point_at(table.horizontalHeader().viewport(), QPoint(150, 10))
    yield from point_at(table.viewport(), QPoint(150, 10))
    yield from photograph("lecture-6")
    yield from keys("ctrl+b", "ctrl+u")
    yield lambda: workspace.fit.n == 97
    tutor.arrangement.bring_forward("compare")
    yield from photograph("lecture-7")
    expect(len(workspace.view.pins) == 1, "a fit is pinned, and a house left out")
    yield from keys("ctrl+z")
    QTimer.singleShot(0, window.close)


def hidden(window, plugin):
    yield pause(5)
    expect(not tutor_is_imported(), "and so it does the second time")
    plugin.switch_to_plugin()
    yield lambda: plugin.get_widget().tutor
    QTimer.singleShot(0, window.close)


def play(scene, condition, since):
    try:
        if condition():
            condition, since = next(scene), time.monotonic()
        elif time.monotonic() - since > 180:
            list(photograph("stuck"))
            scene.throw(TimeoutError)
    except StopIteration:
        return
    except BaseException:
        traceback.print_exc(file=sys.__stderr__)
        os._exit(1)
    QTimer.singleShot(50, lambda: play(scene, condition, since))


def main():
    CONF.set("update_manager", "check_updates_on_startup", False)
    CONF.set("tours", "show_tour_message", False)
    CONF.set("completions", "enable", False)
    from spyder.app.mainwindow import MainWindow

    set_up = MainWindow.post_visible_setup

    def set_up_and_play(window):
        set_up(window)
        scenes = {"use": use, "hidden": hidden, "lecture": lecture}
        scene = scenes[SCENE](window, window.get_plugin("hatmatrix"))
        QTimer.singleShot(0, lambda: play(scene, lambda: True, 0))

    MainWindow.post_visible_setup = set_up_and_play
    # Spyder would show an exception in a dialog, and carry on.
    MainWindow.handle_exception = lambda _, error: (os.write(2, str(error).encode()), os._exit(1))
    start.main()


if __name__ == "__main__":
    main()
