"""Marking a hand calculation, and making problems. `hints` adds what needs SymPy.

The names here are loaded on demand, so that the window opens without them.
"""

from typing import TYPE_CHECKING

from hatmatrix.lazy import names_on_demand

if TYPE_CHECKING:
    from hatmatrix.practice.answers_file import read_answers
    from hatmatrix.practice.classwork import ClassMarks, mark_folder
    from hatmatrix.practice.hand_calculation import TASKS
    from hatmatrix.practice.marking import all_right, first_error, mark, mark_document
    from hatmatrix.practice.mistakes import MISTAKES, Mistake
    from hatmatrix.practice.problem_kinds import KINDS
    from hatmatrix.practice.problems import (
        MIXED,
        Problem,
        generate,
        in_notation,
        kind_titles,
        make_problem,
    )
    from hatmatrix.practice.questions import Question, ask
    from hatmatrix.practice.task import AnswerForm, Task
    from hatmatrix.practice.verdicts import AnswerMark, AnswerVerdict
else:
    __getattr__ = names_on_demand(
        __name__,
        {
            "answers_file": "read_answers",
            "classwork": "ClassMarks mark_folder",
            "hand_calculation": "TASKS",
            "marking": "all_right first_error mark mark_document",
            "mistakes": "MISTAKES Mistake",
            "problem_kinds": "KINDS",
            "problems": "MIXED Problem generate in_notation kind_titles make_problem",
            "questions": "Question ask",
            "task": "AnswerForm Task",
            "verdicts": "AnswerMark AnswerVerdict",
        },
    )

__all__ = [
    "KINDS",
    "MISTAKES",
    "MIXED",
    "TASKS",
    "AnswerForm",
    "AnswerMark",
    "AnswerVerdict",
    "ClassMarks",
    "Mistake",
    "Problem",
    "Question",
    "Task",
    "all_right",
    "ask",
    "first_error",
    "generate",
    "in_notation",
    "kind_titles",
    "make_problem",
    "mark",
    "mark_document",
    "mark_folder",
    "read_answers",
]
