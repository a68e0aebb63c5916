"""What the lessons on lines, solvability and subspaces say, for exercises worked by hand."""

import pytest
from lessons.systems import lesson_text

from hatmatrix.lessons.matrix_lessons import MATRIX_LESSONS

LINE = [[1, 0], [1, 1], [1, 2]]
WIDE = [[1, 2, 0, 1], [2, 4, 1, 5]]

CASES = [
    ("onto-a-line", [[2], [1]], [1, 3], ["angle is 45°", "p = [2; 1]", "P = (1/5)[4, 2; 2, 1]"]),
    ("onto-a-line", [[1], [1]], [-3, 0], ["angle is 135°", "(−3/2)"]),
    ("onto-a-line", [[1], [1]], [1, -1], ["angle is 90°", "p = [0; 0]"]),
    ("onto-a-line", [[1], [1]], [0, 0], ["makes no angle"]),
    ("onto-a-line", [[0, 3], [0, 4]], None, ["‖a₂‖ = √25 = 5", "P = (1/25)[9, 12; 12, 16]"]),
    ("onto-a-line", [[1, 1], [1, -1], [1, 0]], [4, 0, 5], ["projections add", "p = [5; 1; 3]"]),
    ("onto-a-line", LINE, [6, 0, 0], ["a₂ᵀ(b − proj(b,a₁) − proj(b,a₂)) = −6", "sum is not p"]),
    ("onto-a-line", LINE, [1, -2, 1], ["the sum is p after all"]),
    ("no-solution", LINE, [6, 0, 0], ["0, 0 | 1]", "Row 3 says 0 = 1", "b₁ − 2b₂ + b₃ = 6"]),
    ("no-solution", LINE, [1, 3, 5], ["exactly one solution", "x̂ = [1; 2]"]),
    ("no-solution", LINE, None, ["can be solved exactly when b₁ − 2b₂ + b₃ is 0."]),
    ("no-solution", WIDE, [1, 1], ["infinitely many solutions", "solved for every b"]),
    ("no-solution", [[1, 2], [2, 4], [3, 6]], [1, 2, 4], ["Row 2 says 0 = 1", "are both 0"]),
    ("no-solution", [[0], [0]], [0, 7], ["Row 1 says 0 = 1"]),
    ("no-solution", [[k] for k in range(9)], [1] * 9, ["rank([A | b]) = rank(A) + 1"]),
    (
        "subspaces",
        WIDE,
        [1, 1],
        [
            "pivots are in columns 1 and 3",
            "col(A) = span([1; 2],[0; 1])",
            "col(Aᵀ) = span([1; 2; 0; 1],[0; 0; 1; 3])",
            "null(A) = span([−2; 1; 0; 0],[−1; 0; −3; 1])",
            "null(Aᵀ) holds only the zero vector",
            "x̂ₘᵢₙ = [13/51; 26/51; −3/17; −14/51]",
        ],
    ),
    ("subspaces", LINE, [6, 0, 0], ["span([1; −2; 1])", "b = p + e = [5; 2; −1] + [1; −2; 1]"]),
    ("subspaces", LINE, [1, -2, 1], ["b lies in null(Aᵀ), so p is zero"]),
    ("subspaces", LINE, None, ["null(Aᵀ) = span([1; −2; 1])"]),
    ("subspaces", [[k] for k in range(40)], [1] * 40, ["needs 39 vectors", "= 1 + 39 = 40"]),
    ("svd", LINE, None, ["A^{+} = VΣ⁻¹Uᵀ = (1/6)[5, 2, −1; −3, 0, 3]"]),
    ("svd", [[1] * 13], [1], ["at most 12 columns"]),
]


@pytest.mark.parametrize(("name", "A", "b", "expected"), CASES)
def test_a_lesson_gives_what_pencil_and_paper_give(name, A, b, expected):
    text = lesson_text(name, A, b)
    assert [line for line in expected if line not in text] == []


@pytest.mark.parametrize("name", [lesson.name for lesson in MATRIX_LESSONS])
def test_an_empty_b_is_not_taken_for_zero(name):
    text = lesson_text(name, LINE)
    claims = ("b is zero", "b lies in col(A), so", "No row says", "digits right", "after all")
    assert [claim for claim in claims if claim in text] == []


@pytest.mark.parametrize(("b", "ending"), [([1, -1], ") = 0\n"), ([-2, -2], ") = −1\n")])
def test_a_whole_cosine_is_exact(b, ending):
    assert ending in lesson_text("onto-a-line", [[1], [1]], b).split("cos(θ₁) = ")[-1][:40]
