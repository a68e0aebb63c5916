"""What has to be known of a row, to work out the model's variables there."""

from collections.abc import Iterable, Mapping, Sequence

from flint import fmpq

from hatmatrix.regression.categories import arithmetic_of, follows_from_others, layers
from hatmatrix.regression.columns import Columns
from hatmatrix.regression.variables import Variables
from hatmatrix.syntax import Formula, Name, Node, Value, names_in
from hatmatrix.syntax.calls import options_of
from hatmatrix.syntax.column_types import ColumnType

_OTHER = "(other)"
_MOST_UNNAMED = 4


class Inputs:
    """The numbers and the choices of category that a model takes from each row.

    In y ~ x + I(x > 3) + I(g == "a") they are the number x and a category of g.
    """

    def __init__(
        self, model: Formula, factors: Sequence[Node], columns: Columns, variables: Variables
    ) -> None:
        self._columns = columns
        chosen = [node for node in factors if not follows_from_others(node)]
        in_x = [
            arithmetic_of(layers(node)[0])[0] if node in factors else node
            for node in model.variables
            if node not in chosen
        ]
        arithmetic = [*in_x, *model.offsets, model.response]
        named: dict[str, set[str]] = {}
        for test in (test for node in arithmetic for test in variables.compared(node)):
            named.setdefault(test.column, set()).update(test.labels)
        self.worded = tuple(named)
        """The columns of words that are compared with something."""
        self.typed = tuple(name for name in _names(arithmetic) if name not in named)
        """The columns that are read as numbers."""

        self.choices = {
            name: next((node for node in chosen if _shows(node, name)), Name(name))
            for name in _names([*in_x, *model.offsets])
            if name in named or columns.type_of(name) is ColumnType.LOGICAL
        }
        """For a compared or logical column in X, the variable whose level gives its label."""
        self.categorical = tuple(dict.fromkeys([*chosen, *self.choices.values()]))
        self.predictors = tuple(name for name in _names(in_x) if name not in self.choices)
        self.numeric = tuple(n for n in _names([*in_x, *model.offsets]) if n not in self.choices)
        """The numbers that a prediction needs: the predictors, and the columns of any offset."""
        self._named: dict[Node, set[str]] = {
            Name(name): labels
            for name, labels in named.items()
            if Name(name) not in chosen and self._count(name) > len(labels) + _MOST_UNNAMED
        }

    def level_of(self, variable: Node, label: str) -> str:
        """Where a column is only compared with a few of its many labels, the rest are one level."""
        return label if variable not in self._named or label in self._named[variable] else _OTHER

    def of_row(
        self, numbers: Mapping[str, Value], levels: Mapping[Node, str]
    ) -> tuple[dict[Node, Value], dict[str, str]]:
        """A new row's numbers, TRUE and FALSE among them, and its labels by column."""
        labels = {name: levels[node] for name, node in self.choices.items() if node in levels}
        known: dict[Node, Value] = {Name(name): value for name, value in numbers.items()}
        for name in labels.keys() - set(self.worded):
            known[Name(name)] = Value(fmpq(int(labels[name] == "TRUE")))
        return known, labels

    def _count(self, name: str) -> int:
        return len(set[str]().union(*(run.labels for run in self._columns.labels(name))))


def _names(nodes: Iterable[Node]) -> list[str]:
    return list(dict.fromkeys(name for node in nodes for name in names_in(node)))


def _shows(variable: Node, name: str) -> bool:
    """Whether its levels are the labels of that column."""
    core, calls = layers(variable)
    return core == Name(name) and not any("labels" in options_of(call) for call in calls)
