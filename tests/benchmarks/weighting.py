"""Whether a hand-worked example keeps up with edits and the slider, with weights or ridge."""

import random
import statistics

from measuring import bounded, milliseconds, random_columns
from qtpy.QtWidgets import QSlider

from hatmatrix.document.weighting import set_ridge, set_weights

_FRAME = 16.7


def _median(work):
    return statistics.median(milliseconds(work) for _ in range(60))


def weighting(bench):
    workspace = bench.tutor.workspace
    for what, change, text in (("weights", set_weights, "1/x1^2"), ("ridge", set_ridge, "2")):
        bench.load(random_columns(6))
        workspace.edit(change, text)
        bench.front("derivation")
        assert not workspace.fit.is_ordinary
        edit = statistics.median(bench.edit_time() for _ in range(30))
        bounded(f"Edit to painted with {what}, 6 rows", edit, _FRAME)

    slider = next(w for w in bench.tutor.findChildren(QSlider) if w.accessibleName() == "Slide λ")

    def slide():
        others = [k for k in range(1, slider.maximum()) if k != slider.value()]
        bench.until_painted(lambda: slider.setValue(random.choice(others)))

    for name in ("projection_plot", "ridge_paths", "bowl_plot"):
        bench.front(name)
        slider.setSliderDown(True)
        bounded(f"Sliding λ, with {name}, 6 rows", _median(slide), _FRAME)
        slider.setSliderDown(False)
