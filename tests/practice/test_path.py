import json
import random

import pytest

from hatmatrix.document.tasks import REVEALED
from hatmatrix.errors import UserError
from hatmatrix.notation import Notation
from hatmatrix.practice import mark_document
from hatmatrix.practice.path.fading import faded_problem
from hatmatrix.practice.path.planning import next_step, step_in
from hatmatrix.practice.path.progress import PathProgress, PathStep, Purpose, Support
from hatmatrix.practice.path.progress_file import read_progress, write_progress

PATH = ["a", "b", "c", "d"]


def walked(count, progress=None, last=None):
    """The steps that a student who never slips is set, and their progress after them."""
    progress, steps = progress or PathProgress(), []
    for _ in range(count):
        steps.append(last := next_step(progress, PATH, last))
        progress = progress.after_problem(last, True, ())
    return steps, progress


def test_a_skill_fades_and_is_learned_after_three_whole_problems():
    steps, progress = walked(7)
    assert [(s.skill, s.support.value) for s in steps] == [
        *[("a", 0), ("a", 1), ("a", 2), ("a", 3), ("a", 3), ("a", 3)],
        ("b", 0),
    ]
    assert progress.of("a").learned and not walked(5)[1].of("a").learned


def test_a_slip_ends_the_run_even_if_the_problem_is_left():
    steps, progress = walked(5)
    assert progress.of("a").dots == 2
    progress = progress.after_slip("a")
    assert progress.of("a").dots == 0
    assert not walked(2, progress, steps[-1])[1].of("a").learned
    assert walked(3, progress, steps[-1])[1].of("a").learned


def test_an_aided_problem_does_not_count():
    progress = PathProgress().after_problem(PathStep("a", Support.NONE), False, ())
    assert progress.of("a").dots == 0 and step_in(progress, "a").support is Support.NONE


def test_a_mistake_comes_back_until_it_is_avoided():
    steps, progress = walked(4)
    progress = progress.after_mistake("a", "dropped_sign")
    again = next_step(progress, PATH, steps[-1])
    assert again == PathStep("a", Support.NONE, Purpose.MEND, "dropped_sign")
    assert next_step(progress.after_problem(again, False, {"dropped_sign"}), PATH, again) == again
    assert next_step(progress.after_problem(again, True, ()), PATH, again).showing is None


def test_learned_skills_return_between_new_ones_and_ever_less_often():
    steps, progress = walked(27)
    reviews = [k for k, step in enumerate(steps) if step.purpose is Purpose.REVIEW]
    assert steps[reviews[0]].skill == "a" and steps[reviews[0] + 1] == PathStep(
        "d", Support.EXAMPLE
    )
    assert progress.of("a").gap == 16
    assert progress.after_slip("a").of("a").learned


def test_the_path_goes_on_from_wherever_the_student_went():
    steps, _ = walked(7, last=PathStep("c", Support.EXAMPLE))
    assert [step.skill for step in steps] == [*"cccccc", "d"]


def test_a_careless_student_always_has_a_next_step_and_gets_through(tmp_path):
    dice, progress, last = random.Random(5), PathProgress(), None
    for _ in range(150):
        last = next_step(progress, PATH, last)
        made = {dice.choice("xyz")} if dice.random() < 0.3 else set()
        for mistake in made:
            progress = progress.after_slip(last.skill).after_mistake(last.skill, mistake)
        progress = progress.after_problem(last, not made, made)
    assert all(progress.of(skill).learned for skill in PATH)
    write_progress(progress, tmp_path / "p")
    assert read_progress(tmp_path / "p") == progress


def test_more_and_more_is_left_out_and_what_is_done_is_right():
    counts = []
    for support in Support:
        document, given = faded_problem(PathStep("whole-fit", support), 3, Notation())
        assert set(document.answers) == set(given)
        assert all(mark.settled for mark in mark_document(document).values())
        counts.append(len(given))
    assert counts == [9, 6, 3, 0]


def test_the_step_where_a_mistake_would_show_is_left_to_the_student():
    step = PathStep("whole-fit", Support.MOST_STEPS, Purpose.MEND, "determinant_forgotten")
    document, given = faded_problem(step, 3, Notation())
    assert given == ("xtx", "xty") and document.hints_used == dict.fromkeys(given, REVEALED)


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        (lambda text: text[:-40], "damaged"),
        (lambda text: "", "damaged"),
        (lambda text: "[" * 100_000, "damaged"),
        (lambda text: " " * 2_000_000, "too large"),
        (lambda text: "[1]", "not a progress file"),
        (lambda text: text.replace('"version": 1', '"version": 2'), "newer"),
        (lambda text: text.replace('"run": 3', '"run": 4'), "“run”"),
        (lambda text: text.replace('"run": 3', '"run": true'), "“run”"),
        (lambda text: text.replace('"mistakes": []', '"mistakes": [[]]'), "“mistakes”"),
        (lambda text: text.replace('"learned"', '"lerned"'), "“learned”"),
        (lambda text: json.dumps(json.loads(text) | {"skills": {"a": 3}}), "“a”"),
    ],
)
def test_a_damaged_file_gets_a_message(tmp_path, damage, words):
    write_progress(walked(8)[1], path := tmp_path / "ada.hatprogress")
    path.write_text(damage(path.read_text("utf-8")), "utf-8")
    with pytest.raises(UserError, match=f"ada.hatprogress.*{words}"):
        read_progress(path)


def test_a_problem_of_one_part_fades_through_its_hints():
    steps = (PathStep("design-matrix", support) for support in list(Support)[1:])
    problems = [faded_problem(step, 3, Notation()) for step in steps]
    assert [sum(document.hints_used.values()) for document, _ in problems] == [3, 2, 0]
    assert not any(given or document.answers for document, given in problems)
