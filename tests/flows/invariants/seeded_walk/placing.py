"""Rule 4: what is shown or done to one group is not shown or done to another, but for the clock and what it brings.

`reading.py` holds each public message to what those in its channel were given.
"""

from engine.model import events as ev
from engine.model.beings import Investigator
from engine.model.calls import Call
from engine.model.showings import Showable
from tests.flows.invariants.seeded_walk.deeds import is_split, places_in

THE_CLOCK = (ev.TimePassed, ev.PhaseChanged, ev.InvestigationBegun, ev.InvestigationEnded)


def _reached(deed):
    """The Investigators that it changed, called on or showed something to."""
    beings = {being for event in deed.events(ev.ThingShown) for being in event.to or places_in(deed.before)}
    beings |= {being for event in deed.events(ev.CheckRolled, ev.FearChecked) for being in event.beings}
    for was, now in deed.changed:
        if isinstance(now, Investigator):
            beings.add(now.id)
        elif isinstance(now, Call) and not was:
            beings.update(now.beings)
    return beings


def _named(deed):
    """Whom the user chose. Anyone may be chosen on purpose, wherever they are."""
    words = " ".join(map(str, [*deed.given.values(), deed.control.data if deed.control else ""]))
    called = {being for call in deed.before.calls() if str(call.id) in words for being in call.beings}
    return called | {each.id for each in deed.before.party() if str(each.id) in words or each.name in words}


def _posted(deed):
    """Its own public messages. Those that earlier deeds could not post here come with it, and are left out."""
    posted = [each for each in deed.messages if each.is_new and not each.reader]
    for line in deed.delivered:
        if found := [each for each in posted if each.channel == deed.channel and each.text.startswith(f"{line} [")]:
            posted.remove(found[-1])
    return posted


def check_place(deed):
    places = places_in(deed.before)
    if not (deed.entries and is_split(deed.before)) or places != places_in(deed.after):
        return
    if deed.undo or deed.file or deed.events(*THE_CLOCK):
        return
    reached = _reached(deed) & places.keys()
    unasked = {places[being] for being in reached - _named(deed)}
    assert len(unasked) <= 1, "Rule 4: it reached two groups"
    groups = {places[being] for being in reached}
    # An Overseer can roll someone into a fight from afar, and their group then hears of that fight.
    fighting = {places[slot.being] for slot in deed.before.scene.order if slot.being in places}
    allowed = groups | (fighting if groups & fighting or deed.events(ev.GoBegan) else set())
    told = {each.channel if each.channel in places.values() else 0 for each in _posted(deed)}
    assert not (groups and told) or groups <= told <= allowed, (
        f"Rule 4: it was for the groups {groups}, and {told} were told"
    )
    for was, now in deed.changed:
        if isinstance(now, Showable) and was and now.known_to_all and not was.known_to_all:
            had_it = {places[being] for being in now.shown_to if being in places}
            asked_for = deed.given.get("visibility") == "table"
            assert asked_for or had_it == set(places.values()), f"Rule 4: {now.key} became the table's"
