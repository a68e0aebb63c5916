"""What goes across the fit plot: the user's choice, or else the most telling axis."""

from dataclasses import dataclass, replace

from hatmatrix.notation import Notation
from hatmatrix.plotdata.fit.original_scale import inverse_of
from hatmatrix.plotdata.fit.predictors import Across, Predictors, spare_predictor, uses_only
from hatmatrix.plotdata.wording import lettered
from hatmatrix.syntax import Name, Node, book_label, names_in


@dataclass(frozen=True)
class AxisChoice:
    """What the user has asked for. It outlasts edits, and counts whenever it applies."""

    chosen: Across | None = None
    original: bool = False
    """Whether transformed variables are shown as they were typed."""

    def across(
        self,
        predictors: Predictors,
        columns: tuple[str, ...],
        pinned: Predictors | None,
        concealed: bool,
    ) -> Across:
        """`columns` are the table's. A concealed fit is not plotted against ŷ."""
        if not predictors.fit.design.model.variables:
            across = _beside(predictors, columns, pinned)
        else:
            across = self._among(predictors, pinned, concealed)
        if len(across.variables) == 2:
            return across
        variables = across.variables
        for node in across.variables:
            if self.original or (pinned and not uses_only(pinned.fit.design.model.variables, node)):
                variables = (_as_typed(node),)
        return replace(across, variables=variables, original=self.original)

    def _among(self, predictors: Predictors, pinned: Predictors | None, concealed: bool) -> Across:
        """One of `options`, if there are any."""
        offered = options(predictors, concealed)
        # A pinned fit keeps its own axis, on which both lines can show.
        theirs = pinned.telling if pinned else None
        for liked in filter(None, (self.chosen, theirs)):
            for option in offered:
                if option.sources == liked.sources:
                    return option
        return predictors.telling or next(iter(offered), Across())


def options(predictors: Predictors, concealed: bool) -> list[Across]:
    """What is offered in the list. A model that has one natural picture has no list."""
    variables = predictors.variables
    if len(variables) <= 1 and predictors.telling:
        return []
    measured = tuple(node for node in variables if not predictors.levels(node))
    plane = [Across(pair) for pair in (variables, measured) if len(pair) == 2][:1]
    fitted = [] if concealed else [Across(by_fitted=True)]
    return [*fitted, *(Across((node,)) for node in variables), *plane]


def option_title(option: Across, notation: Notation) -> str:
    if option.by_fitted:
        return notation.say("against {yhat}")
    names = lettered(" and ".join(map(book_label, option.variables)), notation)
    return f"against {names}" if len(option.variables) == 1 else f"3D: {names}"


def has_original_scale(predictors: Predictors, across: Across) -> bool:
    """Whether anything on these axes is transformed, in a way that can be undone."""
    if len(across.variables) == 2:
        return False
    shown = {name for node in across.variables for name in names_in(node)}
    modelled = (node for node in predictors.variables if shown.intersection(names_in(node)))
    is_built = any(_as_typed(node) != node for node in modelled)
    return is_built or inverse_of(predictors.fit.design) is not None


def _as_typed(variable: Node) -> Node:
    names = names_in(variable)
    return Name(names[0]) if len(names) == 1 else variable


def _beside(predictors: Predictors, columns: tuple[str, ...], pinned: Predictors | None) -> Across:
    """With no predictor, as for the best level line: a pinned one, or the only other column."""
    model = predictors.fit.design.model
    others = tuple(name for name in columns if name not in names_in(model.response))
    theirs = pinned.fit.design.numeric_predictors if pinned else ()
    names = tuple(name for name in theirs if name in others) or (others if len(others) == 1 else ())
    spare = spare_predictor(predictors.fit, names)
    return Across((spare,) if spare else ())
