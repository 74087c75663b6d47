"""The buttons that show a thing, the form that picks its readers, and the pages of Show a part…"""

from collections.abc import Sequence

from bot.campaigns.cache import Campaign
from bot.messages.addresses import Address, Valid
from bot.messages.command_links import as_typed
from bot.messages.fitting import clip
from bot.messages.replies import MAX_CHOICES, Button, Card, Choice, Control, Field, Form, Menu, Reply, Style
from bot.wording.halves import DROPPED, Block, blocks
from bot.wording.paging import passage_pages
from bot.wording.text import bold, unformatted
from engine.action.visibility import Sight, Viewer
from engine.errors import Refusal
from engine.links import plain_words
from engine.model.beings import Entity, Investigator
from engine.model.counters import Counter
from engine.model.notes import Note
from engine.model.showings import Reading
from engine.names import DETAIL
from engine.rules.reveals import AnyShowable, find_showable
from engine.rules.showing import TITLE_ALONE, find_part, has_something_to_show

SHOW_NOTE = Control("note-reveal", Valid.THIS_INVESTIGATION)
SHOW_ENTITY = Control("entity-reveal", Valid.THIS_INVESTIGATION)
SHOW_COUNTER = Control("counter-reveal", Valid.THIS_INVESTIGATION)
SHOW_TO = Control("note-show-to", Valid.THIS_INVESTIGATION)
PARTS, PART = Control("parts"), Control("part")
SHOW_PART = Control("part-show", Valid.THIS_INVESTIGATION)
SHOW_PART_TO = Control("part-show-to", Valid.THIS_INVESTIGATION)
BACK_TO_CARD = Control("parts-back")

NOTHING_TO_SHOW = "Nothing to show: none of its text is quoted"
_SHOW = {Note: SHOW_NOTE, Entity: SHOW_ENTITY, Counter: SHOW_COUNTER}


def _show_label(sight: Sight) -> str:
    whom = "those here" if sight.party_is_split else "the table"
    return f"Show {whom}" if sight.viewer.overseer else f"Share with {whom}"


def whole_buttons(thing: AnyShowable, sight: Sight, style: Style = Style.MAIN) -> list[Button]:
    if not (has_something_to_show(thing) and sight.has_more_than_the_table(thing.key)):
        return []
    return [_SHOW[type(thing)].button(_show_label(sight), thing.id, style=style), SHOW_TO.button("Show to…", thing.id)]


def part_buttons(thing: AnyShowable, sight: Sight) -> list[Button]:
    # With one passage, and that one quoted, there is no choice to make.
    passages = thing.passages()
    has_parts = len(passages) > 1 or thing.secret or thing.secret_pictures or not has_something_to_show(thing)
    return [PARTS.button("Show a part…", thing.id, 0)] if sight.viewer.overseer and has_parts else []


def show_buttons(thing: AnyShowable, sight: Sight, style: Style = Style.MAIN) -> list[Button]:
    """For any card of a thing that the viewer may show. `thing` is as the sight gave it."""
    return [*whole_buttons(thing, sight, style), *part_buttons(thing, sight)]


def readers_form(address: Address, party: Sequence[Investigator]) -> Form:
    choices = [Choice(member.name, str(member.id), member.occupation) for member in party[:MAX_CHOICES]]
    hint = "The table sees only that they were shown something."
    if len(party) > MAX_CHOICES:
        hint = "For anyone who is not listed, use /note reveal with to."
    menu = Field("to", "Who is shown it", hint=hint, required=True, choices=choices, picks=len(choices))
    return Form(address, "Show to…", [menu])


def _name(thing: AnyShowable) -> str:
    return bold(title) if (title := thing.quoted().title) else "This note"


def _choices(thing: AnyShowable, sight: Sight) -> list[Choice]:
    def choice(block: Block, label: str) -> Choice:
        about = DETAIL.join(filter(None, ["Secret" if block.secret else "Quoted", unformatted(block.mark)]))
        return Choice(label, str(block.passage.digest), about)

    choices, pictures = dict[int, Choice](), 0
    for block in blocks(thing, sight):
        if block.mark != DROPPED:
            pictures += bool(block.passage.picture)
            words = clip(" ".join(unformatted(plain_words(block.passage.text[:300])).split()), 90)
            label = f"Picture {pictures}" if block.passage.picture else words or "…"
            choices.setdefault(block.passage.digest, choice(block, label))
    title = [Choice("The title alone", str(TITLE_ALONE))] if thing.quoted().title else []
    return [*choices.values(), *title]


def part_menu(thing: AnyShowable, sight: Sight, page: int = 0) -> Reply:
    choices = _choices(thing, sight)
    last = max(len(choices) - 1, 0) // MAX_CHOICES
    page = min(page, last)
    turns = {"Previous": page - 1, "More": page + 1}
    buttons = [PARTS.button(label, thing.id, to) for label, to in turns.items() if 0 <= to <= last]
    return Reply(
        f"{_name(thing)}: which part? You will read it before it is shown.",
        menus=[Menu(PART.at(thing.id, 0, 0), "A part…", choices[page * MAX_CHOICES :][:MAX_CHOICES])],
        buttons=[*buttons, BACK_TO_CARD.button("Back", thing.id)],
    )


def part_page(thing: AnyShowable, part: int, sight: Sight, page: int = 0) -> Reply:
    """One passage, whole, as players would get it."""
    passages = find_part(thing, part)
    every = passage_pages(passages) or [("", ())]
    page = min(page, len(every) - 1)
    text, pictures = every[page]
    turns = {"Previous": page - 1, "More": page + 1}
    buttons = [PART.button(label, thing.id, part, to) for label, to in turns.items() if 0 <= to < len(every)]
    unshown = thing.lacking(Reading(thing.quoted().title, passages))
    if unshown:
        buttons.append(SHOW_PART.button(_show_label(sight), thing.id, part, style=Style.MAIN))
        buttons.append(SHOW_PART_TO.button("Show to…", thing.id, part))
    about = [_name(thing), "as players would get it" if unshown else "the table has this part"]
    about += [f"page {page + 1} of {len(every)}"] if len(every) > 1 else []
    return Reply(
        DETAIL.join(about),
        as_typed(plain_words(text)),
        pictures=pictures,
        buttons=[*buttons, PARTS.button("Another part", thing.id, 0, row=1), BACK_TO_CARD.button("Back", thing.id)],
        card=PartCard(thing.id, part, page),
    )


class PartCard(Card, name="part"):
    """One passage of a thing, for an Overseer who may show it."""

    thing: int
    part: int
    page: int

    async def draw(self, campaign: Campaign, viewer: Viewer) -> Reply:
        sight = Sight(campaign.game, viewer)
        try:
            return part_page(find_showable(sight, self.thing), self.part, sight, self.page)
        except Refusal:
            return Reply("That part has changed, or is gone.")
