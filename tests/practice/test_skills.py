"""The paths, their skills' problems, and `practice --list` and `--skill`."""

import json
import re
from dataclasses import replace
from fractions import Fraction

import numpy as np
import pytest
from numpy.linalg import inv, lstsq, matrix_rank
from practice.simulated.paper import Habits, design
from practice.simulated.trial import STUDENTS, Findings, notations_of, try_problem, work
from practice.test_notation import FOREIGN

from hatmatrix.cli import main
from hatmatrix.document.edits import set_cell
from hatmatrix.files import load, save
from hatmatrix.lessons import LESSONS, syllabus
from hatmatrix.notation import PRESETS, Course
from hatmatrix.practice import (
    KINDS,
    MISTAKES,
    SKILLS,
    Exercise,
    check_tasks,
    generate_skill,
    in_notation,
    make_problem,
    make_skill_problem,
    mark_exercise,
    path_of,
    right_answer,
    task_library,
)

each_skill = pytest.mark.parametrize("name", SKILLS)


@pytest.mark.parametrize("course", Course)
def test_each_path_covers_its_courses_lessons(course):
    path, groups = path_of(course), dict(syllabus(course))
    groups.pop("In statistics", None)
    lessons = {lesson.name for group in groups.values() for lesson in group}
    assert {name for skill in path for name in skill.lessons} == lessons
    assert len(path) >= 24 and path[0].name == "sizes"
    assert sorted(s.name for s in path) == sorted(n for n in SKILLS if course in SKILLS[n].courses)


def test_every_lesson_has_a_skill_and_every_skill_a_student():
    assert {name for skill in SKILLS.values() for name in skill.lessons} == set(LESSONS)
    assert set(STUDENTS) == set(SKILLS) and not SKILLS.keys() & KINDS.keys()


@each_skill
def test_a_simulated_student_is_marked_fairly(name):
    findings = Findings()
    try_problem(name, len(name), findings)
    assert findings.faults == [] and findings.counts["careful answers"]


@each_skill
def test_problems_are_alike_in_size_and_small_in_their_numbers(name):
    problems = generate_skill(name, 1, 12)
    assert make_skill_problem(name, problems[-1].seed) == problems[-1]
    assert len({len(problem.tasks) for problem in problems}) == 1
    if name not in ("sizes", "interpreting"):
        assert len({len(design(problem)) for problem in problems}) == 1
    for problem in problems:
        assert abs(design(problem)).max() <= 12
        assert all(abs(Fraction(value)) <= 50 for value in problem.response)


@each_skill
def test_a_course_meets_only_its_own_words_and_letters(name):
    for notation in notations_of(name):
        problem = make_skill_problem(name, 3, notation)
        assert design(problem).tolist() == design(make_skill_problem(name, 3)).tolist()
        texts = [problem.title, problem.statement]
        for task in problem.tasks:
            texts += [task.ask, task.label, task.idea]
            texts += [text for choice in task.choices for text in (choice.text, choice.why)]
            assert all(wrong.mistake in MISTAKES for wrong in task.mistakes)
        for mistake in map(MISTAKES.get, SKILLS[name].mistakes):
            texts += [mistake.title.say(notation), mistake.advice.say(notation)]
        # Kutner has β for the true coefficients, and linear algebra has the R of QR.
        own = r"β" if notation.letters == "kutner" else r"\bR\b" if name == "qr" else "^$"
        foreign = FOREIGN[notation.letters]
        assert [
            text for text in texts if re.search(f"{foreign}|[{{}}]", re.sub(own, "", text))
        ] == []


def is_whole(values):
    return np.allclose(values, np.round(values))


def hat(X):
    return X @ np.linalg.pinv(X)


def is_slanted(X, y):
    return (X.T @ X).all() and matrix_rank(X) == X.shape[1]


def has_whole_eigenvalues(X, y):
    roots = np.linalg.eigvalsh(X.T @ X)
    return is_whole(roots) and is_slanted(X, y) and roots[1] > roots[0]


def is_a_kind_fit(X, y):
    beta = lstsq(X, y)[0]
    return is_whole(beta) and beta.round().all() and not np.allclose(X @ beta, y)


def is_kind_to_inference(X, y):
    variance = y @ (y - hat(X) @ y) / (len(y) - X.shape[1])
    return is_a_kind_fit(X, y) and is_whole([y.mean(), 2 * variance]) and variance > 1.1


def overlaps(X, y):
    return is_kind_to_inference(X, y) and abs(np.corrcoef(X.T[1:])[0, 1]) > 0.3


POINTS = {
    "onto-a-line": lambda X, y: is_whole(6 * lstsq(X, y)[0]) and 1 < (X.T @ X).item() != X.T @ y,
    "onto-a-plane": lambda X, y: is_slanted(X, y) and is_a_kind_fit(X, y),
    "no-solution": lambda X, y: matrix_rank(np.column_stack([X, y])) == 3,
    "inverse-2x2": lambda X, y: is_slanted(X, y) and len({*np.diag(X.T @ X)}) == 2,
    "inverse-3x3": lambda X, y: is_slanted(X, y) and 1 < np.linalg.det(X.T @ X) < 25,
    "curve-fitting": lambda X, y: len({*X[:, 1]}) >= 4 and is_a_kind_fit(X, y),
    "projection-matrix": lambda X, y: any(is_whole(k * hat(X)) for k in range(2, 15)),
    "orthogonal-columns": lambda X, y: X[:, 0] @ X[:, 1] == 0 and is_a_kind_fit(X, y),
    "gram-schmidt": lambda X, y: (abs(np.linalg.qr(X)[1]) > 1e-9).sum() == 6,
    "qr": is_slanted,
    "subspaces": lambda X, y: X.shape == (3, 4) and matrix_rank(X) == 2,
    "general-solution": lambda X, y: X.shape == (4, 3) and matrix_rank(X) == 2,
    "singular-values": has_whole_eigenvalues,
    "pseudoinverse": lambda X, y: matrix_rank(X) == 1 and not np.allclose(hat(X) @ y, y),
    "condition-number": lambda X, y: has_whole_eigenvalues(X, y) and np.linalg.cond(X) > 2.8,
    "leverages": lambda X, y: np.diag(hat(X)).max() > 2 * 2 / len(X),
    "leave-one-out": lambda X, y: np.diag(hat(X)).max() < 0.99 and is_kind_to_inference(X, y),
    **dict.fromkeys(("normal-equations", "fitted-values", "whole-fit", "gradient"), is_a_kind_fit),
    **dict.fromkeys(("controlling", "collinearity", "omitted"), overlaps),
    **dict.fromkeys(
        (
            *("line-formulas", "sums-of-squares", "error-variance", "standard-errors", "t-test"),
            *("likelihood", "slope-interval", "prediction", "anova-table", "hypothesis"),
            *("gauss-markov", "units", "group-means"),
        ),
        is_kind_to_inference,
    ),
}


def numbers_of(name, count=25):
    for seed in range(count):
        problem = make_skill_problem(name, seed)
        yield problem, design(problem), np.array(problem.response, dtype=float)


@pytest.mark.parametrize("name", POINTS)
def test_a_generator_meets_the_point_of_its_skill(name):
    assert [p.seed for p, X, y in numbers_of(name) if not POINTS[name](X, y)] == []


def test_weights_and_penalties_change_the_fit_and_keep_it_whole():
    for problem, X, y in (*numbers_of("weights"), *numbers_of("ridge")):
        w, penalty = problem.data.weights or 1, problem.data.ridge * np.eye(2)
        beta = inv(X.T * w @ X + penalty) @ (X.T * w @ y)
        assert is_whole(beta) and not np.allclose(beta, lstsq(X, y)[0])


@pytest.mark.parametrize(
    ("name", "mistake"),
    [
        ("onto-a-line", "divided_by_length"),
        ("gram-schmidt", "projected_on_original"),
        ("error-variance", "n_for_n_minus_p"),
        ("fitted-values", "length_for_square"),
        ("prediction", "confidence_for_prediction"),
        ("subspaces", "reduced_columns"),
        ("dot-products", "lengths_unsquared"),
    ],
)
def test_a_problem_can_be_had_in_which_a_mistake_shows(name, mistake):
    problem = make_skill_problem(name, 20, showing=mistake)
    assert make_skill_problem(name, problem.seed) == problem
    exercise, habits = Exercise.of(problem.document), Habits(places=3)
    tasks = [task for task, slip in work(problem, habits, 0).slips if slip == mistake]
    papers = {task: work(problem, habits, 0, (task, mistake)).answers for task in tasks}
    assert mistake in [mark_exercise(exercise, paper)[t].mistake for t, paper in papers.items()]


def test_a_problem_in_which_the_mistake_hides_is_passed_over():
    # Now and then the product of the sums happens to be the dot product.
    seed = next(p.seed for p, X, y in numbers_of("dot-products", 300) if X.sum() * y.sum() == y @ X)
    assert make_skill_problem("dot-products", seed, showing="product_of_sums").seed > seed
    assert make_skill_problem("dot-products", seed, showing="nothing_known").seed == seed


def test_a_right_answer_is_not_worked_out_again_from_a_rounded_one():
    problem = make_skill_problem("standard-errors", 14)
    paper = work(problem, Habits(2, 0, True), 0, ("covariance", "s_for_variance"))
    # In the library, SSE is not given, and so depends on the inverse.
    tasks = tuple(task for task in task_library(problem.notation) if task.name in paper.answers)
    marks = mark_exercise(Exercise.of(replace(problem.document, tasks=tasks)), paper.answers)
    assert (marks["variance"].verdict, marks["xtx_inv"].verdict) == ("correct", "rounded")
    assert marks["covariance"].mistake == "s_for_variance"


def test_a_given_sum_of_squares_does_not_follow_from_a_rounded_inverse():
    problem, slip = make_skill_problem("hypothesis", 23), "n_minus_1_for_n_minus_p"
    paper = work(problem, Habits(digits=3), 0, ("variance", slip))
    assert mark_exercise(Exercise.of(problem.document), paper.answers)["variance"].mistake == slip


def test_a_problem_is_saved_whole_and_follows_a_change_of_notation(tmp_path):
    for name in ("qr", "weights", "gram-schmidt"):
        document = make_skill_problem(name, 4).document
        for notation in (PRESETS["linear-algebra"], PRESETS["kutner"]):
            document = in_notation(document, notation)
            assert document == make_skill_problem(name, 4, notation).document
        save(document, tmp_path / "saved.hatmatrix")
        assert load(tmp_path / "saved.hatmatrix").document == document


def test_an_edited_problem_keeps_tasks_that_fit_its_table():
    edited = set_cell(make_skill_problem("qr", 4).document, 0, 0, "7")
    changed = in_notation(edited, PRESETS["linear-algebra"])
    assert (changed.table, changed.tasks) == (edited.table, edited.tasks)
    check_tasks(Exercise.of(changed))


@pytest.mark.parametrize("notation", ["kutner", "linear-algebra"])
def test_the_library_has_tasks_for_any_data(notation):
    problem, tasks = make_problem("line", 2, PRESETS[notation]), task_library(PRESETS[notation])
    X, y = design(problem), np.array(problem.response, dtype=float)
    exercise = Exercise.of(replace(problem.document, tasks=tasks))
    check_tasks(exercise)
    e, (Q, R) = y - hat(X) @ y, np.linalg.qr(X)
    signs = np.sign(np.diag(R))
    expected = {"orthonormal": Q * signs, "triangle": (R.T * signs).T, "shortest": lstsq(X, y)[0]}
    if notation == "kutner":
        errors = np.sqrt(e @ e / (len(y) - 2) * np.diag(inv(X.T @ X)))
        expected |= {
            "t_ratios": lstsq(X, y)[0] / errors,
            "f_ratio": (lstsq(X, y)[0][1] / errors[1]) ** 2,
            "r_squared": np.corrcoef(X[:, 1], y)[0, 1] ** 2,
            "deleted_residuals": e / (1 - np.diag(hat(X))),
        }
    answers = {task.name: right_answer(exercise, task) for task in tasks if task.name in expected}
    for name, value in expected.items():
        rows = np.reshape(value, answers[name].shape)
        answers[name] = replace(
            answers[name], rows=tuple(tuple(f"{v:.5f}" for v in r) for r in rows)
        )
    assert all(mark.earned for mark in mark_exercise(exercise, answers).values())
    assert ("variance" in [task.name for task in tasks]) == (notation == "kutner")


def printed(capsys, *arguments):
    assert main(["practice", *arguments]) == 0
    return capsys.readouterr().out


def test_the_command_lists_the_skills(capsys):
    listing = json.loads(printed(capsys, "--list", "--json"))
    assert sorted(skill["name"] for skill in listing) == sorted(SKILLS)
    assert listing[0]["title"] == "Sizes and shapes"
    assert listing[0]["courses"] == ["statistics", "linear-algebra"]
    text = printed(capsys, "--list", "--notation", "linear-algebra")
    assert "The projection matrix" in text and "t-test" not in text


def test_the_command_prints_a_skills_problems(capsys):
    arguments = ("--skill", "weights", "--seed", "5", "--count", "2")
    first, second = json.loads(printed(capsys, *arguments, "--json"))
    assert first["seed"] == 5 and first["columns"] != second["columns"] and first["weights"] == "w"
    assert first["tasks"][0].keys() >= {"name", "ask", "answer", "points"}
    text = printed(capsys, *arguments, "--notation", "linear-algebra")
    assert "w = [" in text and "1. Find AᵀWA." in text


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["--skill", "gram-shmidt"], "Did you mean “gram-schmidt”?"),
        (["--skill", ""], "--list"),
        (["--skill", "qr", "--seed", "-1"], "A seed is"),
        (["--skill", "qr", "--count", "0"], "The count"),
        (["--list", "-o", "sheets"], "writes no files"),
    ],
)
def test_the_command_explains_a_refusal(arguments, words, capsys):
    assert main(["practice", *arguments]) == 2
    assert words in capsys.readouterr().err
