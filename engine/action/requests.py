"""Actions that may have to wait for someone. Each is a request that can be stored and performed later."""

from collections.abc import Sequence
from typing import Annotated

from engine.action.play import Play
from engine.errors import Refusal
from engine.model.fields import Words
from engine.model.kinds import Draft

# A being as a request names it: see `who.Who`.
NameOrId = Annotated[str | int | None, Words()]


class Request(Draft):
    """An action as it was asked for. Declare one with `@draft`."""

    __slots__ = ()

    def perform(self, play: Play) -> None:
        raise NotImplementedError


class Unfinished(Refusal):
    """The action needs more input, and nothing has changed. Perform `request` once that input is there."""

    def __init__(self, message: str, request: Request) -> None:
        super().__init__(message)
        self.request = request


class NeedsChoice(Unfinished):
    """The user must choose a value for the request's field `option`. `choices` are the likely values."""

    def __init__(self, question: str, request: Request, option: str, choices: Sequence[str]) -> None:
        super().__init__(question, request)
        self.option, self.choices = option, choices


class NeedsHelper(Unfinished):
    """Another player must perform the request."""
