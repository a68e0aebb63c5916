"""The same fit in base R."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property
from textwrap import wrap

from hatmatrix.export.scripts.script import (
    LARGEST_HAT,
    MOST_PRINTED,
    Script,
    comment,
    printable,
    source_of,
    wrapped,
)
from hatmatrix.export.scripts.solver_choice import Solving
from hatmatrix.regression.coding import Column, code
from hatmatrix.syntax import Formula, Name, Node, write

_LONGEST_STATEMENT = 500
"""Numbers. R parses a statement afresh after each line, so its time grows as the square."""

_KEYWORDS = """if else repeat while function for next break in TRUE FALSE NULL Inf NaN NA pi
NA_integer_ NA_real_ NA_character_ NA_complex_"""


def string(text: str) -> str:
    """A raw string where there is something to escape, so that the text stands as typed."""
    text = printable(text)
    if not re.search(r'["\\]', text):
        return f'"{text}"'
    dashes = "-" * max((len(run) + 1 for run in re.findall(r'\)(-*)"', text)), default=0)
    return f'r"{dashes}({text}){dashes}"'


class RScript(Script):
    RESERVED = frozenset(_KEYWORDS.split())

    def lines(self) -> Iterator[str]:
        yield from self.opening("only base R, version 4 or later")
        yield from self._data()
        yield from self._design()
        for warning in self.warnings:
            yield from ("", wrapped("writeLines(c(", map(string, wrap(warning, 68)), "))", "  "))
        yield ""
        yield from self._solution()
        yield from self._printing()

    @cached_property
    def _words(self) -> dict[Node, str]:
        """The data frame's name for each numeric column, and for each categorical variable."""
        names = {Name(name): name for name in self.numeric}
        factors = {node: source_of(node) for node in self.model.labelled}
        return {node: self.identifier(name) for node, name in (names | factors).items()}

    def _renamed(self, variable: Node) -> Node:
        return self.model.restated(variable, self._words.__getitem__)

    def _as_term(self, variable: Node) -> Node:
        labelled = variable in self.model.labelled
        return Name(self._words[variable]) if labelled else self._renamed(variable)

    @cached_property
    def _formula(self) -> Formula:
        model = self.design.model
        terms = tuple(tuple(map(self._as_term, term)) for term in model.terms)
        offsets = tuple(map(self._renamed, model.offsets))
        return Formula(self._renamed(model.response), terms, model.intercept, offsets)

    def _data(self) -> Iterator[str]:
        for name, text in self.document.symbols.items():
            yield f"{self.symbols[name]} <- {self.number(text, {})}"
        yield from self._after_its_vectors(self._frame())

    def _frame(self) -> Iterator[str]:
        yield "data <- data.frame("
        for node, word in self._words.items():
            if word != source_of(node):
                yield "  " + comment(source_of(node))
            if node in self.model.labelled:
                yield from self._factor(node, word)
            else:
                yield self._vector(f"  {word} = ", word, self.cells(source_of(node))) + ","
        if self.rows[-1] + 1 == self.fit.n:
            yield f"  row.names = as.character(1:{self.fit.n})"
        else:
            numbers = [f'"{row + 1}"' for row in self.rows]
            yield self._vector("  row.names = ", "row", numbers)
        yield from (")", "")

    def _factor(self, node: Node, word: str) -> Iterator[str]:
        levels, labels = self.model.labelled[node], self.design.labels(node)
        # Two levels may differ only in characters that cannot be written.
        writable = all(map(str.isprintable, levels))
        codes = {level: string(level) if writable else str(k) for k, level in enumerate(levels)}
        yield f"  {word} = factor("
        yield self._vector("    ", word, [codes[label] for label in labels]) + ","
        yield wrapped("    levels = c(", codes.values(), ")", "  ")
        yield "  ),"

    def _vector(self, opening: str, word: str, items: list[str]) -> str:
        """In place if the data is small, and else under a name of its own, built up in parts."""
        if self.fit.n * (self.fit.p + 1) <= _LONGEST_STATEMENT:
            return wrapped(f"{opening}c(", items, ")", "  ")
        name = self.identifier(f"{word}_values")
        for start in range(0, len(items), _LONGEST_STATEMENT):
            part = ([name] if start else []) + items[start : start + _LONGEST_STATEMENT]
            self._vectors.append(wrapped(f"{name} <- c(", part, ")", "  "))
        return opening + name

    def _after_its_vectors(self, statement: Iterable[str]) -> list[str]:
        self._vectors: list[str] = []
        lines = list(statement)
        return self._vectors + lines

    def _design(self) -> Iterator[str]:
        for poly, name in self.model.bases.items():
            alpha, norm2 = self.model.basis(poly)
            vectors = (
                wrapped("  alpha = c(", alpha, ")", "  "),
                wrapped("  norm2 = c(", norm2, ")", "  "),
            )
            yield from _bound(f"{name} <- list(", vectors)
        yield f"model <- {self._formula}"
        yield f"X <- model.matrix(model, data){self._reordering}"
        same = list(map(write, self._formula.variables)) == list(
            map(write, self.design.model.variables)
        )
        if not (
            same and "".join(self.terms).isprintable() and self._columns_in_r == self.design.columns
        ):
            yield wrapped("colnames(X) <- c(", map(string, self.terms), ")", "  ")
        yield from self.offset_note
        response = self._formula.working_response
        if isinstance(response, Name):
            yield f"y <- data${response.name}"
        else:
            yield f"y <- as.numeric(with(data, {write(response)}))"

    @cached_property
    def _columns_in_r(self) -> tuple[Column, ...]:
        """R orders the variables of an interaction as they first appear in the formula."""
        model = self.design.model
        terms = tuple(tuple(sorted(term, key=model.variables.index)) for term in model.terms)
        return code(replace(model, terms=terms), self.design.factor_levels)

    @cached_property
    def _order(self) -> list[int]:
        theirs = [set(column.parts) for column in self._columns_in_r]
        return [theirs.index(set(column.parts)) for column in self.design.columns]

    @property
    def _reordering(self) -> str:
        return "" if self._order == sorted(self._order) else f"[, {_indices(self._order)}]"

    def _solution(self) -> Iterator[str]:
        fit, method, large = self.fit, self.solver.method, self.fit.n > LARGEST_HAT
        yield "terms <- colnames(X)"
        if self.drops_columns:
            yield f"kept <- {_indices(fit.kept) if fit.rank else 'integer(0)'}"
            yield "X <- X[, kept, drop = FALSE]"
        if not fit.is_ordinary:
            yield from self._weighted_solver()
            hat, fitted, leverage = "X %*% solver", "X %*% beta", "rowSums(X * t(solver))"
        elif method == Solving.FORMULA:
            yield "beta <- solve(t(X) %*% X) %*% t(X) %*% y"
            hat, fitted = "X %*% solve(t(X) %*% X) %*% t(X)", "X %*% beta"
            leverage = "rowSums((X %*% solve(t(X) %*% X)) * X)"
        else:
            yield from self._decomposition()
            hat, fitted, leverage = "Q %*% t(Q)", "Q %*% (t(Q) %*% y)", "rowSums(Q^2)"
        yield self.without_hat if large else f"H <- {hat}"
        yield f"y_hat <- {fitted if large else 'H %*% y'}"
        yield "e <- y - y_hat"
        yield f"leverage <- {leverage if large else 'diag(H)'}"

    def _weighted_solver(self) -> Iterator[str]:
        """`solver` takes y to β̂. A ridge fit with no weights has weights of 1."""
        if self.weights:
            yield f"w <- as.numeric(with(data, {write(self._renamed(self.weights))}))"
        elif self.fit.is_weighted:
            yield wrapped("w <- c(", self.listed_weights, ")", "  ")
        else:
            yield "w <- rep(1, nrow(X))"
        if self.fit.ridge:
            yield f"penalty <- {self.number(self.document.ridge, {})}"
            yield wrapped("D <- diag(c(", self.penalised, "), ncol(X))", "  ")
            yield "stacked <- rbind(sqrt(w) * X, sqrt(penalty) * D)"
        if self.solver.method == Solving.FORMULA:
            gram = "t(X) %*% (w * X)" + (" + penalty * D" if self.fit.ridge else "")
            yield f"solver <- solve({gram}) %*% t(w * X)"
        else:
            yield f"decomposition <- qr({'stacked' if self.fit.ridge else 'sqrt(w) * X'}, tol = 0)"
            yield "Q <- qr.Q(decomposition)[seq_along(y), , drop = FALSE]"
            yield "solver <- backsolve(qr.R(decomposition), t(sqrt(w) * Q))"
        yield "beta <- solver %*% y"

    def _decomposition(self) -> Iterator[str]:
        orthogonal = self.solver.method == Solving.ORTHOGONAL
        if orthogonal:
            columns = (self._vector("  ", "z", column) for column in self.orthogonal_columns())
            rows = (wrapped("  c(", row, ")", "  ") for row in self.mixing_rows())
            yield from self._after_its_vectors(_bound("Z <- cbind(", columns))
            yield from _bound("U <- rbind(", rows)
        yield f"decomposition <- qr({'Z' if orthogonal else 'X'}, tol = 0)"
        yield "Q <- qr.Q(decomposition)"
        yield f"beta <- {'U %*% ' if orthogonal else ''}qr.coef(decomposition, y)"

    def _printing(self) -> Iterator[str]:
        ours = "beta" if not self.drops_columns else "replace(rep(NA, length(terms)), kept, beta)"
        order = self._reordering.replace(", ", "", 1)
        if self.fit.ridge:
            yield from ("", "from_lm <- coef(lm.fit(stacked, c(sqrt(w) * y, rep(0, ncol(X)))))")
        elif self.fit.is_weighted:
            # lm looks among the data's columns first, and one of those may be called w.
            yield from ("", f"from_lm <- coef(lm(model, data, weights = .GlobalEnv$w)){order}")
        else:
            yield from ("", f"from_lm <- coef(lm(model, data)){order}")
        yield f"from_matrices <- {ours}"
        yield 'cat("\\nCoefficients, from the matrices and from lm:\\n")'
        yield 'writeLines(sprintf("%#18.10g %#18.10g  %s", from_matrices, from_lm, terms))'
        yield ""
        yield 'cat("\\n")'
        yield "results <- data.frame(y, y_hat, e, leverage, row.names = rownames(data))"
        if self.fit.n <= MOST_PRINTED:
            yield from ("print(results)", 'cat("\\nH:\\n")', "print(round(H, 7))")
        else:
            yield f"print(head(results, {MOST_PRINTED}))"


def _indices(places: Iterable[int]) -> str:
    return f"c({', '.join(str(j + 1) for j in places)})"


def _bound(opening: str, vectors: Iterable[str]) -> Iterator[str]:
    yield opening
    yield ",\n".join(vectors)
    yield ")"
