"""The exceptions that mean "tell the user". Any other exception is a bug."""


class UserError(ValueError):
    """Bad input. The message names the cause and the place, in a student's words."""


class TextError(UserError):
    """A fault at one character of typed text."""

    def __init__(self, reason: str, position: int, text: str = "") -> None:
        super().__init__(reason, position, text)
        self.reason = reason
        self.position = position
        self.text = text

    def within(self, text: str) -> "TextError":
        """The same fault, able to show the text that it was found in."""
        return TextError(self.reason, self.position, text)

    def __str__(self) -> str:
        if not self.text:
            return self.reason
        start = max(0, self.position - 50)
        excerpt = " ".join(self.text[start : start + 76].splitlines())
        pointer = " " * (self.position - start) + "^"
        return f"{self.reason} (character {self.position + 1})\n  {excerpt}\n  {pointer}"


def quoted(text: str) -> str:
    """A user's text as it appears inside a message: on one line, and never very long."""
    line = " ".join(text[:200].split())
    return f"“{line[:40]}…”" if len(line) > 41 else f"“{line}”"
