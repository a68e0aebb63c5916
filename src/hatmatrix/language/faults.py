"""Why a line that can be read still has no value."""

from enum import Enum

from hatmatrix.errors import UserError
from hatmatrix.language.tree import TextRange, Tree


class Misfit(Enum):
    """What the shapes do not allow. The value is the sentence that says so."""

    PRODUCT = "They cannot be multiplied."
    VECTORS = (
        "They cannot be multiplied. Write u'v for the dot product, or u .* v for each entry's."
    )
    SUM = "They cannot be added."
    EQUATION = "They cannot be equal."
    ORDER = "Only numbers can be less or greater than one another."
    BESIDE = "They cannot stand side by side."
    STACKED = "One cannot stand above the other."
    LENGTHS = "They need the same number of rows."
    ENTRYWISE = "They need the same shape."
    INVERSE = "Only a square matrix can have an inverse."
    POWER = "Only a square matrix has powers. For the power of each entry, write .^"
    SQUARE = "This needs a square matrix."
    TRACE = "Only a square matrix has a trace."
    DETERMINANT = "Only a square matrix has a determinant."
    DIVISOR = "Only a number can be a divisor. For a matrix, multiply by ^-1."
    GRADIENT = "Only a number or a vector has a gradient."
    NUMBER = "This needs a number."
    VECTOR = "This needs a vector."
    EXTENT = "One index cannot run over two different sizes."
    LEFT_OUT = "A subscript in brackets leaves one row out of a quantity of the fit."
    INDICES = "It needs one index for a vector, and two for a matrix."


class ShapeError(UserError):
    """Shapes that do not fit. Each of the one or two `culprits` is a tree with its shape."""

    def __init__(self, misfit: Misfit, *culprits: Tree) -> None:
        shapes = " and ".join(" × ".join(size.text() for size in c.shape) for c in culprits)
        super().__init__(f"The shapes do not fit: {shapes}. {misfit.value}")
        self.misfit = misfit
        self.culprits = culprits


class LineError(UserError):
    """A fault in working a line out. `span` is the part at fault, once that is known."""

    span: TextRange | None = None


class DoesNotExist(LineError):
    """No such value for these numbers, such as the inverse of a singular matrix."""


class Refusal(LineError):
    """Past a limit, beyond what the language can work out, or in need of data that are missing."""
