"""How the value that a task asks for is reached by hand, which is all that marking needs."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from functools import cached_property

from hatmatrix.document.tasks import AnswerForm
from hatmatrix.practice.answers import ParsedAnswer
from hatmatrix.practice.mistakes import Mistake
from hatmatrix.practice.replays import Replay
from hatmatrix.practice.working import Route, Working
from hatmatrix.regression import Matrix


class Method(ABC):
    """One value of a calculation on given data, with the right and the wrong ways to reach it."""

    one_scale = False
    """Whether its entries are in the same units, and so are rounded at the same place."""

    may_be_plain = False
    """Whether zeros and ones, or one number throughout, can be an honest wrong answer."""

    def __init__(self, key: str, label: str, form: AnswerForm) -> None:
        self.key = key
        """Its name in a Working."""
        self.label = label
        self.form = form

    @property
    @abstractmethod
    def right(self) -> Matrix | None:
        """None for an inverse that does not exist, or a basis with nothing in it."""

    @property
    @abstractmethod
    def routes(self) -> Sequence[Route]:
        """The value as a function of other values, the usual way first."""

    @property
    @abstractmethod
    def replays(self) -> Sequence[tuple[Mistake, Replay]]:
        """The known mistakes that are made at this very step."""

    @cached_property
    def is_number(self) -> bool:
        return self.right is not None and self.right.shape == (1, 1)

    @property
    def coefficient(self) -> int | None:
        """The place of the one entry of β̂ that it asks for, counting from 0."""
        return None

    @property
    def is_critical_value(self) -> bool:
        """Whether it is a percentile of t or z, which books give as ±2.776."""
        return False

    def roughly(self, working: Working, parsed: ParsedAnswer) -> Iterator[Matrix]:
        """Values near the answer that rounding on the way, off the page, could have given."""
        return iter(())
