"""A random table, dressed in random ways, comes back as it was or is asked about."""

import csv
import io
import random
import statistics
from datetime import date, timedelta
from fractions import Fraction

import pytest
from openpyxl import Workbook

from hatmatrix.files import Ambiguous, load
from hatmatrix.regression import derive

SUMMARIES = {
    "Total": sum,
    "Mean": statistics.mean,
    "Median": statistics.median,
    "SD": statistics.stdev,
    "SEM": lambda values: statistics.stdev(values) / len(values) ** 0.5,
    "Minimum": min,
    "Max": max,
    "Points Possible": lambda values: 1000,
}
PEOPLE = ["Ann", "Bo", "Cy Young", "Subtotal gastrectomy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy"]


class Dressed:
    """`rows` is what the file holds, and `values` what each numeric column should give."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.kind = self.random.choice([",", ";", "\t", "xlsx"])
        self.n = self.random.randint(4, 10)
        names = self.random.sample(
            ["x", "exp1", "mass", "study time", "log2"], self.random.randint(1, 3)
        )
        self.values, self.plain, cells = {}, [], {}
        if self.sometimes(0.6):
            cells["who"] = self.random.sample(PEOPLE, self.n)
        for name in [*names, "y"]:
            writers = (
                [self.numbers]
                if name == "y"
                else [self.numbers] * 3 + [self.units, self.dates, self.times]
            )
            self.values[name], cells[name] = self.random.choice(writers)(name)
        if self.sometimes():
            name, i = self.random.choice(list(self.values)), self.random.randrange(1, self.n)
            self.values[name][i] = None
            cells[name][i] = self.random.choice(["?", "*", "..", "#N/A", "#NULL!", "NA", ""])
        self.names = list(cells)
        self.rows = [self.names[:], *map(list, zip(*cells.values(), strict=True))]
        for dress in (
            self.summaries,
            self.description,
            self.row_names,
            self.side,
            self.below,
            self.above,
        ):
            if self.sometimes(0.4):
                dress()

    def sometimes(self, chance=0.3):
        return self.random.random() < chance

    def written(self, number, places):
        text = f"{float(number):.{places}f}"
        return text.replace(".", ",") if self.kind == ";" else text

    def numbers(self, name):
        places = self.random.choice([0, 1, 2])
        values = [Fraction(self.random.randint(-50, 900), 10**places) for _ in range(self.n)]
        self.plain.append(name)
        return values, [self.written(value, places) for value in values]

    def units(self, name):
        values, cells = self.numbers(name)
        self.plain.pop()
        unit = self.random.choice([" kg", "°C", "cm", " days"])
        return values, [cell + unit for cell in cells]

    def dates(self, name):
        days = [self.random.randint(15000, 20000) for _ in range(self.n)]
        form = self.random.choice(["%Y-%m-%d", "%d/%m/%Y", "%m/%d/%Y", "%d.%m.%Y", "%d %b %Y"])
        return days, [(date(1970, 1, 1) + timedelta(day)).strftime(form) for day in days]

    def times(self, name):
        minutes = [self.random.randrange(1440) for _ in range(self.n)]
        return [Fraction(m, 60) for m in minutes], [f"{m // 60}:{m % 60:02}" for m in minutes]

    def summaries(self):
        block = []
        for label in self.random.sample(list(SUMMARIES), self.random.randint(1, 3)):
            known = {
                name: [float(v) for v in self.values[name] if v is not None] for name in self.plain
            }
            row = [
                self.written(SUMMARIES[label](known[n]), 2) if n in known else ""
                for n in self.names
            ]
            block.append([label, *row[1:]])
        if self.sometimes():
            self.rows[1:1] = block
        else:
            self.rows += [[]] * self.random.randint(0, 1) + block

    def description(self):
        self.rows.insert(1, [f"What the {name} was" for name in self.names])

    def row_names(self):
        form = self.random.choice(["{}", "r{}", "{}.5"])
        names = ["", *(form.format(k) for k in range(self.n))]
        if len(self.rows) == len(names):
            self.rows = [[name, *row] for name, row in zip(names, self.rows, strict=True)]

    def side(self):
        notes = [["slope", "1"], ["intercept", "25"], ["checked by Ann"]][
            : self.random.randint(1, 3)
        ]
        width = len(self.rows[0])
        for row, note in zip(self.rows[self.random.randint(0, 1) :], notes, strict=False):
            row += [""] * (width + 1 - len(row)) + note

    def below(self):
        second = [
            ["k", "rate"],
            *([str(k), str(k * k + 3)] for k in range(self.random.randint(1, 4))),
        ]
        self.rows += [
            [],
            *self.random.choice([second, [["Costs"], *second], [["Source: our survey"]]]),
        ]

    def above(self):
        titles = [
            [["Lab 3 results"]],
            [["# made in 2024"], ["# by Ann"]],
            [["Site", "4"], ["Runs", "12"], []],
        ]
        self.rows[:0] = self.random.choice(titles)

    def save(self, path):
        width = max(map(len, self.rows)) if self.sometimes(0.5) else 0
        rows = [row + [""] * (width - len(row)) for row in self.rows]
        if self.kind == "xlsx":
            workbook = Workbook()
            for row in rows:
                workbook.active.append([stored(cell) for cell in row])
            workbook.save(path)
        else:
            text = io.StringIO()
            csv.writer(text, delimiter=self.kind).writerows(rows)
            path.write_bytes(
                text.getvalue().encode(self.random.choice(["utf-8", "utf-16", "cp1252"]))
            )
        return path


def stored(cell):
    try:
        return float(cell)
    except ValueError:
        return cell or None


def comes_back(seed, path):
    """False for a question."""
    dressed = Dressed(seed)
    formula = "y ~ " + " + ".join(f"`{name}`" for name in dressed.values if name != "y")
    try:
        document = load(dressed.save(path), formula).document
    except Ambiguous:
        return False
    assert list(document.table.names) == dressed.names, dressed.rows
    columns = derive(document).columns
    for name, values in dressed.values.items():
        (run,) = columns.numbers(name)
        assert not run.problems, dressed.rows
        found = [run[i] and Fraction(str(run[i].number)) for i in range(document.table.row_count)]
        assert found == values, dressed.rows
    return True


@pytest.mark.parametrize("first", [0, 100, 200])
def test_the_table_or_a_question_and_never_another_table(tmp_path, first):
    assert sum(comes_back(seed, tmp_path / "data") for seed in range(first, first + 100)) >= 80
