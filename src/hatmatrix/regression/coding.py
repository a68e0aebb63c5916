"""The columns of X that a formula's terms stand for, with R's treatment coding."""

import math
from collections.abc import Mapping, Sequence, Sized
from itertools import product
from typing import NamedTuple

from hatmatrix import limits
from hatmatrix.errors import UserError, quoted
from hatmatrix.records import record
from hatmatrix.regression.columns import label_of
from hatmatrix.syntax import Formula, Name, Node, Term, names_in
from hatmatrix.syntax.book import product_label
from hatmatrix.syntax.calls import columns_of
from hatmatrix.syntax.tree import PolyColumn


class Part(NamedTuple):
    """A numeric variable, or the 0/1 indicator of one level of a categorical one."""

    variable: Node
    level: str | None = None


@record
class Column:
    """A product of parts. The product of none is the column of ones."""

    parts: tuple[Part, ...] = ()

    @property
    def name(self) -> str:
        """R's name, for the summary, JSON and scripts."""
        names = [label_of(variable) + (level or "") for variable, level in self.parts]
        return ":".join(names) or "(Intercept)"

    @property
    def label(self) -> str:
        """As a book writes it, for equations, pictures and headings: t², log x, x·[g = b]."""
        return product_label(self.parts) if self.parts else "1"

    @property
    def term(self) -> Term:
        """The term of the formula that it belongs to."""
        variables = (part.variable for part in self.parts)
        return tuple(node.operand if isinstance(node, PolyColumn) else node for node in variables)

    @property
    def sources(self) -> set[str]:
        """The columns of the table that it is made from."""
        return {name for variable in self.term for name in names_in(variable)}

    @property
    def typed(self) -> str | None:
        """The name of the table's column, if it is simply one of those."""
        match self.parts:
            case [Part(Name(name), None)]:
                return name
        return None

    @classmethod
    def of(cls, variable: Node) -> "Column":
        return cls((Part(variable),))


def code(model: Formula, levels: Mapping[Node, Sequence[str]]) -> tuple[Column, ...]:
    """`levels` has each categorical variable's levels, the baseline first."""
    columns = [Column()] if model.intercept else []
    owed_intercept = not model.intercept
    for k, term in enumerate(model.terms):
        choices: list[list[Part]] = []
        for variable in term:
            if variable not in levels:
                choices.append([Part(node) for node in columns_of(variable)])
                continue
            # The baseline is dropped only if an earlier term already supplies what it would add.
            rest = set(term) - {variable}
            drop = not rest or any(rest <= set(earlier) for earlier in model.terms[:k])
            if owed_intercept:
                drop = owed_intercept = False
            choices.append([Part(variable, level) for level in levels[variable][drop:]])
        if len(columns) + math.prod(map(len, choices)) > limits.MODEL_COLUMNS:
            raise too_many({variable: levels[variable] for variable in term if variable in levels})
        columns += [Column(parts[::-1]) for parts in product(*choices[::-1])]
    return tuple(columns)


def too_many(levels: Mapping[Node, Sized]) -> UserError:
    """`levels` has the categorical variables that are to blame, if any are."""
    causes = [
        f" {quoted(label_of(variable))} has {len(found):,} categories."
        for variable, found in levels.items()
    ]
    advice = "".join(causes) or " Leave some predictors out of the model."
    return UserError(f"X can have at most {limits.MODEL_COLUMNS} columns.{advice}")
