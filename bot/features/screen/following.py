"""Adds the screen to an Overseer's reply, whichever feature answered the tap.

Handlers return the same reply as their command. If the tap was on the screen, a private reply becomes the page, or a
notice above it. Otherwise the screen shows the page that the Overseer was on.
"""

from collections.abc import Sequence
from typing import Any

from bot.dispatch.controls import tapped
from bot.dispatch.finishing import before_sending
from bot.dispatch.pipeline import Needs
from bot.dispatch.visit import Visit
from bot.errors import StorageError
from bot.features.calls.cards import CallCard
from bot.features.combined_messages.adding import added_to_the_last_message
from bot.features.counters.views import CounterCard
from bot.features.notes.cards import NoteCard
from bot.features.screen.beats import mark_beats_told, with_new_beats
from bot.features.screen.bookmarks import bookmark_of
from bot.features.screen.due import all_due
from bot.features.screen.frame import Notice, ScreenCard, draw_or_go_home, framed, has_room_for_the_frame
from bot.features.screen.home import HomePage
from bot.features.screen.pages import HOME, INDEX, MORE, Page
from bot.features.screen.text import height
from bot.features.screen.things import ThingPage, acted_on
from bot.features.sheets.entities import EntityCard, PreparedEntityCard
from bot.features.tables.views import TableCard
from bot.features.turns.buttons import SCREEN
from bot.messages.addresses import parse_custom_id
from bot.messages.replies import MENU, Reply, in_order
from bot.results.views import UNDO
from engine.errors import Refusal

# Commands reply with these cards, and the screen has its own page for each.
_THING_CARDS = (NoteCard, EntityCard, PreparedEntityCard, CounterCard, TableCard)
_NOTICE_LINES = 4


def _tapped_controls(visit: Visit) -> dict[str, str]:
    """The ids of the controls on the tapped message, by name. They identify it even after a restart."""
    message = visit.interaction.message
    parts = (part for row in message.components for part in getattr(row, "children", ())) if message else ()
    return {part.custom_id.partition(":")[0]: part.custom_id for part in parts if part.custom_id}


def _is_on_the_screen(visit: Visit) -> bool:
    return visit.is_private_tap and not _tapped_controls(visit).keys().isdisjoint({HOME.name, INDEX.name})


def _wants_the_screen(visit: Visit, messages: Sequence[Reply]) -> bool:
    """Whether to send the screen after these messages: after a call, or after a public tap if they have opened it."""
    posted = [each for each in messages if not (each.private or (each.update and visit.is_public_tap))]
    if posted and visit.interaction.message and bookmark_of(visit.campaign, visit.viewer).page:
        return True
    return any(type(each.card) is CallCard for each in posted)


async def _current_page(visit: Visit) -> Reply:
    bookmark = bookmark_of(visit.campaign, visit.viewer)
    if bookmark.page is None and (more := _tapped_controls(visit).get(MORE.name)):
        bookmark.page = ThingPage(parse_custom_id(more).numbers[0])
    data: Any = visit.interaction.data
    if (visit.interaction.custom_id or "").startswith(f"{MENU.name}:") and (note := acted_on(data["values"][0])):
        bookmark.page = ThingPage(note)
    news = {each.news for each in await all_due(visit.campaign, visit.sight)} - {None, *bookmark.news}
    page = await draw_or_go_home(
        bookmark.page if bookmark.page and not news else HomePage(), visit.campaign, visit.viewer
    )
    assert page
    return page


async def _as_a_page(visit: Visit, reply: Reply) -> Reply:
    if isinstance(reply.card, _THING_CARDS):
        try:
            return await ThingPage(reply.card.subject).draw(visit.campaign, visit.viewer)
        except Refusal:
            pass  # A deleted note keeps its own card, which has Restore.
    return reply


def _as_a_notice(reply: Reply, public: Sequence[Reply]) -> str | None:
    """The lines of a private reply that the public ones lack. None if it is too large to be a notice."""
    if reply.menus or reply.files or reply.pictures or any(each.address.name != UNDO.name for each in reply.buttons):
        return None
    told = "\n".join(f"{each.text}\n{each.body}" for each in public)
    details = [line for line in reply.body.split("\n") if line not in told]
    lines = details if details and public else [line for line in [reply.text] if line not in told] + details
    notice = "\n".join(lines)
    return notice if height(notice) <= _NOTICE_LINES or not reply.body else None


async def _extract_notice(visit: Visit, messages: Sequence[Reply]) -> tuple[list[Reply], str]:
    """For a tap on the screen: turns small private replies into a notice.

    Returns the other messages, and the notice.
    """
    # The redrawer updates public cards. The reply to a tap shows no options, so it need not be a plain message.
    public = [each.replace(unprompted=False) for each in messages if not (each.private or each.update)]
    private, notices = [], []
    for reply in [await _as_a_page(visit, each) for each in messages if each.private]:
        if isinstance(reply.card, Page) or (notice := _as_a_notice(reply, public)) is None:
            private.append(reply.replace(update=False))
        elif notice:
            notices.append(notice)
    return [*public, *private], "\n".join(notices)


async def _remember(visit: Visit, page: Reply) -> None:
    campaign, bookmark = visit.campaign, bookmark_of(visit.campaign, visit.viewer)
    if isinstance(page.card, Page) and not page.card.is_question:
        bookmark.page = page.card
    if isinstance(page.card, ThingPage):
        bookmark.add(page.card.thing)
    if isinstance(page.card, HomePage):
        bookmark.news = {each.news for each in await all_due(campaign, visit.sight)}
    mark_beats_told(visit)
    # Only the new screen is redrawn. An older one that can't be deleted still works when it is tapped.
    for message, post in list(campaign.posts.items()):
        if isinstance(post.card, ScreenCard) and post.viewer == visit.viewer:
            del campaign.posts[message]


async def _with_the_screen(visit: Visit, reply: Reply, refused: bool) -> Reply:
    messages, notice = reply.flattened(), ""
    if on_screen := _is_on_the_screen(visit):
        messages, notice = await _extract_notice(visit, messages)
    page = next((each for each in messages if isinstance(each.card, Page)), None)
    if on_screen and page is None:
        page = next((each for each in messages if each.private and has_room_for_the_frame(each)), None)
    if not (page or on_screen or _wants_the_screen(visit, messages)):
        return reply if refused else with_new_beats(visit, reply)
    others, page = [each for each in messages if each is not page], page or await _current_page(visit)
    await _remember(visit, page)
    screen = await framed(page, visit.campaign, visit.viewer, Notice(notice, visit.campaign.version.commits))
    public = [each for each in others if not each.private]
    if on_screen and len(public) == 1 and await added_to_the_last_message(visit, public[0]):
        others = [each for each in others if each.private]
    return in_order([*others, screen.replace(update=on_screen)])


@before_sending
async def with_the_screen(visit: Visit, reply: Reply, refused: bool) -> Reply:
    try:
        return await _with_the_screen(visit, reply, refused) if visit.viewer.overseer else reply
    except StorageError:
        return reply  # The action is saved, so send its result even if the screen can't be read from disk.


@tapped(SCREEN, Needs.OVERSEER)
async def on_open(visit: Visit) -> Reply:
    return await _current_page(visit)
