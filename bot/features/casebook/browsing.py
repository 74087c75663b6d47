"""/case show: the list, the card of any thing in it, and the suggestions for its name."""

from collections.abc import Iterable

from bot.dispatch.controls import tapped
from bot.dispatch.visit import Visit
from bot.features.casebook import views as casebook
from bot.features.counters.views import counter_card, counter_line
from bot.features.entities.views import entity_card
from bot.features.notes import search as note_search
from bot.features.notes.cards import draw_note
from bot.features.screen.index import IndexPage
from bot.features.screen.things import ThingPage
from bot.features.sheets.views import sheet
from bot.features.tables.views import table_card
from bot.features.turns.buttons import BACK_TO_CASE
from bot.messages.addresses import picked_id
from bot.messages.replies import MAX_CHOICES, Choice, Reply
from bot.wording.halves import halves
from bot.wording.text import paragraphs
from engine.action.visibility import Sight, Viewer
from engine.model.beings import Being, Entity
from engine.model.counters import Counter
from engine.model.game import Game
from engine.model.notes import Note
from engine.model.tables import NamedTable
from engine.names import Names, fold
from engine.rules.casebook import (
    CaseThing,
    case_of,
    find_thing,
    investigation_of,
    investigations,
    things_but_notes,
    title_of,
)


def case_page(visit: Visit, investigation: int, page: int = 0, *, holding: int = 0) -> Reply:
    """`holding` turns to the page that has this thing."""
    game = visit.game
    shown = investigation_of(game, investigation)
    case = case_of(game, visit.sight, shown.id)
    if holding:
        page = next((at // casebook.PAGE_SIZE for at, listed in enumerate(case) if listed.thing.id == holding), page)
    return casebook.listing(case, shown, investigations(game), page)


def thing_card(visit: Visit, thing: CaseThing) -> Reply:
    if isinstance(thing, Note):
        return draw_note(visit.game, visit.viewer, thing.id)
    return draw_thing(visit.game, visit.viewer, thing)


def present_case(visit: Visit) -> list[CaseThing]:
    return [listed.thing for listed in case_of(visit.game, visit.sight, visit.game.scene.investigation)]


async def _named(visit: Visit, name: str) -> int:
    """Notes, which are many and may share a title, have a search of their own."""
    if (id := picked_id(name)) is not None:
        return id
    present = list(filter(title_of, present_case(visit)))
    if len(exact := [thing for thing in present if fold(title_of(thing)) == fold(name)]) == 1:
        return exact[0].id
    others = Names("thing", {thing.name: thing for thing in things_but_notes(visit.sight)})
    titles = {title_of(thing): thing for thing in present if isinstance(thing, Note)}
    begun = Names("thing", {**titles, **others.things})
    if others.exact(name) or others.beginning_with(name):
        return begun.find(name).id
    return await note_search.named(visit, name)


async def show_case(visit: Visit, name: str | None) -> Reply:
    """An Overseer's case is on their screen."""
    thing = None if name is None else find_thing(visit.sight, await _named(visit, name))
    if visit.viewer.overseer:
        return await (ThingPage(thing.id) if thing else IndexPage()).draw(visit.campaign, visit.viewer)
    return thing_card(visit, thing) if thing else case_page(visit, visit.game.scene.investigation)


async def suggest_things(visit: Visit, typed: str) -> Iterable[Choice]:
    """This Investigation's things by their names; then any note by its words."""
    if not typed.strip():
        return map(casebook.suggestion, present_case(visit))
    present = list(filter(title_of, present_case(visit)))
    names = set(Names("thing", {title_of(thing): thing for thing in present}).beginning_with(typed, str.startswith))
    named = [casebook.suggestion(thing) for thing in present if title_of(thing) in names][:MAX_CHOICES]
    worded = await note_search.suggest_readable(visit, typed)
    return {choice.value: choice for choice in (*named, *worded)}.values()


def _opened(visit: Visit, menu: Reply) -> Reply:
    """A note's card has a way back, so it takes the menu's place. Under any other, the menu is drawn again."""
    thing = find_thing(visit.sight, picked_id(visit.picked[0]) or 0)
    card = thing_card(visit, thing)
    return card.replace(update=True) if isinstance(thing, Note) else menu.replace(update=True, also=[card])


@tapped(casebook.CASE)
async def on_case(visit: Visit) -> Reply:
    return await show_case(visit, None)


@tapped(casebook.PAGE)
async def on_page(visit: Visit, investigation: int, page: int) -> Reply:
    return case_page(visit, investigation, page).replace(update=True)


@tapped(casebook.INVESTIGATION)
async def on_investigation(visit: Visit) -> Reply:
    return await on_page(visit, int(visit.picked[0]), 0)


@tapped(casebook.PICK)
async def on_pick(visit: Visit, investigation: int, page: int, _menu: int) -> Reply:
    return _opened(visit, case_page(visit, investigation, page))


@tapped(BACK_TO_CASE)
async def on_back(visit: Visit, id: int) -> Reply:
    """To the present Investigation, unless the note is only in an earlier one."""
    if visit.viewer.overseer:
        return await show_case(visit, None)
    note, present = visit.sight.find(Note, id), visit.game.scene.investigation
    here = any(thing.id == id for thing in present_case(visit))
    return case_page(visit, note.investigation if note and not here else present, holding=id).replace(update=True)


def draw_thing(game: Game, viewer: Viewer, thing: Being | Counter | NamedTable) -> Reply:
    """`thing` is as the viewer's `Sight` gave it."""
    sight = Sight(game, viewer)
    if isinstance(thing, NamedTable):
        return table_card(thing, sight)
    if isinstance(thing, Counter):
        if viewer.overseer:
            return counter_card(thing, sight)
        return Reply(counter_line(thing), paragraphs(halves(thing, sight)), pictures=thing.pictures)
    if isinstance(thing, Entity) and viewer.overseer:
        return entity_card(thing, sight)
    reply = sheet(sight.sheet(game.beings[thing.id]), sight)
    # Only an Overseer's sight leaves a ready-made its secret half.
    secret = halves(thing.replace(text="", pictures=()), sight)
    return reply.replace(body=paragraphs([reply.body], secret), pictures=thing.secret_pictures)
