"""The reasons for the steps of hand methods, which the lessons and the calculator both give."""

from hatmatrix.algebra.elimination import Operation, OperationKind


def operation_reason(operation: Operation) -> str:
    kind, target, source, column = operation
    if kind == OperationKind.SWAP:
        return f"Swap rows {target + 1} and {source + 1}, for a better pivot."
    if kind == OperationKind.SCALE:
        return f"Divide row {target + 1} by its pivot, to make that 1."
    side = "below" if target > source else "above"
    return f"Clear the entry in row {target + 1}, {side} the pivot of column {column + 1}."


def gram_schmidt_reason(has_earlier: bool, is_independent: bool) -> str:
    """For one column, whose place in the sentence is {x}."""
    reason = (
        "Take from {x} its projection onto each vector so far. What is left is"
        " perpendicular to them."
        if has_earlier
        else "Start with the column {x} as it is."
    )
    if is_independent:
        return reason
    return reason + " Here that is zero: the column adds no new direction, and is dropped."
