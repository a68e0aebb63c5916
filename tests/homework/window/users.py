"""An instructor and a student at the window."""

from driving import LEFT, NO_KEYS, choose, pane
from qtpy.QtTest import QTest
from qtpy.QtWidgets import QApplication


def notice(tutor):
    shown = pane(tutor, "notice")
    return shown.text() if shown.isVisible() else ""


def set_homework(tutor):
    choose(tutor, "Teach", "Set homework")
    return pane(tutor, "set_homework")


def tick(tutor, start):
    ticks = pane(tutor, "parts_to_tick").list
    item = next(i for i in map(ticks.item, range(ticks.count())) if i.text().startswith(start))
    ticks.scrollToItem(item)
    QTest.mouseClick(ticks.viewport(), LEFT, NO_KEYS, ticks.visualItemRect(item).center())
    QApplication.processEvents()
