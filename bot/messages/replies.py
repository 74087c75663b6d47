"""What the bot answers with: plain values that views make and `delivery` sends."""

from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Any, ClassVar, NamedTuple, dataclass_transform

from bot.messages.addresses import Address, Valid

MAX_CHOICES = 25


class Tone(IntEnum):
    """The colour of an embed's edge. The text must always give the same information."""

    CALM = 0x5B6478
    GOOD = 0x5E8C74
    BAD = 0x9C4A4A
    DREAD = 0x6E5494


class Style(IntEnum):
    """A button's look, by Discord's numbers."""

    MAIN = 1
    QUIET = 2
    DANGER = 4


class Choice(NamedTuple):
    """One entry in a menu, or one suggestion. One with an `address` does what a button with that address would."""

    label: str
    value: str
    description: str = ""
    address: Address | None = None


class Button(NamedTuple):
    """A button. Those with the same `row` are grouped, five to a line. One with no `row` joins the one before it."""

    address: Address
    label: str
    style: Style = Style.QUIET
    row: int | None = None

    def as_choice(self, description: str = "") -> Choice:
        """The button as a choice in a menu made by `menu_of`."""
        return Choice(self.label, "", description, self.address)


class Menu(NamedTuple):
    """A list to pick from, `least` to `most` at a time."""

    address: Address
    prompt: str
    choices: Sequence[Choice]
    least: int = 1
    most: int = 1


class Field(NamedTuple):
    """One part of a form: a text box, an `upload` of one file, or with `choices` a menu or a `radio` group.

    A menu takes up to `picks` of its choices. It opens with `value` chosen, and all that are in `picked`.
    """

    name: str
    label: str
    value: str = ""
    hint: str = ""
    required: bool = False
    most: int = 4_000
    long: bool = False
    choices: Sequence[Choice] = ()
    picks: int = 1
    picked: Sequence[str] = ()
    radio: bool = False
    upload: bool = False


class Form(NamedTuple):
    """What Discord calls a modal. One that `edits` opens with stored values, and saves only what the user changes."""

    address: Address
    title: str
    fields: Sequence[Field]
    edits: bool = False
    original: int = 0  # the id of the draft with its opening values, which is saved when it is sent


@dataclass(frozen=True)
class Control:
    """A kind of button, menu or form. A feature declares it, and handles it with `@tapped` or `@submitted`.

    One that changes the game must say how long it is `valid`.
    """

    name: str
    valid: Valid | None = None

    def at(self, *values: int) -> Address:
        return Address(self.name, values, self.valid)

    def button(self, label: str, *values: int, style: Style = Style.QUIET, row: int | None = None) -> Button:
        return Button(self.at(*values), label, style, row)


MENU = Control("menu", Valid.ALWAYS)


def menu_of(prompt: str, choices: Sequence[Choice]) -> list[Menu]:
    """A menu of choices that each have an address; or no menu, if there are none.

    Choices past the limit are left out.
    """
    unique: dict[Address | None, Choice] = {}
    for choice in choices:
        unique.setdefault(choice.address, choice)
    return [Menu(MENU.at(), prompt, list(unique.values())[:MAX_CHOICES])] if choices else []


class File(NamedTuple):
    """An attachment, by its name."""

    name: str
    data: bytes


class Sent(NamedTuple):
    """The location of a sent message."""

    channel: int
    message: int
    private: bool


class Live(IntEnum):
    """How much of a message is redrawn after each action. The numbers are stored."""

    NOTHING = 0
    BUTTONS = 1
    WHOLE = 2


CARDS: dict[str, type["Card"]] = {}
FOLLOWED = set[type]()  # the kinds of record that any card `follows`


@dataclass_transform(frozen_default=True)
class Card:
    """The data needed to redraw a message. Declare one as `class X(Card, name="x")`, with integer fields.

    It is redrawn when something whose id it holds is changed, undone or revealed; or, if its reply is `live`, after any
    action. A public message's card is stored, as its name and its fields in order.
    """

    name: ClassVar[str]
    one_in_a_channel: ClassVar[bool] = False  # posting a new one deletes the previous one
    must_stay_current: ClassVar[bool] = False  # an Overseer is told if it can't be edited
    is_link_target: ClassVar[bool] = False  # other messages link to it
    has_links: ClassVar[bool] = False
    # A change to a record of these kinds also redraws old messages, which are looked up on disk.
    follows: ClassVar[tuple[type, ...]] = ()

    def __init_subclass__(cls, *, name: str) -> None:
        dataclass(frozen=True)(cls)
        cls.name = name
        CARDS[name] = cls
        FOLLOWED.update(cls.follows)

    @property
    def values(self) -> list[int]:
        return list(vars(self).values())

    @property
    def subject(self) -> int:
        """The id by which a stored card is looked up: its first field."""
        return next(iter(self.values), 0)

    @property
    def parts(self) -> Sequence["Card"]:
        """The cards that its message shows. It is looked up by the subject of each."""
        return (self,)

    async def draw(self, campaign: Any, viewer: Any) -> "Reply | None":
        """Draws the message again for a `Campaign` and a `Viewer`. None leaves it unchanged."""
        raise NotImplementedError

    async def complete(self, reply: "Reply", campaign: Any, viewer: Any) -> "Reply":
        """Adds anything that needs a database read, just before the reply is first sent."""
        return reply


@dataclass
class Reply:
    """A message to send. `text` is the one line that a notification shows, and `body` is the embed.

    The first picture in `files` is the embed's image, except that the one named by `thumbnail` is shown small.
    `pictures` and `thumbnail` may name the campaign's stored pictures, which are attached when it is sent.

    With `update`, it replaces the message that was tapped. With `keeps_first_file`, that message's first attachment
    stays, and is not uploaded again. The replies in `also` are sent after it.

    A public `unprompted` reply is posted as a plain channel message, which hides the command's options. `channel` sends
    it to another channel. If it can't be posted, the user gets `otherwise` in private.

    A private reply that `stays_last` is sent after the others, and the user's previous one in that channel is deleted.
    It can `update` the tapped message only if nothing would be below it.

    A reply with a `card` is redrawn when it becomes outdated. With `keep_body`, that leaves the embed unchanged. `sent`
    is called with the message's location, or with None if it is not known to have arrived.
    """

    text: str
    body: str = ""
    footer: str = ""
    tone: Tone = Tone.CALM
    buttons: Sequence[Button] = ()
    menus: Sequence[Menu] = ()
    files: Sequence[File] = ()
    pictures: Sequence[str] = ()
    thumbnail: str = ""
    private: bool = True
    pings: Sequence[int] = ()
    role_pings: Sequence[int] = ()
    update: bool = False
    keeps_first_file: bool = False
    also: Sequence["Reply"] = ()
    stays_last: bool = False
    unprompted: bool = False
    channel: int | None = None
    otherwise: "Reply | None" = None
    card: Card | None = None
    live: Live = Live.NOTHING
    keep_body: bool = False
    sent: Callable[[Sent | None], Awaitable[None]] | None = field(default=None, compare=False)

    def replace(self, **changes: Any) -> "Reply":
        """A changed copy. It is many times faster than `dataclasses.replace`."""
        twin = object.__new__(Reply)
        twin.__dict__ = vars(self) | changes
        assert len(vars(twin)) == len(vars(self)), f"a reply lacks one of {list(changes)}"
        return twin

    def flattened(self) -> list["Reply"]:
        """This reply and its `also` as a flat list, for another reply's `also`. A nested `also` would not be sent."""
        return [self.replace(also=()), *self.also]

    @property
    def size(self) -> int:
        """The total size of its files, in bytes."""
        return sum(len(file.data) for file in self.files) if self.files else 0


def in_order(replies: Iterable[Reply]) -> Reply:
    """One answer that sends all of these: the first, with the rest as its `also`."""
    first, *rest = replies
    return first.replace(also=rest)
