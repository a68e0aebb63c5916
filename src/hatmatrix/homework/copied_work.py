"""Finds work that is a classmate's. Right answers that agree are never taken for a sign of it."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping

from hatmatrix.document.document import Answer
from hatmatrix.homework.assignment import Assignment
from hatmatrix.homework.results import Flag, StudentResult
from hatmatrix.notation import listed
from hatmatrix.practice import AnswerVerdict
from hatmatrix.progress import paced

_TELLING_ENTRIES = 3
_TELLING_DIGITS = 6
"""Fewer different entries than those, with fewer digits than these, can agree by chance."""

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
            flag(key, f"The same unusual wrong answers as {others}.")
    return flagged


def _borrowed_answers(results: Results) -> Iterator[tuple[str, str]]:
    """Answers that are wrong for a student's own numbers, and are a classmate's right ones."""
    right: dict[Hashable, list[str]] = defaultdict(list)
    for key, result in results.items():
        for part in (part for part, found in result.marks.items() if found.settled):
            right[part, _spelling(result.answers[part])].append(key)
    for key, result in paced(list(results.items())):
        astray = {p: result.answers[p] for p, found in result.marks.items() if not found.settled}
        matches = {p: right.get((p, _spelling(answer)), []) for p, answer in astray.items()}
        for giver, count in Counter(k for keys in matches.values() for k in keys).most_common(1):
            shared = [part for part in astray if giver in matches[part]]
            is_own_slip = any(result.marks[part].mistake for part in shared) and count < 3
            is_most = 2 * count > len(astray) and not is_own_slip
            if is_most and _is_telling(astray[part] for part in shared):
                yield key, giver


def _same_wrong_answers(results: Results) -> Iterator[list[str]]:
    """Where all have the same numbers: two or more wrong answers that no known mistake explains."""
    rings: dict[Hashable, list[str]] = defaultdict(list)
    for key, result in results.items():
        wrong = {
            part: result.answers[part]
            for part, found in result.marks.items()
            if found.verdict is AnswerVerdict.WRONG and not found.mistake
        }
        if len(wrong) > 1 and _is_telling(wrong.values()):
            rings[frozenset((part, _spelling(each)) for part, each in wrong.items())].append(key)
    return (ring for ring in rings.values() if 1 < len(ring) <= _LARGEST_RING)


def _spelling(answer: Answer) -> tuple[str, ...]:
    cells = (answer.factor, *(cell for row in answer.rows for cell in row))
    return tuple("".join(cell.split()).replace("−", "-") for cell in cells)


def _is_telling(answers: Iterable[Answer]) -> bool:
    entries = {cell for answer in answers for cell in _spelling(answer) if cell}
    digits = sum(letter.isdigit() for cell in entries for letter in cell)
    return len(entries) >= _TELLING_ENTRIES or digits >= _TELLING_DIGITS
