"""Row reduction as a task, checked against SymPy's own elimination."""

import random
from dataclasses import replace

import pytest
import sympy

from hatmatrix.document import Document, Table
from hatmatrix.document.document import Answer
from hatmatrix.document.tasks import AnswerForm, Task
from hatmatrix.errors import UserError
from hatmatrix.practice import MISTAKES, Exercise, mark_exercise
from hatmatrix.practice.hints import hints, worked
from hatmatrix.practice.reduction.working import answer_from
from hatmatrix.practice.right_answers import check_tasks, right_answer

NORMAL = Task("reduce", "Reduce.", "rref([X'X, X'y])", form=AnswerForm.ROW_REDUCTION)
SYSTEM = replace(NORMAL, answer="rref([X, y])", form=AnswerForm.ECHELON_FORM)
INVERTING = replace(NORMAL, answer="rref([X'X, I])")


def exercise(*tasks, columns=((1, 1, 1), (0, 1, 2)), y=(6, 0, 0)):
    """By default, [XᵀX | Xᵀy] is [3 3 | 6; 3 5 | 0]."""
    table = {f"x{j}": list(map(str, c)) for j, c in enumerate(columns, 1)}
    formula = "y ~ 0 + " + " + ".join(table)
    return Exercise.of(Document(Table.of(table | {"y": list(map(str, y))}), formula, tasks=tasks))


def mark(*lines, task=NORMAL, **data):
    """Each line is a move, and perhaps a colon and the entries."""
    typed = [(move, *cells.split()) for move, _, cells in (x.partition(":") for x in lines)]
    return mark_exercise(exercise(task, **data), {task.name: answer_from(typed)})[task.name]


def test_any_legal_route_is_accepted_with_or_without_the_arithmetic():
    assert mark("R2 - R1", "R2/2", "R1 - 3R2", "R1/3").is_exact
    assert mark("R1/3: 1 1 2", "R2 - 3R1: 0 2 -6", "R2/2: 0 1 -3", "R1 - R2: 1 0 5").is_exact
    assert mark("swap 1 2", "R2 - R1: 3 5 0 0 -2 6", "2R1 + 5R2", "R1/6, R2/-2").is_exact
    assert mark("R2/9: 0.33 0.556 0", "9R2", "R2 - R1", "R2/2", "R1 - 3R2", "R1/3").earned


def test_it_is_done_at_the_form_that_is_asked_for():
    assert "pivot of row 2 must be 1" in mark("R2 - R1").message
    assert "zeros above" in mark("R2 - R1", "R2/2").message
    assert mark("R2 - R1", task=replace(NORMAL, form=AnswerForm.ECHELON_FORM)).is_exact
    assert "Row 3 must start" in mark("R2 - R1, R3 - R1", task=SYSTEM).message
    assert mark("R2 - R1, R3 - R1", "R3 - 2R2: 0 0 6", task=SYSTEM).is_exact


@pytest.mark.parametrize(
    ("lines", "name", "words"),
    [
        (["R2 - R1: 0 2 6"], "row_order_reversed", "last entry: the order is 0 − 6, not 6 − 0"),
        (["R2 - R1: 0 -2 6"], "row_order_reversed", "entry 2"),
        (["R2 - R1: 0 2 0"], "row_right_side_left", "right of the bar"),
        (["R2 - R1: 0 8 -6"], "row_sign_slipped", "5 − 3"),
        (["R2 - R1", "R1 - 2R2: 3 -1 -6"], "row_sign_slipped", "two minus signs"),
        (["R1/3", "R2 - 3R1: 0 4 -2"], "row_multiplier_left", "every entry of row 1"),
        (["R1/3: 1 1 18"], "row_scaled_inversely", "6 ÷ 3"),
        (["R1/3", "R2 - 3R1: 3 3 6 0 2 -6"], "row_other_changed", "Row 1 stays"),
        (["swap 1 2: 3 5 6 3 3 0"], "row_right_side_left", "of row 1"),
        (["R2 - R1: 0 2 -7"], None, "it is 0 − 6"),
        (["R2 - R1: 0 2 six"], None, "Row 2, column 3"),
        (["R2 - R1: 0 2 6", "R2/2"], "row_order_reversed", "Move 1: "),
        (["0R1"], "row_move_illegal", "any number but 0"),
    ],
)
def test_a_slip_is_found_and_named(lines, name, words):
    found = mark(*lines)
    assert (found.earned, found.mistake) == (False, name)
    assert words in found.message and (name is None or name in MISTAKES)


def test_the_last_matrix_alone_is_marked_too():
    def marked(*rows):
        answer = Answer(tuple(tuple(row.split()) for row in rows))
        return mark_exercise(exercise(NORMAL), {"reduce": answer})["reduce"].earned

    assert marked("1 0 5", "0 1 -3")
    assert not marked("1 0 5", "0 1 3") and not marked("3 3 6", "0 2 -6") and not marked("1")


def test_moves_follow_from_a_wrong_earlier_answer_unless_it_leaves_no_work():
    work = exercise(Task("right", "", "X'y"), Task("left", "", "X'X"), NORMAL)
    lines = [("R1/3", *"112"), ("R2 - 3R1", *"02", "-4"), ("R2/2",), ("R1 - R2",)]
    answers = {"right": Answer((("6",), ("2",))), "reduce": answer_from(lines)}
    found = mark_exercise(work, answers)["reduce"]
    assert (found.verdict, found.source) == ("follows", "right")
    lazy = {"left": Answer((("2", "0"), ("0", "1"))), "reduce": answer_from([("R1/2",)])}
    assert not mark_exercise(work, lazy)["reduce"].earned


@pytest.mark.parametrize("task", [NORMAL, SYSTEM, INVERTING])
def test_hints_lead_to_the_end_from_wherever_the_student_is(task):
    dice = random.Random(5)
    for _ in range(6):
        columns = [[dice.randint(-2, 2) for _ in range(4)] for _ in range(3)]
        columns[2] = dice.choice([columns[2], [a + b for a, b, _ in zip(*columns, strict=True)]])
        work = exercise(task, columns=columns, y=[dice.randint(-5, 5) for _ in range(4)])
        lines = [(dice.choice(["R1 + 2R3", "swap 1 3", "3R2 - R1"]),) for _ in range(2)]
        while not mark_exercise(work, answers := {"reduce": answer_from(lines)})["reduce"].earned:
            (hint,) = hints(work, task, answers)[0].steps[0].prose
            lines.append((hint.partition("A good move is ")[2],))
            assert len(lines) < 20
        key = right_answer(work, task)
        assert len(worked(work, task)) == len(key.rows) + 2
        X, y = sympy.Matrix(columns).T, sympy.Matrix(list(map(int, work.document.table.column(3))))
        blocks = {NORMAL: (X.T * X, X.T * y), SYSTEM: (X, y), INVERTING: (X.T * X, sympy.eye(3))}
        start = sympy.Matrix.hstack(*blocks[task])
        end = sympy.Matrix(*start.shape, list(map(sympy.Rational, key.rows[-1][1:])))
        assert end.rref() == start.rref() and end[:, :3].is_echelon
        assert task is SYSTEM or end[:, :3] == start[:, :3].rref()[0]


def test_a_matrix_that_cannot_be_reduced_by_hand_is_refused():
    with pytest.raises(UserError, match="up to 8 rows"):
        check_tasks(exercise(SYSTEM, columns=[range(9)], y=range(9)))
    with pytest.raises(UserError, match="whole numbers, fractions"):
        check_tasks(exercise(replace(SYSTEM, answer="rref([sqrt(2) X, y])")))
    with pytest.raises(UserError, match="rref"):
        check_tasks(exercise(replace(SYSTEM, answer="X'X")))


def test_what_a_reduction_has_found_is_read_off_and_not_found_again():
    solution = Task("solution", "", "betahat")
    work = exercise(NORMAL, solution)
    assert "right of the bar" in worked(work, solution)[0].prose[0]
    assert "right of the bar" in hints(work, solution, {})[0].steps[0].prose[0]
    assert "right of the bar" not in str(worked(exercise(INVERTING, solution), solution)[0].prose)
