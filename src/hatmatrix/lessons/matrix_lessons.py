"""The lessons on lines, subspaces and singular values. Each is loaded when it is first opened."""

from collections.abc import Sequence
from dataclasses import replace

from hatmatrix.lessons.deferred import deferred
from hatmatrix.lessons.step import Lesson, Step
from hatmatrix.regression import Fit


def _listed(name: str, title: str, module: str) -> Lesson:
    return replace(deferred(name, title, module), needs_y=False)


def _rounding(digits: int, fit: Fit) -> Sequence[Step]:
    from hatmatrix.lessons import why_qr

    return why_qr.steps(fit, digits)


_NO_SOLUTION = _listed("no-solution", "Why Ax = b has no solution", "no_solution")

MATRIX_LESSONS = (
    _listed("onto-a-line", "Projection onto a line", "onto_line"),
    replace(_NO_SOLUTION, title="Why the fit is not exact", linear_algebra=_NO_SOLUTION),
    _listed("subspaces", "The four subspaces", "subspaces"),
    _listed("svd", "SVD and pseudoinverse", "svd"),
    replace(_listed("why-qr", "Why computers use QR", "why_qr"), rounding=_rounding),
)
