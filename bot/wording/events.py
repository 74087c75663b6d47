"""The base classes for putting an event into words."""

from collections.abc import Sequence
from typing import Any, ClassVar, Generic, TypeVar, get_args

from bot.messages.replies import Tone
from bot.wording.text import bold, mention
from engine.action.visibility import Sight
from engine.model.events import BeingEvent
from engine.model.kinds import Event

E = TypeVar("E", bound=Event)
B = TypeVar("B", bound=BeingEvent)

WORDINGS: dict[type[Event], type["Wording[Any]"]] = {}


class Wording(Generic[E]):
    """The words for one event, as `sight` may see it. Declare one as `class X(Wording[TheEvent])`."""

    tone: ClassVar[Tone] = Tone.CALM
    heading: ClassVar[str] = ""  # shown above consecutive events of this kind
    in_recap: ClassVar[bool] = True  # an action is left out of the recap if none of its events has this set

    def __init_subclass__(cls) -> None:
        [kind] = get_args(vars(cls)["__orig_bases__"][0])
        if isinstance(kind, type):
            WORDINGS[kind] = cls

    def __init__(self, event: E, sight: Sight, author: int) -> None:
        self.event, self.sight, self.author = event, sight, author

    def name(self, being: int | None) -> str:
        """The being's name in bold or, for a roll with no sheet, a mention of the author."""
        return mention(self.author) if being is None else bold(self.sight.name(being))

    def brief(self) -> str:
        """One sentence, for a message's text and for the history."""
        raise NotImplementedError

    def after(self, previous: "Wording[Any]") -> str:
        """Like `brief`, for when this event follows `previous` on the same line."""
        return self.brief()

    def title(self) -> str:
        """A label for a reveal's text, in a message that also has other results."""
        return self.brief()

    def lines(self) -> list[str]:
        """This event's lines in the embed."""
        return [self.brief()]

    def lines_under_threat(self, *, in_headline: bool) -> list[str]:
        """Like `lines`, for an action that applies Threat or stakes.

        `in_headline` means that the message's text has it already.
        """
        return self.lines()

    def pictures(self) -> Sequence[str]:
        """The stored pictures to show with the result, until it is undone."""
        return ()

    def joins(self, first: Event) -> bool:
        """Whether this event belongs in the headline of an action that begins with `first`."""
        return type(first) is type(self.event)

    def severity(self) -> int:
        """How bad the news is. A headline that is too long keeps the worst events."""
        return 0

    def mood(self) -> tuple[Tone, str]:
        """The colour and the footer of a message that begins with this event."""
        return self.tone, ""


class BeingWording(Wording[B]):
    """The wording of an event that reads as a being's name followed by its `verb_phrase`."""

    shares_subject: ClassVar[bool] = False  # leave out the name after another such event about the same being

    @property
    def who(self) -> str:
        return self.name(self.event.being)

    def verb_phrase(self) -> str:
        raise NotImplementedError

    def brief(self) -> str:
        return f"{self.who} {self.verb_phrase()}"

    def after(self, previous: Wording[Any]) -> str:
        same = (
            isinstance(previous, BeingWording) and previous.shares_subject and previous.event.being == self.event.being
        )
        return self.verb_phrase() if same and self.shares_subject else self.brief()
