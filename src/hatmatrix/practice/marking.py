"""Marks a hand calculation: cell by cell, following through, and naming the mistake."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

from hatmatrix.document import Document
from hatmatrix.document.document import ANSWER_KEYS, Answer
from hatmatrix.notation import Notation, counted, listed
from hatmatrix.practice.answers import Reading, denies_inverse, place
from hatmatrix.practice.mistakes import (
    DROPPED_SIGN,
    INVERSE_ROUNDED,
    MISTAKES,
    Mistake,
)
from hatmatrix.practice.replays import with_signs_of
from hatmatrix.practice.working import (
    BY_HAND,
    IMPOSSIBLE,
    ROUTES,
    Changes,
    Working,
    label,
    right_answer,
)
from hatmatrix.regression import Fit, Matrix, derive

_RIGHT = ("correct", "rounded")
_ORDER = list(ROUTES)


@dataclass(frozen=True)
class Mark:
    verdict: str
    """correct, rounded, follows or wrong."""

    message: str
    cells: list[list[str]]
    """The verdict on each cell."""

    mistake: str | None = None
    source: str | None = None
    """For an answer that follows, the step where the trouble began."""

    @property
    def earned(self) -> bool:
        return self.verdict != "wrong"

    @property
    def wrong_cells(self) -> list[list[int]]:
        """Row and column, counting from 1, of each cell that differs from the right answer."""
        return [
            [i + 1, j + 1]
            for i, row in enumerate(self.cells)
            for j, verdict in enumerate(row)
            if verdict not in _RIGHT
        ]

    def to_json(self) -> dict[str, object]:
        return {
            "verdict": self.verdict,
            "wrong_cells": self.wrong_cells,
            "mistake": self.mistake,
            "message": self.message,
            "follows_from": self.source,
        }


def mark(
    fit: Fit, answers: Mapping[str, Answer], notation: Notation | None = None
) -> dict[str, Mark]:
    """A mark for each answer that is not blank, in the order of ANSWER_KEYS."""
    marker = _Marker(fit, notation or Notation())
    for key in _ORDER:
        if key in answers and not answers[key].is_blank:
            marker.add(key, answers[key])
    return {key: marker.marks[key] for key in ANSWER_KEYS if key in marker.marks}


def mark_document(document: Document) -> dict[str, Mark]:
    return mark(derive(document).strict_fit(), document.answers, document.notation)


def first_error(marks: Mapping[str, Mark]) -> str | None:
    return next((key for key, found in marks.items() if not found.earned), None)


class _Marker:
    def __init__(self, fit: Fit, notation: Notation) -> None:
        self.marks: dict[str, Mark] = {}
        self._fit = fit
        self._notation = notation
        self._right = Working.of(fit)
        # The earlier answers that are not exactly right. A student may go on from the decimals
        # that they wrote down, or from the unrounded values behind them.
        self._written: dict[str, Matrix] = {}
        self._unrounded: dict[str, Matrix] = {}
        self._worthless: set[str] = set()
        self._replayed: dict[tuple[Mistake, str | None], list[Working]] = {}

    def add(self, key: str, answer: Answer) -> None:
        fit = self._fit
        if key == "leverage" and answer.shape[0] == 1 < answer.shape[1]:
            # The leverages are a list, and may as well be written across.
            self.add(key, replace(answer, rows=tuple(zip(*answer.rows, strict=True))))
            found = self.marks[key]
            self.marks[key] = replace(found, cells=[[row[0] for row in found.cells]])
            return
        if key == "xtx_inv" and (denies_inverse(answer) or not fit.full_rank):
            self.marks[key] = self._existence(answer)
            return
        free = [dependency.index for dependency in fit.dependencies] if key == "beta" else []
        reading = Reading(answer, free, one_scale=key in ("fitted", "residuals", "hat", "leverage"))
        right = right_answer(key, fit)
        if reading.shape == right.shape and free:
            # Every solution of the normal equations is right, so aim at the one that they chose.
            for dependency in fit.dependencies:
                right += fit.null_vector(dependency) * reading.matrix[dependency.index, 0]
        cells = reading.compare(right)
        verdicts = {verdict for row in cells for verdict in row}
        behind = None
        if verdicts == {"correct"}:
            self.marks[key] = Mark("correct", "Correct.", cells)
            return
        if verdicts <= {*_RIGHT}:
            self.marks[key] = Mark("rounded", "Correct to the digits given.", cells)
        else:
            self.marks[key], behind = self._explain(key, reading, right, cells)
        if not reading.fault:
            self._written[key] = reading.matrix
            if behind:
                self._unrounded[key] = behind
            if behind and _is_degenerate(key, behind, self.marks[key]):
                self._worthless.add(key)

    def _existence(self, answer: Answer) -> Mark:
        """The mark for the inverse, where either the student or the data says there is none."""
        say, own = self._notation.say, self._written.get("xtx")
        cells = [["wrong"] * len(row) for row in answer.rows]
        if not denies_inverse(answer):
            reading = Reading(answer)
            wrong = Mark("wrong", say("{X}{T}{X} has no inverse: its determinant is 0."), cells)
            with suppress(*IMPOSSIBLE):
                if own and "xtx" not in self._worthless and reading.matches(own.inverse()):
                    self._written["xtx_inv"] = reading.matrix
                    self._unrounded["xtx_inv"] = own.inverse()
                    return self._following({"xtx"}, cells)
            return wrong
        if not self._fit.full_rank:
            return Mark("correct", say("Correct: the columns of {X} are dependent."), [["correct"]])
        square = own and own.shape[0] == own.shape[1] and "xtx" not in self._worthless
        if own and square and not own.core.det():
            return self._following({"xtx"}, cells)
        return Mark("wrong", say("The columns of {X} are independent, so it exists."), cells)

    def _explain(
        self, key: str, reading: Reading, right: Matrix, compared: list[list[str]]
    ) -> tuple[Mark, Matrix]:
        """The mark for an answer that is not right, and the unrounded values behind it."""
        cells = [[v if v in _RIGHT else "wrong" for v in row] for row in compared]
        wrong = Mark("wrong", _describe(reading, right, compared), cells)
        if reading.fault or (reading.shape != right.shape and right.shape[0] > BY_HAND):
            return wrong, reading.matrix
        continued = list(self._continued(key))
        for value, used in continued:
            if not reading.matches(value):
                continue
            if used & self._worthless or value.is_zero():
                self._worthless.add(key)
                return wrong, value
            if "xtx_inv" in used and all(self.marks[k].verdict == "rounded" for k in used):
                return self._naming(INVERSE_ROUNDED, cells), value
            return self._following(used, cells), value
        for mistake, value in self._slips(key, reading, [right, *(v for v, _ in continued)]):
            if reading.matches(value):
                return self._naming(mistake, cells), value
        for value, used in continued:
            if not used & self._worthless and value.shape == reading.shape:
                own = reading.compare(value)
                if _count_right(own) > _count_right(cells):
                    cells = _merged(cells, own)
                    start = f"Going on from your own {self._labels(used)}: "
                    message = _describe(reading, value, own)
                    wrong = Mark("wrong", start + message[0].lower() + message[1:], cells)
        return wrong, reading.matrix

    def _continued(self, key: str) -> Iterator[tuple[Matrix, set[str]]]:
        """What this step comes to from the student's earlier answers, and which it draws on."""
        setups: list[Changes] = [{}]
        for name in dict.fromkeys(found.mistake for found in self.marks.values() if found.mistake):
            setups += MISTAKES[name].misreadings(self._right)
        for own in filter(None, (self._unrounded, self._written)):
            for setup in setups:
                for route in ROUTES[key]:
                    working = self._right.where({**setup, **own})
                    with suppress(*IMPOSSIBLE):
                        value = route(working)
                        if used := working.used & own.keys():
                            yield value, used

    def _slips(
        self, key: str, reading: Reading, aims: list[Matrix]
    ) -> Iterator[tuple[Mistake, Matrix]]:
        """Every known mistake with its result: made at this step, and then on the way to it."""
        starts = [self._right]
        starts += [self._right.where(own) for own in (self._unrounded, self._written) if own]
        for mistake in MISTAKES.values():
            for start in starts if key in mistake.replays else ():
                for value in _possible(partial(mistake.replays[key], start)):
                    if not start.used & self._worthless:
                        yield mistake, value
        for aim in aims if key != "sse" else ():
            yield from ((DROPPED_SIGN, value) for value in with_signs_of(reading.matrix, aim))
        if key == "sse" and len(str(reading.matrix.scalar)) < 5:
            # One short number would match one of so many replays by chance.
            return
        for earlier in (None, *_ORDER[: _ORDER.index(key)]):
            for mistake in MISTAKES.values():
                for working in self._replays(mistake, earlier):
                    with suppress(*IMPOSSIBLE):
                        yield mistake, working[key]

    def _replays(self, mistake: Mistake, key: str | None) -> list[Working]:
        """The calculation with one mistake, made at a step or (for None) in setting up."""
        if (mistake, key) not in self._replayed:
            changes: Iterable[Changes] = ()
            if key is None:
                changes = mistake.misreadings(self._right)
            elif key in mistake.replays:
                changes = ({key: v} for v in _possible(partial(mistake.replays[key], self._right)))
            self._replayed[mistake, key] = list(map(self._right.where, changes))
        return self._replayed[mistake, key]

    def _naming(self, mistake: Mistake, cells: list[list[str]]) -> Mark:
        return Mark("wrong", self._notation.say(mistake.advice), cells, mistake.name)

    def _following(self, used: set[str], cells: list[list[str]]) -> Mark:
        sources = [self.marks[key].source or key for key in _ORDER if key in used]
        source = next((key for key in sources if not self.marks[key].earned), sources[0])
        name = label(source, self._notation)
        advice = (
            f"The difference comes from rounding {name}, so keep its fractions."
            if self.marks[source].earned
            else f"The first error is in {name}."
        )
        found = Mark("follows", f"Right, given your own {self._labels(used)}. {advice}", cells)
        everywhere = [["correct"] * len(row) for row in cells]
        return replace(found, cells=_merged(cells, everywhere), source=source)

    def _labels(self, keys: set[str]) -> str:
        return listed([label(key, self._notation) for key in _ORDER if key in keys])


def _possible(replay: Callable[[], Iterable[Matrix]]) -> Iterator[Matrix]:
    with suppress(*IMPOSSIBLE):
        yield from replay()


def _is_degenerate(key: str, value: Matrix, found: Mark) -> bool:
    """Whether going on from this answer would take no work: zeros, I, or one number throughout."""
    if value.is_zero():
        return True
    if found.earned or found.mistake or key in ("xty", "beta"):
        return False
    entries = [entry for row in value.tolist() for entry in row]
    return all(e in (0, 1) for e in entries) or (len(entries) > 1 and len(set(entries)) == 1)


def _count_right(cells: list[list[str]]) -> int:
    return sum(verdict in _RIGHT for row in cells for verdict in row)


def _merged(cells: list[list[str]], own: list[list[str]]) -> list[list[str]]:
    """With "follows" for each wrong cell that is right on the student's own numbers."""
    return [
        ["follows" if a == "wrong" and b in _RIGHT else a for a, b in zip(*rows, strict=True)]
        for rows in zip(cells, own, strict=True)
    ]


def _describe(reading: Reading, right: Matrix, cells: list[list[str]]) -> str:
    """What is wrong, without giving the right numbers away."""
    if reading.shape != right.shape:
        return "This is {} × {}, but it should be {} × {}.".format(*reading.shape, *right.shape)
    if reading.fault:
        return reading.fault
    off = [(i, j) for i, row in enumerate(cells) for j, v in enumerate(row) if v not in _RIGHT]
    where = place(*off[0], reading.shape)
    if all(cells[i][j] == "coarse" for i, j in off):
        return f"{where} is rounded too far. Give a fraction, or two or more significant digits."
    if len(off) == 1:
        return f"{where} is not right."
    return f"{where} is not right, nor {'is' if len(off) == 2 else 'are'} " + (
        f"{counted(len(off) - 1, 'other')}."
    )
