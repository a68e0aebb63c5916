"""From a generated problem's document back to the problem."""

from hatmatrix.document import Document
from hatmatrix.document.document import ProblemSeed
from hatmatrix.notation import Notation
from hatmatrix.practice.problem_kinds import KINDS
from hatmatrix.practice.problems import LARGEST_SEED, Problem, make_problem


def remake(origin: ProblemSeed, notation: Notation) -> Problem | None:
    is_known = origin.kind in KINDS and 0 <= origin.seed <= LARGEST_SEED
    return make_problem(origin.kind, origin.seed, notation) if is_known else None


def has_generated_numbers(document: Document) -> bool | None:
    """None if that cannot be told."""
    problem = document.problem and remake(document.problem, document.notation)
    return document.has_same_fit(problem.document) if problem else None
