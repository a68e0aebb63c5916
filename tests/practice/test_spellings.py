from fractions import Fraction as F

import pytest
from practice.exercises import column, exercise_of
from practice.test_marking import LINE

from hatmatrix.document.document import Answer
from hatmatrix.practice import mark_exercise


def verdict(text, value):
    """The mean of one number is that number."""
    return mark_exercise(exercise_of("y ~ 1", y=[value]), {"beta": column(text)})["beta"].verdict


@pytest.mark.parametrize(
    "text",
    [
        *("8.316e9", "8.316E+09", "8.316 e 9", "8.316ᴇ9", "8.316D+09", "8,316e9", "83.16e8"),
        *("8.316*10^9", "8.316×10⁹", "8.316 x 10^9", "8.316X10^9", "8.316·10^(9)", "8.316*10**9"),
        *("8.316 × 10^{+9}", r"$8.316\times10^{9}$", "8.316*(10^9)", "(8.316)*10^9", "8316*10^6"),
        *(
            "8316000000",
            "8300000000",
            "8,316,000,000",
            "8 316 000 000",
            "8\u202f315\u202f774\u202f012",
        ),
        *("8.315.774.012,3", "8'315'774'012", "8,31,57,74,012", "8.3 billion", "８.３１６e９"),
        *("≈ 8.316×10^9", "~8.32e9", "= 8.3e9", "[8.316e9]", "+8.316e9", "8.32e9 (3 s.f.)"),
    ],
)
def test_a_large_number_in_every_spelling(text):
    assert verdict(text, "8315774012.34") == "rounded"


@pytest.mark.parametrize(
    "text",
    [
        *(
            "-4.27e-4",
            "−4.27×10⁻⁴",
            "–4.27*10^-4",
            "-4.27*10^(−4)",
            "- 4.27 x 10^ -4",
            "-4.27/10^4",
        ),
        *("-0,000427", "-.00043", "(-0.000427)", "-(0.000427)", "-0.000 427 1", "-0.000427…"),
        *("≈-0.00043", "-0.0427%", "-1/2341.2", "-4.27/10000"),
    ],
)
def test_a_small_negative_number_in_every_spelling(text):
    assert verdict(text, "-0.00042713") == "rounded"


@pytest.mark.parametrize(
    ("text", "value"),
    [
        *[
            (text, "11/4")
            for text in ("2 3/4", "2¾", "2 ¾", "2 and 3/4", "¹¹⁄₄", "(11)/(4)", "275%")
        ],
        *[(text, "-7/3") for text in ("-2 1/3", "−2⅓", "-(2 1/3)", "7/-3", "-2.(3)", "-2.3\u0305")],
        (r"\frac{11}{4}", "11/4"),
        ("11 ÷ 4", "11/4"),
        ("2,75", "11/4"),
        ("2,750", "11/4"),
        ("2,750", "2750"),
        ("1,250/3", "1250/3"),
        ("10^3", "1000"),
        ("3 - 1/4", "11/4"),
        ("1.5²", "9/4"),
    ],
)
def test_exact_forms(text, value):
    assert verdict(text, value) == "correct"


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("8.317×10^9", "8315774012"),
        ("8.316×10^8", "8315774012"),
        ("8×10^9", "8315774012"),
        ("8000000000", "8315774012"),
        ("8316000001", "8315774012"),
        ("10^10", "11915774012"),
        ("140", "144"),
        ("120", "121"),
        ("13", "90/7"),
        ("-2 1/3", "-5/3"),
        ("2 3/4", "3/2"),
        ("(0.36)", "-0.36"),
        ("2.750", "2750"),
        ("2,75", "275"),
        ("27,5,0", "2750"),
        ("275%", "275"),
        ("1/3", "0.3334"),
        *[(text, "1") for text in ("≈", "()", "1e9999", "10^9999", "1/0", "1/0.0", "-" * 199, ",")],
        *[(text, "1") for text in ("(" * 99 + "2" + ")" * 99, "2" + "%" * 190, "1" * 300, "x")],
    ],
)
def test_what_is_not_the_number_is_wrong(text, value):
    assert verdict(text, value) == "wrong"


def test_a_whole_number_is_a_rounding_only_where_something_shows_it():
    assert verdict("≈13", "90/7") == verdict("13.", "90/7") == "rounded"
    exercise = exercise_of(x=[0, 1], y=["4.26", "17.1"])
    assert mark_exercise(exercise, {"beta": column("4.3", "13")})["beta"].verdict == "rounded"
    exercise = exercise_of(x=[0, 1], y=["4.5", "17"])
    assert mark_exercise(exercise, {"beta": column("4.5", "13")})["beta"].verdict == "wrong"


def test_a_point_groups_thousands_beside_a_decimal_comma():
    exercise = exercise_of(x=[0, 1], y=["41237.2", "41249.93"])
    assert mark_exercise(exercise, {"beta": column("41.237", "12,7")})["beta"].earned
    assert not mark_exercise(exercise, {"beta": column("41.237", "12.7")})["beta"].earned


def test_a_dropped_final_zero_is_forgiven():
    assert verdict("0.5", "0.502") == "rounded"
    assert verdict("0.5", "0.52") == "wrong"


@pytest.mark.parametrize(
    ("factor", "entries", "earns"),
    [
        ("0.018", "50 -12 -12 4", True),
        ("1.79×10^-2", "50 -12 -12 4", True),
        ("-0,0179", "-50 12 12 -4", True),
        ("0.01", "89.3 -21.4 -21.4 7.14", True),
        ("0.01", "89 -21 -21 7", True),
        ("10^-3", "893 -214 -214 71", True),
        ("0.25", "3.57 -0.857 -0.857 0.286", True),
        ("0.036", "25 -6 -6 2", True),
        ("0.01", "50 -12 -12 4", False),
        ("0.02", "50 -12 -12 4", False),
        ("0.018", "49 -12 -12 4", False),
        ("0.018", "51 -12 -12 4", False),
        ("0.05", "17 -4 -4 1", False),
        ("0.001", "800 -200 -200 70", False),
        ("0", "50 -12 -12 4", False),
    ],
)
def test_a_decimal_factor_is_one_number_for_every_entry(factor, entries, earns):
    a, b, c, d = entries.split()
    assert (
        mark_exercise(LINE, {"xtx_inv": Answer(((a, b), (c, d)), factor)})["xtx_inv"].earned
        == earns
    )


def test_no_decimal_factor_hides_a_wrong_entry():
    for factor in ("0.1", "0.01", "0.02", "0.5", "0.25", "0.071", "0.010"):
        for top in range(2, 140, 14):
            for bottom in (top - 1, top * 3 // 4, top * 5 // 6):
                if mark_exercise(LINE, {"beta": column(str(top), str(bottom), factor=factor)})[
                    "beta"
                ].earned:
                    for typed, right in ((top, F(9, 7)), (bottom, F(15, 14))):
                        assert abs(typed * F(factor) - right) < F(1, 8), (factor, top, bottom)


def test_the_noise_of_a_computers_floats_is_forgiven():
    assert verdict(repr(9 / 7), "9/7") == verdict("4.999999999999998", "5") == "rounded"
    assert verdict("5.000000000000004", "5") == "rounded"
    assert verdict("5.000000400000004", "5") == "wrong"
    exercise = exercise_of("y ~ 1", y=["1", "0", "2"])
    assert mark_exercise(exercise, {"residuals": column("2.2e-16", "-1", "1")})["residuals"].earned
    assert not mark_exercise(exercise, {"residuals": column("2.2e-6", "-1", "1")})[
        "residuals"
    ].earned
