"""Every operator and function, each one record. A new function goes in its module's FUNCTIONS."""

from hatmatrix.language.operators import (
    building,
    calculus,
    decompositions,
    geometry,
    matrices,
    moments,
    statistics,
)
from hatmatrix.language.operators.arithmetic import (
    ALL_ONES,
    ENTRYWISE_POWER,
    ENTRYWISE_PRODUCT,
    ENTRYWISE_QUOTIENT,
    IDENTITY,
    INVERSE,
    NEGATIVE,
    ONES,
    POWER,
    PRODUCT,
    RECIPROCAL,
    SUM,
    TRANSPOSE,
    ZEROS,
)
from hatmatrix.language.operators.building import DIAGONAL, MATRIX, RANGE, ROW
from hatmatrix.language.operators.calculus import GRADIENT
from hatmatrix.language.operators.geometry import (
    BARS,
    COLUMN_SPACE,
    COMPLEMENT,
    DOT,
    GRAM_SCHMIDT,
    MAX_NORM,
    NORM,
    NULL_SPACE,
    ONE_NORM,
    ORTHONORMAL,
    PROJECTION,
    SQUARED_NORM,
)
from hatmatrix.language.operators.indexing import INDEX, LEFT_OUT, SUBSCRIPT
from hatmatrix.language.operators.matrices import (
    DETERMINANT,
    LEAST_SQUARES,
    PSEUDOINVERSE,
    RANK,
    ROW_REDUCED,
    TRACE,
)
from hatmatrix.language.operators.moments import (
    DEVIATION,
    ESTIMATED_VARIANCE,
    EXPECTATION,
    STANDARD_ERROR,
    VARIANCE,
    VARIANCES,
)
from hatmatrix.language.operators.rules import BLANK
from hatmatrix.language.operators.series import MEAN, SERIES, TOTAL, free_indices
from hatmatrix.language.operators.statistics import ROOT

FUNCTIONS = (
    *(
        TRANSPOSE,
        INVERSE,
        POWER,
        *matrices.FUNCTIONS,
        *geometry.FUNCTIONS,
        IDENTITY,
        ONES,
        ZEROS,
        *building.FUNCTIONS,
    ),
    *(TOTAL, MEAN, *statistics.FUNCTIONS, *calculus.FUNCTIONS, *moments.FUNCTIONS),
    *decompositions.FUNCTIONS,
)
"""All that can be called by name. Those with a `summary` make the list of functions."""

CALLED = {spelling: function for function in FUNCTIONS for spelling in function.spellings}

__all__ = [
    "ALL_ONES",
    "BARS",
    "BLANK",
    "CALLED",
    "COLUMN_SPACE",
    "COMPLEMENT",
    "DETERMINANT",
    "DEVIATION",
    "DIAGONAL",
    "DOT",
    "ENTRYWISE_POWER",
    "ENTRYWISE_PRODUCT",
    "ENTRYWISE_QUOTIENT",
    "ESTIMATED_VARIANCE",
    "EXPECTATION",
    "FUNCTIONS",
    "GRADIENT",
    "GRAM_SCHMIDT",
    "IDENTITY",
    "INDEX",
    "INVERSE",
    "LEAST_SQUARES",
    "LEFT_OUT",
    "MATRIX",
    "MAX_NORM",
    "MEAN",
    "NEGATIVE",
    "NORM",
    "NULL_SPACE",
    "ONES",
    "ONE_NORM",
    "ORTHONORMAL",
    "POWER",
    "PRODUCT",
    "PROJECTION",
    "PSEUDOINVERSE",
    "RANGE",
    "RANK",
    "RECIPROCAL",
    "ROOT",
    "ROW",
    "ROW_REDUCED",
    "SERIES",
    "SQUARED_NORM",
    "STANDARD_ERROR",
    "SUBSCRIPT",
    "SUM",
    "TOTAL",
    "TRACE",
    "TRANSPOSE",
    "VARIANCE",
    "VARIANCES",
    "ZEROS",
    "free_indices",
]
