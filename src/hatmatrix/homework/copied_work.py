"""Finds work that is a classmate's. Right answers that agree are never taken for a sign of it."""

import math
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence

from hatmatrix.document.document import Answer
from hatmatrix.homework.assignment import Assignment
from hatmatrix.homework.results import Flag, StudentResult
from hatmatrix.notation import listed
from hatmatrix.practice import AnswerVerdict
from hatmatrix.practice.exercise import VALUE_FORMS
from hatmatrix.progress import paced

_PER_ENTRY, _PER_DIGIT, _PER_PART = 0.7, 0.3, 1
"""Evidence is the log₁₀ of the odds against agreeing by chance, roughly, for hand-sized numbers."""

_LEAST_EVIDENCE = 3
_BEYOND_CHANCE = 2
"""What is needed beyond the log of the class's size, since any classmate could be the match."""

_LARGEST_RING = 4
"""More students than this with the same wrong answers have more likely made the same mistake."""

Results = Mapping[str, StudentResult]


def with_copies_flagged(
    results: Results, assignment: Assignment, borrowed_numbers: Iterable[tuple[str, str]]
) -> dict[str, StudentResult]:
    """Both are flagged, since the files cannot show who gave and who took."""
    flagged = dict(results)

    def flag(key: str, sentence: str) -> None:
        flagged[key] = flagged[key].with_finding(Flag.DUPLICATE, sentence)

    sources = dict(_borrowed_answers(results)) if assignment.own_numbers else {}
    for what, pairs in (("data", dict(borrowed_numbers)), ("answers", sources)):
        for taker, giver in pairs.items():
            flag(taker, f"The file has the {what} of {results[giver].student}.")
            if results[giver].file is not None:
                flag(giver, f"The file of {results[taker].student} has this student’s {what}.")
    for ring in () if assignment.own_numbers else _same_wrong_answers(results):
        for key in ring:
            others = listed([results[other].student for other in ring if other != key])
            # One wrong method, such as log₁₀ for ln, gives everyone who uses it the same digits.
            remark = f"The same wrong answers as {others}, which one method may explain."
            flagged[key] = flagged[key].with_finding(None, remark)
    return flagged


def _borrowed_answers(results: Results) -> Iterator[tuple[str, str]]:
    """Answers that are wrong for a student's own numbers, and are a classmate's right ones."""
    right: dict[Hashable, list[str]] = defaultdict(list)
    for key, result in results.items():
        for part in (part for part, found in result.marks.items() if found.settled):
            right[part, _spelling(result.answers[part])].append(key)
    needed = max(_LEAST_EVIDENCE, math.log10(len(results)) + _BEYOND_CHANCE)
    for key, result in paced(list(results.items())):
        astray = [part for part in _numeric_parts(result) if not result.marks[part].settled]
        matches = {p: right.get((p, _spelling(result.answers[p])), []) for p in astray}
        for giver, count in Counter(k for keys in matches.values() for k in keys).most_common(1):
            shared = [part for part in astray if giver in matches[part]]
            is_whole_paper = count > 1 and result.answers == results[giver].answers
            evidence = _evidence(result, shared) + (_PER_PART if is_whole_paper else 0)
            if 2 * count > len(astray) and evidence >= needed:
                yield key, giver


def _same_wrong_answers(results: Results) -> Iterator[list[str]]:
    """Where all have the same numbers: two or more wrong answers that no known mistake explains."""
    rings: dict[Hashable, list[str]] = defaultdict(list)
    for key, result in results.items():
        marks = {part: result.marks[part] for part in _numeric_parts(result)}
        wrong = [part for part, found in marks.items() if not found.earned and not found.mistake]
        if len(wrong) > 1 and _evidence(result, wrong) >= _LEAST_EVIDENCE + _PER_PART:
            rings[tuple((part, _spelling(result.answers[part])) for part in wrong)].append(key)
    return (ring for ring in rings.values() if 1 < len(ring) <= _LARGEST_RING)


def _spelling(answer: Answer) -> tuple[str, ...]:
    cells = (answer.factor, *(cell for row in answer.rows for cell in row))
    return tuple("".join(cell.split()).replace("−", "-") for cell in cells)


def _numeric_parts(result: StudentResult) -> list[str]:
    """Those that were answered. Two students pick the same option of a choice all the time."""
    return [p.key for p in result.parts if p.task.form in VALUE_FORMS and p.key in result.marks]


def _evidence(result: StudentResult, parts: Sequence[str]) -> float:
    """An entry that is right, or follows from the student's own work, needs no other source."""
    unexplained: set[str] = set()
    for part in parts:
        found, typed = result.marks[part], _spelling(result.answers[part])[1:]
        verdicts = [verdict for row in found.cells for verdict in row]
        if len(verdicts) != len(typed):
            verdicts = [found.verdict] * len(typed)
        pairs = zip(typed, verdicts, strict=True)
        unexplained.update(cell for cell, verdict in pairs if verdict is AnswerVerdict.WRONG)
    digits = sum(letter.isdigit() for cell in unexplained for letter in cell)
    return _PER_ENTRY * len(unexplained) + _PER_DIGIT * digits + _PER_PART * (len(parts) - 1)
