"""Everything that follows from one document. Its costly parts are computed on first use."""

from collections.abc import Callable
from copy import copy
from dataclasses import replace
from typing import TypeVar, TypeVarTuple

from hatmatrix.document import Document, letters
from hatmatrix.errors import UserError, quoted
from hatmatrix.notation import listed
from hatmatrix.regression.block_cache import BlockCache
from hatmatrix.regression.columns import CellProblem, Columns
from hatmatrix.regression.design import Design
from hatmatrix.regression.fit import Fit
from hatmatrix.regression.inference import Inference
from hatmatrix.regression.results import Results
from hatmatrix.syntax import Name, names_in
from hatmatrix.syntax.tree import backticked

_PROBLEMS_NAMED = 5
_T = TypeVar("_T")
_Inputs = TypeVarTuple("_Inputs")


class Snapshot:
    """A document with its fit, and the home of every result that follows from them.

    `design` and `fit` are None where they do not exist, and `obstacle` then says why.
    """

    def __init__(
        self, document: Document, memo: BlockCache, results: Results, earlier: Fit | None = None
    ) -> None:
        self.results = results
        self.document = document
        self.memo = memo
        self.columns = Columns(document, memo)
        self.design: Design | None = None
        self.fit: Fit | None = None
        self.without_response: Fit | None = None
        """While the response is wholly blank, the fit of the same X to zeros."""

        self.obstacle = ""
        try:
            self.design = Design(document, self.columns, memo)
            self.fit = Fit(self.design, earlier)
        except UserError as error:
            self.obstacle = str(error)
            self.without_response = self._fit_to_zeros(earlier)

    def result(self, function: Callable[[*_Inputs], _T], *inputs: *_Inputs) -> _T:
        """`function(*inputs)`, worked out only once. It must depend on nothing else."""
        return self.results.get(function, *inputs)

    @property
    def inference(self) -> Inference:
        assert self.fit
        return self.result(Inference, self.fit)

    def holds_categories(self, name: str) -> bool:
        categories = self.design.categorical if self.design else ()
        return self.columns.is_text(name) or any(name in names_in(node) for node in categories)

    def cell_problem(self, row: int, name: str) -> str | None:
        """Why a cell is marked: it is not a number, in a column where it should be one."""
        for problem in self.design.problems_in(row) if self.design else []:
            if problem.column == name:
                return problem.reason
        if self.holds_categories(name):
            return None
        block, i = self.document.table.locate(row)
        return self.columns.numbers(name)[block].problems.get(i)

    def strict_fit(self) -> Fit:
        """For the commands and Python, which refuse a bad cell where the window marks it."""
        problems = list(self.design.problems()) if self.design else []
        if problems:
            lines = list(map(str, problems[:_PROBLEMS_NAMED]))
            if len(problems) > len(lines):
                lines.append(f"There are {len(problems) - len(lines):,} more such cells.")
            lines += self._symbols_needed(problems[0])
            if len(problems) > 1:
                lines += self._advice(problems[0].column)
            raise UserError("\n".join(lines))
        if self.fit is None:
            raise UserError(self.obstacle)
        return self.fit

    def _fit_to_zeros(self, earlier: Fit | None) -> Fit | None:
        table, name = self.document.table, self.design and self.design.response.typed
        if not name or any(table.column(column := table.names.index(name))):
            return None
        zeroed = replace(self.document, table=table.write(0, column, ["0"] * table.row_count))
        try:
            return Fit(Design(zeroed, Columns(zeroed, self.memo), self.memo), earlier)
        except UserError:
            return None

    def _symbols_needed(self, cell: CellProblem) -> list[str]:
        names = sorted(letters.offered(self.document, cell.row, cell.column))
        if not names or self.columns.is_text(cell.column):
            return []
        options = " ".join(f"--symbol {name}={k + 2}" for k, name in enumerate(names[:3]))
        return [f"To use {listed(names)} in algebra, give each letter a value: {options}"]

    def _advice(self, name: str) -> list[str]:
        """For a column with several cells that the model cannot use."""
        model = self.document.model
        if name in names_in(model.response) and self.columns.is_text(name):
            return [f"The response must be numbers, but {quoted(name)} holds categories."]
        if Name(name) in model.variables and any(r.problems for r in self.columns.numbers(name)):
            return [f"If they are categories, write factor({backticked(name)}) in the formula."]
        return []


def fit_once(document: Document) -> Fit:
    """The strict fit of a document that will not be edited. Raises UserError."""
    return derive(replace(document, table=document.table.in_long_blocks())).strict_fit()


def derive(document: Document, previous: Snapshot | None = None) -> Snapshot:
    """`previous` changes no result: it only saves the work that the edit did not touch."""
    if previous is None:
        return Snapshot(document, BlockCache(), Results())
    if document.has_same_fit(previous.document):
        snapshot = copy(previous)
        snapshot.document = document
        return snapshot
    snapshot = Snapshot(document, BlockCache(previous.memo), previous.results, previous.fit)
    snapshot.results.forget_unused()
    return snapshot
