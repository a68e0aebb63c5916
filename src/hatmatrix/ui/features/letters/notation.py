"""The Notation menu. The notation belongs to the document, so a choice is an edit."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from hatmatrix.document import Document
from hatmatrix.notation import PRESETS, Notation
from hatmatrix.ui.core.commands import Command, Entry
from hatmatrix.ui.core.workspace import Workspace

_PRESET_TITLES = {
    "statistics": "Statistics:  {y} = {X}{beta} + {epsilon}, with {yhat}, {e} and {H}",
    "kutner": "Kutner:  {X}{T}, {y}, {betahat}",
    "linear-algebra": "Linear algebra:  {X}{beta} ≈ {y}, with {yhat} and {H}",
}


def entries(workspace: Workspace) -> Iterator[Entry]:
    now = workspace.notation

    def choice(title: str, notation: Notation, chosen: bool, enabled: bool = True) -> Command:
        run = partial(workspace.edit, _written_in, notation)
        return Command(title, run, enabled=lambda: enabled, checked=lambda: chosen)

    for name, preset in PRESETS.items():
        yield choice(preset.say(_PRESET_TITLES[name]), preset, now.letters == name)
    yield None
    for mark in ("T", "′"):
        other = replace(now, transpose=mark)
        yield choice(other.say("Transpose:  {X}{T}"), other, other == now)
    yield None
    applies = now.letters != "linear-algebra"
    for letter in "yY":
        other = replace(now, response=letter)
        yield choice(f"Response:  {letter}", other, applies and other == now, applies)
    yield None
    for name in ("SSE", "SSR", "RSS"):
        other = replace(now, sse=name)
        yield choice(f"Sum of squared residuals:  {name}", other, other == now)
    yield None
    for count in ("p", "p+1"):
        other = replace(now, columns=count)
        title = other.say("{X} has {p} columns").replace("(", "").replace(")", "")
        yield choice(title, other, other == now)


def _written_in(document: Document, notation: Notation) -> Document:
    return replace(document, notation=notation)
