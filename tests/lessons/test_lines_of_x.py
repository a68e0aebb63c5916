from hatmatrix.algebra import Line
from hatmatrix.files import load
from hatmatrix.lessons import LESSONS, derivation
from hatmatrix.lessons.matrix_only import shows_only_x
from hatmatrix.notation import Notation
from hatmatrix.regression import derive
from hatmatrix.typeset import Context, Plain, Printer


def test_a_line_that_is_kept_through_a_new_y_does_not_show_y():
    ys = [1, 3, 2], [7, -4, 19]
    fits = [derive(load({"x": [1, 2, 4], "y": y}).document).strict_fit() for y in ys]
    printers = [Printer(Plain(), Context.of(fit, Notation())) for fit in fits]
    lines = {
        part
        for lesson in LESSONS.values()
        for step in derivation(fits[0], lesson, True).steps
        for part in (*step.numbers, *step.headline, *step.reason)
        if isinstance(part, Line) and shows_only_x(part)
    }
    texts = [[printer.line(line) for printer in printers] for line in lines]
    assert len(texts) > 20
    assert [pair for pair in texts if pair[0] != pair[1]] == []
