"""Tries the parts of an installation that can break: Qt, the compiled libraries and the files."""

import os
from collections.abc import Iterator
from importlib import import_module

import qtpy
from qtpy.QtCore import QEvent
from qtpy.QtGui import QFontInfo, QImage
from qtpy.QtWidgets import QAbstractScrollArea, QApplication, QWidget

from hatmatrix.export.reports.pdf import long_pdf
from hatmatrix.files import Loaded, load_example
from hatmatrix.files.examples import course_files
from hatmatrix.notation import counted
from hatmatrix.ui.mathview.page import Page
from hatmatrix.ui.plotting.plot import Plot
from hatmatrix.ui.shell.application import lacks_display, own_application
from hatmatrix.ui.shell.tutor import TutorWidget

_FEWEST_COLOURS = 8
"""Anti-aliased type and marks have many more, and a blank pane has one or two."""


class Failure(Exception):
    """A part ran without complaint, and gave the wrong thing."""


def self_test() -> Iterator[str]:
    """Says what has passed, a step at a time, and raises at the first fault. Nothing is saved."""
    if lacks_display():
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
    application = QApplication.instance() or own_application()
    _expect(bool(QFontInfo(QApplication.font()).family()), "Qt found no fonts.")
    yield f"started Qt {qtpy.QT_VERSION} on {QApplication.platformName()}"
    if names := list(course_files()):
        yield f"read {counted(len(list(map(load_example, names))), 'example')} of the course's own"
    tutor = TutorWidget()
    try:
        tutor.show()
        yield from _exercise(tutor)
    finally:
        tutor.hide()
        tutor.deleteLater()
        application.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def _exercise(tutor: TutorWidget) -> Iterator[str]:
    for library in ("python_calamine", "xlrd", "pyreadstat", "bs4", "openpyxl", "msgspec"):
        import_module(library)
    tutor.show_loaded(Loaded(load_example("duke-forest")))
    fit = tutor.workspace.fit
    if fit is None or not (fit.X.T @ fit.residuals).is_zero():
        raise Failure("The Duke Forest example was not fitted correctly.")
    yield f"fitted the Duke Forest example, {counted(fit.n, 'row')}"
    for name, title, kind, verb in (
        ("derivation", "Derivation", Page, "typeset"),
        ("hat_matrix", "Hat matrix", Page, "typeset"),
        ("fit_plot", "Fit", Plot, "drew"),
        ("projection_plot", "Projection", Plot, "drew"),
    ):
        views = _settled(tutor, name).findChildren(QAbstractScrollArea)
        drawn = [view for view in views if isinstance(view, kind) and view.isVisible()]
        _expect(any(_has_ink(view.viewport()) for view in drawn), f"The {title} pane is blank.")
        yield f"{verb} the {title} pane"
    for name in tutor.arrangement.places:
        _settled(tutor, name).grab()
    yield f"opened {counted(len(tutor.arrangement.places), 'pane')}"
    if not long_pdf(["A test."], "A test", "a4").startswith(b"%PDF"):
        raise Failure("No PDF could be made.")
    yield "set a PDF, in a second process"


def _settled(tutor: TutorWidget, name: str) -> QWidget:
    pane = tutor.arrangement.bring_forward(name)
    QApplication.processEvents()
    while tutor.workspace.jobs.running:
        QApplication.processEvents()
    return pane


def _has_ink(widget: QWidget) -> bool:
    image: QImage = widget.grab().toImage()
    places = ((x, y) for x in range(0, image.width(), 3) for y in range(0, image.height(), 3))
    return len({image.pixel(x, y) for x, y in places}) >= _FEWEST_COLOURS


def _expect(condition: bool, fault: str) -> None:
    if not condition:
        raise Failure(fault)
