"""Why an action was not taken."""

from collections.abc import Sequence


class Refusal(ValueError):
    """Nothing was changed. The message is plain text that names the cause and says what to do next."""


class NeedsChoice(Refusal):
    """The action lacks one option, and these are the likely values."""

    def __init__(self, message: str, option: str, choices: Sequence[str]) -> None:
        super().__init__(message)
        self.option, self.choices = option, choices
        self.being: int | None = None  # who was acting, since the default may have moved on by the time of the choice


class NeedsSheet(Refusal):
    """A roll needs numbers from a sheet, and the user has none."""


class Conflict(Refusal):
    """The records with these keys stand in the way."""

    def __init__(self, message: str, *keys: str) -> None:
        super().__init__(message)
        self.keys = keys


def quoted(text: str) -> str:
    """What a user typed, short enough to repeat in a message."""
    text = " ".join(text.split())
    return f"“{text[:60]}…”" if len(text) > 60 else f"“{text}”"


def listed(items: Sequence[str], last: str = "and") -> str:
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else "".join(items)
