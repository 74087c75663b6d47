"""/case show: the list, the card of any thing in it, and the suggestions for its name."""

from collections.abc import Iterable

from bot.dispatch.visit import Visit
from bot.features.casebook import views as casebook
from bot.features.casebook.cards import draw_thing
from bot.features.notes import search as note_search
from bot.features.notes.cards import draw_note
from bot.messages.replies import MAX_CHOICES, Choice, Reply, picked_id
from engine.model.notes import Note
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
    return casebook.listing(case, shown, investigations(game), page, overseer=visit.viewer.overseer)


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
    if name is None:
        return case_page(visit, visit.game.scene.investigation)
    return thing_card(visit, find_thing(visit.sight, await _named(visit, name)))


async def suggest_things(visit: Visit, typed: str) -> Iterable[Choice]:
    """This Investigation's things by their names; then any note by its words."""
    if not typed.strip():
        return map(casebook.suggestion, present_case(visit))
    present = list(filter(title_of, present_case(visit)))
    names = set(Names("thing", {title_of(thing): thing for thing in present}).beginning_with(typed, str.startswith))
    named = [casebook.suggestion(thing) for thing in present if title_of(thing) in names][:MAX_CHOICES]
    worded = await note_search.suggest_readable(visit, typed)
    return {choice.value: choice for choice in (*named, *worded)}.values()
