"""The course's notation, and letters in cells."""

from typing import TYPE_CHECKING

from qtpy.QtCore import QObject

if TYPE_CHECKING:
    from hatmatrix.ui.tutor import TutorWidget


class Course(QObject):
    def __init__(self, tutor: "TutorWidget") -> None:
        super().__init__(tutor)
