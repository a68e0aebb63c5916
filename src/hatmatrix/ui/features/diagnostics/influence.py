"""The table of measures, and under it what the chosen one means."""

from collections.abc import Iterator

import numpy as np

from hatmatrix.plotdata.gaps import (
    INFINITE,
    about_rows,
    gap_sentences,
    named_rows,
)
from hatmatrix.plotdata.influence_arrays import Measures
from hatmatrix.ui.core.pane import Pane
from hatmatrix.ui.core.workspace import Workspace
from hatmatrix.ui.features.diagnostics.influence_table import InfluenceTable
from hatmatrix.ui.mathview.page import Block, Page


class InfluencePane(Pane):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__(workspace, "influence")
        self.table = InfluenceTable(workspace, self)
        self.page = Page(workspace, self)
        self.page.setAccessibleName("The chosen measure’s formula")
        self.column.addWidget(self.table, 3)
        self.column.addWidget(self.page, 2)
        self.table.column_chosen.connect(self.refresh)

    def redraw(self) -> None:
        fit = None if self.obstacle else self.workspace.fit
        measures = self.result(Measures, fit) if fit else None
        self.table.setVisible(measures is not None)
        if measures is None:
            self.page.show_message(self.obstacle)
            return
        self.table.follow(measures)
        self.page.show_blocks(list(self._blocks(measures)))

    def _blocks(self, measures: Measures) -> Iterator[Block]:
        model, column, fit = self.table.figures, self.table.chosen, measures.fit
        measure, definition, _ = model.headings[column]
        remarks = list(gap_sentences(measures, measure))
        if len(infinite := np.flatnonzero(np.isinf(measures.floats(measure)))):
            remarks.append(about_rows("Infinite", fit, infinite, INFINITE))
        if remarks:
            yield Block("gaps", prose=(" ".join(remarks),))
        yield Block("formula", [definition.formula], indented=True)
        yield Block("meaning", prose=definition.meaning)
        if rule := model.rule(column):
            flagged = np.flatnonzero(measures.flags(measure))
            rows = named_rows(fit, flagged) if len(flagged) else "no row"
            yield Block("rule", prose=(f"Flagged {rule}: {rows}.",))
