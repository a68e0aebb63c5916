"""The goals to choose from: the course's, and the student's own."""

from collections.abc import Sequence
from dataclasses import replace

from qtpy.QtCore import QSize, Qt, Signal
from qtpy.QtWidgets import QFrame, QHeaderView, QTreeWidget, QTreeWidgetItem, QWidget

from hatmatrix.document.document import Proof
from hatmatrix.notation import Notation
from hatmatrix.proofs.goals import goals_for
from hatmatrix.ui.core.text import legible


class GoalList(QTreeWidget):
    """A row for each goal, with how far its proof has come."""

    chosen = Signal(object)
    """A Proof, with no lines if it is not yet begun."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self._proofs: list[Proof] = []
        self.setAccessibleName("Goals to prove")
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setRootIsDecorated(False)
        self.setHeaderLabels(["Goal", "What it says", ""])
        self.setHeaderHidden(True)
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        self.header().setStretchLastSection(False)
        self.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.header().setSectionResizeMode(1, QHeaderView.ResizeMode.Stretch)
        self.itemClicked.connect(self._choose)
        self.itemActivated.connect(self._choose)

    def offer(self, notation: Notation, begun: Sequence[tuple[Proof, bool]]) -> None:
        """`begun` has the document's proofs, each with whether it is complete."""
        listed = {Proof(goal.claim, (), notation): goal.title for goal in goals_for(notation)}
        states = {replace(proof, lines=()): (proof, proved) for proof, proved in begun}
        own = {goal: "Your own goal" for goal in states if goal not in listed}
        current = max(0, self.currentIndex().row())
        self.clear()
        self._proofs = []
        for goal, title in (own | listed).items():
            proof, proved = states.get(goal, (goal, False))
            state = "✓ proved" if proved else "begun" if proof.lines else ""
            item = QTreeWidgetItem(self, [legible(goal.goal[:60]), legible(title), state])
            width = self.fontMetrics().horizontalAdvance(item.text(0)) + 24
            item.setSizeHint(0, QSize(width, round(1.6 * self.fontMetrics().height())))
            self._proofs.append(proof)
        self.setCurrentIndex(self.model().index(min(current, len(self._proofs) - 1), 0))

    def _choose(self, item: QTreeWidgetItem) -> None:
        if self.isVisible():
            self.chosen.emit(self._proofs[self.indexOfTopLevelItem(item)])
