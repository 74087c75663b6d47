"""The taps that show a note, an Entity or a counter, whole or in part, and Read on a reveal."""

from bot.dispatch.actions import act
from bot.dispatch.controls import submitted, tapped
from bot.dispatch.pipeline import Needs
from bot.dispatch.visit import Visit
from bot.features.casebook.cards import thing_card
from bot.features.showing import views
from bot.features.showing.events import READ
from bot.messages.addresses import Address
from bot.messages.replies import Form, Reply
from bot.results.replies import replace_used_prompt, result_of
from engine.action.play import Play
from engine.action.who import Several
from engine.errors import Refusal
from engine.model.events import ThingShown
from engine.model.showings import Reading
from engine.parsing.cues import finish_completed_beats
from engine.rules.reveals import AnyShowable, find_showable, show_thing
from engine.rules.showing import find_part


async def _show(visit: Visit, id: int, to: Several = (), part: int | None = None) -> Reply:
    """Shows a thing. If the tapped card can't be edited later, it is redrawn in the reply."""

    def show(play: Play) -> None:
        show_thing(play, id, to, part)
        finish_completed_beats(play, id)

    reply = replace_used_prompt(visit, result_of(visit, await act(visit, show)))
    if not reply.update:
        return reply
    return thing_card(visit.game, visit.viewer, id).replace(update=True, also=reply.also)


def _readers_form(visit: Visit, address: Address, thing: AnyShowable, offer: Reading) -> Form:
    """The form that picks readers. A player is offered everyone, as they may not learn what others have been shown."""
    viewer, knows = visit.viewer, visit.sight.sees_whole(thing)
    others = [member for member in visit.game.party() if viewer.overseer or member.player != viewer.user]
    if not (party := [member for member in others if not knows or thing.lacking(offer, [member.id])]):
        raise Refusal("There is no other Investigator in play to show it to. /investigator list has them all.")
    return views.readers_form(address, party)


def _chosen(visit: Visit) -> list[int]:
    if readers := [int(being) for being in visit.picks.get("to", ())]:
        return readers
    raise Refusal("Nobody was chosen. Choose who is shown it.")


@tapped(views.SHOW_NOTE)
async def on_show_note(visit: Visit, id: int) -> Reply:
    return await _show(visit, id)


@tapped(views.SHOW_ENTITY, Needs.OVERSEER)
async def on_show_entity(visit: Visit, id: int) -> Reply:
    return await _show(visit, id)


@tapped(views.SHOW_COUNTER, Needs.OVERSEER)
async def on_show_counter(visit: Visit, id: int) -> Reply:
    return await _show(visit, id)


@tapped(views.SHOW_TO)
async def on_show_to_form(visit: Visit, id: int) -> Form:
    thing = find_showable(visit.sight, id)
    return _readers_form(visit, views.SHOW_TO.at(id), thing, thing.quoted())


@submitted(views.SHOW_TO)
async def on_shown_to(visit: Visit, id: int) -> Reply:
    return await _show(visit, id, _chosen(visit))


@tapped(views.SHOW_PART, Needs.OVERSEER)
async def on_show_part(visit: Visit, id: int, part: int) -> Reply:
    return await _show(visit, id, part=part)


@tapped(views.SHOW_PART_TO, Needs.OVERSEER)
async def on_show_part_to_form(visit: Visit, id: int, part: int) -> Form:
    thing = find_showable(visit.sight, id)
    offer = Reading(thing.quoted().title, find_part(thing, part))
    return _readers_form(visit, views.SHOW_PART_TO.at(id, part), thing, offer)


@submitted(views.SHOW_PART_TO, Needs.OVERSEER)
async def on_part_shown_to(visit: Visit, id: int, part: int) -> Reply:
    return await _show(visit, id, _chosen(visit), part)


@tapped(READ)
async def on_read(visit: Visit, entry: int) -> Reply:
    for event in visit.sight.entry(await visit.campaign.entry(entry)).every(ThingShown):
        if (thing := visit.sight.get(event.record)) and visit.sight.shown_in(event):
            return thing_card(visit.game, visit.viewer, int(thing.slot))
    raise Refusal("That is not for you to read. Whoever was shown it can share it with the table.")
