"""Compares formulas, as users of R and statsmodels type them, with R's lm and predict.

    python tests/checks/everyday_formulas.py [RANDOM_FORMULAS]

Needs Rscript. It checks the names of the columns, the coefficients, the fitted values and a
prediction at a new row. It then expands random formulas, which must have R's columns or be refused.
"""

import csv
import random
import subprocess
import sys
import tempfile
from pathlib import Path

from hatmatrix import UserError
from hatmatrix.document import Table, new_document
from hatmatrix.regression import Undefined, derive
from hatmatrix.regression.prediction import Prediction
from hatmatrix.syntax import names_in

SYMBOLS = {"a": "3", "c": "1/2"}
NEW_ROW = {"x": "4.25", "z": "7", "w": "-1.5", "t": "2031", "k": "2", "g": "mid", "h": "v"} | {
    "b": "TRUE",
    "study time": "3",
    "gap": "2",
}

# A formula in R's own words, or a pair: what is typed, and what it means in R.
FORMULAS = r"""
y ~ x | y ~ x + z + w | y ~ z + x | y ~ I(x^2) + x | y ~ x + I(x^2) + I(x^3) | y ~ x - 1
y ~ -1 + x
y ~ x * g | y ~ g * h * x | y ~ (x + z + g)^2 | y ~ x:g | y ~ x + x:g | y ~ 0 + g | y ~ 0 + g:h
y ~ x*z - x:z | y ~ (x + z) * g | y ~ (1 + x) * g | y ~ `study time` + x | y ~ x + gap | y ~ y + x
y ~ poly(x, 1) | y ~ poly(x) | y ~ poly(x, 2) | y ~ poly(x, 3) | y ~ poly(x, degree = 4)
y ~ poly(x, 8) | y ~ poly(t, 3) | y ~ poly(x, deg = 2) | y ~ poly(x, 2, raw = TRUE)
y ~ poly(x, 3, raw = T) | y ~ poly(x, degree = 2, raw = FALSE) | y ~ poly(x, 2) + poly(z, 2)
y ~ poly(x, 2) * g | y ~ poly(x, 2):poly(z, 2) | y ~ poly(log(x), 2) | y ~ 0 + poly(x, 2)
y ~ poly(x, 2) + gap | y ~ poly(x - 3, 2, raw = TRUE) | y ~ g/poly(x, 2) | y ~ poly(scale(x), 2)
y ~ poly(x, 2) + x | log(y) ~ poly(x, 2) | y ~ poly(x, 1, raw = TRUE) | y ~ poly(k, 2)
y ~ scale(x) | y ~ scale(x) + scale(z) | scale(y) ~ scale(x) | y ~ scale(x) * scale(z)
y ~ scale(x, scale = FALSE) | y ~ scale(x, center = FALSE) | y ~ scale(x, center = T, scale = F)
y ~ scale(x, center = 2, scale = 5) | y ~ scale(x, TRUE, FALSE) | y ~ scale(log(x))
y ~ scale(x) + I(scale(x)^2) | y ~ scale(x) * g | y ~ scale(gap) | y ~ scale(x) + gap
y ~ scale(x, center = 1) | scale(y) ~ 0 + scale(x) | y ~ scale(x^2)
y ~ I(x - mean(x)) | y ~ I((x - mean(x))/sd(x)) | y ~ I(x/sd(x)) | y ~ I(t - min(t))
y ~ I(x/max(x)) | y ~ I(x > median(x)) | y ~ I(x/var(x)) | y ~ I(gap - mean(gap, na.rm = TRUE))
y ~ I(log(x) - mean(log(x))) | y ~ I(x - mean(x)) + I((x - mean(x))^2) | y ~ I(x/sqrt(2))
y ~ log(x) | log(y) ~ log(x) + log(z) | y ~ log10(x) | log10(y) ~ x | y ~ log2(x) | y ~ log(x, 2)
y ~ log(x, base = 10) | y ~ log(x + 1) | y ~ log1p(x) | sqrt(y) ~ sqrt(x) | y ~ exp(-x) | 1/y ~ x
y ~ abs(w) | y ~ sin(2*pi*x/12) + cos(2*pi*x/12) | y ~ I(1/x) | y ~ I(x^-2) | y ~ I(x^0.5)
y ~ I(x^1.5) | y ~ I(x/z) | y ~ I(x*z) | y ~ I(log(x)^2) | y ~ log(x/z) | I(y/z) ~ x | y - z ~ x
y ~ I(2^k) | y ~ log(z, 10) | y ~ I(x**2) | y^2 ~ x | y ~ I(x * 1e5) | y ~ I(k^(-1/2))
y ~ x + offset(z) | y ~ offset(2*x) + z | log(y) ~ x + offset(log(z)) | y ~ 0 + x + offset(z)
y ~ x + offset(z) + offset(w) | y ~ x + offset(x) | y ~ offset(x) | y ~ g + offset(z - w)
y ~ poly(x, 2) + offset(gap) | y ~ x + offset(b)
y ~ factor(k) | y ~ as.factor(k) + x | y ~ as.factor(g) * x | y ~ relevel(factor(g), ref = "mid")
y ~ relevel(factor(g), "low") * x | y ~ relevel(as.factor(k), ref = "2") | y ~ factor(g)
y ~ relevel(factor(k), ref = 3) | y ~ factor(g, levels = c("low", "mid", "high"))
y ~ factor(g, levels = c('mid', 'low')) + x | y ~ factor(k, levels = c(4, 2, 1))
y ~ factor(k, levels = 4:1) | y ~ factor(k, labels = c("one", "two", "four"))
y ~ factor(g, c("low", "mid", "high"), c("L", "M", "H")) | y ~ 0 + relevel(factor(g), "mid")
y ~ factor(x > 3) | y ~ factor(k):h | y ~ relevel(factor(g, levels = c("low", "mid")), "mid")
y ~ I(x > 3) | y ~ x + I(z >= 5) | y ~ (x > 3) | y ~ x * (z < 5) | y ~ x * I(x > 4) | y ~ x > 3
y ~ I(g == "mid") | y ~ x + I(g != "low") | y ~ I(k == 2) | y ~ I(x > 2 & z <= 6) | y ~ I(!b)
y ~ I(x < 2|x > 6) | y ~ I(g %in% c("low", "mid")) | y ~ I(k %in% c(1, 2)) | y ~ 0 + I(x > 3)
y ~ x + I((x - 4) * (x > 4)) | y ~ x + I(x * (h == "u")) | y ~ I(x > 100) + x | y ~ I(x > z)
y ~ h + I(g == "mid"):x | y ~ g + x:I(g == "mid") | I(y > 20) ~ x | I(g == "low") ~ x
y ~ as.numeric(x > 3) | y ~ as.numeric(h == "u") | y ~ I(k == "2") | y ~ I((x > 3) + (z > 3))
y ~ ifelse(x > 3, 1, 0) | y ~ ifelse(g == "mid", x, 0) | y ~ ifelse(x > 3, "big", "small")
y ~ ifelse(w > 0, log(w), 0) | y ~ ifelse(x > 6, "c", ifelse(x > 3, "b", "a")) + z
y ~ factor(ifelse(x > 3, 2, 1)) | y ~ ifelse(b, x, z) | y ~ ifelse(x > 3, TRUE, FALSE)
y ~ x + pmax(x - 4, 0) | y ~ pmin(x, 5) | y ~ pmax(x, z, 3) | y ~ x + I(pmax(0, x - 4)^2)
y ~ g/x | y ~ g/x - 1 | y ~ g/h | y ~ g + x %in% g | y ~ g/(x + z) | y ~ (g + h)/x | y ~ g/h/x
y ~ h %in% g | y ~ factor(k)/x | y ~ x/g | y ~ b/x
y ~ b | y ~ x * b | y ~ x + I(x * b) | b ~ x | y ~ b + I(x * b) | y ~ I(b == TRUE) | y ~ I(b + 0)
y ~ as.numeric(b) | y ~ factor(b) | y ~ 0 + b | y ~ I(b & x > 3)
y ~ I(a*x + c) | y ~ I(x^a) | y ~ pmax(x - a, 0) | y ~ log(x + c) | y ~ x + offset(a*z)
y ~ C(g) => y ~ factor(g) | y ~ C(k) * x => y ~ factor(k) * x
y ~ Q("study time") => y ~ `study time`
y ~ C(g, Treatment(reference="mid")) => y ~ relevel(factor(g), ref = "mid")
y ~ C(k, Treatment(4)) => y ~ relevel(factor(k), ref = "4") | Q('y') ~ x => y ~ x
y ~ C(g, levels=["mid", "low", "high"]) => y ~ factor(g, levels = c("mid", "low", "high"))
np.log(y) ~ np.log(x) => log(y) ~ log(x) | y ~ np.sqrt(x) + np.exp(w) => y ~ sqrt(x) + exp(w)
y ~ np.log10(x) + np.log1p(z) => y ~ log10(x) + log1p(z) | y ~ np.power(x, 2) => y ~ I(x^2)
y ~ x + np.square(x) => y ~ x + I(x^2) | y ~ np.maximum(x - 4, 0) => y ~ pmax(x - 4, 0)
y ~ np.where(x > 3, x, 0) => y ~ ifelse(x > 3, x, 0) | y ~ center(x) => y ~ I(x - mean(x))
y ~ np.sin(2 * np.pi * x) => y ~ sin(2 * pi * x) | y ~ I(b == True) => y ~ I(b == TRUE)
d$y ~ d$x + d$g => y ~ x + g | log(d$y) ~ I(d$x^2) => log(y) ~ I(x^2) | y ~ ln(x) => y ~ log(x)
d$y ~ d$`study time` => y ~ `study time` | df["y"] ~ df["x"] => y ~ x
lm(y ~ x) => y ~ x | lm(y ~ x + g, data = d) => y ~ x + g | lm(d$y ~ d$x) => y ~ x
fit <- lm(formula = y ~ poly(x, 2), data = my.data) => y ~ poly(x, 2) | lm(y ~ x, d) => y ~ x
summary(lm(data = d, y ~ x * z)) => y ~ x * z | > m1 = lm(y ~ x, data=d) # first => y ~ x
smf.ols("y ~ x + C(g)", data=df).fit() => y ~ x + factor(g) | "y ~ x" => y ~ x
model = ols(formula='y ~ Q("study time")', data=df) => y ~ `study time` | aov(y ~ g) => y ~ g
y ~ x + x² => y ~ x + I(x^2) | y ~ I(x²) + I(x³) => y ~ I(x^2) + I(x^3) | y ~ √x => y ~ sqrt(x)
y ~ (x + z)² => y ~ (x + z)^2 | y ~ I((x - 3²)²) => y ~ I((x - 3^2)^2) | y ~ x⁻¹ => y ~ I(x^-1)
y ~ log(x)² => y ~ I(log(x)^2) | y ~ I(x ≥ 3) => y ~ I(x >= 3)
y ~ I(g == “mid”) => y ~ I(g == "mid")
"""

# R would find a mean afresh from the new row, so each is replaced by its value first.
SCRIPT = r"""
given <- commandArgs(TRUE)
d <- read.csv(given[1], check.names = FALSE)
new <- read.csv(given[2], check.names = FALSE)
a <- 3; c <- 1/2
line <- function(values) cat(values, "\n", sep = "\t")
digits <- function(values) line(sprintf("%.17g", as.double(values)))
fixed <- function(node) {
  if (!is.call(node)) return(node)
  if (deparse(node[[1]]) %in% c("mean", "sd", "var", "min", "max", "median")) return(eval(node, d))
  if (deparse(node[[1]]) == "scale") {
    made <- attributes(eval(node, d))
    centre <- c(made$`scaled:center`, 0)[1]; spread <- c(made$`scaled:scale`, 1)[1]
    return(bquote(I((.(node[[2]]) - .(centre)) / .(spread))))
  }
  as.call(lapply(node, fixed))
}
for (text in readLines(given[3], encoding = "UTF-8")) {
  fit <- try(suppressWarnings(lm(as.formula(text), d)), silent = TRUE)
  if (inherits(fit, "try-error")) { for (k in 1:4) line("error"); next }
  line(names(coef(fit))); digits(coef(fit)); digits(fitted(fit))
  digits(tryCatch(suppressWarnings({
    again <- lm(eval(fixed(str2lang(text))), d)
    head(predict(again, rbind(new, d[names(new)])[c(1, 1 + as.integer(names(resid(fit)))), ]), 1)
  }), error = function(e) NA))
}
"""


def make_columns():
    dice = random.Random(7)

    def column(draw):
        return [str(draw()) for _ in range(60)]

    return {
        "x": column(lambda: round(dice.uniform(0.5, 9), 2)),
        "z": column(lambda: dice.randint(1, 10)),
        "w": column(lambda: round(dice.gauss(0, 2), 1)),
        "t": column(lambda: dice.randint(1990, 2025)),
        "k": column(lambda: dice.choice([1, 2, 4])),
        "g": column(lambda: dice.choice(["low", "mid", "high"])),
        "h": column(lambda: dice.choice("uv")),
        "b": column(lambda: dice.choice(["TRUE", "FALSE"])),
        "study time": column(lambda: dice.randint(0, 20)),
        "gap": column(lambda: dice.choice(["NA", 1, 2, 3, 5, 8])),
        "y": column(lambda: round(dice.uniform(5, 40), 1)),
    }


def everyday():
    """Pairs of what is typed and what R is given."""
    entries = (entry for line in FORMULAS.strip().splitlines() for entry in line.split(" | "))
    return [(entry.split(" => ")[0], entry.split(" => ")[-1]) for entry in entries]


def random_formula(dice):
    def part(depth):
        if not depth or dice.random() < 0.2:
            return dice.choice([*"xzghxzghb", *"01y", "log(x)", "poly(z, 2)", "(x > 3)"])
        sign = dice.choice([*"+++--**::/", "%in%", "^"])
        text = f"{part(depth - 1)} {sign} {dice.choice('23') if sign == '^' else part(depth - 1)}"
        return f"({text})" if dice.random() < 0.5 else text

    return f"y ~ {dice.choice(['', '', '', '0 + ', '-1 + '])}{part(dice.randint(1, 3))}"


def from_r(columns, formulas):
    with tempfile.TemporaryDirectory() as folder:
        script, data, new, texts = (Path(folder, name) for name in ("fit.R", "d", "new", "texts"))
        script.write_text(SCRIPT, encoding="utf-8")
        texts.write_text("\n".join(formulas) + "\n", encoding="utf-8")
        for path, table in ((data, columns), (new, {k: [v] for k, v in NEW_ROW.items()})):
            with path.open("w", newline="") as file:
                csv.writer(file).writerows([table, *zip(*table.values(), strict=True)])
        command = ["Rscript", script, data, new, texts]
        done = subprocess.run(command, check=True, stdout=subprocess.PIPE, encoding="utf-8")
    lines = [list(filter(None, line.split("\t"))) for line in done.stdout.split("\n")]
    return [lines[4 * k : 4 * k + 4] for k in range(len(formulas))]


def predicted(fit, columns):
    def level(variable):
        name = names_in(variable)[0]
        return fit.design.level_in(variable, columns[name].index(NEW_ROW[name]))

    levels = {variable: level(variable) for variable in fit.design.categorical}
    return Prediction.typed(fit, NEW_ROW, levels, SYMBOLS).value


def close(ours, theirs):
    ours = [None if isinstance(value, Undefined) else float(value) for value in ours]
    theirs = [None if text == "NA" else float(text) for text in theirs]
    size = max((abs(value) for value in theirs if value), default=1)
    return len(ours) == len(theirs) and all(
        a is b if None in (a, b) else abs(a - b) <= 1e-8 * max(abs(b), size / 1e4)
        for a, b in zip(ours, theirs, strict=True)
    )


def disagreement(columns, typed, results, whole=True):
    """What differs from R, or None. Raises UserError for a formula that is refused."""
    names, beta, fitted, prediction = results
    fit = derive(new_document(Table.of(columns), typed, SYMBOLS)).strict_fit()
    ours = [column.name for column in fit.design.columns]
    if ours != [name.replace("`", "") for name in names]:
        return f"names {ours}, in R {names}"
    if not close(fit.design.with_offset(fit.fitted).values(), fitted):
        return "fitted values"
    if not close(fit.coefficients, beta):
        return "coefficients"
    if whole and not close([predicted(fit, columns)], prediction):
        return f"prediction {float(predicted(fit, columns))}, in R {prediction}"
    return None


def main(count=1500):
    columns, dice = make_columns(), random.Random(11)
    pairs = everyday()
    drawn = list(dict.fromkeys(random_formula(dice) for _ in range(count)))
    results = from_r(columns, [meant for _, meant in pairs] + drawn)
    failures = refused = 0
    for k, typed in enumerate([typed for typed, _ in pairs] + drawn):
        try:
            fault = disagreement(columns, typed, results[k], whole=k < len(pairs))
        except UserError as error:
            fault = f"refused: {error}" if k < len(pairs) else None
            refused += fault is None
        if fault:
            failures += 1
            print(f"FAILED {typed}\n  {fault}")
    print(f"{len(pairs)} everyday formulas, and {len(drawn)} random ones ({refused} refused)")
    print(f"{failures} disagreements")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
