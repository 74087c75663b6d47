"""/case show: the list, the card of any thing in it, and the suggestions for its name."""

from collections.abc import Iterable

from bot.dispatch.controls import tapped
from bot.dispatch.visit import Visit
from bot.features.casebook import views as casebook
from bot.features.casebook.cards import thing_card
from bot.features.casebook.lists import case_page, open_casebook
from bot.features.notes import search as note_search
from bot.features.notes.in_play import OPEN
from bot.features.screen.index import IndexPage
from bot.features.screen.things import ThingPage
from bot.features.turns.buttons import BACK_TO_CASE
from bot.messages.addresses import picked_id
from bot.messages.replies import MAX_CHOICES, Choice, Reply
from engine.model.notes import Note
from engine.names import Names, fold
from engine.rules.casebook import (
    CaseThing,
    case_of,
    find_thing,
    non_note_things,
    title_of,
)


def present_case(visit: Visit) -> list[CaseThing]:
    return case_of(visit.game, visit.sight, visit.game.scene.investigation)


async def _named(visit: Visit, name: str) -> int:
    """The id of the thing that a typed name means. If no title matches, it searches the notes' text."""
    if (id := picked_id(name)) is not None:
        return id
    present = list(filter(title_of, present_case(visit)))
    if len(exact := [thing for thing in present if fold(title_of(thing)) == fold(name)]) == 1:
        return exact[0].id
    others = Names("thing", {thing.name: thing for thing in non_note_things(visit.sight)})
    titles = {title_of(thing): thing for thing in present if isinstance(thing, Note)}
    begun = Names("thing", {**titles, **others.things})
    if others.exact(name) or others.beginning_with(name):
        return begun.find(name).id
    return await note_search.named(visit, name)


async def show_case(visit: Visit, name: str | None) -> Reply:
    """Shows the case, or one thing in it. An Overseer gets it on their screen."""
    thing = None if name is None else find_thing(visit.sight, await _named(visit, name))
    if visit.viewer.overseer:
        return await (ThingPage(thing.id) if thing else IndexPage()).draw(visit.campaign, visit.viewer)
    return thing_card(visit, thing) if thing else await open_casebook(visit)


async def suggest_things(visit: Visit, typed: str) -> Iterable[Choice]:
    """Suggests this Investigation's things by name, and then any note by its words."""
    if not typed.strip():
        return map(casebook.suggestion, present_case(visit))
    present = list(filter(title_of, present_case(visit)))
    names = set(Names("thing", {title_of(thing): thing for thing in present}).beginning_with(typed, str.startswith))
    named = [casebook.suggestion(thing) for thing in present if title_of(thing) in names][:MAX_CHOICES]
    worded = await note_search.suggest_readable(visit, typed)
    return {choice.value: choice for choice in (*named, *worded)}.values()


@tapped(casebook.CASE)
async def on_case(visit: Visit) -> Reply:
    return await show_case(visit, None)


@tapped(OPEN)
async def on_open(visit: Visit, id: int) -> Reply:
    return thing_card(visit, find_thing(visit.sight, id)).replace(update=True)


@tapped(BACK_TO_CASE)
async def on_back(visit: Visit, id: int) -> Reply:
    """Goes back to the casebook of the present Investigation, unless the note is only in an earlier one."""
    if visit.viewer.overseer:
        return await show_case(visit, None)
    note, present = visit.sight.find(Note, id), visit.game.scene.investigation
    here = any(thing.id == id for thing in present_case(visit))
    return (await case_page(visit, note.investigation if note and not here else present, holding=id)).replace(
        update=True
    )
