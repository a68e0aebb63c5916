import pytest

from hatmatrix.document import Document, Table
from hatmatrix.notation import PRESETS
from hatmatrix.plotdata.report_pictures import report_pictures
from hatmatrix.regression import derive


@pytest.mark.parametrize(
    ("first", "course", "only", "names"),
    [
        ("301", "linear-algebra", None, ["projection"]),
        ("301", "linear-algebra", "fit", ["fit"]),
        ("111", "linear-algebra", None, ["fit", "projection"]),
        ("301", "statistics", None, ["fit", "projection"]),
    ],
)
def test_a_system_has_a_fit_plot_only_if_it_is_a_line_through_points(first, course, only, names):
    table = Table.of({"a1": list(first), "a2": list("025"), "b": list("718")})
    document = Document(table, "b ~ 0 + a1 + a2", notation=PRESETS[course])
    assert list(report_pictures(derive(document), only=only)) == names
