"""A plot's whole content, as data."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from hatmatrix.plotdata.axis import Axis
from hatmatrix.plotdata.marks import Caption, Label, Mark


@dataclass(frozen=True, eq=False)
class Picture:
    """Marks from back to front, the ranges that they are seen in, and the words around them."""

    marks: Sequence[Mark] = ()
    x: Axis = field(default_factory=Axis)
    y: Axis = field(default_factory=Axis)
    labels: Sequence[Label] = ()
    header: Caption = field(default_factory=Caption)
    footer: Caption = field(default_factory=Caption)
    framed: bool = True
    """Whether the axes are drawn, along two edges."""

    to_scale: bool = False
    """Whether a unit is as long across as it is up."""

    message: str = ""
    """Written across the middle."""

    hint: str = ""
    """What the mouse can do here. It is shown where there is room, and never on paper."""

    @classmethod
    def saying(cls, message: str) -> "Picture":
        return cls(framed=False, message=message)

    @property
    def description(self) -> str:
        """For a screen reader."""
        has_titles = self.framed and self.x.name
        axes = f"{self.y.title} against {self.x.title}" if has_titles else ""
        parts = self.message, axes, str(self.header), str(self.footer), self.hint
        return "\n".join(filter(None, parts))
