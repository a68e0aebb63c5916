"""The statistics that people put around a table: their names, and their values."""

import math
import re
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import NamedTuple

from hatmatrix.lazy import regex
from hatmatrix.records import record
from hatmatrix.syntax.cells import PLAIN_DECIMAL


class ColumnNumbers:
    """The numbers of one column, in floating point, which is enough to recognise a statistic."""

    def __init__(self, values: Sequence[float]) -> None:
        self.values = values
        self.n = len(values)
        self.total = sum(values)
        self.mean = self.total / self.n

    @cached_property
    def variances(self) -> list[float]:
        """Divided by n − 1, and by n."""
        length = math.dist(self.values, [self.mean] * self.n)
        return [length * length / count for count in (self.n - 1, self.n) if count]

    @cached_property
    def ordered(self) -> list[float]:
        return sorted(self.values)

    def quantile(self, share: float) -> float:
        below, part = divmod(share * (self.n - 1), 1)
        low, high = self.ordered[int(below)], self.ordered[min(int(below) + 1, self.n - 1)]
        return low + part * (high - low)


@record
class Statistic:
    """A kind of summary row."""

    sure_names: str
    """Labels that hardly ever name an observation, as a pattern."""

    other_names: str = ""
    """Labels that may: a student called Max, or South Dakota."""

    values: Callable[[ColumnNumbers], Sequence[float]] | None = None
    """What the row may hold. None if that cannot be worked out from the column."""


TOTAL = Statistic(
    r"(?:sub-? ?)?(?:tota(?:l[ei]?s?|ux|al|lt)|sums?|summe|somme|suma|soma|gesamt|insgesamt)"
    r"|zwischensumme|итого|合计|合計|[σ∑]\w*",
    "all|overall|tot",
    lambda s: [s.total],
)
MEAN = Statistic(
    "means?|avg|averages|mittelwert|durchschnitt|moyenne|promedio|gemiddelde|x̄",
    "average|ave?|m[eé]dia|all|overall|m",
    lambda s: [s.mean],
)
SD = Statistic(
    r"st(?:d|andard)?\.? ?dev(?:iation|p|s)?(?:\.[sp])?|standardabweichung|stabw|[eé]cart.type",
    r"s\.?d|std|s|σ|sigma",
    lambda s: [math.sqrt(v) for v in s.variances],
)
VARIANCE = Statistic(r"variance|varianz|var\.[sp]", "var|s2|s²", lambda s: s.variances)
SEM = Statistic(
    r"s\.?e\.?m|st(?:d|andard)?\.? ?err(?:or)?(?: of(?: the)? mean)?",
    r"s\.?e",
    lambda s: [math.sqrt(v / s.n) for v in s.variances],
)
OUT_OF = Statistic(
    r"(?:(?:points|marks|total|max(?:imum)?\.?) )+(?:possible|available)|possible (?:points|marks)"
    r"|max(?:imum)?\.? (?:points|marks|pts|possible \w+)|out of|full marks"
)
CEILING = Statistic(
    "", r"possible|points|pts|marks|perfect(?: score)?|max(?:imum)?\.?(?: (?:score|grade|mark))?"
)
"""What a test was out of, under a label that an observation could also have."""

RESULT = Statistic(
    r"slope|(?:y.)?intercept|(?:adj(?:usted|\.)? |multiple )?r(?:\^?2|²|.squared?)|rsq|multiple r"
    r"|correl(?:ation)?|covariance|skew(?:ness)?|kurtosis|p.value|rmse|[sm]s[ert]|s[xy][xy]"
    r"|(?:9[059] ?% )?(?:ci|confidence \w+)|observations|\(intercept\)",
    r"r|corr?|cov|[bβ]_?[01]|beta_? ?[01]|regression|residual|df|ss",
)
STATISTICS = (
    *(OUT_OF, CEILING, SEM, TOTAL, MEAN, SD, VARIANCE),
    Statistic("median[ae]?", "mdn|med|q2|50 ?%", lambda s: [s.quantile(0.5)]),
    Statistic("minimum", "min|low(?:est)?|smallest", lambda s: s.ordered[:1]),
    Statistic("maximum", "max|high(?:est)?|largest", lambda s: s.ordered[-1:]),
    Statistic("sample size|anzahl", "counta?|n|number", lambda s: [s.n]),
    Statistic("", "range", lambda s: [s.ordered[-1] - s.ordered[0]]),
    Statistic("", "mode", lambda s: s.values),
    Statistic(r"(?:1st|first|lower) qu(?:artile)?", "q1|25 ?%", lambda s: [s.quantile(0.25)]),
    Statistic(r"(?:3rd|third|upper) qu(?:artile)?", "q3|75 ?%", lambda s: [s.quantile(0.75)]),
    Statistic("iqr", "", lambda s: [s.quantile(0.75) - s.quantile(0.25)]),
    Statistic(
        "coefficient of variation",
        "%? ?(?:cv|rsd) ?%?",
        lambda s: [k * math.sqrt(s.variances[0]) / (s.mean or math.nan) for k in (1, 100)],
    ),
    Statistic("sum of squares|sumsq", "", lambda s: [sum(v * v for v in s.values)]),
    RESULT,
)
DISTINCTIVE = (TOTAL, MEAN, SD, VARIANCE, SEM)
"""An observation is unlikely to equal these by chance, so they are known without a label."""


class Naming(NamedTuple):
    """What a label says that its row may be."""

    statistics: tuple[Statistic, ...]
    is_sure: bool
    is_whole: bool
    """Whether the label says nothing more, as “Subtotal gastrectomy” does."""


def _pattern(*names: str) -> re.Pattern[str]:
    return regex("|".join(filter(None, names)) or "(?!)")


_SURE = [_pattern(statistic.sure_names) for statistic in STATISTICS]
_ANY = [_pattern(statistic.sure_names, statistic.other_names) for statistic in STATISTICS]
_AROUND = regex(r"^[*_]*(?:(?:grand|column) )?|(?: ?(?:[:=±]|\+/?-).*| ?\(.*| ?\.)?[*_]*$")
_MENTION = regex(rf"(?<!\w)(?:{'|'.join(pattern.pattern for pattern in _ANY)})(?!\w)")
_SHORTEST_MENTION = 2


def naming(label: str) -> Naming | None:
    text = label.strip().lower() if len(label) < 60 else ""
    if not text or PLAIN_DECIMAL.fullmatch(text) or not _MENTION.search(text):
        return None
    bare = _AROUND.sub("", text) or text
    if named := tuple(s for s, p in zip(STATISTICS, _ANY, strict=True) if p.fullmatch(bare)):
        return Naming(named, any(pattern.fullmatch(bare) for pattern in _SURE), True)
    words = [word for word in _MENTION.findall(text) if len(word) >= _SHORTEST_MENTION]
    pairs = zip(STATISTICS, _ANY, strict=True)
    named = tuple(s for s, p in pairs if s.values and any(map(p.fullmatch, words)))
    return Naming(named, False, False) if named and len(text.split()) <= 5 else None


def are_results(labels: Sequence[str]) -> bool:
    """Whether rows with these first cells are results worked out from a table."""
    found = [named for named in map(naming, set(labels)) if named and named.is_whole]
    return any(named.is_sure for named in found) and 2 * len(found) >= len(labels)
