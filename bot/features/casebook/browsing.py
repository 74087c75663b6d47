"""Browsing the casebook: by Investigation, by kind, by a search, or by a thing's name."""

from collections.abc import Iterable
from contextlib import suppress

from bot.dispatch.controls import submitted, tapped
from bot.dispatch.drafts import load_draft, save_draft
from bot.dispatch.visit import Visit
from bot.errors import StorageError
from bot.features.casebook import views
from bot.features.casebook.cards import thing_card
from bot.features.casebook.rows import case_rows, kind_rows, search_rows
from bot.features.notes.cards import OPEN
from bot.features.notes.naming import suggestion
from bot.features.notes.search import NoteIndex, named_note, run_search, suggest_readable
from bot.features.screen.index import IndexPage
from bot.features.screen.things import ThingPage
from bot.features.turns.buttons import BACK_TO_CASE, CASE
from bot.messages.addresses import picked_id
from bot.messages.replies import MAX_CHOICES, Choice, Field, Form, Reply
from bot.storage import participants
from bot.wording.text import bold, escape
from engine import limits
from engine.errors import Refusal
from engine.model.fields import Text
from engine.model.kinds import Draft, draft
from engine.model.notes import NOTE_KINDS, Note
from engine.names import Names, fold
from engine.rules.casebook import (
    CaseThing,
    case_of,
    find_thing,
    investigation_of,
    investigations,
    non_note_things,
    title_of,
    titled,
)
from engine.search import Search

_NOTHING_YET = "Nothing yet. What you are shown is kept here, with what you write with /note add."


@draft("note_search")
class NoteSearch(Draft):
    """The words of a search, saved so that its other pages can be drawn."""

    words: Text = ""


async def _new_since(visit: Visit, *, opening: bool) -> int:
    """The id after which things are new to this player. It changes on `opening` the casebook, not on paging."""
    database, player = visit.services.database, visit.member.id
    if visit.viewer.overseer or not any(each.player == player for each in visit.game.investigators()):
        return 0
    before, latest = await participants.load_looks(database, visit.campaign_id, player)
    if not opening:
        return before
    with suppress(StorageError):  # A full disk must not keep anyone from reading.
        await database.write(participants.put_look(visit.campaign_id, player, visit.id))
    return latest


async def case_page(
    visit: Visit, investigation: int, page: int = 0, *, holding: int = 0, opening: bool = False
) -> Reply:
    """One page of a player's casebook. With `holding`, the page that has that thing."""
    since, game, sight = await _new_since(visit, opening=opening), visit.game, visit.sight
    shown = investigation_of(game, investigation)
    rows = await run_search(visit, lambda: case_rows(game, sight, shown.id, since))
    page = next((at // views.PAGE_SIZE for at, row in enumerate(rows) if row.thing.id == holding), page)
    title = f"{bold(shown.title)}: {'notes' if sight.viewer.overseer else 'your casebook'}"
    reply = views.listing(views.Contents(title, rows, shown.id, views.PAGE, views.PICK, _NOTHING_YET), sight, page)
    first, *later = every = investigations(game)
    # A campaign that was started and then given a case has an Investigation that nobody played.
    unplayed = first.id != shown.id and later and first.phase == "Prologue"
    if unplayed and not any(sight.records(Note, lambda note: note.investigation < later[0].id)):
        every = later
    return reply.replace(menus=[*reply.menus, *views.other_investigations(every, shown)])


async def open_casebook(visit: Visit) -> Reply:
    return await case_page(visit, visit.game.scene.investigation, opening=True)


async def kind_page(visit: Visit, kind: int, page: int = 0) -> Reply:
    """A page of the notes of one kind. `kind` counts from 1, and 0 gives the whole casebook."""
    if not kind:
        return await case_page(visit, visit.game.scene.investigation, page)
    sight = visit.sight
    rows = await run_search(visit, lambda: kind_rows(sight, NOTE_KINDS[kind - 1]))
    title = "**Casebook**, newest first"
    return views.listing(views.Contents(title, rows, kind, views.KIND_PAGE, views.KIND_PICK, _NOTHING_YET), sight, page)


async def search_page(visit: Visit, words: str, saved: int = 0, page: int = 0) -> Reply:
    """A page of search results. `saved` is the id of the draft with the words, or 0 if there is none yet."""
    if not words.strip():
        raise Refusal("There is nothing to search for. Type a word or two.")
    sight, index, search = visit.sight, visit.campaign.extra(NoteIndex), Search(words)
    rows = await run_search(visit, lambda: search_rows(sight, index, search))
    if rows and not saved:
        saved = await save_draft(visit, NoteSearch(words))
    title, nothing = f"**Casebook**: “{escape(words)}”", "None found. Try fewer or other words."
    contents = views.Contents(title, rows, saved, views.SEARCH_PAGE, views.SEARCH_PICK, nothing, search)
    return views.listing(contents, sight, page)


def _picked_card(visit: Visit) -> Reply:
    return thing_card(visit.game, visit.viewer, picked_id(visit.picked[0]) or 0)


@tapped(views.PAGE)
async def on_page(visit: Visit, investigation: int, page: int) -> Reply:
    return (await case_page(visit, investigation, page)).replace(update=True)


@tapped(views.INVESTIGATION)
async def on_investigation(visit: Visit) -> Reply:
    return await on_page(visit, int(visit.picked[0]), 0)


@tapped(views.PICK)
async def on_pick(visit: Visit, investigation: int, page: int, _menu: int) -> Reply:
    """Opens the picked thing. A player's card has a way back to this list, so it replaces the list."""
    if not visit.viewer.overseer:
        return _picked_card(visit).replace(update=True)
    return (await on_page(visit, investigation, page)).replace(also=[_picked_card(visit)])


@tapped(views.KIND_PAGE)
async def on_kind_page(visit: Visit, kind: int, page: int) -> Reply:
    return (await kind_page(visit, kind, page)).replace(update=True)


@tapped(views.SEARCH_PAGE)
async def on_search_page(visit: Visit, saved: int, page: int) -> Reply:
    words = (await load_draft(visit, NoteSearch, saved)).words
    return (await search_page(visit, words, saved, page)).replace(update=True)


@tapped(views.KIND_PICK)
async def on_kind_pick(visit: Visit, kind: int, page: int) -> Reply:
    """Opens the picked note. The list is redrawn, because otherwise its menu would ignore a repeated pick."""
    return (await on_kind_page(visit, kind, page)).replace(also=[_picked_card(visit)])


@tapped(views.SEARCH_PICK)
async def on_search_pick(visit: Visit, saved: int, page: int) -> Reply:
    return (await on_search_page(visit, saved, page)).replace(also=[_picked_card(visit)])


@tapped(views.SEARCH)
async def on_search_form(_visit: Visit) -> Form:
    hint = "In all that you were shown, and in jots and gear."
    return Form(views.SEARCH.at(), "Search", [Field("query", "Words", hint=hint, required=True, most=limits.REASON)])


@submitted(views.SEARCH)
async def on_searched(visit: Visit) -> Reply:
    return await search_page(visit, visit.fields.get("query", ""))


def _present_case(visit: Visit) -> list[CaseThing]:
    return case_of(visit.game, visit.sight, visit.game.scene.investigation)


async def _named(visit: Visit, name: str) -> int:
    """The id of the thing that a typed name means. If no title matches, it searches the notes' text."""
    if (id := picked_id(name)) is not None:
        return id
    if len(exact := titled(visit.game, visit.sight, visit.game.scene.investigation, [fold(name)])) == 1:
        return exact[0].id
    present = filter(title_of, _present_case(visit))
    others = Names("thing", {thing.name: thing for thing in non_note_things(visit.sight)})
    titles = {title_of(thing): thing for thing in present if isinstance(thing, Note)}
    begun = Names("thing", {**titles, **others.things})
    if others.exact(name) or others.beginning_with(name):
        return begun.find(name).id
    return await named_note(visit, name, other_names=others.things)


async def show_case(visit: Visit, name: str | None) -> Reply:
    """Shows the case, or one thing in it. An Overseer gets it on their screen."""
    thing = None if name is None else find_thing(visit.sight, await _named(visit, name))
    if visit.viewer.overseer:
        return await (ThingPage(thing.id) if thing else IndexPage()).draw(visit.campaign, visit.viewer)
    return thing_card(visit.game, visit.viewer, thing.id) if thing else await open_casebook(visit)


async def suggest_things(visit: Visit, typed: str) -> Iterable[Choice]:
    """Suggests this Investigation's things by name, and then any note by its words."""
    if not typed.strip():
        return map(suggestion, _present_case(visit))
    present = list(filter(title_of, _present_case(visit)))
    names = set(Names("thing", {title_of(thing): thing for thing in present}).beginning_with(typed, str.startswith))
    named = [suggestion(thing) for thing in present if title_of(thing) in names][:MAX_CHOICES]
    worded = await suggest_readable(visit, typed)
    return {choice.value: choice for choice in (*named, *worded)}.values()


@tapped(CASE)
async def on_case(visit: Visit) -> Reply:
    return await show_case(visit, None)


@tapped(OPEN)
async def on_open(visit: Visit, id: int) -> Reply:
    return thing_card(visit.game, visit.viewer, id).replace(update=True)


@tapped(BACK_TO_CASE)
async def on_back(visit: Visit, id: int) -> Reply:
    """Goes back to the casebook of the present Investigation, unless the note is only in an earlier one."""
    if visit.viewer.overseer:
        return await show_case(visit, None)
    note, shown = visit.sight.find(Note, id), visit.game.scene.investigation
    if note and note.investigation != shown and not any(thing.id == id for thing in _present_case(visit)):
        shown = note.investigation
    return (await case_page(visit, shown, holding=id)).replace(update=True)
