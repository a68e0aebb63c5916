"""Rows that sum up other rows, and so are not observations.

Such a row is known by its label, by being a statistic of the others, and by standing apart.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from enum import IntEnum
from functools import cached_property
from itertools import filterfalse, starmap

from hatmatrix.errors import quoted
from hatmatrix.files.importing.context import ImportContext
from hatmatrix.files.importing.finding.heading import TableShape
from hatmatrix.files.importing.finding.other_rows import LONG, OtherRows
from hatmatrix.files.importing.finding.statistics import (
    CEILING,
    DISTINCTIVE,
    MEAN,
    OUT_OF,
    RESULT,
    TOTAL,
    Naming,
    Statistic,
    naming,
)
from hatmatrix.files.importing.number_formats import rough_values
from hatmatrix.files.importing.options import Ambiguous, ImportChoice
from hatmatrix.files.importing.rows import Rows, column_of, rows_at
from hatmatrix.files.importing.source import cell_at, collect, picked
from hatmatrix.progress import checkpoint
from hatmatrix.syntax.cells import is_missing
from hatmatrix.syntax.packed import odd_texts

_MOST_AT_AN_END = 16
_MOST_UNLABELLED = 4


class _Verdict(IntEnum):
    OBSERVATION = 0
    DOUBT = 1
    SUMMARY = 2


def summary_rows(
    rows: Rows, shape: TableShape, after_gap: Collection[int], context: ImportContext
) -> set[int]:
    """`after_gap` has the rows that follow an empty or ruled one. Raises Ambiguous."""
    stated = context.options.totals
    if stated == "no" or len(rows) < 2:
        return set()
    judge = _Judge(rows, shape, after_gap, by_label_only=context.is_range)
    judge.find_at_end(range(len(rows) - 1, -1, -1))
    judge.find_at_end(range(len(rows)))
    judge.find_within()
    doubtful = judge.doubtful - judge.found
    if stated == "yes":
        return (judge.found | doubtful) or {len(rows) - 1}
    if doubtful:
        raise Ambiguous(
            f"The row {quoted(' '.join(rows[min(doubtful)]))} could be totals or another "
            "statistic of the other rows, or it could be an observation.",
            "totals",
            [
                ImportChoice("yes", "It sums up others: leave it out"),
                ImportChoice("no", "It is an observation"),
            ],
        )
    return judge.found


class _Judge:
    """Collects the places of the summary rows, and of those that may be."""

    def __init__(
        self, rows: Rows, shape: TableShape, after_gap: Collection[int], by_label_only: bool
    ) -> None:
        self._rows, self._shape, self._by_label_only = rows, shape, by_label_only
        # In a file with every other line empty, a gap sets nothing apart.
        self._after_gap = after_gap if 2 * len(after_gap) < len(rows) else ()
        self._labelled = self._find_labels()
        self.found: set[int] = set()
        self.doubtful: set[int] = set()

    def find_at_end(self, inwards: range) -> None:
        """The longest run of rows at one end that all sum up the rest."""
        doubts: set[int] = set()
        for size in range(min(_MOST_AT_AN_END, len(inwards) - len(self.found) - 1), 0, -1):
            block = inwards[:size]
            is_apart = max(inwards[size], block[-1]) in self._after_gap
            unlabelled = [i for i in block if i not in self._labelled]
            if len(unlabelled) > (size if is_apart else _MOST_UNLABELLED):
                continue
            if not is_apart and not all(map(self._may_be_statistic, unlabelled)):
                continue
            verdict = max(self._judge_block(block, o, is_apart) for o in self._others_than(block))
            if verdict is _Verdict.SUMMARY:
                self.found.update(block)
                break
            if verdict is _Verdict.DOUBT and not doubts:
                doubts = set(block)
        self.doubtful |= doubts

    def find_within(self) -> None:
        """Subtotals and the like, each of the group beside it, and a total of all among them."""
        by_label = defaultdict(list)
        for i in sorted(self._labelled.keys() - self.found):
            by_label[self._label(i)[1]].append(i)
        for places in list(by_label.values())[:LONG]:
            if all(self._sums_up_group(i, is_repeated=len(places) > 1) for i in places):
                self.found.update(places)

    def _find_labels(self) -> dict[int, Naming]:
        """At the ends a label may be anywhere. Elsewhere it is in one of the first columns."""
        every = range(len(self._rows))
        places = {*every[:_MOST_AT_AN_END], *every[-_MOST_AT_AN_END:]}
        wordy = [j for j in self._shape.filled if j not in self._shape.numeric]
        for j in {0, *self._shape.filled[:1], *wordy[:2]}:
            cells = column_of(self._rows, j)
            words = {cell for cell in odd_texts(cells) if not cell[-1:].isdigit()}
            if named := set(picked(list(words), naming)):
                places.update(i for i, cell in enumerate(cells) if cell in named)
            checkpoint()
        found = collect((i, naming(self._label(i)[1])) for i in places)
        return {i: named for i, named in found if named}

    def _label(self, i: int) -> tuple[int, str]:
        """The row's first word, and its column."""
        for j, cell in enumerate(self._rows[i]):
            is_quartile = j not in self._shape.numeric and cell.endswith("%")
            if is_quartile or not (is_missing(cell) or self._shape.is_value(cell, j)):
                return j, cell.strip()
        return 0, ""

    def _filled(self, i: int) -> list[tuple[str, int]]:
        cells = ((cell_at(self._rows[i], j), j) for j in self._shape.numeric)
        return [(cell, j) for cell, j in cells if rough_values([cell])[0]]

    def _may_be_statistic(self, i: int) -> bool:
        """A quick test that spares a long table the summing: a statistic has more digits."""
        if len(self._rows) < LONG:
            return True
        return any(len(cell) > self._longest[j] for cell, j in self._filled(i))

    @cached_property
    def _longest(self) -> dict[int, int]:
        """The length of each column's longest number, among some rows from the middle."""
        middle = list(self._rows[len(self._rows) // 2 :][:200])
        return {j: max(len(cell_at(row, j)) for row in middle) for j in self._shape.numeric}

    def _others_than(self, block: Collection[int]) -> Iterable[OtherRows]:
        """With the other labelled rows, which may be observations, and without them."""
        gone = {*block, *self.found}
        for left_out in (gone, gone | self._labelled.keys())[
            : 1 + bool(self._labelled.keys() - gone)
        ]:
            yield OtherRows(
                rows_at(
                    self._rows, list(filterfalse(left_out.__contains__, range(len(self._rows))))
                )
            )

    def _judge_block(self, block: Sequence[int], others: OtherRows, is_apart: bool) -> _Verdict:
        """Rows vouch for each other: beside a sure summary, a doubtful one is one too."""
        if not others.rows:
            return _Verdict.OBSERVATION
        verdicts: list[_Verdict] = []
        for i in reversed(block):
            verdict = self._judge_row(i, others, is_apart, has_company=len(block) > 1)
            if verdict is _Verdict.OBSERVATION and not (
                verdicts and (is_apart or self._label(i)[1])
            ):
                return verdict
            verdicts.append(verdict)
        if min(verdicts) is _Verdict.OBSERVATION:
            # An unknown word below a statistic of all the rows is probably one more.
            sure = verdicts.count(_Verdict.SUMMARY)
            if is_apart and 2 * sure >= len(block):
                return _Verdict.SUMMARY
            return _Verdict.DOUBT if sure >= 2 else _Verdict.OBSERVATION
        if len(block) > 1 and self._all_match(block, others):
            return _Verdict.SUMMARY
        return max(verdicts) if verdicts[0] is _Verdict.SUMMARY else _Verdict.DOUBT

    def _all_match(self, block: Sequence[int], others: OtherRows) -> bool:
        return len(others.rows) > 2 and all(
            self._hits(i, others, self._statistics(i), 1) == len(self._filled(i)) for i in block
        )

    def _statistics(self, i: int) -> Sequence[Statistic]:
        return self._labelled[i].statistics if i in self._labelled else DISTINCTIVE

    def _hits(
        self, i: int, others: OtherRows, statistics: Iterable[Statistic], slack: float
    ) -> int:
        """In how many columns the row is one of those statistics. A label may name several."""
        found = [[others.matches(c, j, s, slack) for c, j in self._filled(i)] for s in statistics]
        return (
            sum(map(any, zip(*found, strict=True))) if i in self._labelled else max(map(sum, found))
        )

    def _judge_row(self, i: int, others: OtherRows, is_apart: bool, has_company: bool) -> _Verdict:
        if i in self._labelled:
            return self._judge_labelled(i, others, is_apart, has_company)
        if self._by_label_only or len(others.rows) < 3:
            return _Verdict.OBSERVATION
        return self._judge_unlabelled(i, others, is_apart, has_company)

    def _judge_labelled(
        self, i: int, others: OtherRows, is_apart: bool, has_company: bool
    ) -> _Verdict:
        named, filled, (column, label) = self._labelled[i], self._filled(i), self._label(i)
        if OUT_OF in named.statistics or (column in self._shape.numeric and len(label) > 1):
            return _Verdict.SUMMARY
        if any(cell_at(row, column) == label for row in others.rows):
            return _Verdict.OBSERVATION
        stands_out = is_apart or len(filled) < len(self._shape.numeric)
        if named.is_sure and (not filled or (RESULT in named.statistics and stands_out)):
            return _Verdict.SUMMARY
        is_distinctive = any(statistic in DISTINCTIVE for statistic in named.statistics)
        hits = self._hits(i, others, named.statistics, 1) if filled else 0
        needed = 1 if named.is_sure else len(filled) // 2 + 1 if is_distinctive else len(filled)
        if hits and hits >= needed:
            is_plain = named.is_sure or is_distinctive or hits > 1 or is_apart
            return _Verdict.SUMMARY if is_plain else _Verdict.DOUBT
        if named.is_sure:
            return _Verdict.SUMMARY if is_apart else _Verdict.DOUBT
        is_suspect = named.is_whole and (is_apart or (has_company and self._has_sure_neighbour(i)))
        if is_suspect or (TOTAL in named.statistics and others.are_dwarfed_by(filled)):
            return _Verdict.DOUBT
        # Below the others, Max is a student who came top.
        may_be_ceiling = CEILING in named.statistics and (i == 0 or label.lower() != "max")
        may_be_mean = MEAN in named.statistics and any(starmap(others.is_finer, filled))
        if may_be_mean or (may_be_ceiling and others.are_topped_by(filled)):
            return _Verdict.DOUBT
        return _Verdict.OBSERVATION

    def _has_sure_neighbour(self, i: int) -> bool:
        return any(self._labelled[k].is_sure for k in (i - 1, i + 1) if k in self._labelled)

    def _judge_unlabelled(
        self, i: int, others: OtherRows, is_apart: bool, has_company: bool
    ) -> _Verdict:
        row, (column, label) = self._rows[i], self._label(i)
        filled = self._filled(i)
        if not any(re.search("[1-9]", cell) for cell, _ in filled):
            return _Verdict.OBSERVATION
        matching = (s for s in DISTINCTIVE if all(others.matches(c, j, s, 0.5) for c, j in filled))
        statistic = next(matching, None)
        if statistic is None or (label and any(cell_at(r, column) == label for r in others.rows)):
            return _Verdict.OBSERVATION
        first = self._shape.filled[0]
        is_unnamed = not cell_at(row, first) and all(cell_at(r, first) for r in others.rows)
        is_telling = statistic is TOTAL or any(others.is_finer(c, j) for c, j in filled)
        is_marked = is_apart or (is_unnamed and first not in self._shape.numeric)
        is_misplaced = label and column == first in self._shape.numeric and len(others.rows) > 3
        if (is_marked or is_misplaced) and is_telling:
            return _Verdict.SUMMARY
        if is_marked or (is_unnamed and is_telling and len(others.rows) > 3):
            return _Verdict.SUMMARY if is_telling and len(filled) > 1 else _Verdict.DOUBT
        if len(filled) > 1 and is_telling and not others.are_in_proportion_to(filled):
            if label and len(others.rows) > 3:
                return _Verdict.SUMMARY
            return _Verdict.DOUBT if len(others.rows) > 3 or has_company else _Verdict.OBSERVATION
        is_odd = label and (len(filled) > 1 or is_telling) and len(others.rows) > 4
        if is_odd and statistic in (TOTAL, MEAN) and not others.are_in_proportion_to(filled):
            return _Verdict.DOUBT
        is_beside_summary = has_company and any(k in self._labelled for k in (i - 1, i + 1))
        return _Verdict.DOUBT if is_beside_summary and is_telling else _Verdict.OBSERVATION

    def _sums_up_group(self, i: int, is_repeated: bool) -> bool:
        named, filled = self._labelled[i], self._filled(i)
        if self._label(i)[0] in self._shape.numeric and (named.is_sure or not filled):
            return named.is_sure
        if not filled or not (named.is_sure or any(s in DISTINCTIVE for s in named.statistics)):
            return named.is_sure
        groups = [self._group(i, step) for step in (-1, 1)]
        if TOTAL in named.statistics and not is_repeated and len(self._labelled) < LONG // 10:
            groups += self._others_than([i])
        least = 1 if is_repeated else 2 if named.is_sure or len(filled) > 1 else 3
        return any(
            2 * self._hits(i, group, named.statistics, 1) > len(filled)
            for group in groups
            if len(group.rows) >= least
        )

    def _group(self, i: int, step: int) -> OtherRows:
        """The nearest run of rows with no such label, on one side."""
        near = range(i + step, i + 9 * step, step)
        i = next((k for k in near if k not in self._labelled), -1)
        rows = []
        while 0 <= i < len(self._rows) and i not in self._labelled:
            rows.append(self._rows[i])
            i += step
        return OtherRows(rows)
