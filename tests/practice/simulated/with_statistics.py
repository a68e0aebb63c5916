"""Students of the skills of statistics. They use the printed fit, SSE and table."""

import re
from statistics import NormalDist

import numpy as np
from numpy import sqrt
from practice.simulated.with_matrices import inverse, residuals, square_gram, squares


def coefficients(s):
    equation = re.search(r"fit is \S+ = ([^,.]*)", s.problem.statement)[1].replace("−", "-")
    parts = re.split(r"(?=[+-])", equation.replace(" ", "").removeprefix("+"))
    sizes = (re.match(r"([+-]?)([0-9]*)", part).groups() for part in parts if part)
    return np.array([float(sign + (size or "1")) for sign, size in sizes])


def given_sse(s):
    return s.read(r"with \w+ = (\d+)")


def spread(s):
    x = s.X[:, 1]
    return s.write("spread", s.n * x.var(), not_centred=x @ x)


def total(s):
    SST = s.n * s.y.var()
    return s.write("total", SST, not_centred=s.y @ s.y, length_for_square=sqrt(SST))


def explained(s, SST, SSE):
    return s.write("explained", SST - SSE, lengths_added=(sqrt(SST) - sqrt(SSE)) ** 2)


def variance(s, SSE, df=None):
    df = df or s.n - s.p
    return s.write(
        "variance",
        SSE / df,
        n_for_n_minus_p=SSE / s.n,
        n_minus_1_for_n_minus_p=SSE / (s.n - 1),
        length_for_square=sqrt(SSE) / df,
    )


def f_test(s, SSR, SSE, MSE, df):
    MSR = s.write("mean_square", SSR / df, intercept_counted=SSR / (df + 1))
    s.write("f_ratio", MSR / MSE, sums_for_mean_squares=SSR / SSE, ratio_inverted=MSE / MSR)


def multiplier(s):
    """From the table, and the normal quantile that might be taken for it."""
    table = dict(enumerate(s.read(r"quantiles of t are (.*)"), 2))
    t = s.write(
        "multiplier",
        table[s.n - s.p],
        n_for_n_minus_p=table[s.n],
        n_minus_1_for_n_minus_p=table[s.n - 1],
    )
    return t, round(NormalDist().inv_cdf(s.read(r"the (\S+) quantiles")), 3)


def around(s, centre, margin):
    """A margin that rounds to 1.00 is kept as it is, so that the ends are written with places."""
    jotted = s.jot(margin)
    return centre + (margin if jotted == round(jotted) else jotted) * np.array([-1, 1])


def sums_of_squares(s):
    SSE = squares(s, residuals(s, s.X @ coefficients(s)))
    SST = total(s)
    SSR = explained(s, SST, SSE)
    share = s.choose(SSR / SST, 1 - s.jot(SSE / SST))
    s.write("r_squared", share, unexplained_share=SSE / SST, length_for_square=sqrt(abs(share)))


def error_variance(s):
    MSE = variance(s, squares(s, residuals(s, s.X @ coefficients(s))))
    s.write("deviation", sqrt(MSE), root_forgotten=MSE)


def standard_errors(s):
    MSE = variance(s, given_sse(s))
    V = inverse(s, square_gram(s))
    C = s.write("covariance", MSE * V, s_for_variance=sqrt(MSE) * V, variance_left_out=V)
    s.write(
        "standard_errors",
        sqrt(np.diag(C)),
        root_forgotten=np.diag(C),
        variance_left_out=sqrt(np.diag(V)),
    )


def given_summary(s):
    return s.read(r"MSE = ([0-9.]*[0-9])"), s.read(r"S\w\w = (\d+) and")


def slope_error(s, MSE, Sxx):
    return s.write(
        "slope_error",
        s.choose(sqrt(s.jot(MSE / Sxx)), s.jot(sqrt(MSE)) / s.jot(sqrt(Sxx))),
        root_forgotten=MSE / Sxx,
        variance_for_s=MSE / sqrt(Sxx),
        variance_left_out=1 / sqrt(Sxx),
    )


def t_test(s):
    slope, error = coefficients(s)[1], slope_error(s, variance(s, given_sse(s)), spread(s))
    s.write("t_ratio", slope / error, ratio_inverted=error / slope, variance_for_s=slope / error**2)
    multiplier(s)


def slope_interval(s):
    slope, error = coefficients(s)[1], slope_error(s, *given_summary(s))
    t, z = multiplier(s)
    s.write(
        "slope_interval",
        around(s, slope, t * error),
        z_for_t=around(s, slope, z * error),
        multiplier_left_out=around(s, slope, error),
    )


def prediction(s):
    at = s.read(r"= (\d+)", "prediction")
    centre = s.write("prediction", coefficients(s) @ [1, at])
    MSE, Sxx = given_summary(s)
    h = s.jot(1 / s.n + (at - s.X[:, 1].mean()) ** 2 / Sxx)
    of_mean, of_new = s.jot(MSE * h), s.jot(MSE * (1 + h))
    narrow = s.write(
        "mean_error", sqrt(of_mean), prediction_for_confidence=sqrt(of_new), root_forgotten=of_mean
    )
    wide = s.write(
        "new_error",
        s.choose(sqrt(of_new), sqrt(MSE + narrow**2), s.jot(sqrt(MSE)) * s.jot(sqrt(1 + h))),
        confidence_for_prediction=narrow,
        lengths_added=sqrt(MSE) + narrow,
        root_forgotten=of_new,
    )
    t, z = multiplier(s)
    for name, error, other, slip in (
        ("mean_interval", narrow, wide, "prediction_for_confidence"),
        ("prediction_interval", wide, narrow, "confidence_for_prediction"),
    ):
        slips = {slip: around(s, centre, t * other), "z_for_t": around(s, centre, z * error)}
        s.write(name, around(s, centre, t * error), **slips)


def anova_table(s):
    SSE = given_sse(s)
    SSR = explained(s, total(s), SSE)
    above = s.write("model_df", s.p - 1, intercept_counted=s.p)
    below = s.write("df", s.n - s.p, n_for_n_minus_p=s.n, n_minus_1_for_n_minus_p=s.n - 1)
    f_test(s, SSR, SSE, variance(s, SSE, below), above)


def hypothesis(s):
    at, claimed = s.read(r"H₀: \S+ \+ (.*)")
    C = np.array([1, at])
    gap = s.write("gap", C @ coefficients(s) - claimed, claim_left_out=C @ coefficients(s))
    V = inverse(s, square_gram(s))
    scale = s.write("gap_scale", C @ V @ C, covariance_left_out=C**2 @ np.diag(V))
    F = gap**2 / s.jot(variance(s, given_sse(s)) * scale)
    s.write("f_ratio", F, variance_left_out=gap**2 / scale, length_for_square=sqrt(abs(F)))


def likelihood(s):
    SSE = squares(s, s.y - s.X @ coefficients(s))
    v = s.write("likeliest_variance", SSE / s.n, unbiased_for_likeliest=SSE / (s.n - 2))
    height = s.write(
        "log_likelihood",
        -s.n / 2 * s.jot(np.log(2 * np.pi * v)) - s.n / 2,
        common_logarithm=-s.n / 2 * (np.log10(2 * np.pi * v) + 1),
    )
    s.write("akaike", 6 - 2 * height, variance_not_counted=4 - 2 * height)


def gauss_markov(s):
    x, sigma, Sxx = s.X[:, 1], s.read(r"σ = (\d+)"), spread(s)
    d = x - x.mean()
    k = s.write("slope_weights", d / Sxx, not_centred=x / Sxx, divided_by_length=d / sqrt(Sxx))
    s.write(
        "slope_variance",
        sigma**2 * s.choose(k @ k, 1 / Sxx),
        s_for_variance=sigma / Sxx,
        variance_left_out=1 / Sxx,
    )
    run = x[-1] - x[0]
    s.write(
        "rival_variance",
        2 * (sigma / run) ** 2,
        constant_unsquared=2 * sigma**2 / run,
        s_for_variance=2 * sigma / run**2,
    )


def units(s):
    scale, origin = s.read(r"z = (.*)\)", "new_slope")
    x, (level, slope) = s.X[:, 1], coefficients(s)
    new_slope, new_level = np.polyfit(scale * (x - origin), s.y, 1)
    s.write("new_slope", new_slope, scaled_wrong_way=slope * scale)
    s.write("new_level", new_level, dropped_sign=level - origin * slope)
    Sxx, SST = spread(s), total(s)
    r = slope * s.choose(sqrt(Sxx / SST), s.jot(sqrt(Sxx)) / s.jot(sqrt(SST)))
    s.write("correlation", r, root_forgotten=r**2, ratio_inverted=slope * sqrt(SST / Sxx))


def group_means(s):
    group = (s.X[:, 1:] @ [1, 2]).astype(int)
    means = s.write("means", [s.y[group == k].mean() for k in range(3)])
    s.write("effects", means - [0, means[0], means[0]], means_for_differences=means)
    SSE = squares(s, s.y - means[group])
    f_test(s, explained(s, total(s), SSE), SSE, variance(s, SSE), 2)


def tilt(s):
    u, v = s.X.T[1:]
    slope, other = np.polyfit(u, v, 1)[0], np.polyfit(v, u, 1)[0]
    return s.write("tilt", slope, x_y_exchanged=other, not_centred=u @ v / (u @ u))


def own_part(s):
    (u, v), slope = s.X.T[1:], tilt(s)
    left = v - v.mean() - slope * (u - u.mean())
    return s.write("own_part", left, residuals_reversed=-left, not_centred=v - slope * u)


def controlling(s):
    own = own_part(s)
    s.write(
        "partial_slope",
        own @ s.y / (own @ own),
        separate_slopes=np.polyfit(s.X[:, 2], s.y, 1)[0],
        divided_by_length=own @ s.y / sqrt(own @ own),
    )


def collinearity(s):
    own = own_part(s)
    left = own @ own / (s.n * s.X[:, 2].var())
    shared = s.write("shared", 1 - left, unexplained_share=left)
    s.write("inflation", 1 / (1 - shared), unexplained_share=1 / shared, ratio_inverted=1 - shared)


def omitted(s):
    (_, kept, dropped), slope = coefficients(s), tilt(s)
    bias = s.write("bias", slope * dropped, wrong_coefficient=slope * kept)
    short = s.choose(kept + bias, np.polyfit(s.X[:, 1], s.y, 1)[0])
    s.write("short_slope", short, dropped_sign=kept - bias)


def leverage(s, name, row, Sxx):
    d = s.X[int(row) - 1, 1] - s.X[:, 1].mean()
    return s.write(
        name,
        s.jot(1 / s.n) + s.jot(d**2 / Sxx),
        one_over_n_left_out=d**2 / Sxx,
        constant_unsquared=1 / s.n + abs(d) / Sxx,
    )


def leverages(s):
    s.write("x_mean", s.X[:, 1].mean())
    Sxx = spread(s)
    *_, h = (leverage(s, k, s.read(r"row (\d)", k), Sxx) for k in ("near_leverage", "far_leverage"))
    step = s.read(r"by (\d)", "pull")
    s.write("pull", step * h, other_share=step * (1 - h))


def leave_one_out(s):
    row = s.read(r"row (\d)")
    e = (s.y - s.X @ coefficients(s))[int(row) - 1]
    e = s.write("residual", e, residuals_reversed=-e)
    MSE, Sxx = given_summary(s)
    h = leverage(s, "own_leverage", row, Sxx)
    d = s.write(
        "deleted_residual",
        e / (1 - h),
        other_share=e / h,
        multiplied_for_divided=e * (1 - h),
        studentised_root=e / sqrt(1 - h),
    )
    cook = s.choose(d**2 * h / (2 * MSE), s.jot(e**2 / (2 * MSE)) * s.jot(h / (1 - h) ** 2))
    s.write("cooks_distance", cook, variance_left_out=d**2 * h / 2)


STUDENTS = {
    "sums-of-squares": sums_of_squares,
    "error-variance": error_variance,
    "standard-errors": standard_errors,
    "likelihood": likelihood,
    "t-test": t_test,
    "slope-interval": slope_interval,
    "prediction": prediction,
    "anova-table": anova_table,
    "hypothesis": hypothesis,
    "gauss-markov": gauss_markov,
    "units": units,
    "group-means": group_means,
    "controlling": controlling,
    "collinearity": collinearity,
    "omitted": omitted,
    "leverages": leverages,
    "leave-one-out": leave_one_out,
}
