"""Tasks: marking them, hinting at them, and making problems of them.

The names here are loaded on demand, so that the window opens without them. `hints` needs SymPy.
"""

from typing import TYPE_CHECKING

from hatmatrix.lazy import names_on_demand

if TYPE_CHECKING:
    from hatmatrix.practice.answers_file import read_answers
    from hatmatrix.practice.classwork import ClassMarks, mark_folder
    from hatmatrix.practice.exercise import Exercise, tasks_of
    from hatmatrix.practice.explanation import Hint, WorkedStep
    from hatmatrix.practice.hand_calculation import STEPS, hand_tasks
    from hatmatrix.practice.marking import (
        first_error,
        is_complete,
        mark_document,
        mark_exercise,
        score,
    )
    from hatmatrix.practice.mistakes import MISTAKES, Mistake
    from hatmatrix.practice.problem import Problem
    from hatmatrix.practice.problem_kinds import KINDS
    from hatmatrix.practice.problems import (
        MIXED,
        generate,
        in_notation,
        kind_titles,
        make_problem,
    )
    from hatmatrix.practice.right_answers import check_tasks, right_answer
    from hatmatrix.practice.skills import (
        SKILLS,
        Skill,
        generate_skill,
        make_skill_problem,
        path_of,
        short_question,
        task_library,
        units_of,
    )
    from hatmatrix.practice.verdicts import AnswerMark, AnswerVerdict
else:
    __getattr__ = names_on_demand(
        __name__,
        {
            "answers_file": "read_answers",
            "classwork": "ClassMarks mark_folder",
            "exercise": "Exercise tasks_of",
            "explanation": "Hint WorkedStep",
            "hand_calculation": "STEPS hand_tasks",
            "marking": "first_error is_complete mark_document mark_exercise score",
            "mistakes": "MISTAKES Mistake",
            "problem_kinds": "KINDS",
            "problem": "Problem",
            "problems": "MIXED generate in_notation kind_titles make_problem",
            "right_answers": "check_tasks right_answer",
            "skills": "SKILLS Skill generate_skill make_skill_problem path_of "
            "short_question task_library units_of",
            "verdicts": "AnswerMark AnswerVerdict",
        },
    )

__all__ = [
    "KINDS",
    "MISTAKES",
    "MIXED",
    "SKILLS",
    "STEPS",
    "AnswerMark",
    "AnswerVerdict",
    "ClassMarks",
    "Exercise",
    "Hint",
    "Mistake",
    "Problem",
    "Skill",
    "WorkedStep",
    "check_tasks",
    "first_error",
    "generate",
    "generate_skill",
    "hand_tasks",
    "in_notation",
    "is_complete",
    "kind_titles",
    "make_problem",
    "make_skill_problem",
    "mark_document",
    "mark_exercise",
    "mark_folder",
    "path_of",
    "read_answers",
    "right_answer",
    "score",
    "short_question",
    "task_library",
    "tasks_of",
    "units_of",
]
