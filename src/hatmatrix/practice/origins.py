"""From a generated problem's document back to the problem that it was."""

import re
from dataclasses import replace
from enum import StrEnum

from hatmatrix.document import Document
from hatmatrix.document.document import ProblemSeed
from hatmatrix.notation import Notation
from hatmatrix.practice.problem_kinds import KINDS
from hatmatrix.practice.problems import remake

_ROWS_OF_ANY_KIND = range(3, 7)
"""In every edition, so this much can be checked where a seed now gives other numbers."""


class DataOrigin(StrEnum):
    """Whether a document still has the problem that its seed gives."""

    GENERATED = "generated"
    CHANGED = "changed"
    UNKNOWN = "unknown"


def generated_original(document: Document) -> Document | None:
    """The document as it was generated, if it still has that data and model."""
    problem = document.problem and remake(document.problem, document.notation)
    return problem.document if problem and document.has_same_fit(problem.document) else None


def origin_of(document: Document) -> DataOrigin:
    seed = document.problem or _seed_in_title(document)
    if seed is None:
        return DataOrigin.UNKNOWN
    if remake(seed, document.notation) is None:
        is_possible = seed.kind not in KINDS or document.table.row_count in _ROWS_OF_ANY_KIND
        return DataOrigin.UNKNOWN if is_possible else DataOrigin.CHANGED
    # A change of notation has not always reworded the columns, or could not.
    notations = (document.notation, *(task.notation for task in document.tasks[:1]), Notation())
    for notation in dict.fromkeys(notations):
        if original := generated_original(replace(document, problem=seed, notation=notation)):
            # An instructor may have chosen other parts, and so may the student.
            is_whole = terms_of(document) == terms_of(original)
            return DataOrigin.GENERATED if is_whole else DataOrigin.UNKNOWN
    return DataOrigin.CHANGED


def terms_of(document: Document) -> list[tuple[str, str, float]]:
    """What decides the marks: each task's name, answer and points."""
    return [(task.name, task.answer, task.points) for task in document.tasks]


def _seed_in_title(document: Document) -> ProblemSeed | None:
    """Format version 1 kept a problem's kind and seed nowhere else."""
    found = re.fullmatch(r"(.*), seed ([0-9]{1,9})", document.title)
    if not found or not document.exercise or document.cover:
        return None
    kinds = {kind.title.say(Notation()): name for name, kind in KINDS.items()}
    return ProblemSeed(kinds[found[1]], int(found[2])) if found[1] in kinds else None
