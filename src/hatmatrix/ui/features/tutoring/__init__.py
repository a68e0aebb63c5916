"""Check my work, and practice problems."""

from hatmatrix.ui.features.tutoring.tutoring import Tutoring
from hatmatrix.ui.stage import Stage


def install(stage: Stage) -> None:
    Tutoring(stage)
