import random

import pytest
from flint import fmpq, fmpq_mat

from hatmatrix.errors import UserError
from hatmatrix.practice.reduction.moves import moves_text
from hatmatrix.practice.reduction.reading import IllegalMove, read_moves

ROWS = [[fmpq(x) for x in row] for row in ([2, 4, 6], [3, 5, 0], [-1, 7, 2])]

SPELLINGS = {
    "R₂ ← R₂ − 3R₁": r"""R2 - 3R1 | r2-3r1 | R2 → R2 − 3R1 | R2 <- R2 - 3*R1 | R2 = R2 - 3 R1
        | R₂ ← R₂ − 3R₁ | R2 - 3R1 -> R2 | R2 - 3R1 = R2 | II - 3I | II − 3·I | R2 -= 3R1
        | subtract 3 times row 1 from row 2 | Subtract three times the first row from the second.
        | add -3 times row 1 to row 2 | add (−3)R1 to R2 | row 2 minus 3 times row 1 | R2 + (-3)R1
        | R2 + -3R1 | R2' = R2 - 3R1 | new R2 = old R2 - 3 x R1 | L2 ← L2 − 3L1 | F2 - 3F1
        | R_{2} \leftarrow R_{2} - 3R_{1} | $R_2 \to R_2 - 3 \cdot R_1$ | (2) - 3(1) | R2 - R1*3
        | replace row 2 by row 2 - 3 row 1 | R2: R2 - 3R1 | R2 := R2 - 3R1 | E2 - 3E1 | R2 => R2-3R1
        | take 3R1 away from R2 | Row2 - 3Row1 | R(2) - 3R(1) | R[2] - 3*R[1] | R2-3xR1
        | multiply row 1 by -3 and add it to row 2 | from row 2 subtract 3 times row 1
        | multiply row 1 by 3, then subtract the result from row 2 | R2′ = R2 − 3R1
        | subtract from row 2 3 times row 1 | R2 ~ R2 - 3R1 | \xrightarrow{R_2 - 3R_1}
        | R21(-3) | E₂₁(−3) | E_{21}(-3) | A12(-3) | A_{1,2}(-3)""",
    "R₂ ← −3R₁ + R₂": "-3R1 + R2 → R2 | -3R1 + R2 | R2 = -3r1 + r2 | −3ρ₁ + ρ₂ | (-3)R1+R2",
    "R₂ ← R₂ − (1/2)R₁": r"""r_2 = r_2 - (1/2) r_1 | R2 - 1/2R1 | R2 - R1/2 | R2 - ½R1 | R2 - .5R1
        | R2 - 0,5R1 | R_2 - \frac{1}{2}R_1 | R_2 - \tfrac12 R_1 | subtract half of row 1 from row 2
        | R2 - ¹⁄₂R1""",
    "R₂ ← R₂ − (3/2)R₁": "R2 - 1 1/2 R1 | R2 - 1½R1 | R2 - 3R1/2 | R2 - 1.5 R1 | R2 - 3/2*R1",
    "R₁ ↔ R₂": r"""R1 ↔ R2 | swap 1 2 | R1 <-> R2 | r1<=>r2 | swap rows 1 and 2
        | swap R1, R2 | I ↔ II
        | interchange row 1 with row 2 | R_1 \leftrightarrow R_2 | swap(1,2) | R1 ⇄ R2 | P12
        | switch the first and second rows | swap 1,2 | 1 <-> 2 | R1 swap R2 | Swap R1 and R2
        | R1, R2 = R2, R1 | permute rows 1 and 2 | R12 | R_{12}""",
    "R₂ ← (1/3)R₂": """R2/3 | R2 ÷ 3 | 1/3 R2 | (1/3)R2 → R2 | divide row 2 by 3 | R2 /= 3 | II : 3
        | multiply row 2 by 1/3 | ⅓R₂ | R2 * 1/3 | R2 → R2/3 | row 2 divided by 3
        | multiply R2 by one third | scale R2 1/3 | a third of row 2 | M2(1/3) | E2(1/3)""",
    "R₂ ← (1/2)R₂": "½R₂ | halve row 2 | R₂½ | 0.5R2 | R2 * 0,5",
    "R₃ ← −R₃": "-R3 | change the sign of row 3 | negate row 3 | R3 → -R3 | R3/-1"
    "| multiply the 3rd row by -1 | R3 * (-1)",
    "R₂ ← 2R₂ − 3R₁": "2R2 - 3R1 | 2II - 3I | 2(R2 - 1.5R1)",
    "R₂ ← 3R₁ − 2R₂": "3R1 - 2R2",
    "R₃ ← 2R₃ + R₁": "2R3 + R1",
    "R₃ ← R₃ + (1/2)R₁": "R31(1/2) | R13(1/2)",
    "R₂ ← R₂ − R₁,  R₃ ← R₃ − R₁": "subtract row 1 from rows 2 and 3 | R2-R1 R3-R1",
    "R₁ ← R₁ − R₂": "R1 - R2",
    "R₃ ← R₃ − R₁ − R₂": "R3 - R1 - R2 | R3 - (R1 + R2)",
    "R₂ ← R₂ − R₁,  R₃ ← R₃ + 2R₁": """R2 - R1, R3 + 2R1 | R2-R1;R3+2R1 | R2-R1,R3+2R1
        | subtract row 1 from row 2 and add twice row 1 to row 3""",
}


@pytest.mark.parametrize("meaning", SPELLINGS)
def test_moves_are_read_as_books_print_them(meaning):
    for text in [meaning, *SPELLINGS[meaning].split("|")]:
        assert moves_text(read_moves(text, ROWS)) == meaning, text


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("0R2", "any number but 0"),
        ("R2 - R2", "into zeros"),
        ("R2 → 3R1", "Keep R₂ in the sum"),
        ("R3 = R1 + R2", "overwrites row 3"),
        ("R1 -> R2", "To swap, write R₁ ↔ R₂"),
        ("R2 - 3", "number cannot be added"),
        ("add 3 to row 2", "number cannot be added"),
        ("R1*R2", "multiplied or divided by rows"),
        ("1/R2", "multiplied or divided by rows"),
        ("R2/0", "divided by 0"),
        ("R2^2", "no powers"),
        ("R2²", "no powers"),
        ("C2 - C1", "columns"),
        ("swap columns 1 and 2", "columns"),
        ("R4 - R1", "no row 4"),
        ("R0 + R1", "no row 0"),
        ("swap 2 2", "changes nothing"),
        ("R2 + 0R1", "changes nothing"),
        ("R1 ↔ 2R2", "two whole rows"),
    ],
)
def test_an_illegal_move_is_explained(text, reason):
    with pytest.raises(IllegalMove, match=reason):
        read_moves(text, ROWS)


def test_any_text_gives_a_message_or_a_move_that_keeps_the_rank():
    pieces = ["R1", "R2", "R3", "II", ".5", "swap", "to", "\\frac", *"r02½+--*/()→↔,#٣^ "]
    dice, read = random.Random(1), 0
    for _ in range(2000):
        text = "".join(dice.choices(pieces, k=dice.randint(0, 5)))
        try:
            moves = read_moves(text, ROWS)
        except UserError:
            continue
        read += 1
        assert all(fmpq_mat(move.applied_to(ROWS)).rank() == 3 for move in moves), text
    assert read > 10
