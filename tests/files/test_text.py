"""A file as people really save it gives the same table as a clean one."""

from fractions import Fraction

import pytest

import hatmatrix
from hatmatrix import UserError
from hatmatrix.files import Ambiguous, Options, load

X, Y = ["1", "2", "3", "6"], ["2.5", "-5", "3", "8"]
CLEAN = "x,y\n1,2.5\n2,-5\n3,3\n6,8\n"
BODY = CLEAN.removeprefix("x,y\n")


@pytest.fixture
def read(tmp_path):
    def read(content, **options):
        path = tmp_path / "data.csv"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        loaded = load(path, options=Options(**options))
        read.notices = " ".join(loaded.notices)
        table = loaded.document.table
        return {name: table.column(j) for j, name in enumerate(table.names)}

    return read


SAME = {
    "clean": CLEAN,
    "semicolons": "x;y\n1;2,5\n2;-5\n3;3\n6;8",
    "semicolons with points": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "several tabs": "x\t\ty\n1\t2.5\n2\t\t-5\n3\t3\n6\t8",
    "spaces": CLEAN.replace(",", " "),
    "aligned with decimal commas": "  x     y\n  1   2,5\n  2    -5\n  3     3\n  6     8\n",
    "space after commas": CLEAN.replace(",", ", "),
    "quoted": '"x","y"\n"1","2,5"\n"2","-5"\n"3","3"\n"6","8"\n',
    "windows": "\ufeff" + CLEAN.replace("\n", "\r\n") + "\x1a",
    "old mac": CLEAN.replace("\n", "\r"),
    "doubled returns": CLEAN.replace("\n", "\r\r\n"),
    "pdf": CLEAN.replace(",", "\u00a0").replace("-", "−"),
    "en dash": CLEAN.replace("-", "–"),
    "sep line": "sep=;\n" + CLEAN.replace(",", ";"),
    "trailing commas": CLEAN.replace("\n", ",\n") + ",,\n,,\n",
    "trailing commas in the data": "x,y\n" + BODY.replace("\n", ",\n"),
    "offset": ",,\n" + "".join(f",{line}\n" for line in CLEAN.split()),
    "no header": BODY,
    "no header, semicolons": "1;2,5\n2;-5\n3;3\n6;8",
    "no header, spaces": "1 2,5\n2 -5\n3 3\n6 8",
    "title, no header": "Lab results\n\n" + BODY,
    "title": "Lab 3\n\n" + CLEAN,
    "title with a comma": "Lab 3, spring term\n" + CLEAN,
    "title over spaces": "Lab results\n" + CLEAN.replace(",", " "),
    "long title over spaces": "Results of lab 3 in 2024\n\n" + CLEAN.replace(",", " "),
    "details": "Exported,2024-05-17\nRows,4\n\n" + CLEAN,
    "comments": "# made in 2024\n# n, 4\n" + CLEAN.replace("3,3", "# checked\n3,3"),
    "savetxt": "# x y\n" + BODY.replace(",", " "),
    "units": "x,y\ncm,kg\n" + BODY,
    "units in brackets": "x y\n(h) [%]\n" + BODY.replace(",", " "),
    "unusual units": "x,y\nfurlongs,stone\n" + BODY,
    "one unit": "x,y\n,kg\n" + BODY,
    "group names": "Measured,\n" + CLEAN,
    "empty rows": CLEAN.replace("\n", "\n\n  \n"),
    "rules": "x   y\n--- ---\n1   2.5\n2   -5\n=======\n3   3\n6   8\n-------\n",
    "repeated header": CLEAN.replace("3,3", "x,y\n3,3"),
    "totals": CLEAN + "Total,8.5\n",
    "totals and means": CLEAN + "\nSum,8.5\nMean,2.125\n\nSource: our survey, 2024\n",
    "totals over spaces": (CLEAN + "Total,8.5\n").replace(",", " "),
    "notes": CLEAN + "\nMeasured twice\nby Ann\n",
    "notes below spaces": CLEAN.replace(",", " ") + "Data were collected in 2020 by Ann\n",
    "write.csv": '"","x","y"\n"1",1,2.5\n"2",2,-5\n"3",3,3\n"4",6,8\n',
    "write.table": '"x" "y"\n"1" 1 2.5\n"2" 2 -5\n"3" 3 3\n"4" 6 8\n',
    "R's print": "> d\n  x   y\n1 1 2.5\n2 2  -5\n3 3   3\n4 6   8\n",
    "named rows": "          x   y\nMazda RX4 1 2.5\nValiant   2  -5\n"
    "Fiat 128  3   3\nVolvo     6   8",
    "wrapped": "  x\n1 1\n2 2\n3 3\n4 6\n    y\n1 2.5\n2  -5\n3   3\n4   8\n",
    "knitr": "##   x   y\n## 1 1 2.5\n## 2 2  -5\n## 3 3   3\n## 4 6   8\n",
    "tibble": "# A tibble: 4 × 2\n      x     y\n  <dbl> <dbl>\n1     1   2.5\n2     2  -5  \n"
    "3     3   3  \n4     6   8  \n",
    "pandas": "   x    y\n0  1  2.5\n1  2   -5\n2  3    3\n3  6    8\n\n[4 rows x 2 columns]\n",
    "markdown": "| **x** | y |\n|:--|--:|\n| 1 | 2.5 |\n| 2 | -5 |\n| 3 | 3 |\n| 6 | 8 |\n",
    "bare markdown": "x | y\n--|--\n" + BODY.replace(",", " | "),
    "fenced": f"```csv\n{CLEAN}```\n",
    "across": "x 1 2 3 6\ny 2.5 -5 3 8\n",
    "markdown across": "| x | 1 | 2 | 3 | 6 |\n|-|-|-|-|-|\n| y | 2.5 | -5 | 3 | 8 |\n",
    "R matrix": "     [,1] [,2]\n[1,]    1  2.5\n[2,]    2   -5\n[3,]    3    3\n[4,]    6    8\n",
    "R named matrix": "     x   y\n[1,] 1 2.5\n[2,] 2  -5\n[3,] 3   3\n[4,] 6   8\n",
    "R by column": "A <- matrix(c(1, 2, 3, 6,\n  2.5, -5, 3, 8), nrow = 4)",
    "R by row": "matrix(c(1,2.5,2,-5,3,3,6,8), ncol=2, byrow=TRUE)",
    "R vectors": "> x <- c(1:3, 6)  # hours\n> y <- c(2.5, -5, 3, 8)\n",
    "R data.frame": "d = data.frame(x = c(1,2,3,6), y = c(2.5,-5,3,8))",
    "R rbind": "rbind(c(1,2.5), c(2,-5), c(3,3), c(6,8))",
    "MATLAB": "A = [1 2.5; 2 -5; 3 3; 6 8];",
    "MATLAB lines": "[1, 2.5\n 2, -5\n 3, 3\n 6, 8]",
    "MATLAB transposed": "[1 2 3 6; 2.5 -5 3 8]'",
    "MATLAB vectors": "x = [1 2 3 6]'; y = [2.5; -5; 3; 8];",
    "MATLAB print": ">> A\n\nA =\n\n    1    2.5\n    2   -5\n    3    3\n    6    8\n\n",
    "MATLAB parts": "A =\n\n  Column 1\n\n 1\n 2\n 3\n 6\n\n  Column 2\n\n 2.5\n -5\n 3\n 8\n",
    "numpy repr": "array([[ 1. ,  2.5],\n  [ 2. , -5. ],\n  [ 3. ,  3. ],\n"
    "  [6., 8.]], dtype=float32)",
    "numpy print": "[[ 1.   2.5]\n [ 2.  -5. ]\n [ 3.   3. ]\n [ 6.   8. ]]",
    "numpy code": "import numpy as np\nx = np.array([1, 2, 3, 6])\ny = np.array([2.5, -5, 3, 8])",
    "numpy column": "x = np.array([1, 2, 3, 6]).reshape(-1, 1)\ny = np.array([2.5, -5, 3, 8])",
    "MATLAB without brackets": "1 2.5; 2 -5; 3 3; 6 8",
    "LaTeX without brackets": r"1 & 2.5 \\ 2 & -5 \\ 3 & 3 \\ 6 & 8",
    "lists": "x = 1, 2, 3, 6\ny: 2.5 -5 3 8",
    "points": "(1, 2.5), (2, -5), (3, 3), (6, 8)",
    "LaTeX": r"$A = \begin{bmatrix} 1 & 2.5 \\ 2 & -5 \\ 3 & 3 \\ 6 & 8 \\ \end{bmatrix}$",
    "tabular": "\\begin{tabular}{|r|r|}\\hline $x$ & \\textbf{y} \\\\ \\hline\n"
    r"1 & 2.5 \\ 2 & $-5$ \\ 3 & 3 \\ 6 & 8 \\ \hline \end{tabular}",
}


@pytest.mark.parametrize("kind", SAME)
def test_same_as_the_clean_file(read, kind):
    assert read(SAME[kind]) == {"x": X, "y": Y}


@pytest.mark.parametrize(
    ("encoding", "name"),
    [
        *((code, "Größe") for code in ("utf-8", "utf-16", "utf-16-le", "utf-16-be", "utf-32")),
        *(("cp1252", name) for name in ("Größe", "durée", "año", "Preis (€)", "T (°C)", "µg")),
        ("cp1252", "ÉÉÉ"),
        ("utf-8", "температура"),
        ("utf-16", "身長センチ"),
    ],
)
def test_encodings(read, encoding, name):
    assert read(CLEAN.replace("x", name).encode(encoding)) == {name: X, "y": Y}


def test_a_stated_encoding(read):
    assert "délka ř" in read(CLEAN.replace("x", "délka ř").encode("cp1250"), encoding="cp1250")


@pytest.mark.parametrize(
    ("cells", "numbers"),
    [
        (["1.234,5", "2.000", "7"], ["1234.5", "2000", "7"]),
        (["1,234.5", "2,000", "7"], ["1234.5", "2000", "7"]),
        (["0,125", "1,000", "1,5E+03"], ["0.125", "1.000", "1.5E+03"]),
        (["1\u202f234,5", "12 000", "1'000"], ["1234.5", "12000", "1000"]),
        (["$1,200", "-$5", "($30)"], ["1200", "-5", "-30"]),
        (["1.200,50 €", "3 €", "5-"], ["1200.50", "3", "-5"]),
        (["12,34,567", "1,000", "１２"], ["1234567", "1000", "12"]),
        (["12%", "7.5 %", "0"], ["0.12", "0.075", "0"]),
        (["1", "-", "NA"], ["1", "", "NA"]),
        (["1/3", "sqrt(2)", "29 + 2/16"], ["1/3", "sqrt(2)", "29 + 2/16"]),
        # What disagrees with its column stays, to be pointed at.
        (["1.5", "2,5", "3.5"], ["1.5", "2,5", "3.5"]),
        (["12%", "15", "17"], ["12%", "15", "17"]),
        (["$1", "$2", "€3"], ["1", "2", "€3"]),
    ],
)
def test_formatted_numbers(read, cells, numbers):
    text = "x\ty\n" + "".join(f"{i * i}\t{cell}\n" for i, cell in enumerate(cells))
    assert read(text)["y"] == numbers


def test_one_column_settles_the_decimal_mark_of_another(read):
    assert read("a;b\n1.250;0,5\n2.500;1,250") == {"a": ["1250", "2500"], "b": ["0.5", "1.250"]}
    assert read('a,b\n1.250,"1,200"\n2.500,900') == {"a": ["1.250", "2.500"], "b": ["1200", "900"]}


@pytest.mark.parametrize(
    ("text", "option", "value", "expected"),
    [
        ("x\ty\n1\t1,250\n2\t2,500", "decimal", "comma", ["1.250", "2.500"]),
        ("x\ty\n1\t1,250\n2\t2,500", "decimal", "point", ["1250", "2500"]),
        ("x;y\n1;1.250\n2;2.500", "decimal", "comma", ["1250", "2500"]),
        ("My data\n1,2\n3,5", "delimiter", "comma", ["2", "5"]),
        ("y,2020\n1,2\n3,4", "header", "yes", ["1", "3"]),
        ("1,oops\n1,2\n3,4", "header", "no", ["oops", "2", "4"]),
        ("x,y\n1,2\n2,5\n3,3\n6,8\n12,18", "totals", "yes", ["2", "5", "3", "8"]),
        ("cereal,y\nTrix,2\nKix,5\nTotal,3", "totals", "no", ["2", "5", "3"]),
    ],
)
def test_ambiguous_files_name_the_option_that_settles_them(read, text, option, value, expected):
    with pytest.raises(Ambiguous, match=f"--{option} {value}"):
        read(text)
    assert read(text, **{option: value})["y"] == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("y\n3\n8\n4", {"y": ["3", "8", "4"]}),
        ("y\n3,5\n8,25", {"y": ["3.5", "8.25"]}),
        ("Exam scores\nscore\n3\n8", {"score": ["3", "8"]}),
        ("y\n1 200\n2 500", {"y": ["1200", "2500"]}),
        ("1,2\n3,4", {"x": ["1", "3"], "y": ["2", "4"]}),
        ("1 -2\n3 -4", {"x": ["1", "3"], "y": ["-2", "-4"]}),
        *((text, {"y": ["3", "8", "4"]}) for text in ("3 8 4", "3,8,4", "3\t8\t4", "c(3, 8, 4)")),
        ("[1] 3 8\n[3] 4", {"y": ["3", "8", "4"]}),
        ("A =\n\n   1.0e+03 *\n\n   1.2500\n   0.0020\n", {"y": ["1.2500e+03", "0.0020e+03"]}),
        (r"\begin{pmatrix} \frac{1}{2} \\ -\sqrt{2} \end{pmatrix}", {"y": ["1/2", "-sqrt(2)"]}),
        ("X = [1 0; 1 2]\ny = [3; 4]", {"X1": ["1", "1"], "X2": ["0", "2"], "y": ["3", "4"]}),
        ("E,I,pi,NA\n1,2,3,4", {"E": ["1"], "I": ["2"], "pi": ["3"], "NA": ["4"]}),
        ("x,x,,y\n1,2,3,4", {"x": ["1"], "x.1": ["2"], "x3": ["3"], "y": ["4"]}),
        ("[Na],(y)\n1,2\n3,4", {"[Na]": ["1", "3"], "(y)": ["2", "4"]}),
        ("# of rooms,y\n1,2", {"# of rooms": ["1"], "y": ["2"]}),
        ("study time  y\n1  52\n3  66", {"study time": ["1", "3"], "y": ["52", "66"]}),
        ("x  z  y\n1  5  3\n2     4", {"x": ["1", "2"], "z": ["5", ""], "y": ["3", "4"]}),
        ("x,z,y\n1,5,3\n2,4", {"x": ["1", "2"], "z": ["5", "4"], "y": ["3", ""]}),
        (
            "      city y\n1 New York 8\n2 San Jose 1",
            {"city": ["New York", "San Jose"], "y": ["8", "1"]},
        ),
        ("g\ty\nGroup 1\t5\nGroup 2\t6", {"g": ["Group 1", "Group 2"], "y": ["5", "6"]}),
        ("g,y\nPoor,1\nGood,9\nAverage,4", {"g": ["Poor", "Good", "Average"], "y": list("194")}),
        ("g,y\na,1\nb,9\nTotal,10", {"g": ["a", "b"], "y": ["1", "9"]}),
        ("g,y\na,1\nb,9\nc,2\n,12", {"g": ["a", "b", "c"], "y": ["1", "9", "2"]}),
        ("x,y,\n1,2,\n3,4,slope 1\n5,7,", {"x": ["1", "3", "5"], "y": ["2", "4", "7"]}),
        ("g,y\nm,\nf,2\nm,3", {"g": ["m", "f", "m"], "y": ["", "2", "3"]}),
        ("h (cm) w (kg)\n170 65", {"h (cm)": ["170"], "w (kg)": ["65"]}),
        ("My trial\ndose gain\n1 2\n3 5", {"dose": ["1", "3"], "gain": ["2", "5"]}),
        ("x,y\n", {"x": [], "y": []}),
    ],
)
def test_other_tables(read, text, expected):
    assert read(text) == expected


def test_what_is_left_out_is_told(read):
    read("Lab 3\nx,y\ncm,kg\n" + BODY + "Total,8.5\nSource: Ann\n")
    assert all(part in read.notices for part in ("Lab 3", "cm kg", "Total 8.5", "Source: Ann"))
    read(CLEAN)
    assert not read.notices


@pytest.mark.parametrize("row", range(4))
@pytest.mark.parametrize("columns", [["y"], ["x", "y"], ["y", "x"], ["g", "y"]])
def test_a_stray_word_is_pointed_at_wherever_it_is(tmp_path, columns, row):
    cells = {"x": X, "g": list("abab"), "y": [*Y[:row], "oops", *Y[row + 1 :]]}
    rows = [columns, *zip(*(cells[name] for name in columns), strict=True)]
    (tmp_path / "d.csv").write_text("\n".join(map(",".join, rows)))
    with pytest.raises(UserError, match=f"Row {row + 1}, column “y”: “oops”"):
        hatmatrix.fit(tmp_path / "d.csv", "y ~ 1")


def test_formatted_numbers_are_exact(tmp_path):
    (tmp_path / "d.csv").write_text("y\n0,1\n0,2\n")
    assert hatmatrix.fit(tmp_path / "d.csv").beta == [Fraction(3, 20)]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "no data"),
        ('x,y\n1,"2\n3,4\n5,6', "never closed"),
        ("x,y\n1,2\n2,1,200\n3,4", "Row 2.*more cells"),
        ("x,y\n1,1,200\n2,1,350", "Row 1.*more cells"),
        ("x z y\n10 5 3\n2 4\n300 1 1", "“2 4” has 2 entries"),
        ("x y\n1 2\n2 1 200\n4 5", "“2 1 200” has 3 entries"),
        ("x <- c(1, 2)\ny <- rnorm(2)", "never run"),
        ("[1 2; 3]", "Row 2 of the matrix"),
        ("x <- c(1,2,3)\ny <- c(1,2)", "equally long"),
        ("    x   y\n0   1   2\n.. ..  ..\n99  3   4", "shortened"),
        ("[[1, 2],\n ...,\n [3, 4]]", "shortened"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)) * 4, "not text"),
        (b"PK\x03\x04 cut short", "damaged"),
        ("[" * 5000 + "1" + "]" * 5000, "20 deep"),
        ("y\n" + "1\n" * 200_001, "200,000 rows"),
        (("1," * 500 + "1\n") * 3, "500 columns"),
        ("c(1:999999999)", "200,000 rows"),
    ],
    ids=lambda value: repr(value)[:20],
)
def test_refusals_name_the_cause(read, content, cause):
    with pytest.raises(UserError, match=cause):
        read(content)
