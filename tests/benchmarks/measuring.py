"""Fresh random data, alternating timings, and the rows of the table."""

import csv
import random
import statistics
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path


def random_columns(rows, predictors=1, places=None):
    """Small whole numbers for a hand-worked size, and two decimals for anything larger."""
    places = places or (0 if rows <= 10 else 2)
    xs = [[round(random.uniform(0, 10), places) for _ in range(rows)] for _ in range(predictors)]
    y = [3 + sum(values) + random.gauss(0, 2) for values in zip(*xs, strict=True)]
    names = [f"x{j + 1}" for j in range(predictors)]
    pairs = zip([*names, "y"], [*xs, y], strict=True)
    return {name: [f"{value:.{places}f}" for value in values] for name, values in pairs}


@contextmanager
def csv_file(columns):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "data.csv")
        with path.open("w", newline="") as file:
            csv.writer(file).writerows([columns, *zip(*columns.values(), strict=True)])
        yield path


def milliseconds(work):
    start = time.perf_counter()
    work()
    return (time.perf_counter() - start) * 1000


def alternate(ours, theirs, repeats):
    """The median time of each, taking turns so that both meet the same load. One turn warms up."""
    pairs = [(milliseconds(ours), milliseconds(theirs)) for _ in range(repeats + 1)][1:]
    return tuple(statistics.median(times) for times in zip(*pairs, strict=True))


def compared(what, ours, theirs, most):
    """`most` is the largest share of the baseline's time that is good enough."""
    verdict = "met" if ours <= most * theirs else "**missed**"
    row(
        what, f"{ours:.1f} ms", f"{theirs:.1f} ms", f"{ours / theirs:.2f}", f"≤ {most:g}: {verdict}"
    )


def bounded(what, value, most, unit="ms"):
    verdict = "met" if value <= most else "**missed**"
    row(what, f"{value:.1f} {unit}", "", "", f"≤ {most:g} {unit}: {verdict}")


def row(*cells):
    print("|", " | ".join(cells), "|", flush=True)
