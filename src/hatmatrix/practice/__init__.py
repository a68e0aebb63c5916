"""Marking a hand calculation, and making problems. `hints` and `lines` add what needs SymPy."""

from hatmatrix.practice.answers import read_answers
from hatmatrix.practice.classwork import ClassMarks, mark_folder
from hatmatrix.practice.marking import Mark, first_error, mark, mark_document
from hatmatrix.practice.mistakes import MISTAKES, Mistake
from hatmatrix.practice.problems import KINDS, MIXED, Problem, generate, make_problem
from hatmatrix.practice.questions import Question, ask
from hatmatrix.practice.working import label

__all__ = [
    "KINDS",
    "MISTAKES",
    "MIXED",
    "ClassMarks",
    "Mark",
    "Mistake",
    "Problem",
    "Question",
    "ask",
    "first_error",
    "generate",
    "label",
    "make_problem",
    "mark",
    "mark_document",
    "mark_folder",
    "read_answers",
]
