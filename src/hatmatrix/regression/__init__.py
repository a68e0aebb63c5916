"""From a document to exact results."""

from hatmatrix.exact.matrix import Matrix
from hatmatrix.regression.columns import CellProblem
from hatmatrix.regression.dependence import Dependency
from hatmatrix.regression.design import Design
from hatmatrix.regression.fit import Fit
from hatmatrix.regression.inference import Inference
from hatmatrix.regression.influence import Influence
from hatmatrix.regression.snapshot import Snapshot, derive, fit_once
from hatmatrix.regression.space import Space
from hatmatrix.regression.undefined import Undefined

__all__ = [
    "CellProblem",
    "Dependency",
    "Design",
    "Fit",
    "Inference",
    "Influence",
    "Matrix",
    "Snapshot",
    "Space",
    "Undefined",
    "derive",
    "fit_once",
]
