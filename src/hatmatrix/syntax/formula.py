"""R's model formulas: from the text to a response and a list of terms."""

from dataclasses import field
from functools import cached_property, lru_cache, reduce

from hatmatrix import limits
from hatmatrix.errors import TextError, quoted
from hatmatrix.records import record
from hatmatrix.syntax.names import resolve_names
from hatmatrix.syntax.parser import parse_formula
from hatmatrix.syntax.tree import (
    CONDITIONS,
    Binary,
    Bracket,
    Call,
    Dot,
    Function,
    Name,
    Node,
    Number,
    Operator,
    Parameter,
    Quotation,
    Unary,
    backticked,
    names_in,
    unwrapped,
    walk,
    write,
)
from hatmatrix.syntax.usage import check_arithmetic, check_variable, is_by_row

Term = tuple[Node, ...]
"""The variables that are multiplied together: one for a main effect, more for an interaction."""

_Terms = list[frozenset[Node]]
_MOST_TERMS = 4 * limits.TABLE_COLUMNS
_JOINING = (Operator.COLON, Operator.TIMES, Operator.OVER, Operator.IN)


@record
class Formula:
    """A model: what is explained, and the terms that X is built from, in R's order."""

    response: Node
    terms: tuple[Term, ...]
    intercept: bool = True
    offsets: tuple[Node, ...] = ()
    """What is inside each offset(…): it enters with a coefficient of 1."""

    nestings: tuple[tuple[Binary, frozenset[Node]], ...] = field(default=(), compare=False)
    """Each a/b or a %in% b as it was typed, with its variables, of which one must be a factor."""

    @cached_property
    def variables(self) -> tuple[Node, ...]:
        """The distinct variables of the terms."""
        return tuple(dict.fromkeys(variable for term in self.terms for variable in term))

    @cached_property
    def predictors(self) -> tuple[str, ...]:
        """The columns of the table that X is built from."""
        return tuple(dict.fromkeys(name for node in self.variables for name in names_in(node)))

    @cached_property
    def sources(self) -> tuple[str, ...]:
        """Every column of the table that the model uses."""
        return tuple(dict.fromkeys([*self.predictors, *names_in(self.working_response)]))

    @cached_property
    def symbols(self) -> tuple[str, ...]:
        parts = (part for node in (*self.variables, self.working_response) for part in walk(node))
        return tuple(dict.fromkeys(part.name for part in parts if isinstance(part, Parameter)))

    @property
    def offset(self) -> Node | None:
        """The sum of the offsets."""
        parts = map(_enclosed, self.offsets)
        return reduce(lambda a, b: Binary(Operator.PLUS, a, b), parts) if self.offsets else None

    @property
    def working_response(self) -> Node:
        """What is projected on col(X): the response, less any offsets."""
        if not self.offsets:
            return self.response
        parts = map(_enclosed, (self.response, *self.offsets))
        return Call(Function.AS_IS, reduce(lambda a, b: Binary(Operator.MINUS, a, b), parts))

    def __str__(self) -> str:
        terms = [":".join(write(_enclosed(node)) for node in term) for term in self.terms]
        right = (terms or ["1"]) if self.intercept else ["0", *terms]
        offsets = [write(Call(Function.OFFSET, node)) for node in self.offsets]
        return f"{write(self.response)} ~ {' + '.join(right + offsets)}"


@lru_cache(maxsize=64)
def read_formula(
    text: str, columns: tuple[str, ...], symbols: tuple[str, ...] = (), lenient: bool = False
) -> Formula:
    """The model that `text` describes for a table with these columns. Raises TextError.

    `lenient` is for version 1 documents, where 1*x meant x, and y ~ y*g meant y ~ g + y:g.
    """
    try:
        left, right = (resolve_names(side, columns, symbols) for side in _parse(text, columns))
        while isinstance(left, Bracket):
            left = left.operand
        check_arithmetic(left)
        if not is_by_row(left):
            raise TextError("The response, before the ~, must be a column.", left.at)
        expansion = _Expansion(left, columns, lenient)
        found = expansion.expand(right)
        terms = [term for term in found if term != {left}]
        if terms != found and any(left in term for term in terms) and not lenient:
            again = next((node for node in walk(right) if node == left), right)
            reason = f"{quoted(write(left))} is the response, so it cannot also be a predictor."
            raise TextError(reason, again.at)
    except TextError as error:
        raise error.within(text) from None
    ordered = (sorted(term, key=expansion.order.__getitem__) for term in sorted(terms, key=len))
    return Formula(
        left,
        tuple(map(tuple, ordered)),
        expansion.intercept,
        tuple(expansion.offsets),
        tuple(expansion.nestings),
    )


@lru_cache(maxsize=16)
def read_weights(text: str, columns: tuple[str, ...], symbols: tuple[str, ...] = ()) -> Node:
    """A column, or arithmetic on columns. Raises TextError."""
    try:
        tree = unwrapped(resolve_names(parse_weights(text, columns), columns, symbols))
        check_arithmetic(tree)
        if not is_by_row(tree):
            raise TextError("Weights are a column, or arithmetic on columns: 1/x^2.", tree.at)
    except TextError as error:
        raise error.within(text) from None
    return tree


def parse_weights(text: str, columns: tuple[str, ...]) -> Node:
    """They are written as a response is."""
    if "~" in text and "`" not in text:
        raise TextError("Weights are a column, or arithmetic on columns: 1/x^2.", text.index("~"))
    try:
        return _parse(f"{text} ~ 1", columns)[0]
    except TextError as error:
        if error.position < len(text):
            raise
        raise TextError("This is not finished.", len(text)) from None


def for_arithmetic(node: Node) -> str:
    """The advice for an operator that was meant as arithmetic, but joins terms."""
    return f"For arithmetic in a model, write I({write(node)})."


def _enclosed(node: Node) -> Node:
    return Bracket(node) if isinstance(node, Unary | Binary) else node


def _parse(text: str, columns: tuple[str, ...]) -> tuple[Node, Node]:
    try:
        return parse_formula(text)
    except TextError as error:
        for name in sorted(columns, key=len, reverse=True):
            if backticked(name) != name and name in text and backticked(name) not in text:
                start = text.index(name)
                if start <= error.position <= start + len(name):
                    reason = f"Put backticks around this name: {backticked(name)}"
                    raise TextError(reason, start) from None
        raise


class _Expansion:
    """Multiplies out the right side of a formula, noting the intercept and the variables' order."""

    def __init__(self, response: Node, columns: tuple[str, ...], lenient: bool) -> None:
        used = names_in(response)
        self._others = [Name(name) for name in columns if name not in used]
        self._lenient = lenient
        self.order: dict[Node, int] = {response: 0}
        self.intercept = True
        self.offsets: dict[Node, None] = {}
        self.nestings: list[tuple[Binary, frozenset[Node]]] = []

    def expand(self, node: Node, adding: bool = True) -> _Terms:
        match node:
            case Number(value) if value in (0, 1):
                self.intercept = (value == 1) == adding
                return []
            case Dot():
                return [self._variable(other) for other in self._others]
            case Bracket(operand) | Unary(Operator.PLUS, operand):
                return self.expand(operand, adding)
            case Unary(Operator.MINUS, operand):
                self.expand(operand, not adding)
                return []
            case Binary(Operator.MINUS, left, right):
                kept, removed = self.expand(left, adding), self.expand(right, not adding)
                return [term for term in kept if term not in removed]
            case Binary(Operator.PLUS, left, right):
                return list(dict.fromkeys(self.expand(left, adding) + self.expand(right, adding)))
            case Binary(Operator.IN, _, Call(Function.LIST)):
                return self._single(node)
            case Binary(operator) if operator in _JOINING:
                return list(dict.fromkeys(self._joined(node, adding)))
            case Binary(Operator.POWER):
                return self._powered(node, adding)
            case Call(Function.OFFSET, operand) if adding and is_by_row(operand):
                check_arithmetic(operand)
                self.offsets[operand] = None
                return []
            case Binary(Operator.OR, left) if not isinstance(unwrapped(left), Binary):
                reason = "“|” marks random effects, which least squares does not have. "
                raise TextError(reason + "For “or”, put it inside I(…).", node.at)
            case Unary(operator) | Binary(operator) if operator in CONDITIONS:
                return self._single(node)
            case Name() | Call():
                return self._single(node)
            case Quotation(text):
                raise TextError(f"A column's name takes no quotes: {backticked(text)}", node.at)
        raise self._no_column(node)

    def _joined(self, node: Binary, adding: bool) -> _Terms:
        a, b = (self._side(side, node, adding) for side in (node.left, node.right))
        if node.operator is Operator.COLON:
            return self._cross(a, b, node)
        if node.operator is Operator.TIMES:
            return a + b + self._cross(a, b, node)
        self.nestings.append((node, frozenset[Node]().union(*a, *b)))
        if node.operator is Operator.IN:
            return self._cross(a, [frozenset[Node]().union(*b)], node)
        return a + self._cross([frozenset[Node]().union(*a)], b, node)

    def _side(self, side: Node, node: Binary, adding: bool) -> _Terms:
        """R reads 1*x as nothing at all, and drops a term that has an offset in it."""
        for part in walk(side):
            if isinstance(part, Call) and part.function is Function.OFFSET:
                check_arithmetic(part)
        has_terms = any(isinstance(part, Name | Dot) for part in walk(side))
        if (has_terms or self._lenient) and ((terms := self.expand(side, adding)) or self._lenient):
            return terms
        if node.operator is Operator.COLON or not names_in(node):
            raise self._no_column(side)
        raise TextError(for_arithmetic(node), node.at)

    def _powered(self, node: Binary, adding: bool) -> _Terms:
        """(a + b)^2 crosses terms. R would silently read x^2 as x, which no student means."""
        if node.raised and not isinstance(node.left, Bracket | Dot):
            return self._single(Call(Function.AS_IS, node, at=node.at))
        base = terms = self._side(node.left, node, adding)
        match node.right:
            case Number(power) if power == int(power) > 0 and len(base) > 1:
                for _ in range(min(int(power), len(base)) - 1):
                    terms = self._cross(base, terms, node)
                return terms
        raise TextError(for_arithmetic(node), node.at)

    def _single(self, node: Node) -> _Terms:
        check_variable(node)
        if not is_by_row(node):
            raise self._no_column(node)
        return [self._variable(node)]

    def _no_column(self, node: Node) -> TextError:
        reason = "A term must use a column. 1 adds the intercept and 0 removes it."
        return TextError(reason, node.at)

    def _variable(self, node: Node) -> frozenset[Node]:
        self.order.setdefault(node, len(self.order))
        return frozenset([node])

    def _cross(self, left: _Terms, right: _Terms, node: Node) -> _Terms:
        if len(left) * len(right) > _MOST_TERMS:
            raise TextError(f"X can have at most {limits.MODEL_COLUMNS} columns.", node.at)
        return list(dict.fromkeys(a | b for a in left for b in right))
