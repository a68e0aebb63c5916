"""Letters in cells: their sliders, and the fit as formulas in them."""

from functools import partial

from qtpy.QtCore import QObject

from hatmatrix.ui.core.pane import Pane
from hatmatrix.ui.core.places import Area, Place
from hatmatrix.ui.core.view import Activity
from hatmatrix.ui.core.workspace import Workspace
from hatmatrix.ui.stage import Stage


def install(stage: Stage) -> None:
    workspace = stage.workspace

    def has_letters() -> bool:
        return bool(workspace.document.symbols)

    stage.places.add_strip(
        Place(
            name="sliders",
            title="The letters’ values",
            area=Area.DATA,
            activities=list(Activity),
            make=partial(_sliders, workspace),
            applies=has_letters,
        )
    )
    formulas = Place(
        name="letters",
        title="The fit in letters",
        area=Area.WORK,
        activities=[Activity.EXPLORE],
        make=partial(_formulas, workspace),
        applies=has_letters,
    )
    _Opener(stage, stage.places.add(formulas))


class _Opener(QObject):
    """Brings the formulas into view when the first letter is made a symbol."""

    def __init__(self, stage: Stage, place: Place[Pane]) -> None:
        super().__init__(stage.widget)
        self._stage, self._place = stage, place
        self._had_symbols = False
        stage.workspace.changing.connect(self._follow)

    def _follow(self) -> None:
        workspace = self._stage.workspace
        had, self._had_symbols = self._had_symbols, bool(workspace.document.symbols)
        if not had and self._place.is_offered_in(workspace.view.activity):
            self._stage.places.show_pane(self._place)


def _sliders(workspace: Workspace) -> Pane:
    from hatmatrix.ui.features.letters.sliders import SlidersPane

    return SlidersPane(workspace)


def _formulas(workspace: Workspace) -> Pane:
    from hatmatrix.ui.features.letters.letters_pane import LettersPane

    return LettersPane(workspace)
