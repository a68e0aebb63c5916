"""What the fit plot and the projection add while they show a simulated sample."""

from dataclasses import replace

import numpy as np

from hatmatrix.notation import Notation
from hatmatrix.plotdata.axis import Axis
from hatmatrix.plotdata.fit.curves import Path
from hatmatrix.plotdata.fit.scatter import Scatter
from hatmatrix.plotdata.marks import Caption, Colour, Curve, Dash, Phrase, Sample
from hatmatrix.plotdata.picture import Picture
from hatmatrix.plotdata.sampling.chart import TRUTH
from hatmatrix.simulation.sample import DrawnSample
from hatmatrix.syntax.arithmetic import fraction


class ShownSample:
    """One draw, on show in place of the user's data."""

    def __init__(self, drawn: DrawnSample) -> None:
        self._drawn = drawn
        self.fit, self.source, self.beta = drawn.fit, drawn.source, drawn.beta

    def y_axis(self, scatter: Scatter) -> Axis:
        """With room for any draw, so that it stays still from one to the next."""
        own = scatter.y_axis
        ends = np.array([own.scale.plotted(fraction(end)) for end in self._drawn.reach])
        return Axis.around(own.name, ends, scatter.y, scale=own.scale)

    def with_truth(self, picture: Picture, scatter: Scatter, paths: list[Path]) -> Picture:
        if self.beta is None or not paths:
            return picture
        curves = [Curve(p.x, scatter.curve(p, self.beta), TRUTH, 2, Dash.DASHED) for p in paths]
        phrases = [*picture.header.phrases, Phrase("the truth", TRUTH, Sample(Dash.DASHED))]
        header = replace(picture.header, phrases=phrases)
        return replace(picture, marks=[*curves, *picture.marks], header=header)

    def over_projection(self, picture: Picture, notation: Notation) -> Picture:
        """The true β is drawn as a student's own would be, and needs other words."""
        if self.beta is not None:
            text = notation.say("{X}{beta} is the truth. The dashed arrow is {epsilon}.")
            others = [phrase for phrase in picture.footer.phrases if phrase.colour is not TRUTH]
            footer = replace(picture.footer, phrases=[Phrase(text, TRUTH), *others])
            picture = replace(picture, footer=footer)
        return self.labelled(picture)

    def labelled(self, picture: Picture, advice: str = "") -> Picture:
        label = Phrase(f"Simulated draw {self._drawn.number:,}. {advice}".strip(), Colour.WARNING)
        header = Caption([label, *picture.header.phrases], picture.header.lines)
        return replace(picture, header=header)
