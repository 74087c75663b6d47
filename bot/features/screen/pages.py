"""The base class of the screen's pages, and the controls that open them."""

from collections.abc import Sequence
from dataclasses import fields
from typing import Any, ClassVar, TypeVar

from bot.campaigns.cache import Campaign
from bot.dispatch.controls import tapped
from bot.dispatch.pipeline import Needs
from bot.dispatch.visit import Visit
from bot.features.notes.naming import kind_of, name_of
from bot.features.screen.phrases import shown_mark, state_of
from bot.messages.replies import MAX_CHOICES, Button, Card, Choice, Control, Menu, Reply, Style
from bot.wording.paging import page_buttons, page_of
from engine.action.visibility import Sight, Viewer
from engine.action.who import Several
from engine.model.beings import Investigator
from engine.rules.casebook import CaseThing

T = TypeVar("T")

# Each control's values are the fields of its page.
HOME = Control("screen-home")
INDEX = Control("screen-index")
THING = Control("screen-thing")
MORE = Control("screen-more")
BEING = Control("screen-being")

LAST_ROW = 9  # A page's buttons with this row go beside Home and Next.
PARTY = 0  # stands for the party, instead of a being's id
OUTDATED = "That is no longer as the screen showed it, so nothing was done."


class Page(Card, name="screen-page"):
    """A card that only the screen shows. Declare one as `class X(Page, control=X_CONTROL)`, and write `render`."""

    # After an action, the screen goes back to the last page that was not a question.
    is_question: ClassVar[bool] = False

    def __init_subclass__(cls, *, control: Control) -> None:
        super().__init_subclass__(name=control.name)

        async def on_open(visit: Visit, *values: int) -> Reply:
            return await cls(*values).draw(visit.campaign, visit.viewer)

        declared: Any = cls
        tapped(control, Needs.OVERSEER, values=len(fields(declared)))(on_open)

    async def draw(self, campaign: Campaign, viewer: Viewer) -> Reply:
        assert viewer.overseer
        return (await self.render(campaign, Sight(campaign.game, viewer))).replace(card=self)

    async def render(self, campaign: Campaign, sight: Sight) -> Reply:
        raise NotImplementedError


def open_button(thing: CaseThing, label: str = "") -> Button:
    """The button that opens a thing's page. A played Investigator's page shows their state instead of a text."""
    label = label or name_of(thing)
    if isinstance(thing, Investigator) and thing.seat != "ready":
        return BEING.button(label, thing.id)
    return THING.button(label, thing.id, 0, 0)


def open_choice(thing: CaseThing, sight: Sight, about: str = "") -> Choice:
    if isinstance(thing, Investigator) and thing.seat != "ready":
        return open_button(thing).as_choice(about or state_of(thing, sight))
    return open_button(thing, f"{shown_mark(thing)} {name_of(thing)}").as_choice(about or kind_of(thing))


def one_page(
    items: Sequence[T], number: int, control: Control, *values: int, size: int = MAX_CHOICES
) -> tuple[Sequence[T], list[Button]]:
    """One page of a list, and the buttons to the next and previous. The page number is the control's last value."""
    page, number, last = page_of(items, number, size)
    return page, page_buttons({"Previous": -1, "Read on": 1}, number, last, control, *values)


def ask_whom(text: str, everyone: Button, members: Sequence[Investigator], sight: Sight) -> Reply:
    """A page that asks who something is for: everyone, or those picked. The handler reads the answer with `chosen`."""
    choices = [Choice(member.name, str(member.id), state_of(member, sight)) for member in members]
    return Reply(
        f"{text} Whom?",
        menus=[Menu(everyone.address, "Only these…", choices, most=len(choices))] if choices else [],
        buttons=[everyone._replace(style=Style.MAIN)],
    )


def chosen(visit: Visit) -> Several:
    """The beings that were picked in the menu, or "party" if the button was tapped."""
    return [int(being) for being in visit.picked] or "party"
