"""Skills with orthogonal columns: using them, making them, and QR."""

from collections.abc import Sequence
from math import gcd

from hatmatrix.document.tasks import AnswerForm
from hatmatrix.notation import Notation, subscript
from hatmatrix.practice.dice import Dice
from hatmatrix.practice.problem import Column, Layout, ProblemData, ProblemDraft
from hatmatrix.practice.skills import designs
from hatmatrix.practice.skills.designs import WholeData, dot, sample_on, until, vector
from hatmatrix.practice.skills.products import TWO_COLUMNS
from hatmatrix.practice.skills.projections import ask_distance, shadow, shadow_by_length
from hatmatrix.practice.skills.sheet import TaskSheet
from hatmatrix.practice.skills.skill import BOTH, Skill
from hatmatrix.practice.skills.solving import THREE_COLUMNS
from hatmatrix.practice.wording import CourseTemplate

_LONGEST = 20
"""The largest squared length of an orthogonal vector, once its fractions are cleared."""

_ANY_SCALE = "You may scale it to clear fractions."


def _orthogonal_columns(dice: Dice, notation: Notation) -> ProblemDraft:
    def attempt() -> WholeData | None:
        first = vector(dice, 4, -1, 2)
        second = designs.perpendicular(dice, [first], 2)
        return sample_on(dice, Layout.matrix(first, second)) if second else None

    sheet = TaskSheet(until(attempt).data, notation)
    for j, column in enumerate(("{a1}", "{a2}"), 1):
        sheet.ask(
            f"multiple_{j}",
            "{betahat}" + subscript(j),
            f"Find the number that multiplies {column} in the projection.",
            f"({column}{{T}}{{y}})/({column}{{T}}{column})",
            "The columns are at right angles, so project {y} onto each one on its own.",
            divided_by_length=f"({column}{{T}}{{y}})/norm({column})",
            taken_as_unit=f"{column}{{T}}{{y}}",
        )
    sheet.ask(
        "projection",
        "{yhat}",
        "Find the projection {yhat}.",
        "{multiple_1} {a1} + {multiple_2} {a2}",
        "Add the projections onto the two columns.",
        coefficients_reversed="{multiple_2} {a1} + {multiple_1} {a2}",
    )
    ask_distance(sheet, "{y} - {projection}", "the plane of the columns")
    return sheet.draft(
        "{a1} and {a2} are at right angles. Project {y} onto their plane, without any inverse."
    )


def _straightened(columns: Sequence[Column], most: int) -> list[list[int]] | None:
    """Gram–Schmidt in whole numbers, if each multiple is a small fraction and none is 0."""
    found: list[list[int]] = []
    for column in columns:
        left: Column = column
        for u in found:
            top, bottom = dot(u, column), dot(u, u)
            if not top or bottom // gcd(top, bottom) > 3:
                return None
            left = designs.combination([left, u], [bottom, -dot(u, left)])
        found.append(designs.primitive(left))
        if not 1 < dot(found[-1], found[-1]) <= most:
            return None
    return found


def _for_gram_schmidt(dice: Dice, n: int, count: int, most: int) -> ProblemData:
    def attempt() -> WholeData | None:
        columns = [vector(dice, n, -1, 2)]
        for _ in range(40):
            longer = [*columns, vector(dice, n, -2, 3)]
            if designs.are_slanted(longer) and _straightened(longer, most):
                columns = longer
            if len(columns) == count:
                return sample_on(dice, Layout.matrix(*columns))
        return None

    return until(attempt).data


def _ask_second(sheet: TaskSheet) -> None:
    sheet.ask(
        "second",
        "u₂",
        "Take u₁ = {a1}. Find u₂, the part of {a2} that is at right angles to u₁. " + _ANY_SCALE,
        "{a2} - " + shadow("{a2}", "{a1}"),
        "Take from {a2} its projection onto u₁. As a check, u₁{T}u₂ should be 0.",
        AnswerForm.DIRECTION,
        divided_by_length="{a2} - " + shadow_by_length("{a2}", "{a1}"),
        taken_as_unit="{a2} - ({a1}{T}{a2}) {a1}",
        projected_other_way="{a2} - (({a1}{T}{a2})/({a2}{T}{a2})) {a1}",
        projection_added="{a2} + " + shadow("{a2}", "{a1}"),
    )


def _ask_units(sheet: TaskSheet, data: ProblemData, *vectors: str) -> None:
    """Fractions may have been cleared off the page, which leaves another length to round."""
    cleared = _straightened(data.layout.columns, _LONGEST) or []
    for j, (u, entries) in enumerate(zip(vectors, cleared, strict=True), 1):
        whole = f"[{'; '.join(map(str, entries))}]"
        number = subscript(j)
        sheet.ask(
            f"unit_{j}",
            f"q{number}",
            f"Find q{number}, the unit vector along u{number}. You may leave a root, as in 1/√2.",
            f"{u}/norm({u})",
            f"Divide u{number} by its length.",
            routes=[f"{whole}/norm({whole})"],
            divided_by_square=(f"{u}/norm({u})^2", f"{whole}/norm({whole})^2"),
        )


def _gram_schmidt(dice: Dice, notation: Notation) -> ProblemDraft:
    data = ProblemData(_for_gram_schmidt(dice, 4, 3, _LONGEST).layout)
    sheet = TaskSheet(data, notation)
    _ask_second(sheet)
    less_first = "{a3} - " + shadow("{a3}", "{a1}")
    sheet.ask(
        "third",
        "u₃",
        "Find u₃, the part of {a3} that is at right angles to both. " + _ANY_SCALE,
        f"{less_first} - " + shadow("{a3}", "{second}"),
        "Take from {a3} its projections onto u₁ and onto u₂. Use the new vector u₂, not {a2}.",
        AnswerForm.DIRECTION,
        projected_on_original=f"{less_first} - " + shadow("{a3}", "{a2}"),
        divided_by_length=" - ".join(
            ["{a3}", *(shadow_by_length("{a3}", u) for u in ("{a1}", "{second}"))]
        ),
        projection_left_out=(less_first, "{a3} - " + shadow("{a3}", "{second}")),
    )
    _ask_units(sheet, data, "{a1}", "{second}", "{third}")
    return sheet.draft(
        THREE_COLUMNS.template(notation) + " Find an orthonormal basis of the space that they span."
    )


def _qr(dice: Dice, notation: Notation) -> ProblemDraft:
    data = _for_gram_schmidt(dice, 3, 2, 14)
    sheet = TaskSheet(data, notation)
    _ask_second(sheet)
    _ask_units(sheet, data, "{a1}", "{second}")
    sheet.let(short_top="norm({a1}), {unit_1}{T}{a2}")
    sheet.let(top="{unit_1}{T}{a1}, {unit_1}{T}{a2}", corner="{unit_2}{T}{a2}")
    sheet.ask(
        "triangle",
        "R",
        "Find the upper triangular R for which {X} = QR.",
        "[{top}; 0, {corner}]",
        "R is Q{T}{X}: the entry in row i and column j is qᵢ times column j of {X}.",
        routes=["[{short_top}; 0, {corner}]", "[{unit_1}, {unit_2}]{T}{X}"],
        triangle_transposed=("[{top}; 0, {corner}]{T}", "[{short_top}; 0, {corner}]{T}"),
        scaled_length=("[{top}; 0, norm({second})]", "[{short_top}; 0, norm({second})]"),
        original_length=("[{top}; 0, norm({a2})]", "[{short_top}; 0, norm({a2})]"),
    )
    sheet.ask(
        "turned",
        "Q{T}{y}",
        "Find Q{T}{y}.",
        "[{unit_1}{T}{y}; {unit_2}{T}{y}]",
        "Its entries are the dot products of q₁ and q₂ with {y}.",
    )
    sheet.ask(
        "by_qr",
        "{betahat}",
        "Solve R{betahat} = Q{T}{y} for the least squares solution.",
        "inv({triangle}) {turned}",
        "The second equation gives the second entry. Put that into the first.",
        triangle_transposed="inv({triangle}{T}) {turned}",
    )
    return sheet.draft(
        TWO_COLUMNS.template(notation) + " Factor {X} as QR, and use that for least squares."
    )


SKILLS = (
    Skill(
        "orthogonal-columns",
        CourseTemplate("Orthogonal columns"),
        BOTH,
        ("onto-a-line", "qr"),
        _orthogonal_columns,
    ),
    Skill("gram-schmidt", CourseTemplate("Gram–Schmidt"), BOTH, ("qr",), _gram_schmidt),
    Skill("qr", CourseTemplate("QR"), BOTH, ("qr", "why-qr"), _qr),
)
