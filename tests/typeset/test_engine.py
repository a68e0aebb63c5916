"""What Typst draws: within the margins, as tall as its content, and with users' text as text."""

import re
import struct

import numpy as np
import pytest
from lessons.models import fit_of, model, steps_of
from qtpy.QtGui import QImage

from hatmatrix.algebra import equation
from hatmatrix.algebra.nodes import Words, value
from hatmatrix.algebra.symbols import H, X, y
from hatmatrix.notation import Notation
from hatmatrix.typeset import Context, Engine, Look, Printer, Typst
from hatmatrix.typeset.width import most_ems

ENGINE = Engine()
LINE = fit_of({"x": [1, 2, 3, 6], "y": [2, 5, 3, 8]}, "y ~ x")


def printer(fit=LINE, shapes=False):
    return Printer(Typst(), Context.of(fit, Notation()), shapes)


def ink(png):
    """Whether each pixel is drawn on."""
    image = QImage.fromData(png).convertToFormat(QImage.Format.Format_Alpha8)
    bits = image.constBits()
    data = bits.asstring(image.sizeInBytes()) if hasattr(bits, "asstring") else bytes(bits)
    return np.frombuffer(data, np.uint8).reshape(image.height(), -1)[:, : image.width()] > 0


def lines_of(kind, shapes=False):
    fit = model(kind)
    writer = printer(fit, shapes)
    return [writer.line(line) for _, _, s in steps_of(fit) for line in [*s.general, *s.numbers]]


@pytest.mark.parametrize(("kind", "width"), [("dependent logarithms", 240), ("long line", 420)])
def test_nothing_passes_the_margin(kind, width):
    wider = f"#set page(width: {width + 60}pt, margin: (left: 0pt, right: 60pt))\n"
    drawn = ink(ENGINE.png(wider + "".join(lines_of(kind)), Look(width), pixel_ratio=0.5))
    assert drawn[:, width // 2 - 30 :].any()
    assert not drawn[:, width // 2 + 1 :].any()


@pytest.mark.parametrize(("kind", "shapes"), [("plane", False), ("logarithm", True)])
def test_a_counted_width_is_never_below_the_measured_one(kind, shapes):
    pieces = {piece for line in lines_of(kind, shapes) for piece in re.findall(r"\$(.*?)\$", line)}
    checks = [
        f"#context assert(measure(unbroken(${piece}$.body)).width <= {most_ems(piece)} * look.size,"
        f' message: "{k}")'
        for k, piece in enumerate(sorted(pieces))
    ]
    assert len(checks) > 200
    assert ENGINE.png("".join(checks), Look())


@pytest.mark.parametrize("width", [480, 150])
def test_the_dimensions_under_a_matrix_are_inside_the_picture(width):
    line = printer(shapes=True).line(equation(X, value(X)))
    drawn = ink(ENGINE.png(line, Look(width)))
    assert not drawn[-3:].any()
    assert not drawn[:3].any()


def test_each_spot_lies_on_its_own_number():
    writer = printer()
    markup = writer.line(equation(H, value(H)))
    boxes = ENGINE.spots(markup, Look())
    places = {(spot.row, spot.column): boxes[k] for k, spot in enumerate(writer.spots)}
    assert len(places) == 16
    assert places[0, 0][0] < places[0, 1][0] < places[0, 3][0]
    assert places[0, 0][1] < places[1, 0][1] < places[3, 0][1]
    drawn = ink(ENGINE.png(markup, Look()))
    for left, top, width, height in (map(round, box) for box in boxes.values()):
        assert drawn[top : top + height, left : left + width].any()


@pytest.mark.parametrize("text", ['"; #panic("x") //', "$ \\ ] #read(`a`)", "a\nb", "*_@<x>"])
def test_a_users_text_is_never_markup(text):
    writer = printer()
    markup = f"#remark[{writer.prose([text])}]" + writer.line(equation(y, Words(text)))
    assert ink(ENGINE.png(markup, Look())).any()


def test_the_picture_follows_the_pixel_ratio():
    markup = printer().line(equation(y, value(y)))
    widths = [struct.unpack(">I", ENGINE.png(markup, Look(200), k)[16:20])[0] for k in (1, 2)]
    assert widths == [202, 404]
