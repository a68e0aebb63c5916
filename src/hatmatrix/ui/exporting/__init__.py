"""Reports, worksheets, scripts and Copy as."""

from typing import TYPE_CHECKING

from qtpy.QtCore import QObject

if TYPE_CHECKING:
    from hatmatrix.ui.tutor import TutorWidget


class Exporting(QObject):
    def __init__(self, tutor: "TutorWidget") -> None:
        super().__init__(tutor)
