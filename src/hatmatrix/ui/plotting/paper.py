"""Plots drawn away from the screen, and always in the light theme, since they go onto paper."""

import os
import re
import sys
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import TYPE_CHECKING

from qtpy.QtCore import QBuffer, QByteArray, QCoreApplication, QEvent, QRect, QSize, Qt
from qtpy.QtGui import QFont, QFontInfo, QImage, QPaintDevice, QPainter, QRegion
from qtpy.QtSvg import QSvgGenerator
from qtpy.QtWidgets import QApplication

from hatmatrix.exact.few_digits import USUAL_DIGITS
from hatmatrix.plotdata.picture import Picture
from hatmatrix.plotdata.report_pictures import lesson_pictures, report_pictures
from hatmatrix.regression import Snapshot
from hatmatrix.ui.core.theme import Theme
from hatmatrix.ui.plotting.view import PictureView

if TYPE_CHECKING:
    from hatmatrix.lessons import Lesson

_SHARPNESS = 3
"""Pixels of a PNG for each pixel of the screen."""

_ON_PAPER = QSize(400, 360)
_ACROSS_PAPER = QSize(800, 360)
_BOOK_FONTS = ["Libertinus Serif", "Times New Roman", "Liberation Serif", "Nimbus Roman", "Times"]
_NOT_XML = re.compile(rb"[\x00-\x08\x0b\x0c\x0e-\x1f]|\xef\xbf[\xbe\xbf]")


@cache
def start_without_display() -> QCoreApplication:
    """For a command. It is kept, because PyQt destroys an application that nothing refers to."""
    if running := QApplication.instance():
        return running
    if sys.platform in ("win32", "darwin"):
        # These need no display, and have their fonts only natively.
        return QApplication(["hatmatrix"])
    # A desktop's theme plugin would try to reach the display.
    os.environ.pop("QT_QPA_PLATFORMTHEME", None)
    return QApplication(["hatmatrix", "-platform", "offscreen"])


def figures(
    snapshot: Snapshot,
    decimals: bool = False,
    lessons: Sequence["Lesson"] = (),
    digits: int = USUAL_DIGITS,
    only: str | None = None,
) -> dict[str, bytes]:
    """The fit, the projection and the lessons' pictures, as SVG for the report's typeface."""
    font = QFont()
    font.setFamilies(_BOOK_FONTS)
    # Each label stays one piece of text, even where this font lacks one of its signs.
    font.setStyleStrategy(QFont.StyleStrategy.NoFontMerging)
    font.setPointSizeF(15 * 72 / QApplication.primaryScreen().logicalDotsPerInch())
    if not QFontInfo(font).family():
        # With no fonts, Qt measures each letter as a square: twice as wide as it will be set.
        font.setLetterSpacing(QFont.SpacingType.PercentageSpacing, 46)
    pictures = report_pictures(snapshot, decimals, only)
    drawn = {name: svg(picture, _ON_PAPER, font) for name, picture in pictures.items()}
    if names := [each.name for each in lessons if not each.obstacle(snapshot.strict_fit())]:
        own = lesson_pictures(snapshot, names, decimals, digits)
        for which, picture in own.items():
            is_alone = [other.lesson for other in own].count(which.lesson) == 1
            drawn[which.key] = svg(picture, _ACROSS_PAPER if is_alone else _ON_PAPER, font)
    return drawn


def svg(picture: Picture, size: QSize, font: QFont) -> bytes:
    buffer, generator = QBuffer(), QSvgGenerator()
    generator.setOutputDevice(buffer)
    generator.setResolution(round(QApplication.primaryScreen().logicalDotsPerInch()))
    generator.setSize(size)
    generator.setViewBox(QRect(0, 0, size.width(), size.height()))
    generator.setTitle("Least squares")
    generator.setDescription("Drawn by Hat Matrix")
    _paint(picture, size, font, generator, 1)
    return _NOT_XML.sub(b" ", _bytes(buffer.data()))


def image(picture: Picture, size: QSize, font: QFont) -> QImage:
    result = QImage(size * _SHARPNESS, QImage.Format.Format_RGB32)
    result.fill(Qt.GlobalColor.white)
    _paint(picture, size, font, result, _SHARPNESS)
    return result


def png(picture: Picture, size: QSize, font: QFont) -> bytes:
    buffer = QBuffer()
    image(picture, size, font).save(buffer, "PNG")  # type: ignore[call-overload]
    return _bytes(buffer.data())


def _bytes(data: QByteArray) -> bytes:
    return bytes(data.data())


def _paint(picture: Picture, size: QSize, font: QFont, device: QPaintDevice, scale: int) -> None:
    view = PictureView(for_paper=True)
    view.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
    view.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
    try:
        view.setFont(font)
        view.resize(size)
        view.show()
        view.show_picture(replace(picture, hint=""), Theme())
        with QPainter(device) as painter:
            painter.scale(scale, scale)
            view.paint_picture(painter, QRegion(view.rect()))
    finally:
        view.hide()
        view.deleteLater()
        QApplication.sendPostedEvents(view, QEvent.Type.DeferredDelete)
