from collections import Counter

import pytest
from driving import choose, every_pane, grid, headers, pane, press, type_text
from qtpy.QtCore import QRegularExpression, QUrl
from qtpy.QtGui import QColor, QPalette
from qtpy.QtWidgets import QApplication, QTableView

from hatmatrix.ui.core.places import Area
from hatmatrix.ui.shell.manual import Manual
from hatmatrix.ui.shell.window import MainWindow

PANES = ("data_grid", "hat_matrix", "derivation", "fit_plot", "projection_plot")


def showing(tutor):
    return [name for name in PANES if pane(tutor, name).isVisible()]


def test_everything_is_in_view_on_opening(tutor):
    assert showing(tutor) == list(PANES)
    assert all(pane(tutor, name).accessibleName() for name in PANES)


def test_no_two_commands_share_a_shortcut(tutor):
    keys = Counter(k.toString() for a in tutor.menu_bar.with_shortcuts for k in a.shortcuts())
    assert keys.most_common(1)[0][1] == 1


def test_presenting_is_large_and_steps_with_a_clicker(tutor):
    page, size = pane(tutor, "derivation").page, grid(tutor).fontMetrics().height()
    press("F5", "PgDown", "PgDown", "PgUp")
    assert showing(tutor) == ["derivation", "fit_plot"]
    assert [block.number for block in page.blocks if block.number] == [1, 2]
    assert pane(tutor, "fit_plot").plot.fontMetrics().height() > 1.3 * size
    press("Ctrl+4")
    assert showing(tutor) == ["derivation"]
    press("F5")
    assert (showing(tutor), grid(tutor).fontMetrics().height()) == (list(PANES), size)


def test_zoom_enlarges_the_mathematics_and_can_be_reset(tutor):
    def digit_height():
        return next(pane(tutor, "hat_matrix").page.visible_spots())[1].height()

    before = digit_height()
    for _ in range(4):
        choose(tutor, "View", "Zoom in")
    assert digit_height() > 1.3 * before
    press("Ctrl+0")
    assert digit_height() == before


def test_f6_visits_every_pane(tutor):
    visited = set()
    for _ in PANES:
        press("F6")
        focused = QApplication.focusWidget()
        visited |= {name for name in PANES if pane(tutor, name).isAncestorOf(focused)}
    assert visited == set(PANES)


@pytest.mark.parametrize("keys", [["F6"], ["F6"] * 3, ["F6"] * 2])
def test_the_focus_is_ringed(tutor, keys):
    press(*keys)
    image = QApplication.focusWidget().viewport().grab().toImage()
    assert image.pixelColor(0, 100).name() == tutor.workspace.theme.X


def test_a_dark_palette_darkens_the_mathematics_and_the_plots(tutor):
    tutor.setPalette(QPalette(QColor("#202020"), QColor("#202020")))
    for widget in (pane(tutor, "derivation").page, pane(tutor, "fit_plot").plot, grid(tutor)):
        image = widget.viewport().grab().toImage()
        shades = [
            QColor(image.pixel(x, y)).lightness()
            for x in range(0, 300, 2)
            for y in range(0, 120, 2)
        ]
        assert sorted(shades)[len(shades) // 2] < 90
        assert max(shades) > 170


def test_the_manual_and_the_shortcuts_open_offline(tutor):
    choose(tutor, "Help", "Keyboard")
    manual = tutor.findChild(Manual)
    assert "Present\nF5" in manual.text.toPlainText()
    for row in manual.rows.values():
        manual.contents.setCurrentRow(row)
        assert manual.text.toPlainText().startswith(manual.contents.item(row).text().strip())


def test_the_manual_is_by_reader_and_its_links_lead_to_their_headings(tutor):
    choose(tutor, "Help", "Manual")
    manual = tutor.findChild(Manual)
    titles = [manual.contents.item(row).text() for row in range(manual.contents.count())]
    readers = [title for title in titles if not title.startswith(" ")]
    assert readers == ["For students", "For instructors", "For lab administrators", "Reference"]
    manual.text.anchorClicked.emit(QUrl("data.md#limits"))
    heading = manual.text.document().find(QRegularExpression("^Limits$"))
    assert manual.text.verticalScrollBar().value() > 0
    assert 0 <= manual.text.cursorRect(heading).top() < 30


def test_the_window_remembers_its_layout(qtbot):
    first = MainWindow()
    qtbot.addWidget(first)
    first.show()
    choose(first.tutor, "View", "Zoom in")
    choose(first.tutor, "View", "Bottom right")
    choose(first.tutor, "Teach", "Present")
    first.close()
    second = MainWindow()
    qtbot.addWidget(second)
    assert second.tutor.workspace.theme.zoom == 1.15
    assert second.tutor.arrangement.shown == set(Area) - {Area.GEOMETRY}
    choose(second.tutor, "View", "Reset")
    assert (second.tutor.workspace.theme.zoom, second.tutor.arrangement.shown) == (1, set(Area))


def test_the_notation_carries_over_to_an_example_and_a_blank_one(tutor):
    choose(tutor, "View", "Linear algebra")
    choose(tutor, "File", "Examples", "The best parabola")
    assert "x̂ =" in pane(tutor, "status").label.text()
    choose(tutor, "File", "New")
    assert headers(tutor)[:4] == ["a1", "a2", "+", "b"]


def test_two_plots_alone_stand_side_by_side(tutor):
    press("Ctrl+1", "Ctrl+2", "Ctrl+3")
    fit, space = pane(tutor, "fit_plot"), pane(tutor, "projection_plot")
    assert min(fit.height(), space.height()) > 600
    press("Ctrl+0")
    assert max(fit.height(), space.height()) < 400


def test_every_pane_follows_the_zoom_and_the_palette(tutor):
    panes = list(every_pane(tutor))
    size = tutor.font().pointSizeF()
    tutor.setPalette(QPalette(QColor("#202020"), QColor("#202020")))
    tutor.viewing.set_zoom(2)
    for shown in panes:
        assert shown.font().pointSizeF() == 2 * size, shown.objectName()
        assert shown.palette().windowText().color().lightness() > 128, shown.objectName()
    assert pane(tutor, "status").label.font().pointSizeF() >= 1.5 * size


def test_the_leverages_are_marked_in_a_small_hat_matrix(tutor):
    page = pane(tutor, "hat_matrix").page
    image, paper = page.viewport().grab().toImage(), QColor(tutor.workspace.theme.paper)
    marked = [
        str(spot.value)
        for spot, place in page.visible_spots()
        if image.pixelColor(int(place.center().x()), int(place.top()) + 2) != paper
    ]
    assert marked == ["15/28", "9/28", "1/4", "25/28"]


def test_numbers_that_are_compared_are_written_alike(tutor):
    tutor.workspace.pin()
    type_text("1/99991\n")
    table = tutor.arrangement.bring_forward("compare").table
    titles = [table.verticalHeaderItem(k).text() for k in range(table.rowCount())]
    assert table.item(titles.index("(Intercept)"), 0).text() == "1.2857"
    tutor.set_data({"x": [1, 2, 3, 6, 9], "y": [2, 5, 3, 8, 1]})
    model = tutor.arrangement.bring_forward("influence").findChild(QTableView).model()
    for k in range(model.columnCount()):
        texts = "".join(model.index(row, k).data() for row in range(5))
        assert not ("/" in texts and "≈" in texts)
