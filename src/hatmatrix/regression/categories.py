"""The categorical variables of a formula: each row's level, and the order of the levels."""

import unicodedata
from collections.abc import Callable, Collection, Mapping
from dataclasses import replace
from decimal import Decimal

from flint import fmpq

from hatmatrix.errors import UserError, quoted
from hatmatrix.notation import listed
from hatmatrix.regression.block_cache import BlockCache
from hatmatrix.regression.columns import Columns, Labels, label_of, labelled, level_of
from hatmatrix.regression.variables import Variables
from hatmatrix.syntax import Value
from hatmatrix.syntax.arithmetic import fraction
from hatmatrix.syntax.calls import FACTORS, items_of, options_of
from hatmatrix.syntax.tree import (
    Call,
    Function,
    Logical,
    Name,
    Node,
    Number,
    Option,
    Quotation,
    is_condition,
    names_in,
    unwrapped,
)
from hatmatrix.syntax.usage import chooses_words, has_condition

TRUTHS = ("FALSE", "TRUE")


def layers(variable: Node) -> tuple[Node, list[Call]]:
    """What the categories are made from, and each factor(…) around it, inmost first."""
    calls: list[Call] = []
    while isinstance(inner := unwrapped(variable), Call) and inner.function in FACTORS:
        calls.insert(0, inner)
        variable = inner.operand
    return inner, calls


def follows_from_others(variable: Node) -> bool:
    """Whether a new row's level is worked out, as that of x > 3 is, rather than chosen."""
    return has_condition(variable)


def states_its_order(variable: Node) -> bool:
    """Whether the formula says which level is the baseline."""
    return any({"levels", "ref"} & options_of(call).keys() for call in layers(variable)[1])


class Categories:
    """The levels of a formula's categorical variables. A fault raises UserError."""

    def __init__(self, columns: Columns, variables: Variables, memo: BlockCache) -> None:
        self._columns = columns
        self._variables = variables
        self._memo = memo
        self._codings: dict[Node, dict[str, str]] = {}

    def is_categorical(self, variable: Node) -> bool:
        core, calls = layers(variable)
        if isinstance(core, Name):
            return bool(calls) or self._columns.is_categorical(core.name)
        return bool(calls) or is_condition(core) or chooses_words(core)

    def labels(self, variable: Node) -> list[Labels]:
        """For each block. A row whose value is not among the stated levels is blank."""
        core, calls = layers(variable)
        runs = self._own_labels(core)
        if not any(call.options for call in calls):
            return runs
        coding = self._coding(variable)
        question = ("coded", *coding.items())
        return [self._memo.get(run, question, _coded, run, coding) for run in runs]

    def ordered(self, variable: Node, present: Collection[str], baseline: str | None) -> list[str]:
        """The levels, the baseline first. As in R, a condition has both, whichever are present."""
        if is_condition(variable):
            return list(TRUTHS)
        if any(call.options for call in layers(variable)[1]):
            levels = dict.fromkeys(self._coding(variable).values())
            found = [level for level in levels if level in present]
        else:
            found = self._columns.in_order(layers(variable)[0], present)
        if states_its_order(variable):
            return found
        first = baseline and unicodedata.normalize("NFC", baseline)
        return sorted(found, key=lambda level: level != first)

    def at(
        self, variable: Node, numbers: Mapping[Node, Value], labels: Mapping[str, str]
    ) -> str | None:
        """The level of a new row, or None if it is not among those stated. Raises NoValue."""
        tree, name = arithmetic_of(layers(variable)[0])
        return self._coding(variable).get(name(self._variables.at(tree, numbers, labels).number))

    def _own_labels(self, core: Node) -> list[Labels]:
        if isinstance(core, Name):
            return self._columns.labels(core.name)
        tree, name = arithmetic_of(core)
        runs = self._variables.true_values(tree)
        return [self._memo.get(run, ("labels", core), labelled, run, name) for run in runs]

    def _coding(self, variable: Node) -> dict[str, str]:
        """The level that each of the core's labels ends as, in the order of the levels."""
        if variable not in self._codings:
            core, calls = layers(variable)
            runs = self._own_labels(core)
            found = set[str]().union(*(self._memo.get(r, "found", _found, r) for r in runs))
            own = TRUTHS if is_condition(core) else self._columns.in_order(core, found)
            coding = {label: label for label in own}
            for call in calls if found else ():
                recode = _relevelled if call.function is Function.RELEVEL else _stated
                coding = recode(call, coding)
            self._codings[variable] = coding
        return self._codings[variable]


def arithmetic_of(core: Node) -> tuple[Node, Callable[[fmpq], str]]:
    """Arithmetic that tells a row's category, and the label of each of its values."""
    if is_condition(core):
        return core, lambda value: TRUTHS[bool(value)]
    if not chooses_words(core):
        return core, level_of
    words: list[str] = []

    def numbered(node: Node) -> Node:
        match unwrapped(node):
            case Quotation(text):
                words.append(text)
                return Number(Decimal(len(words) - 1))
            case Call(options=options) as call:
                return replace(call, options=tuple(Option(k, numbered(v)) for k, v in options))
        return node

    return numbered(core), lambda value: words[int(value)]


def _stated(factor: Call, coding: dict[str, str]) -> dict[str, str]:
    """After factor(…, levels = , labels = )."""
    options = {name: list(map(_text, items_of(node))) for name, node in options_of(factor).items()}
    present = list(dict.fromkeys(coding.values()))
    levels = options.get("levels", present)
    labels = options.get("labels", levels)
    if len(set(levels)) < len(levels):
        raise UserError(f"{label_of(factor)} lists a level twice.")
    if len(labels) != len(levels):
        raise UserError(f"{label_of(factor)} needs one label for each of its {len(levels)} levels.")
    if absent := [level for level in levels if level not in present]:
        # Beside a category that is not listed, this is a slip that would silently drop its rows.
        spellings = {level.casefold().strip() for level in set(present) - set(levels)}
        for level in absent:
            if level.casefold().strip() in spellings or absent == levels:
                raise _no_such_level(factor, level, present)
    places = {level: k for k, level in enumerate(levels)}
    kept = sorted((own for own in coding if coding[own] in places), key=lambda o: places[coding[o]])
    return {own: labels[places[coding[own]]] for own in kept}


def _relevelled(relevel: Call, coding: dict[str, str]) -> dict[str, str]:
    """As in R, a number without quotes is the level's place."""
    present = list(dict.fromkeys(coding.values()))
    (reference,) = items_of(options_of(relevel)["ref"])
    first = _text(reference)
    if isinstance(reference, Number):
        if reference.value not in range(1, len(present) + 1):
            raise UserError(
                f"In {label_of(relevel)}, a number is a place among the {len(present)} levels. "
                f'For the level {first}, write ref = "{first}".'
            )
        first = present[int(reference.value) - 1]
    if first not in present:
        raise _no_such_level(relevel, first, present)
    return dict(sorted(coding.items(), key=lambda item: item[1] != first))


def _no_such_level(call: Call, level: str, present: list[str]) -> UserError:
    return UserError(
        f"{quoted(names_in(call)[0])} has no category {quoted(level)}. "
        f"It has {listed(list(map(quoted, present)))}."
    )


def _text(item: Node) -> str:
    match item:
        case Number(value):
            return level_of(fraction(value))
        case Logical(holds):
            return TRUTHS[holds]
    assert isinstance(item, Quotation)
    return item.text


def _found(run: Labels) -> set[str]:
    return {
        label for i, label in enumerate(run.labels) if not (i in run.blank or i in run.problems)
    }


def _coded(run: Labels, coding: Mapping[str, str]) -> Labels:
    unlisted = frozenset(i for i, label in enumerate(run.labels) if label not in coding)
    unlisted = unlisted.difference(run.blank, run.problems)
    labels = [coding.get(label, "") for label in run.labels]
    return Labels(labels, run.blank | unlisted, run.problems, unlisted)
