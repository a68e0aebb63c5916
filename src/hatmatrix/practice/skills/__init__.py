"""The skills on each course's path, and their problems."""

from hatmatrix.practice.skills.catalogue import SKILLS, path_of, units_of
from hatmatrix.practice.skills.library import task_library
from hatmatrix.practice.skills.making import generate_skill, make_skill_problem
from hatmatrix.practice.skills.short_questions import short_question
from hatmatrix.practice.skills.skill import Skill

__all__ = [
    "SKILLS",
    "Skill",
    "generate_skill",
    "make_skill_problem",
    "path_of",
    "short_question",
    "task_library",
    "units_of",
]
