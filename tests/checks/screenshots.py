"""Photographs each activity in both courses, light and dark, at each size and scale, to look at.

Run: python tests/checks/screenshots.py FOLDER
Each sheet in FOLDER holds the four activities in light, and beside them in dark.
"""

import os
import subprocess
import sys
from itertools import product
from pathlib import Path

from qtpy.QtGui import QColor, QImage, QPainter, QPalette
from qtpy.QtWidgets import QApplication

sys.path.insert(0, str(Path(__file__).parents[1]))

from driving import finish_jobs

from hatmatrix.notation import Course
from hatmatrix.ui import TutorWidget
from hatmatrix.ui.core.view import Activity

SIZES = [(1024, 768), (1366, 768), (1920, 1080), (680, 500)]
"""Three screens and a dock. A screen at a scale of 1.5 has less room, and a dock has the same."""

SCALES = ["1", "1.5"]
PALETTES = [QPalette(QColor("#efefef")), QPalette(QColor("#353535"), QColor("#2b2b2b"))]
ACTIVITIES = [activity for activity in Activity if activity is not Activity.HOMEWORK]


def photograph(tutor, activity):
    tutor.viewing.turn_to(activity)
    for _ in range(3):
        QApplication.processEvents()
        finish_jobs(tutor)
    image = tutor.grab().toImage()
    image.setDevicePixelRatio(1)
    return image


def sheet(tutor):
    columns = []
    for palette in PALETTES:
        QApplication.setPalette(palette)
        columns.append([photograph(tutor, activity) for activity in ACTIVITIES])
    width, height = columns[0][0].width(), columns[0][0].height()
    whole = QImage(width * len(columns), height * len(ACTIVITIES), QImage.Format.Format_RGB32)
    with QPainter(whole) as painter:
        for across, images in enumerate(columns):
            for down, image in enumerate(images):
                painter.drawImage(across * width, down * height, image)
    return whole


def photograph_all(folder, scale):
    application = QApplication([])
    application.setStyle("Fusion")
    tutor = TutorWidget()
    tutor.show()
    tutor.setFocus()
    for course, (width, height) in product(Course, SIZES):
        shrink = float(scale) if (width, height) != SIZES[-1] else 1
        tutor.courses.choose(course)
        tutor.resize(round(width / shrink), round(height / shrink))
        sheet(tutor).save(str(folder / f"{course.name.lower()}-{width}x{height}-{scale}.png"))


def main(folder, scale=None):
    Path(folder).mkdir(parents=True, exist_ok=True)
    if scale:
        photograph_all(Path(folder), scale)
        return
    for each in SCALES:
        settings = {"QT_QPA_PLATFORM": "offscreen", "QT_SCALE_FACTOR": each}
        subprocess.run(
            [sys.executable, __file__, folder, each], env=os.environ | settings, check=True
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
