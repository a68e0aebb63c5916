"""The pane for a lesson's picture."""

from hatmatrix.lessons import LESSONS
from hatmatrix.plotdata.lessons import LessonPicture
from hatmatrix.plotdata.lessons.drawing import LessonState, has_picture, lesson_picture
from hatmatrix.plotdata.picture import Picture
from hatmatrix.regression import Fit
from hatmatrix.ui.core.workspace import Workspace
from hatmatrix.ui.widgets.plot_pane import PlotPane


def pictured_fit(workspace: Workspace, picture: LessonPicture) -> Fit | None:
    """None unless the picture's lesson applies, and the picture has something to add to it."""
    fit = workspace.columns_fit
    if fit is None or workspace.view.concealed or LESSONS[picture.lesson].obstacle(fit):
        return None
    return fit if has_picture(picture, fit, fit is workspace.fit) else None


class LessonPicturePane(PlotPane):
    """One of the lessons' pictures, of the data as they are now."""

    def __init__(self, workspace: Workspace, picture: LessonPicture) -> None:
        super().__init__(workspace, picture.key, picture.title)
        self._which = picture
        self.column.addWidget(self.plot, 1)

    def redraw(self) -> None:
        workspace = self.workspace
        if (fit := pictured_fit(workspace, self._which)) is None:
            self.show_picture(Picture.saying(workspace.obstacle))
            return
        state = LessonState(
            workspace.view.digits, fit is workspace.fit, not self.withholds_solution
        )
        self.show_picture(lesson_picture(self._which, fit, self.wording, state, self))
