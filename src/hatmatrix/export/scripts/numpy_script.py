"""The same fit in Python, with numpy."""

import keyword
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from textwrap import wrap

from hatmatrix.export.scripts.numpy_arithmetic import POLY, SCALE, NumpyArithmetic, string
from hatmatrix.export.scripts.script import LARGEST_HAT, MOST_PRINTED, Script, source_of, wrapped
from hatmatrix.export.scripts.solver_choice import Solving
from hatmatrix.regression.coding import Column
from hatmatrix.regression.columns import label_of
from hatmatrix.syntax.tree import Call, Function, Node, Operator, Unary, unwrapped, walk

_INDENT = "    "
_BUILTINS = ("np", "data", "len", "print", "zip", "float", "range", "tuple", "poly", "scale")


class NumpyScript(Script):
    RESERVED = frozenset([*keyword.kwlist, *_BUILTINS])

    def lines(self) -> Iterator[str]:
        yield from self.opening("only numpy")
        yield from ("import numpy as np", "")
        yield from self._data()
        yield from self._definitions()
        yield from self._design()
        for warning in self.warnings:
            yield ""
            yield from (f"print({string(line)})" for line in wrap(warning, 66))
        yield ""
        yield from self._solution()
        yield from self._printing()

    def arithmetic(self, node: Node, spell: Callable[[str], str]) -> str:
        return NumpyArithmetic(spell).number(node)

    @cached_property
    def _keys(self) -> dict[Node, str]:
        """Where each categorical variable is in `data`."""
        keys: dict[Node, str] = {}
        for node in self.model.labelled:
            key = source_of(node) if source_of(node) not in self.numeric else label_of(node)
            while key in (*self.numeric, *keys.values()):
                key += "_"
            keys[node] = key
        return keys

    def _data(self) -> Iterator[str]:
        for name, text in self.document.symbols.items():
            yield f"{self.symbols[name]} = {self.number(text, {})}"
        yield "data = {"
        for name in self.numeric:
            opening = f"{_INDENT}{string(name)}: np.array(["
            yield wrapped(opening, self.cells(name), "], float),", _INDENT)
        for node, key in self._keys.items():
            opening = f"{_INDENT}{string(key)}: np.array(["
            yield wrapped(opening, map(string, self.design.labels(node)), "]),", _INDENT)
        yield "}"
        if self.rows[-1] + 1 == self.fit.n:
            yield f"rows = range(1, {self.fit.n + 1})"
        else:
            yield wrapped("rows = [", (str(row + 1) for row in self.rows), "]", _INDENT)
        yield ""

    def _design(self) -> Iterator[str]:
        yield wrapped("terms = [", map(string, self.terms), "]", _INDENT)
        yield "X = np.column_stack(["
        for column in self.design.columns:
            yield f"{_INDENT}{self._column(column)},"
        yield "]).astype(float)" if self.design.factor_levels else "])"
        yield from self.offset_note
        yield f"y = {self._column(self.design.response)}"

    def _column(self, column: Column) -> str:
        writer = NumpyArithmetic(lambda key: f"data[{string(key)}]")
        factors = []
        for variable, level in column.parts:
            if level is not None and variable in self._keys:
                factors.append(f"(data[{string(self._keys[variable])}] == {string(level)})")
                continue
            tree = self.model.restated(variable, lambda node: self._keys.get(node, label_of(node)))
            if level is not None:
                test = tree if level == "TRUE" else Unary(Operator.NOT, tree)
                factors.append(f"({writer.condition(test)})")
            elif len(column.parts) == 1:
                factors.append(writer.number(unwrapped(tree)))
            else:
                factors.append(writer.number(tree))
        return " * ".join(factors) or "np.ones(len(rows))"

    def _definitions(self) -> Iterator[str]:
        """R's functions that numpy lacks, where the model uses them."""
        model = self.design.model
        nodes = [*model.variables, model.working_response, *filter(None, [self.weights])]
        parts = (part for node in nodes for part in walk(node))
        if any(isinstance(part, Call) and part.function is Function.SCALE for part in parts):
            yield from ("", SCALE, "", "")
        if self.model.polynomials:
            yield from ("", POLY, "", "")
        for poly, name in self.model.bases.items():
            yield from _stacked(f"{name} = tuple([", self.model.basis(poly))

    def _solution(self) -> Iterator[str]:
        fit, large = self.fit, self.fit.n > LARGEST_HAT
        if self.drops_columns:
            yield from (f"kept = {list(fit.kept)}", "X = X[:, kept]")
        if not fit.is_ordinary:
            yield from self._weighted_solver()
            hat, fitted, leverage = "X @ solver", "X @ beta", "np.sum(X * solver.T, axis=1)"
        elif self.solver.method == Solving.FORMULA:
            yield "beta = np.linalg.inv(X.T @ X) @ X.T @ y"
            hat, fitted = "X @ np.linalg.inv(X.T @ X) @ X.T", "X @ beta"
            leverage = "np.sum(X @ np.linalg.inv(X.T @ X) * X, axis=1)"
        else:
            yield from self._decomposition()
            hat, fitted, leverage = "Q @ Q.T", "Q @ (Q.T @ y)", "np.sum(Q**2, axis=1)"
        yield self.without_hat if large else f"H = {hat}"
        yield f"y_hat = {fitted if large else 'H @ y'}"
        yield "e = y - y_hat"
        yield f"leverage = {leverage if large else 'np.diag(H)'}"

    def _weighted_solver(self) -> Iterator[str]:
        """`solver` takes y to β̂. A ridge fit with no weights has weights of 1."""
        if self.weights:
            yield f"w = {self._column(Column.of(self.weights))}"
        elif self.fit.is_weighted:
            yield wrapped("w = np.array([", self.listed_weights, "], float)", _INDENT)
        else:
            yield "w = np.ones(len(y))"
        yield "stacked = np.sqrt(w)[:, None] * X"
        if self.fit.ridge:
            yield f"penalty = {self.number(self.document.ridge, {})}"
            yield wrapped("D = np.diag([", self.penalised, "])", _INDENT)
            yield "stacked = np.vstack([stacked, penalty**0.5 * D])"
        if self.solver.method == Solving.FORMULA:
            gram = "X.T * w @ X" + (" + penalty * D" if self.fit.ridge else "")
            yield f"solver = np.linalg.inv({gram}) @ (X.T * w)"
        else:
            yield "Q, R = np.linalg.qr(stacked)"
            yield "solver = np.linalg.solve(R, Q[: len(y)].T * np.sqrt(w))"
        yield "beta = solver @ y"

    def _decomposition(self) -> Iterator[str]:
        orthogonal = self.solver.method == Solving.ORTHOGONAL
        if orthogonal:
            yield from _stacked("Z = np.column_stack([", self.orthogonal_columns())
            yield from _stacked("U = np.array([", self.mixing_rows())
        yield f"Q, R = np.linalg.qr({'Z' if orthogonal else 'X'})"
        yield f"beta = {'U @ ' if orthogonal else ''}np.linalg.solve(R, Q.T @ y)"

    def _printing(self) -> Iterator[str]:
        fit = self.fit
        terms = "[terms[j] for j in kept]" if self.drops_columns else "terms"
        target = "np.r_[np.sqrt(w) * y, np.zeros(len(D))]" if fit.ridge else "np.sqrt(w) * y"
        problem = "X, y" if fit.is_ordinary else f"stacked, {target}"
        yield from ("", f"from_lstsq = np.linalg.lstsq({problem}, rcond=None)[0]")
        yield 'print("\\nCoefficients, from the matrices and from lstsq:")'
        yield f"for term, ours, theirs in zip({terms}, beta, from_lstsq):"
        yield _INDENT + 'print(f"{ours:#18.10g} {theirs:#18.10g}  {term}")'
        yield ""
        yield 'print("\\n   row" + "".join(f"{s:>15}" for s in ["y", "y_hat", "e", "leverage"]))'
        first = f"[:{MOST_PRINTED}]" if fit.n > MOST_PRINTED else ""
        yield f"for row, *values in zip(rows{first}, y, y_hat, e, leverage):"
        yield _INDENT + 'print(f"{row:6}" + "".join(f"{value:15.7g}" for value in values))'
        if not first:
            yield from ('print("\\nH:")', "print(np.round(H, 7))")


def _stacked(opening: str, vectors: Iterable[list[str]]) -> Iterator[str]:
    yield opening
    yield from (wrapped(f"{_INDENT}[", vector, "],", _INDENT) for vector in vectors)
    yield "])"
