"""The size of paper that PDFs are set on."""

from qtpy.QtCore import QLocale
from qtpy.QtWidgets import QComboBox, QWidget

from hatmatrix.export.reports.outline import PAPERS

_LETTER_COUNTRIES = ("_US", "_CA", "_MX", "_PH")


def usual_paper() -> str:
    return "letter" if QLocale.system().name().endswith(_LETTER_COUNTRIES) else "a4"


class PaperBox(QComboBox):
    """A list of the papers, which opens on the country's own."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        for name, title in PAPERS.items():
            self.addItem(title, name)
        self.setCurrentIndex(self.findData(usual_paper()))

    @property
    def name(self) -> str:
        return str(self.currentData())
