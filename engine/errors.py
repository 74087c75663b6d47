"""Why an action was not taken."""

from collections.abc import Sequence


class Refusal(ValueError):
    """Nothing was changed. The message is plain text that names the cause and says what to do next."""


class NeedsSheet(Refusal):
    """A roll needs numbers from a sheet, and the user has none."""


class NobodyToName(Refusal):
    """A name was given where nobody has a sheet."""


class Conflict(Refusal):
    """The records with these `keys` block the change. `action` is the later action that caused this, if known."""

    def __init__(self, message: str, *keys: str, action: int | None = None) -> None:
        super().__init__(message)
        self.keys, self.action = keys, action


def quoted(text: str) -> str:
    """What a user typed, short enough to repeat in a message."""
    text = " ".join(text.split())
    return f"“{text[:60]}…”" if len(text) > 60 else f"“{text}”"


def listed(items: Sequence[str], last: str = "and") -> str:
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else "".join(items)
