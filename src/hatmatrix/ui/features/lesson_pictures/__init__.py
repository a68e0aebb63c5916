"""The pictures that belong to single lessons, and the slider for the digits that are kept."""

from functools import partial

from hatmatrix.plotdata.lessons import LessonPicture
from hatmatrix.ui.core.pane import Pane
from hatmatrix.ui.core.places import Area, Place
from hatmatrix.ui.core.view import Activity
from hatmatrix.ui.core.workspace import Workspace
from hatmatrix.ui.stage import Stage


def install(stage: Stage) -> None:
    workspace = stage.workspace
    for picture in LessonPicture:
        stage.places.add(
            Place(
                name=picture.key,
                title=picture.title,
                area=Area.GEOMETRY if picture is LessonPicture.ADDING else Area.PLOTS,
                activities=[Activity.EXPLORE],
                make=partial(_pane, workspace, picture),
                applies=partial(_applies, workspace, picture),
                comes_forward=True,
            )
        )
    stage.places.add_strip(
        Place(
            name="digits_slider",
            title="Digits kept",
            area=Area.WORK,
            activities=[Activity.EXPLORE],
            make=partial(_slider, workspace),
            applies=partial(_applies, workspace, LessonPicture.DIGITS),
        )
    )


def _applies(workspace: Workspace, picture: LessonPicture) -> bool:
    if workspace.view.lesson != picture.lesson:
        return False
    from hatmatrix.ui.features.lesson_pictures.pane import pictured_fit

    return pictured_fit(workspace, picture) is not None


def _pane(workspace: Workspace, picture: LessonPicture) -> Pane:
    from hatmatrix.ui.features.lesson_pictures.pane import LessonPicturePane

    return LessonPicturePane(workspace, picture)


def _slider(workspace: Workspace) -> Pane:
    from hatmatrix.ui.features.lesson_pictures.slider import DigitsSlider

    return DigitsSlider(workspace)
