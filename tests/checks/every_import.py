"""Imports all that an installed copy ever would. using.py runs this, with that copy's Python.

Most of the tutor loads on demand, so a missing library would otherwise show only in a lesson.
"""

import ast
from importlib import import_module
from pathlib import Path

import hatmatrix
from hatmatrix.cli.binding import choose_binding

OF_HOSTS = {"spyder", "pandas", "polars", "IPython"}
"""These are imported only where the host has loaded them."""


def imported_by(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield node.module


def main():
    # As installers/start.py does.
    import_module("pyexpat")
    choose_binding()
    package, count = Path(hatmatrix.__file__).parent, 0
    for path in sorted(package.rglob("*.py")):
        names = set(imported_by(path)) - {"_typeshed"}
        if path.stem != "__main__" and not any(name.startswith("spyder") for name in names):
            own = ".".join(path.relative_to(package.parent).with_suffix("").parts)
            for name in (own.removesuffix(".__init__"), *names):
                if name.partition(".")[0] not in OF_HOSTS:
                    import_module(name)
            count += 1
    print(count, "modules")


if __name__ == "__main__":
    main()
