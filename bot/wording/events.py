"""What it takes to put one kind of event into words."""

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
    """The words for one event, which has passed through `sight`. Declare one as `class X(Wording[TheEvent])`."""

    tone: ClassVar[Tone] = Tone.CALM
    heading: ClassVar[str] = ""  # stands above a run of such events
    in_recap: ClassVar[bool] = True  # an action with nothing but bookkeeping is left out

    def __init_subclass__(cls) -> None:
        [kind] = get_args(vars(cls)["__orig_bases__"][0])
        if isinstance(kind, type):
            WORDINGS[kind] = cls

    def __init__(self, event: E, sight: Sight, author: int) -> None:
        self.event, self.sight, self.author = event, sight, author

    def name(self, being: int | None) -> str:
        """A roll with no sheet is its author's."""
        return mention(self.author) if being is None else bold(self.sight.name(being))

    def brief(self) -> str:
        """One sentence, for a message's text and for the history."""
        raise NotImplementedError

    def after(self, previous: "Wording[Any]") -> str:
        """The same, where it follows another in one line."""
        return self.brief()

    def lines(self) -> list[str]:
        """Its part of the embed."""
        return [self.brief()]

    def lines_under_threat(self, *, told: bool) -> list[str]:
        """The same, where Threat may touch the whole party. It is `told` if the message's text has it already."""
        return self.lines()

    def pictures(self) -> Sequence[str]:
        """The stored pictures that its result shows, for as long as that stands."""
        return ()

    def joins(self, first: Event) -> bool:
        """Whether it earns a place beside an action's first event, in the one line that a notification shows."""
        return type(first) is type(self.event)

    def severity(self) -> int:
        """How bad the news is. A line that can't hold everything keeps the worst."""
        return 0

    def mood(self) -> tuple[Tone, str]:
        """The colour and the footer of a message that it leads."""
        return self.tone, ""


class BeingWording(Wording[B]):
    """For an event that reads as a being's name and then its `deed`."""

    runs_on: ClassVar[bool] = False  # after another such about the same being, it does without the name

    @property
    def who(self) -> str:
        return self.name(self.event.being)

    def deed(self) -> str:
        raise NotImplementedError

    def brief(self) -> str:
        return f"{self.who} {self.deed()}"

    def after(self, previous: Wording[Any]) -> str:
        same = isinstance(previous, BeingWording) and previous.runs_on and previous.event.being == self.event.being
        return self.deed() if same and self.runs_on else self.brief()
