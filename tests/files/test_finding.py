"""The table that the user meant, among whatever else the file holds."""

import pytest

import hatmatrix
from hatmatrix import UserError
from hatmatrix.files import Ambiguous, Options, load

X, Y = ["2", "3", "5", "8", "13"], ["7", "4", "12", "15", "21"]
BODY = "2,7\n3,4\n5,12\n8,15\n13,21\n"
CLEAN = "x,y\n" + BODY
NAMED = "who,x,y\nAnn,2,7\nBo,3,4\nCy,5,12\nDi,8,15\nEd,13,21\n"
SPACED = CLEAN.replace(",", " ")


def beside(text, *notes):
    lines = text.splitlines()
    notes = [*notes, *["," * notes[0].count(",")] * len(lines)]
    return "".join(f"{line},{note}\n" for line, note in zip(lines, notes, strict=False))


def below_header(text, row):
    return text.replace("\n", f"\n{row}\n", 1)


@pytest.fixture
def opened(tmp_path):
    def opened(text, formula=None, **options):
        (tmp_path / "data.txt").write_text(text, "utf-8")
        return load(tmp_path / "data.txt", formula, Options(**options))

    return opened


def columns(loaded):
    table = loaded.document.table
    return {name: table.column(j) for j, name in enumerate(table.names)}


DRESSED = {
    "long comments": "# it's \"quoted, 1, 2\n" * 150 + CLEAN,
    "comments without a space": "#site 4\n#depth,3\n" + CLEAN,
    "commented header": "# run 7\n#x y\n" + BODY.replace(",", " "),
    "comment that is no header": "# the weekly means\n#\n" + BODY.replace(",", " "),
    "percent comments": "% made in 2024\n% by Ann\n" + SPACED,
    "slashed comments": "// 3 runs\n" + CLEAN,
    "prose and a small table": "Study: 12 (draft)\n\nThere are 5 rows and\n   2 columns here\n\n"
    "Term Value Error\nB0 1.5 0.2\nB1 2.5 0.1\n\nData: x y\n" + BODY.replace(",", "  "),
    "details": "Sensor,A12\nRate,50\nGain,2.5\nOffset,0\nRuns,3\nTries,9\n\n" + CLEAN,
    "details with no gap": "Rate,50\nGain,2.5\n" + CLEAN,
    "descriptions": below_header(CLEAN, "Age in years (1-20),Height of the tree"),
    "two descriptions": below_header(CLEAN, "How old?,How tall?\n{id: Q1},{id: Q2}"),
    "descriptions above": "Age in years,Height of the tree\n" + CLEAN,
    "results beside": beside(CLEAN, ",,", ",slope,1.4", ",intercept,3", ",R2,0.9", ",n,5"),
    "results from the top": beside(CLEAN, ",slope,1.4", ",intercept,3"),
    "results with a header": beside(
        CLEAN, ",what,value", ",mean,6.2", ",SD,4.4", ",n,5", ",max,13"
    ),
    "results with no gap": beside(CLEAN, ",", "slope,1.4", "intercept,3", "r,0.9"),
    "a number beside": beside(CLEAN, ",factor", ",2.54"),
    "notes on the left": "".join(
        f"{n},,{r}\n" for n, r in zip(["", "rate", "5", "", "", ""], CLEAN.split(), strict=True)
    ),
    "second table": CLEAN + "\nk,rate\n1,0.5\n2,0.7\n",
    "wider second table": CLEAN + "\nCosts\nitem,a,b,c\nink,1,2,3\n",
    "second table over spaces": SPACED + "\nitem a b c\nink 1 2 3\npen 4 5 6\n",
    "small table above": "k,rate\n1,0.5\n2,0.7\n\n" + CLEAN,
    "results below": CLEAN + "\nSlope,1.4\nIntercept,3\nR²,0.9\n",
    "results directly below": CLEAN + "Slope,1.4\nIntercept,3\n",
    "regression output": CLEAN + "\n,Coefficients,Error\nIntercept,3,1\nX Variable 1,1.4,0.2\n",
    "unknown results below": CLEAN + "\nSteigung,1.4\nAchse,3\n",
    "mean, SD and SEM": NAMED + "Mean,6.2,11.8\nSD,4.44,6.69\nSEM,1.98,2.99\n",
    "median alone": NAMED + "Median,5,12\n",
    "minimum alone": NAMED + "Minimum,2,4\n",
    "max alone": NAMED + "Max,13,21\n",
    "count first": NAMED + "n,5,5\nStd. Dev.,4.438,6.686\nRange,11,17\n",
    "describe": NAMED + "count,5,5\nmean,6.2,11.8\nstd,4.44,6.69\nmin,2,4\n25%,3,7\n50%,5,12\n",
    "class average": NAMED + "Class average,6,12\n",
    "unknown word for the mean": NAMED + "Keskiarvo,6.2,11.8\n",
    "unknown word for the sum": NAMED + "Yhteensä,31,59\n",
    "unknown word beside a known one": NAMED + "Mean,6.2,11.8\nStreuung,4.44,6.69\n",
    "no word": NAMED + ",6.2,11.8\n",
    "label at the right": beside(CLEAN, "note") + "31,59,total\n",
    "apart with no labels": CLEAN + "\n31,59\n6.2,11.8\n4.44,6.69\n",
    "mean in the cell": CLEAN + "mean = 6.2,mean = 11.8\nn = 5,\n",
    "total on top": below_header(NAMED, "Total,31,59"),
    "several on top": below_header(NAMED, "Mean,6.2,11.8\nMax,13,21"),
    "both ends": below_header(NAMED, "Points Possible,20,25") + "Average,6.2,11.8\n",
    "max points": below_header(NAMED, "Max Points,20,25"),
    "total within": NAMED.replace("Cy", "Total,31,59\nCy"),
    "subtotals": NAMED.replace("Cy", "Subtotal,5,11\nCy") + "Subtotal,26,48\nGrand Total,31,59\n",
    "named subtotals": NAMED.replace("Cy", "East Total,5,11\nCy") + "West Total,26,48\n",
    "group means": NAMED.replace("Cy", "Mean,2.5,5.5\nCy") + "Mean,8.67,16\n",
    "summaries over spaces": SPACED + "\nMean 6.2\nStd dev 4.4\n",
    "named summaries over spaces": (NAMED + "Mean,6.2,11.8\nStd Dev,4.44,6.69\n").replace(
        ",", "  "
    ),
    "summaries with commas": (NAMED + "Mittelwert,6.2,11.8\n").replace(",", ";").replace(".", ","),
    "dates as row names": ",x,y\n"
    + "".join(f"2024-01-0{k},{r}\n" for k, r in enumerate(BODY.split(), 1)),
    "sampled row names": ",x,y\n"
    + "".join(
        f"{k},{r}\n" for k, r in zip(["4", "4.1", "-2", "9", "4.2"], BODY.split(), strict=True)
    ),
    "index saved twice": ",Unnamed: 0,x,y\n"
    + "".join(f"{k},{k},{r}\n" for k, r in enumerate(BODY.split())),
    "short header, words": NAMED.removeprefix("who,"),
    "short header, tabs": NAMED.removeprefix("who,").replace(",", "\t"),
    "mean and its spread": NAMED + "Mean ± SD,6.2 ± 4.4,11.8 ± 6.7\n",
    "quoted row numbers": '"x","y"\n'
    + "".join(f'"{9 - k}",{r}\n' for k, r in enumerate(BODY.split())),
    "a comment after numbers": SPACED.replace("3 4", "3 4  # again"),
    "labels in front, over spaces": SPACED + "Mean 6.2 11.8\nSD 4.44 6.69\n",
    "a result under its own heading": beside(CLEAN, "slope", "1.4"),
    "block comment": "/* 2 series, from\n1960 to 1982, by 5 years\n*/\n" + SPACED,
    "a lost tab": CLEAN.replace(",", "\t").replace("3\t4", "3 4"),
    "across, with words": "x  2  3  5  8  13\ny  7  4  12  15  21\n",
    "across, wrapped": "x,2,3,5,8\ny,7,4,12,15\n\nx,13\ny,21\n",
    "across, with a title": "Table 2.1\n\nx 2 3 5 8 13\ny 7 4 12 15 21\n",
    "Stata's list": "     +---------+\n     |  x    y |\n     |---------|\n"
    + "".join(f"  {k}. | {x:>2}   {y:>2} |\n" for k, (x, y) in enumerate(zip(X, Y, strict=True), 1))
    + "     +---------+\n",
    "SAS": "data a;\ninput x y @@;\ndatalines;\n2 7 3 4 5 12\n8 15 13 21\n;\nrun;\n",
    "Stata's input": "input " + SPACED + "end\n",
    "read.table": f'd <- read.table(header = TRUE, text = "\n{SPACED}")',
    "dput": "structure(list(x = c(2L, 3L, 5L, 8L, 13L), y = c(7, 4, 12, 15, 21)), "
    'class = "data.frame", row.names = c(NA, -5L))',
    "tribble": "tribble(~x, ~y,\n" + BODY.replace("\n", ",\n") + ")",
    "a script": "library(car)\nx <- c(2:3, 5, 8, 13)\ny <- c(7, 4, 12, 15, 21)\n"
    "m <- lm(y ~ x)\nplot(x, y)",
    "a dictionary": "df = pd.DataFrame({'x': [2, 3, 5, 8, 13],\n  'y': [7, 4, 12, 15, 21]})",
}


@pytest.mark.parametrize("kind", DRESSED)
def test_the_table_comes_back(opened, kind):
    loaded = opened(DRESSED[kind])
    found = columns(loaded)
    assert (found["x"], found["y"], loaded.document.formula) == (X, Y, "y ~ x")


@pytest.mark.parametrize(
    "row",
    [
        "Subtotal gastrectomy,4,9",
        "Total gastrectomy,4,9",
        "Max,4,9",
        "SD,4,9",
        "Average,4,9",
        "N,4,9",
    ],
)
@pytest.mark.parametrize("place", [1, 3, 6])
def test_an_observation_with_a_statistic_s_name_stays(opened, row, place):
    lines = NAMED.splitlines()
    lines.insert(place, row)
    assert len(columns(opened("\n".join(lines)))["y"]) == 6


def test_a_design_s_centre_point_stays(opened):
    assert len(columns(opened("x,y\n1,10\n3,30\n1,20\n3,20\n2,20\n"))["y"]) == 5


@pytest.mark.parametrize(
    ("text", "option", "value"),
    [
        (CLEAN + "\nLater\nx,y\n1,1\n2,9\n", "range", "A1:B6"),
        (CLEAN + "\nu,v\n" + BODY, "range", "A1:B6"),
        (CLEAN + "u,v\n1,1\n2,9\n", "range", "A1:B6"),
        (beside(CLEAN, ",x,y", *[",1,2"] * 5), "range", "A1:B6"),
        (NAMED + "Mean,9,9\n", "totals", "yes"),
        (NAMED + "Total sales,35,70\n", "totals", "yes"),
        (CLEAN + "6.2,11.8\n", "totals", "yes"),
        (NAMED + "Mean,6.2,11.8\nSD,4.44,6.69\nVinous,0.9,0.3\n", "totals", "yes"),
    ],
)
def test_a_doubt_is_asked_about(opened, text, option, value):
    with pytest.raises(Ambiguous, match=f"--{option} {value}"):
        opened(text)
    assert columns(opened(text, **{option: value}))["y"] == Y


def test_tables_with_one_header_can_be_joined(opened):
    text = CLEAN + "\nLater\nx,y\n1,1\n2,9\n"
    with pytest.raises(Ambiguous) as asked:
        opened(text)
    assert columns(opened(text, range=asked.value.choices[-1].value))["y"] == [*Y, "1", "9"]


def test_a_stated_range(opened):
    assert columns(opened(NAMED, range="b3:$C$4")) == {"x": ["3", "5"], "y": ["4", "12"]}
    assert columns(opened(NAMED, range="B:C")) == {"x": X, "y": Y}
    with pytest.raises(UserError, match="like B3:D20"):
        opened(NAMED, range="first")
    with pytest.raises(UserError, match="no data"):
        opened(NAMED, range="H20:K30")


def test_a_column_after_an_empty_one_is_still_the_table_s(opened):
    assert columns(opened(CLEAN.replace(",", ",,"))) == {"x": X, "y": Y}


def test_tabs_and_spaces_never_join_two_numbers(opened):
    text = "a b\ty\n1 300\t2\n2 100\t5\n"
    with pytest.raises(Ambiguous, match="both tabs and spaces"):
        opened(text)
    assert columns(opened(text, delimiter="space"))["b"] == ["300", "100"]
    assert columns(opened(text.replace("100", "10")))["b"] == ["300", "10"]
    assert columns(opened(text.replace("a b", "pay")))["pay"] == ["1300", "2100"]


@pytest.mark.parametrize(
    "names",
    [
        "exp1,exp2",
        "log2,log10",
        "sin,cos",
        "pi1,pi2",
        "abs450,abs600",
        "5 mg,10 mg",
        "Jan 2024,Feb 2024",
    ],
)
def test_names_that_look_like_values(opened, names):
    assert list(columns(opened(f"{names}\n{BODY}"))) == names.split(",")


def test_years_above_named_rows_are_a_header(opened):
    assert list(columns(opened(NAMED.replace("who,x,y", ",2021,2022")))) == ["2021", "2022"]


def test_labels_of_several_words_run_across(opened):
    found = columns(opened("Age of the tree 2 3 5 8 13\nHeight 7 4 12 15 21\n"))
    assert found == {"Age of the tree": X, "Height": Y}


@pytest.mark.parametrize(
    "code",
    ["1:5", "seq(1, 5)", "seq(1, 5, by = 1)", "np.arange(1, 6)", "linspace(1, 5, 5)", "1:1:5"],
)
def test_runs_of_numbers(opened, code):
    assert columns(opened(f"x = {code}\ny = [7, 4, 12, 15, 21]"))["x"] == list("12345")


def test_repeats(opened):
    found = columns(opened('g <- rep(c("a", "b"), each = 2)\ny <- c(rep(1, 3), 4)'))
    assert found == {"g": list("aabb"), "y": list("1114")}


@pytest.mark.parametrize(
    "text",
    [
        SPACED + "# … with 27 more rows\n",
        SPACED + "# ℹ 3 more variables: z <dbl>\n",
        "# A tibble: 40 × 2\n" + SPACED,
        SPACED + " [ reached 'max' / getOption(\"max.print\") -- omitted 95 rows ]\n",
        "    x y\n 1: 2 7\n 2: 3 4\n---\n99: 5 12\n",
        "   x  ...  y\n0  2  ...  7\n1  3  ...  4\n",
        "│ x │ y │\n│ 2 │ 7 │\n│ … │ … │\n│ 3 │ 4 │\n",
        SPACED + "\n[60 rows x 2 columns]\n",
    ],
)
def test_a_shortened_printout_is_refused(opened, text):
    with pytest.raises(UserError, match="shortened"):
        opened(text)


@pytest.mark.parametrize(
    "text",
    [
        "A = [4 0; 0 2; 1 1]; b = [2; 0; 11]",
        "b = [2 0 11]'\nA = [4 0; 0 2; 1 1]\nx = A\\b",
        "A <- matrix(c(4, 0, 1, 0, 2, 1), 3)\nb <- c(2, 0, 11)",
        "A = np.array([[4, 0], [0, 2], [1, 1]])\nb = np.array([2, 0, 11])",
        "A =\n\n   4   0\n   0   2\n   1   1\n\nb =\n\n   2\n   0\n  11\n",
        r"A = \begin{bmatrix}4&0\\0&2\\1&1\end{bmatrix},\quad "
        r"\mathbf{b} = \begin{bmatrix}2\\0\\11\end{bmatrix}",
    ],
)
def test_a_and_b_are_a_bare_system(opened, text):
    assert hatmatrix.fit(opened(text)).beta == [1, 2]


def test_with_no_header_the_response_can_be_chosen(opened):
    assert opened(BODY).response_taken == "the last column"
    assert columns(opened(BODY, response="1")) == {"y": X, "x": Y}
    assert columns(opened(BODY, "V1 ~ V2")) == {"V1": X, "V2": Y}
    assert opened(NAMED, response="x").document.formula == "x ~ y"


def with_x(*cells, delimiter=";"):
    rows = [("x", "y"), *zip(cells, Y, strict=False)]
    return "".join(f"{x}{delimiter}{y}\n" for x, y in rows)


@pytest.mark.parametrize(
    ("cells", "read"),
    [
        (["3/1/24", "17/1/24", "?"], ["2024-01-03", "2024-01-17", ""]),
        (["1/3/2024 9:30 PM", "1/17/2024 0:15"], ["2024-01-03 9:30 PM", "2024-01-17 0:15"]),
        (["2,5 kg", "1.200,5 kg", "*"], ["2.5 kg", "1200.5 kg", ""]),
        (["$1,200", " $ -   ", "$(5)"], ["1200", "0", "-5"]),
        (["3,50 €", "-   €"], ["3.50", "0"]),
        (["1", "?", "..", "#NULL!", "n.a."], ["1", "", "", "", ""]),
        (["(2.00)", "-", "4.00"], ["-2.00", "0", "4.00"]),
        (["1-1/2", "3"], ["1 1/2", "3"]),
        (["2 - 1", "0 - 0"], ["2-1", "0-0"]),
        (["-", "+", "0"], ["-", "+", "0"]),
        (["none", "some", "?"], ["none", "some", "?"]),
    ],
)
def test_cells_are_rewritten_by_their_column_s_type(opened, cells, read):
    assert columns(opened(with_x(*cells)))["x"] == read


def test_the_order_of_a_date_is_asked_only_if_it_matters(opened):
    text = "day,x,y\n03/01/2024,2,7\n04/01/2024,3,4\n03/02/2024,5,12\n"
    assert hatmatrix.fit(opened(text)).formula == "y ~ x"
    assert hatmatrix.fit(opened(text, "y ~ factor(day)")).rank == 3
    with pytest.raises(Ambiguous, match="--dates day-first or --dates month-first"):
        opened(text, "y ~ day")
    assert columns(opened(text, dates="month-first"))["day"][1] == "2024-04-01"
    with pytest.raises(Ambiguous, match="year-first"):
        opened(with_x("24-01-03", "24-01-08", "24-02-15"))


@pytest.mark.parametrize("cell", ["45429", "20240517"])
def test_a_date_that_has_lost_its_format(opened, cell):
    assert columns(opened("Start date,y\n45429,1\n"))["Start date"] == ["2024-05-17"]
    assert columns(opened(f"days,y\n{cell},1\n"))["days"] == [cell]
    assert columns(opened(f"t,y\n{cell},1\n", types={"t": "date"}))["t"] == ["2024-05-17"]


def test_one_column_of_dates_settles_another(opened):
    assert (
        columns(opened("a,b,y\n3/1/2024,25/1/2024,1\n4/1/2024,2/2/2024,2\n"))["a"][0]
        == "2024-01-03"
    )


@pytest.mark.parametrize(
    "cells", [["10/3", "10/17", "11/5"], ["28/9", "5/10", "12/10"], ["11/23", "12/23", "1/24"]]
)
def test_days_with_no_year_are_not_divided(opened, cells):
    assert opened(with_x(*cells)).document.formula == "y ~ 1"
    with pytest.raises(Ambiguous, match="--type x=category or --type x=number"):
        opened(with_x(*cells), "y ~ x")
    assert hatmatrix.fit(opened(with_x(*cells), types={"x": "number"})).terms[1:] == ["x"]


@pytest.mark.parametrize(
    "cells",
    [
        ["1/2", "1/3", "1/4"],
        ["2/16", "4/16", "3/8"],
        ["17/20", "18/20", "12/20"],
        ["5/13", "2/7", "9/14"],
    ],
)
def test_fractions_still_are(opened, cells):
    assert hatmatrix.fit(opened(with_x(*cells))).terms[1:] == ["x"]


def test_a_stated_type(opened):
    text = with_x("yes", "no", "yes", "no")
    assert hatmatrix.fit(opened(text, "x ~ 1", types={"x": "logical"})).beta == [0.5]
    assert hatmatrix.fit(opened(CLEAN, "y ~ x", types={"V1": "category"})).rank == 5
    with pytest.raises(UserError, match="no type"):
        opened(CLEAN, types={"x": "colour"})


@pytest.mark.parametrize("delimiter", [",", " ", "\t"])
@pytest.mark.parametrize(
    "cells",
    [
        ["1:30", "2:45"],
        ["0:01:30", "1:00:00"],
        ["1 kg", "2 kg"],
        ["2024-01-01 10:00", "2024-01-02 9:30"],
        ["4 1/2", "3"],
    ],
)
def test_a_value_in_several_parts_stays_one_cell(opened, cells, delimiter):
    assert columns(opened(with_x(*cells, delimiter=delimiter))) == {"x": cells, "y": Y[:2]}


def test_a_printed_series_loses_its_index(opened):
    assert columns(opened("0    1.5\n1    2.5\nName: v, dtype: float64\n")) == {"v": ["1.5", "2.5"]}


def test_signs_between_spaces_are_levels(opened):
    assert columns(opened("A B y\n- - 28\n+ - 36\n- + 18\n"))["B"] == ["-", "-", "+"]


def test_with_no_header_a_last_column_of_words_is_not_the_response(opened):
    loaded = opened("1,3,oak\n2,5,elm\n4,9,oak\n")
    assert (loaded.document.formula, loaded.response_taken) == ("x2 ~ x1", "column 2")


def test_units_with_no_header(opened):
    assert hatmatrix.fit(opened("1 kg,3 cm\n2 kg,5 cm\n4 kg,9 cm\n")).beta == [1, 2]
