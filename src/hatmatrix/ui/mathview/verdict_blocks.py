"""What a page shows under a typed line that has been judged."""

from collections.abc import Hashable, Iterator

from hatmatrix.language import Judgement, Message
from hatmatrix.ui.mathview.block import Block


def verdict_blocks(
    key: Hashable, message: Message, judgement: Judgement, colour: str = ""
) -> Iterator[Block]:
    """The message, and any counterexample to a line that is refused."""
    yield Block(("verdict", key), prose=message, indented=True, colour=colour)
    if judgement.example and message == judgement.message:
        *numbers, outcome = judgement.example
        yield Block(("opening", key), prose=("A counterexample:",), indented=True)
        if numbers:
            yield Block(("numbers", key), numbers, indented=True, abreast=True)
        yield Block(("example", key), [outcome], indented=True)
