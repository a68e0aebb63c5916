"""A notation, as a document holds it."""

from hatmatrix.notation import PRESETS

_CHOICES = {
    "letters": tuple(PRESETS),
    "transpose": ("T", "′"),
    "response": ("y", "Y"),
    "sse": ("SSE", "SSR", "RSS"),
    "columns": ("p", "p+1"),
}


def is_notation(value: object) -> bool:
    return isinstance(value, dict) and all(v in _CHOICES.get(k, ()) for k, v in value.items())
