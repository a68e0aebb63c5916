"""The Practise activity: the path, the problem on show, and its picture."""

from hatmatrix.ui.features.practise.practise import Practise
from hatmatrix.ui.stage import Stage


def install(stage: Stage) -> None:
    Practise(stage)
