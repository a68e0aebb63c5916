"""Ticks on an axis of days since 1970, at the starts of years, months, days or hours."""

import numpy as np

_DAY = 86_400
_FARTHEST = 2_900_000
"""Days from 1970: nearly to the year 10000."""

_STEPS = (
    *(("s", k) for k in (1, 5, 15, 30)),
    *(("m", k) for k in (1, 5, 15, 30, 60, 180, 360, 720)),
    *(("D", k) for k in (1, 2, 4, 7, 14)),
    *(("M", k) for k in (1, 2, 3, 6)),
    *(("Y", k * 10**power) for power in range(4) for k in (1, 2, 5)),
)


def date_ticks(low: float, high: float, letters: float) -> list[tuple[float, str]]:
    """As many as can be read in a row of that many letters. Each is written as a cell may be."""
    ends = np.clip([low, high], -_FARTHEST, _FARTHEST) * _DAY
    first, last = ends.astype(np.int64).astype("datetime64[s]")
    for unit, step in _STEPS:
        kind = f"datetime64[{unit}]"
        start, stop = (int(end.astype(kind).astype(np.int64)) for end in (first, last))
        if (stop - start) / step > letters / 4:
            continue
        moments = np.arange(start - start % step, stop + 1, step).astype(kind)
        days = moments.astype("datetime64[s]").astype(np.int64) / _DAY
        pairs = zip(days.tolist(), np.datetime_as_string(moments).tolist(), strict=True)
        ticks = _without_repeated_days([pair for pair in pairs if low <= pair[0] <= high])
        widest = max((len(text) for _, text in ticks), default=0)
        if (widest + 1.5) * (stop - start) / step <= letters:
            return ticks
    return []


def _without_repeated_days(ticks: list[tuple[float, str]]) -> list[tuple[float, str]]:
    """Among times of day, midnight is named by its date. So is the first, if none is midnight."""
    written = []
    for place, text in ticks:
        day, _, time = text.partition("T")
        written.append((place, day if place.is_integer() else time))
    if ticks and not any(place.is_integer() for place, _ in ticks):
        written[0] = ticks[0][0], ticks[0][1].replace("T", " ")
    return written
