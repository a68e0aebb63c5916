"""Which lines define a name, and what a claim about defined names says in general."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from hatmatrix.errors import TextError, UserError
from hatmatrix.language import operators as op
from hatmatrix.language.effort import spend
from hatmatrix.language.environment import Environment
from hatmatrix.language.judging import Judgement, Truth, judge
from hatmatrix.language.names import Glossary, canonical
from hatmatrix.language.reading import parse
from hatmatrix.language.resolving import interpretations
from hatmatrix.language.scope import Scope
from hatmatrix.language.sizes import Dimensions
from hatmatrix.language.tree import (
    Apply,
    Identifier,
    Known,
    NumberLiteral,
    Role,
    Statement,
    Tree,
    variables_in,
)
from hatmatrix.language.values import MatrixValue
from hatmatrix.notation import Notation

_HEADING = re.compile(
    r"\s*([^\W\d_][\w.\u0302\u0303\u0304{}]*|\\[^=\s(^']+)"
    r"(?:(?<=\b[Ft])\^?\*)?\s*(:=|<-|≔|=(?!=))"
)
_RELATION = re.compile(r"[=≠≈≤≥∼⊥∈]|\\(?:le|ge|ne|approx|sim|perp|in)q?\b")
_OPEN_TO_DEFINING = ("beta", "sigma", "v_new")
"""Quantities that have a meaning but no value."""


class NameHeading(NamedTuple):
    """The "name =" that opens a definition."""

    name: str
    end: int

    def is_named(self, key: str) -> bool:
        return canonical(key) == canonical(self.name)


def heading_of(text: str, scope: Scope) -> NameHeading | None:
    """None unless the line defines a name that has no meaning yet. Raises TextError."""
    found = _HEADING.match(text)
    if not found:
        return None
    word, rest = found[1], text[found.end() :]
    if re.search("[ᵀ⁰¹²³⁴-ⁿ]", word):
        return None
    if found[2] == "=" and _RELATION.search(re.sub(r"\(.*\)|\{.*\}|#.*", "", rest)):
        return None
    try:
        left: Tree | None = parse(word, scope).sides[0]
    except TextError:
        left = None
    name = _name(word, left)
    glossary = Glossary(Statement((left,) if left else ()), scope)
    if found[2] != "=":
        if name in scope.definitions:
            raise TextError(f"{name} is already defined above. Choose another name.", 0)
        return NameHeading(name, found.end())
    is_claim = glossary.own(name) or (left and _is_claim(word, left, rest, glossary))
    return None if is_claim or "\\" in name else NameHeading(name, found.end())


def _name(word: str, left: Tree | None) -> str:
    """β for beta, and u_1 for u₁, so that every spelling finds it."""
    if isinstance(left, Identifier):
        return left.key
    match left.parts_of(op.SUBSCRIPT) if left else ():
        case (Identifier() as stem, NumberLiteral() as number):
            return f"{stem.key}_{number.value}"
    return unicodedata.normalize("NFC", word)


def _is_claim(word: str, left: Tree, rest: str, glossary: Glossary) -> bool:
    def has_meaning(name: Identifier) -> bool:
        meant = glossary.spellings.get(name.key)
        is_fixed = name.key in ("I", "J") and (bool(glossary.spellings) or name.key in rest)
        return bool(glossary.own(name.key)) or is_fixed or meant not in (None, *_OPEN_TO_DEFINING)

    names = variables_in(left)
    if parts := left.parts_of(op.SUBSCRIPT):
        is_numbered = all(isinstance(index, NumberLiteral) for index in parts[1:])
        is_entry = "_" in unicodedata.normalize("NFKD", word) or not word.isascii()
        meant = glossary.spellings.get(names[0].key) if names else None
        return not is_numbered or (is_entry and meant in ("betahat", "e", "yhat", "y", "H"))
    if isinstance(left, Identifier):
        return has_meaning(left)
    if re.search(r"[0-9_.]", word):
        # H1 = 1 is about the ones vector.
        return word.endswith("1") and re.fullmatch(r"\s*n?[01]\s*", rest) is not None
    is_augmented = rest.lstrip().startswith("[") and all(name.key in rest for name in names)
    if is_augmented or any(part.applies(op.TRANSPOSE) for part in left.walk()):
        # Ab = [A b] and XtX = X'X are names, though they could be read as products.
        return False
    free = [name.key for name in names if not has_meaning(name)]
    is_product = not word.islower() or len(word) < 3
    return not free or (is_product and all(key in rest for key in free))


def pinned(fitted: Tree, environment: Environment, value: MatrixValue) -> Tree:
    """A definition with its measured sizes filled in, so that other lines can work it out."""
    if any(True for _ in op.free_indices(fitted)):
        return Known(value, shape=Dimensions.of(*value.shape))

    def sized(tree: Tree) -> Tree:
        is_open = any(size.terms for size in tree.shape)
        return (
            tree.changed(shape=Dimensions.of(*environment.dimensions(tree.shape)))
            if is_open
            else tree
        )

    return fitted.rewritten(sized)


def generalised(line: Statement, here: Judgement, scope: Scope) -> Judgement | None:
    """The verdict for any X and y, with any matrix in place of each that was typed in."""
    lacks_response = scope.numbers and not scope.numbers.has_response
    if here.verdict is Truth.UNREADABLE and not lacks_response:
        return None
    try:
        resolved = next(interpretations(line, scope)).statement
        needs = scope.needs(resolved)
        is_general = scope.counts and not scope.definitions.keys() & {n.key for n in needs}
        opened = line if is_general else resolved.rewritten(lambda tree: _opened(tree, scope))
    except UserError:
        return None
    if not any(name.role in (Role.QUANTITY, Role.DEFINED) for name in needs):
        return None
    if any(name.role is Role.COLUMN and name.key != "x" for name in needs):
        return None
    found = _in_general(opened, scope.notation)
    is_typed_out = any(tree.applies(op.MATRIX) or isinstance(tree, Known) for tree in opened.walk())
    if found.verdict is Truth.SHAPE:
        return found if here.verdict is Truth.SHAPE and not is_typed_out else None
    return found if found.verdict is not Truth.UNREADABLE else None


def _in_general(line: Statement, notation: Notation) -> Judgement:
    """No edit of the data changes it, so it is kept, unless that would keep the data too."""
    parts = list(line.walk())
    if any(isinstance(part, Known) for part in parts):
        return judge(line, Scope.general(notation))
    manner = tuple((p.span, p.joint, p.bracketed, p.shape, p.written) for p in parts)
    return _kept_verdict(line, notation, manner)


@lru_cache(maxsize=256)
def _kept_verdict(line: Statement, notation: Notation, manner: object) -> Judgement:
    """`manner` is how the line was typed, which the equality of trees leaves out."""
    return judge(line, Scope.general(notation))


def _opened(tree: Tree, scope: Scope) -> Tree:
    if isinstance(tree, Identifier) and tree.role is Role.COLUMN:
        raise UserError
    if not isinstance(tree, Identifier) or tree.role is not Role.DEFINED:
        return tree
    spend(500)
    definition = scope.definitions[tree.key]
    is_typed = isinstance(definition.resolved, Apply) and definition.resolved.applies(op.MATRIX)
    if definition.needs and not (is_typed and scope.has_letters(tree)):
        opened = definition.resolved.rewritten(lambda part: _opened(part, scope))
        return opened.changed(written=tree, joint=tree.joint, bracketed=True)
    rows, columns = definition.value.shape
    role = Role.ANY_MATRIX if columns > 1 else Role.ANY_VECTOR if rows > 1 else Role.ANY_NUMBER
    return tree.changed(role=role)
