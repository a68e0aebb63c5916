"""The pictures that go in a report, each as it first appears on the screen."""

from collections.abc import Collection

from hatmatrix.document.systems import is_system
from hatmatrix.notation import NumberStyle
from hatmatrix.plotdata.fit.axis_choice import AxisChoice
from hatmatrix.plotdata.fit.overlays import Overlays
from hatmatrix.plotdata.fit.picture import fit_picture
from hatmatrix.plotdata.fit.predictors import Predictors
from hatmatrix.plotdata.fit.scatter import Scatter
from hatmatrix.plotdata.lessons import LessonPicture
from hatmatrix.plotdata.picture import Picture
from hatmatrix.plotdata.projection.picture import SceneLook, projection_picture
from hatmatrix.plotdata.projection.staging import Setting, Staging, needs_centring
from hatmatrix.plotdata.projection.viewpoint import best_camera
from hatmatrix.plotdata.wording import Wording
from hatmatrix.regression.snapshot import Snapshot


def report_pictures(
    snapshot: Snapshot, decimals: bool = False, only: str | None = None
) -> dict[str, Picture]:
    """The fit and the projection, or `only` the one that is named."""
    fit, document = snapshot.fit, snapshot.document
    if fit is None:
        return dict.fromkeys(("fit", "projection"), Picture.saying(snapshot.obstacle))
    wording = Wording(document.notation, NumberStyle(decimals, fit.design.has_decimals))
    predictors = snapshot.result(Predictors, fit)
    across = AxisChoice().across(predictors, document.table.names, None, False)
    scatter = snapshot.result(Scatter, predictors, across, wording.notation)
    axes = scatter.axes[0], scatter.y_axis
    paths = scatter.profile.paths(scatter.stretches(axes[0]))
    setting = Setting(needs_centring(fit, wording.notation), movable=False)
    scene = snapshot.result(Staging, fit, setting, wording).scene
    camera = best_camera(scene)
    pictures = {
        "fit": fit_picture(scatter, paths, axes, Overlays(), wording),
        "projection": projection_picture(scene, SceneLook(camera, camera)),
    }
    # The rows of a system are points to be fitted only if A has one column besides any ones.
    if only is None and is_system(document) and len(predictors.variables) != 1:
        only = "projection"
    return {only: pictures[only]} if only else pictures


def lesson_pictures(
    snapshot: Snapshot, lessons: Collection[str], decimals: bool, digits: int
) -> dict[LessonPicture, Picture]:
    """Those of the named lessons, which all apply to the fit."""
    from hatmatrix.plotdata.lessons.drawing import LessonState, has_picture, lesson_picture

    fit = snapshot.strict_fit()
    wording = Wording(snapshot.document.notation, NumberStyle(decimals, fit.design.has_decimals))
    return {
        which: lesson_picture(which, fit, wording, LessonState(digits), snapshot)
        for which in LessonPicture
        if which.lesson in lessons and has_picture(which, fit)
    }
