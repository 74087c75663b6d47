"""Show a part…: the page that picks one passage of a thing, and the page that previews it."""

from collections.abc import Sequence

from bot.campaigns.cache import Campaign
from bot.features.screen.pages import LAST_ROW, Page, one_page, open_button
from bot.features.screen.text import LINES, Section, in_pages
from bot.features.showing.views import PARTS, SHOW_PART, SHOW_PART_TO, part_buttons, show_label
from bot.messages.fitting import clip
from bot.messages.replies import MAX_CHOICES, Choice, Control, Menu, Reply, Style, menu_of
from bot.wording.halves import DROPPED, Block, blocks
from bot.wording.text import bold, unformatted
from engine.action.visibility import Sight
from engine.links import plain_words
from engine.model.showings import Reading
from engine.names import DETAIL
from engine.rules.reveals import AnyShowable, find_showable
from engine.rules.showing import TITLE_ALONE, find_part

PART = Control("screen-part")
MAX_MENUS = 3  # The other two rows of a message are for buttons.


def _name(thing: AnyShowable) -> str:
    return bold(title) if (title := thing.quoted().title) else "This note"


def _choices(thing: AnyShowable, sight: Sight) -> list[Choice]:
    def choice(block: Block, label: str) -> Choice:
        about = DETAIL.join(filter(None, ["Secret" if block.secret else "Quoted", unformatted(block.mark)]))
        return PART.button(label, thing.id, block.passage.digest, 0).as_choice(about)

    choices, pictures, every = dict[int, Choice](), 0, list(blocks(thing, sight))
    if len(every) > MAX_MENUS * MAX_CHOICES:
        # Not all fit on one page, so those that were written to be read out come first.
        every.sort(key=lambda block: block.secret)
    for block in every:
        if block.mark != DROPPED:
            pictures += bool(block.passage.picture)
            words = clip(" ".join(unformatted(plain_words(block.passage.text[:300])).split()), 90)
            label = f"Picture {pictures}" if block.passage.picture else words or "…"
            choices.setdefault(block.passage.digest, choice(block, label))
    title = [PART.button("The title alone", thing.id, TITLE_ALONE, 0).as_choice()] if thing.quoted().title else []
    return [*choices.values(), *title]


def _menus(choices: Sequence[Choice]) -> list[Menu]:
    starts = range(0, len(choices), MAX_CHOICES)
    return [menu for at in starts for menu in menu_of("A later part…" if at else "A part…", choices[at:])]


def part_menus(thing: AnyShowable, sight: Sight) -> list[Menu]:
    """As many menus as a thing's parts need, or none if it has no parts to choose from."""
    return _menus(_choices(thing, sight)) if part_buttons(thing, sight) else []


class PartsPage(Page, control=PARTS):
    thing: int
    number: int
    is_question = True

    async def render(self, campaign: Campaign, sight: Sight) -> Reply:
        thing = find_showable(sight, self.thing)
        choices, paging = one_page(_choices(thing, sight), self.number, PARTS, thing.id, size=MAX_MENUS * MAX_CHOICES)
        return Reply(
            f"{_name(thing)}: which part? You will read it before it is shown.",
            menus=_menus(choices),
            buttons=[*paging, open_button(thing, "Back")._replace(row=LAST_ROW)],
        )


class PartPage(Page, control=PART):
    """`part` is a passage's digest."""

    thing: int
    part: int
    number: int
    is_question = True

    async def render(self, campaign: Campaign, sight: Sight) -> Reply:
        thing = find_showable(sight, self.thing)
        passages = find_part(thing, self.part)
        pages = in_pages([(Block(passage, secret=False), Section()) for passage in passages], LINES)
        [page], buttons = one_page(pages, self.number, PART, thing.id, self.part, size=1)
        if unshown := thing.lacking(Reading(thing.quoted().title, passages)):
            buttons.append(SHOW_PART.button(show_label(sight), thing.id, self.part, style=Style.MAIN))
            buttons.append(SHOW_PART_TO.button("Show to…", thing.id, self.part))
        return Reply(
            f"{_name(thing)}{DETAIL}{'as players would get it' if unshown else 'the table has this part'}",
            page.text,
            pictures=[page.picture] if page.picture else [],
            buttons=[*buttons, PARTS.button("Back", thing.id, 0, row=LAST_ROW)],
        )
