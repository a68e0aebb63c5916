"""How the document is being looked at."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import TYPE_CHECKING

from hatmatrix.document import Document
from hatmatrix.exact.few_digits import USUAL_DIGITS
from hatmatrix.lessons import Finding
from hatmatrix.plotdata.vectors import NamedVector
from hatmatrix.regression import Matrix, Snapshot
from hatmatrix.ui.core.theme import Theme

if TYPE_CHECKING:
    from hatmatrix.plotdata.sampling.shown_sample import ShownSample


class Activity(StrEnum):
    """One of the window's arrangements of panes."""

    EXPLORE = "explore"
    CALCULATE = "calculate"
    ANALYSE = "analyse"
    PRACTISE = "practise"
    HOMEWORK = "homework"

    def suits(self, document: Document) -> bool:
        """Homework is offered only while an assignment is being set."""
        return self is not Activity.HOMEWORK or document.is_assignment


@dataclass(frozen=True)
class View:
    """What the panes share besides the document. None of it is undone or saved."""

    activity: Activity = Activity.EXPLORE
    selected: int | None = None
    """A row of the table."""

    decimals: bool = False
    wants_formula: bool = False
    """Whether a system has been asked to show as a table with a formula, and not in brackets."""

    concealed: bool = False
    """While the student works by hand, every pane hides what would give an answer away."""

    checks_own_problem: bool = False
    """Whether Practise has the grid at its left, in place of the path."""

    lesson: str = ""
    """The name of the one on show, or nothing for the one that the course opens on."""

    focus: tuple[str, ...] = ()
    """What the current step of a lesson is about."""

    withheld: frozenset[Finding] = frozenset()
    """What a lesson that is being stepped through has not reached yet, so no pane shows it."""

    vectors: tuple[NamedVector, ...] = ()
    """Those of the calculator's values that are drawn."""

    sample: "ShownSample | None" = None
    """A simulated draw, which the fit plot and the projection show in place of the data."""

    trial: Matrix | None = None
    """The student's own β."""

    pins: tuple[Snapshot, ...] = ()
    """The fits that are kept for comparison, oldest first."""

    hypothesis: str = ""
    """Linear equations in the coefficients, as they were typed."""

    overlays: bool = True
    """Whether the fit plot shows the selected row's weights, and the fit without it."""

    bands: bool = False
    confidence: float = 0.95
    digits: int = USUAL_DIGITS
    """The significant digits that a lesson keeps, where it rounds its arithmetic."""

    presenting: bool = False
    theme: Theme = field(default_factory=Theme)

    @property
    def has_grid(self) -> bool:
        """Whether the data are there to be edited, with the controls that go under them."""
        return self.activity is not Activity.PRACTISE or self.checks_own_problem

    @property
    def pinned(self) -> Snapshot | None:
        """The newest pin, which the plots draw."""
        return self.pins[-1] if self.pins else None
