"""Every skill, and its place on each course's path."""

from hatmatrix.notation import Course
from hatmatrix.practice.skills import (
    eliminating,
    inference,
    interpreting,
    modelling,
    moving,
    orthogonal,
    predicting,
    products,
    projections,
    proving,
    singular,
    solving,
    spaces,
    statements,
)
from hatmatrix.practice.skills.skill import Skill

_MODULES = (
    products,
    solving,
    projections,
    orthogonal,
    singular,
    spaces,
    inference,
    modelling,
    eliminating,
    proving,
    statements,
    predicting,
    moving,
    interpreting,
)

SKILLS: dict[str, Skill] = {skill.name: skill for module in _MODULES for skill in module.SKILLS}

_PATHS = {
    Course.STATISTICS: {
        "Matrices": "sizes products design-matrix dot-products",
        "Finding the fit": "line-formulas normal-equations inverse-2x2 row-reduction fitted-values "
        "predicting gradient inverse-3x3 gauss-jordan curve-fitting",
        "Projection": "onto-a-line onto-a-plane projection-matrix whole-fit true-or-false "
        "projection-proofs",
        "What the fit is like": "sums-of-squares error-variance standard-errors moment-proofs "
        "gauss-markov",
        "Tests and intervals": "likelihood t-test slope-interval prediction anova-table hypothesis",
        "Building a model": "units group-means controlling interpreting collinearity omitted",
        "Rows and columns that matter": "leverages leave-one-out moving-a-point general-solution",
        "Weights and penalties": "weights ridge",
        "The linear algebra behind it": "echelon-form no-solution subspaces orthogonal-columns "
        "gram-schmidt qr singular-values pseudoinverse condition-number",
    },
    Course.LINEAR_ALGEBRA: {
        "Matrices": "sizes products dot-products",
        "Projection onto a line": "onto-a-line rank-one",
        "Least squares": "normal-equations row-reduction inverse-2x2 onto-a-plane fitted-values "
        "echelon-form no-solution inverse-3x3 gauss-jordan curve-fitting",
        "Projection matrices": "projection-matrix whole-fit true-or-false projection-proofs",
        "Bases": "subspaces general-solution orthogonal-columns gram-schmidt qr",
        "Singular values": "singular-values pseudoinverse condition-number",
        "Other routes": "line-formulas predicting gradient weights ridge",
    },
}


def units_of(course: Course) -> dict[str, list[Skill]]:
    """The course's path, under headings."""
    return {unit: [SKILLS[n] for n in names.split()] for unit, names in _PATHS[course].items()}


def path_of(course: Course) -> list[Skill]:
    return [skill for skills in units_of(course).values() for skill in skills]
