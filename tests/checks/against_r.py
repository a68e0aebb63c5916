"""Compares every key of `hatmatrix fit --json`, and the Summary tab's numbers, with R's.

    python tests/checks/against_r.py

Needs Rscript. Exits 1 if any value is further than 1e-9 from R's, relative to its size. R's own
rounding swamps entries near 0, so the size of an entry that belongs to a row is taken to be at
least 1/10,000 of the largest in its list.
"""

import json
import math
import subprocess
import sys
import tempfile
from fractions import Fraction
from pathlib import Path

from hatmatrix.document.weighting import set_weights
from hatmatrix.export.result import KEYS, FitResult
from hatmatrix.files import load
from hatmatrix.regression import Inference, Undefined, derive
from hatmatrix.regression.anova import sequential
from hatmatrix.regression.prediction import Prediction

TOLERANCE = 1e-9
CASES = [
    ("cars", "dist ~ speed"),
    ("cars", "dist ~ 0 + speed + I(speed^2)"),
    ("mtcars", "mpg ~ wt * factor(cyl) + hp"),
    ("iris", "Sepal.Length ~ Petal.Length * Species + Sepal.Width"),
    ("airquality", "Ozone ~ Solar.R + Wind * Temp + factor(Month)"),
    ("ToothGrowth", "len ~ supp * dose"),
    ("warpbreaks", "breaks ~ wool * tension"),
    ("PlantGrowth", "weight ~ 0 + group"),
    ("InsectSprays", "sqrt(count) ~ spray"),
    ("trees", "log(Volume) ~ log(Girth) + log(Height)"),
    ("longley", "Employed ~ GNP + Unemployed + Armed.Forces + Population + Year"),
    ("swiss", "Fertility ~ Agriculture + Examination + Education + Catholic + Infant.Mortality"),
    ("stackloss", "stack.loss ~ Air.Flow + Water.Temp + Acid.Conc. - 1"),
    ("LifeCycleSavings", "sr ~ pop15 + pop75 + dpi + ddpi"),
    ("ChickWeight", "weight ~ Time + Time:factor(Diet)"),
    ("npk", "yield ~ factor(block) + N * P * K"),
    ("CO2", "uptake ~ 0 + log(conc) + Type * Treatment"),
    ("anscombe", "y4 ~ x4"),
    ("women", "weight ~ 1"),
    ("cars", "dist ~ poly(speed, 3)"),
    ("women", "weight ~ poly(height, 2, raw = TRUE)"),
    ("airquality", "log10(Ozone) ~ poly(Temp, 2) + scale(Solar.R) * scale(Wind)"),
    ("trees", "log(Volume) ~ log(Girth, 2) + offset(log(Height))"),
    ("mtcars", 'mpg ~ relevel(as.factor(cyl), ref = "6")/wt + I(hp > 150)'),
    ("mtcars", "mpg ~ wt + pmax(wt - 3, 0) + ifelse(am == 1, qsec, 0) + pmin(hp, 200)"),
    ("warpbreaks", 'breaks ~ factor(tension, levels = c("L", "M", "H")) + I(wool == "B")'),
    ("iris", 'I(Species == "virginica") ~ log2(Petal.Width) + Sepal.Length'),
]
WEIGHTED = [
    ("cars", "dist ~ speed", "1/speed^2"),
    ("cars", "dist ~ 0 + speed + I(speed^2)", "1/speed"),
    ("mtcars", "mpg ~ wt * factor(cyl) + hp", "carb - 1"),
    ("iris", "Sepal.Length ~ Petal.Length * Species", "Sepal.Width"),
    ("airquality", "Ozone ~ Solar.R + Wind + factor(Month)", "Day - 1"),
    ("trees", "log(Volume) ~ log(Girth) + offset(log(Height))", "sqrt(Height)"),
    ("ToothGrowth", "len ~ 0 + supp + dose", "dose"),
    ("stackloss", "stack.loss ~ Air.Flow + Water.Temp + I(Air.Flow + Water.Temp)", "1/Acid.Conc."),
]
PER_ROW = {"fitted", "residuals", "cooks_distance", "rstandard", "rstudent", "dffits", "dfbetas"}

# Both sides read the same file. Each line that R prints is a key, and then its values.
SCRIPT = r"""
given <- commandArgs(TRUE)
write.csv(get(given[1]), given[3], row.names = FALSE)
data <- read.csv(given[3])
for (name in names(Filter(is.character, data))) {
  values <- unique(data[[name]])
  data[[name]] <- factor(data[[name]], values[order(tolower(values), method = "radix")])
}
# R keeps residuals for rows of weight 0, and Hat Matrix leaves those rows out.
data$.w <- with(data, eval(parse(text = given[4])))
data <- data[data$.w > 0, , drop = FALSE]
fit <- lm(as.formula(given[2]), data, weights = .w)
say <- function(key, values) {
  cat(key, if (is.character(values)) values else sprintf("%.17g", as.double(values)), sep = "\t")
  cat("\n")
}
kept <- !is.na(coef(fit))
spread <- function(values) replace(coef(fit), kept, values)
table <- coef(summary(fit))
say("terms", names(coef(fit))); say("rows_used", as.integer(names(resid(fit))))
say("rank", fit$rank); say("df_residual", fit$df.residual); say("beta", coef(fit))
say("fitted", fitted(fit)); say("residuals", resid(fit)); say("leverage", hatvalues(fit))
say("sse", deviance(fit)); say("sigma_squared", sigma(fit)^2)
say("std_errors", spread(table[, 2])); say("t", spread(table[, 3]))
say("p_values", spread(table[, 4]))

# R centres R² and F by the formula's intercept, and Hat Matrix by whether 1 is in col(X).
centred <- max(abs(qr.resid(fit$qr, sqrt(weights(fit))))) < 1e-9
restated <- if (centred) update(fit, . ~ . + 1) else fit
if (centred && !attr(terms(fit), "intercept")) say("centring", "differs")
# R 4.2 counts an offset as explained, and Hat Matrix takes it from the response.
bare <- restated
if (!is.null(bare$offset)) bare$fitted.values <- bare$fitted.values - bare$offset
bare$offset <- NULL
say("r_squared", summary(bare)$r.squared)
say("adj_r_squared", summary(bare)$adj.r.squared)
say("f_statistic", c(summary(bare)$fstatistic, NA)[1])
steps <- head(anova(restated), -1)
say("anova_df", steps$Df); say("anova_squares", steps$`Sum Sq`); say("anova_p", steps$`Pr(>F)`)

# At leverage 1, R gives NaN for some measures and 0 for others. None of them exists there.
gap <- ifelse(hatvalues(fit) == 1, NA, 1)
say("cooks_distance", gap * cooks.distance(fit)); say("rstandard", gap * rstandard(fit))
say("rstudent", gap * rstudent(fit)); say("dffits", gap * dffits(fit))
say("covratio", gap * covratio(fit)); say("dfbetas", apply(gap * dfbetas(fit), 1, spread))

w <- weights(fit); X <- model.matrix(fit); slopes <- which(colnames(X) != "(Intercept)")
say("rmse", sqrt(deviance(fit) / nobs(fit))); say("aic", AIC(fit)); say("bic", BIC(fit))
say("press", sum(gap * w * (resid(fit) / (1 - hatvalues(fit)))^2))
singular <- svd(X)$d
say("singular_values", replace(singular, -seq_len(fit$rank), 0))
inflation <- function(j) {
  if (!kept[j]) return(NA)
  others <- X[, kept & seq_along(kept) != j, drop = FALSE]
  left <- function(v) sum(w * lm.wfit(others, v, w)$residuals^2)
  centre <- if (left(rep(1, nrow(X))) < 1e-15) weighted.mean(X[, j], w) else 0
  sum(w * (X[, j] - centre)^2) / left(X[, j])
}
say("vif", unlist(lapply(slopes, inflation)))
y <- model.response(model.frame(fit)) - if (is.null(fit$offset)) 0 else fit$offset
say("correlations", cov.wt(cbind(y, X[, slopes]), w, cor = TRUE)$cor)

# The last coefficient is 1/2, and the two before it are equal. R refits with those built in.
Z <- X[, kept, drop = FALSE]; k <- ncol(Z)
rest <- if (k < 3) Z[, -k, drop = FALSE] else cbind(Z[, -(k - 0:2)], Z[, k - 1] + Z[, k - 2])
if (all(kept)) {
  forced <- if (k == 1) lm(y ~ 0, offset = Z[, k] / 2, weights = w) else
    lm(y ~ 0 + rest, offset = Z[, k] / 2, weights = w)
  say("hypothesis", unlist(anova(forced, lm(y ~ 0 + Z, weights = w))[2, c("F", "Df", "Pr(>F)")]))
}

say("confint", t(confint(fit, level = 0.9))); say("variances", diag(vcov(fit)))
first <- data[names(resid(fit))[1], ]
for (name in names(Filter(is.numeric, data))) {
  if (length(unique(data[[name]])) > 12) first[[name]] <- first[[name]] + 1.25
}
ends <- function(kind) {
  suppressWarnings(predict(fit, first, interval = kind, level = 0.99, weights = 1))[2:3]
}
say("intervals", c(ends("confidence"), ends("prediction")))
"""


def output(*command):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


def from_r(name, formula, weights, path):
    script = path.with_suffix(".R")
    script.write_text(SCRIPT, encoding="utf-8")
    lines = (
        line.split("\t")
        for line in output("Rscript", script, name, formula, path, weights or "1").split("\n")
    )
    return {key: list(filter(None, values)) for key, *values in lines if key}


def new_row(document, fit):
    """The first row that is used, with 1.25 added to each column that has many values."""
    table, design, row = document.table, fit.design, fit.frame.table_row(0)
    columns = {name: table.column(table.names.index(name)) for name in design.inputs.numeric}
    texts = {
        name: f"{cells[row]} + {1.25 if len(set(cells)) > 12 else 0}"
        for name, cells in columns.items()
    }
    levels = {variable: design.level_in(variable, row) for variable in design.categorical}
    return Prediction.typed(fit, texts, levels, {})


def equations(result):
    *rest, last = result.terms
    return [f"{last} = 1/2", *([f"{rest[-1]} = {rest[-2]}"] if len(rest) > 1 else [])]


def from_hatmatrix(formula, weights, path):
    command = sys.executable, "-m", "hatmatrix", "fit", path, "--formula", formula, "--json"
    command += ("--weights", weights) if weights else ()
    document = set_weights(load(path, formula).document, weights)
    fit = derive(document).strict_fit()
    inference, steps, first = Inference(fit), sequential(fit).values(), new_row(document, fit)

    result = FitResult(fit)

    def ends(interval):
        return [None, None] if isinstance(interval, Undefined) else list(interval.ends)

    return json.loads(output(*command)) | {
        "hypothesis": fit.full_rank and list(result.test(*equations(result)).values()),
        "correlations": [list(row.values()) for row in result.correlations.values()],
        "anova_df": [step.df for step in steps],
        "anova_squares": [step.sum_of_squares for step in steps],
        "anova_p": [step.p_value for step in steps],
        "confint": list(map(ends, inference.confidence_intervals(0.9))),
        "variances": inference.variances,
        "intervals": [ends(first.interval(0.99, new)) for new in (False, True)],
    }


def numbers(value):
    if isinstance(value, list):
        return [number for item in value for number in numbers(item)]
    if value is None or isinstance(value, Undefined) or value in ("NA", "NaN"):
        return [None]
    return [float(Fraction(str(value)))]


def distance(key, ours, theirs):
    """The greatest relative difference."""
    if key == "terms":
        return 0 if ours == theirs else math.inf
    ours, theirs = numbers(ours), numbers(theirs)
    if [value is None for value in ours] != [value is None for value in theirs]:
        return math.inf
    pairs = [pair for pair in zip(ours, theirs, strict=True) if pair[0] is not None]
    floor = max((abs(b) for _, b in pairs), default=0) / 10_000 if key in PER_ROW else 0
    floor = 1e-4 if key == "correlations" else floor
    return max((abs(a - b) / max(abs(a), abs(b), floor) for a, b in pairs if a != b), default=0)


def main():
    print(output("Rscript", "-e", "cat(R.version.string)"))
    failures = 0
    cases = [*((*case, "") for case in CASES), *WEIGHTED]
    for name, formula, weights in cases:
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "data.csv")
            theirs, ours = (
                from_r(name, formula, weights, path),
                from_hatmatrix(formula, weights, path),
            )
        note = " (R's own R² and F are uncentred)" if theirs.pop("centring", None) else ""
        assert set(KEYS) - theirs.keys() == {"formula", "exact"}
        distances = {key: distance(key, ours[key], values) for key, values in theirs.items()}
        worst = max(distances, key=distances.get)
        print(f"{distances[worst]:8.1e}  {worst:15}{name}: {formula}  {weights}{note}")
        for key in (key for key, size in distances.items() if size > TOLERANCE):
            failures += 1
            print(f"  FAILED {key}\n  here: {ours[key]}\n  in R: {theirs[key]}")
    sets = {name for name, _, _ in cases}
    print(f"{len(cases)} models on {len(sets)} data sets, {failures} disagreements")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
