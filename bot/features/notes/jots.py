"""Jots, the signed lines on any card: showing, adding and deleting them."""

from bot.campaigns.cache import Campaign
from bot.dispatch.actions import act, writer
from bot.dispatch.controls import submitted, tapped
from bot.dispatch.visit import Visit
from bot.messages.addresses import Valid
from bot.messages.fitting import length
from bot.messages.replies import MAX_CHOICES, Button, Card, Choice, Control, Field, Form, Reply, menu_of
from bot.wording.halves import SEEN_BY
from bot.wording.paging import NEWER_AND_OLDER, page_buttons
from bot.wording.text import bold, escape, excerpt
from engine import limits
from engine.action.visibility import Sight, Viewer
from engine.errors import Refusal
from engine.model.jots import Jot
from engine.model.notes import VISIBILITIES, Note, Visibility
from engine.names import DETAIL
from engine.rules.casebook import CaseThing, find_thing, title_of
from engine.rules.jots import delete_jot, jots_on, write_jot
from engine.rules.notes import may_change
from engine.search import Search

JOT = Control("jot", Valid.ALWAYS)
JOTS = Control("jots")
DELETE = Control("jot-delete", Valid.ALWAYS)

_ON_A_CARD, _ON_A_CARD_LENGTH = 3, 160
_PAGE_LENGTH, _LINE_LENGTH = 1_200, 1_500
_MARKS = {"table": "", "overseer": " (for Overseers)", "private": " (private)"}


def _signature(jot: Jot) -> str:
    return f"*{escape(jot.author_name) or 'An Overseer'}{' replies' if jot.to else _MARKS[jot.visibility]}:*"


def jot_line(jot: Jot, most: int = _ON_A_CARD_LENGTH, search: Search | None = None) -> str:
    return f"{_signature(jot)} {escape(excerpt(jot.text, most, search))}"


def jot_lines(thing: CaseThing, sight: Sight) -> list[str]:
    """The latest few jots that the viewer may read, shortened for a card."""
    jots = jots_on(sight, thing)
    earlier = [f"*{len(jots) - _ON_A_CARD} earlier, under Jots*"] if len(jots) > _ON_A_CARD else []
    return [*earlier, *(f"✎ {jot_line(jot)}" for jot in jots[-_ON_A_CARD:])]


def jot_buttons(thing: CaseThing, sight: Sight) -> list[Button]:
    """The Jot button and, if there are any jots, the Jots button that lists them."""
    return [JOT.button("Jot", thing.id), *([JOTS.button("Jots", thing.id, 0)] if jots_on(sight, thing) else [])]


def _pages(jots: list[Jot]) -> list[list[tuple[Jot, str]]]:
    """The jots' lines in pages, each line with its jot. A long jot can continue over several pages."""
    pages, size = [list[tuple[Jot, str]]()], 0
    for jot in jots:
        typed = filter(str.strip, jot.text.splitlines())
        lines = [escape(line[at : at + _LINE_LENGTH]) for line in typed for at in range(0, len(line), _LINE_LENGTH)]
        for number, line in enumerate(lines):
            shown = line if number else f"✎ {_signature(jot)} {line}"
            if pages[-1] and (size + length(shown) > _PAGE_LENGTH or len(pages[-1]) == MAX_CHOICES):
                pages.append([])
                size = 0
            pages[-1].append((jot, shown))
            size += length(shown)
    return pages


def _jots_page(sight: Sight, id: int, number: int = 0) -> Reply:
    """One page of a thing's jots, newest first."""
    thing = find_thing(sight, id)
    pages = _pages(jots_on(sight, thing)[::-1])
    number = min(number, len(pages) - 1)
    page, title = pages[number], title_of(thing)
    own = [
        Choice(excerpt(jot.text, 90), "", jot.author_name, DELETE.at(thing.id, jot.id))
        for jot, _ in page
        if may_change(sight.viewer, jot)
    ]
    text = f"{'Jots' if page else 'No jots'} on {bold(title) if title else 'this note'}"
    return Reply(
        f"{text}{DETAIL}page {number + 1} of {len(pages)}" if len(pages) > 1 else text,
        "\n".join(line for _, line in page),
        menus=menu_of("Delete one…", own),
        buttons=[JOT.button("Jot", thing.id), *page_buttons(NEWER_AND_OLDER, number, len(pages) - 1, JOTS, thing.id)],
        card=JotsCard(thing.id, number),
    )


class JotsCard(Card, name="jots"):
    """A page of a thing's jots, in private."""

    thing: int
    page: int

    async def draw(self, campaign: Campaign, viewer: Viewer) -> Reply:
        try:
            return _jots_page(Sight(campaign.game, viewer), self.thing, self.page)
        except Refusal:
            return Reply("That is no longer in the case.")


@tapped(JOT)
async def on_jot_form(visit: Visit, id: int) -> Form:
    thing, fields = find_thing(visit.sight, id), [Field("text", "Your jot", required=True, most=limits.JOT, long=True)]
    if not (isinstance(thing, Note) and thing.visibility == "private"):
        readers = [Choice("The table", "table", "All who can read this card"), Choice("Only me", "private")]
        if visit.viewer.overseer:
            readers.insert(0, Choice("Overseers", "overseer"))
        fields.append(Field("visibility", "Who reads it", readers[0].value, required=True, choices=readers, radio=True))
    return Form(JOT.at(id), f"Jot: {title_of(thing) or 'this note'}", fields)


@submitted(JOT)
async def on_jotted(visit: Visit, id: int) -> Reply:
    chosen = visit.fields.get("visibility")
    visibility: Visibility = next((each for each in VISIBILITIES if each == chosen), "private")
    done = await act(visit, lambda play: write_jot(play, writer(visit), id, visit.fields.get("text", ""), visibility))
    post = visit.campaign.posts.get(visit.tapped)
    if visit.viewer.overseer:  # Their card has its jots on a later page.
        return Reply(f"The jot is saved, {SEEN_BY[done.game.all(Jot)[done.outcome].visibility]}.")
    card = await post.card.draw(visit.campaign, visit.viewer) if post and post.where.private else None
    return card.replace(update=True) if card else _jots_page(visit.sight, id)


@tapped(JOTS)
async def on_jots(visit: Visit, id: int, page: int) -> Reply:
    """Opens a page of jots: below the thing's card at first, and then in place."""
    post = visit.campaign.posts.get(visit.tapped)
    return _jots_page(visit.sight, id, page).replace(update=bool(page or (post and isinstance(post.card, JotsCard))))


@tapped(DELETE)
async def on_delete(visit: Visit, id: int, jot: int) -> Reply:
    find_thing(visit.sight, id)
    await act(visit, lambda play: delete_jot(play, jot))
    return _jots_page(visit.sight, id).replace(update=True)
