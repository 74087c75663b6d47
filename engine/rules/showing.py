"""Showing a note, an Entity or a counter, passage by passage. Each kind's reveal is built on `show`."""

from collections.abc import Collection
from typing import TypeVar

from engine import limits
from engine.action import who
from engine.action.play import Play
from engine.errors import Refusal, listed
from engine.model.beings import Entity, Investigator
from engine.model.counters import Counter
from engine.model.events import ThingShown
from engine.model.game import Game
from engine.model.notes import Note
from engine.model.passages import Passage
from engine.model.scene import Group
from engine.model.showings import Reading, Showable, Showing

S = TypeVar("S", Note, Entity, Counter)

# A part to show is a passage's digest, or this.
TITLE_ALONE = 0


def noun_of(thing: Note | Entity | Counter) -> str:
    return thing.kind if isinstance(thing, Note) else "Entity" if isinstance(thing, Entity) else "counter"


def has_something_to_show(thing: Showable) -> bool:
    """An Entity or a counter has its state. A note's bare title is worth posting only if that is all that it is."""
    if thing.text or thing.pictures or not isinstance(thing, Note):
        return True
    return not (thing.filing or thing.secret or thing.secret_pictures)


def find_part(thing: Showable, part: int) -> list[Passage]:
    """The one passage with this digest, so that a button never shows other words than its card did."""
    found = [each.passage for each in thing.passages() if each.passage.digest == part][:1]
    if found or (part == TITLE_ALONE and thing.quoted().title):
        return found
    raise Refusal("That part has changed, or is gone. Pick it again with Show a part…")


def is_news(before: Showable, shown: ThingShown) -> bool:
    """Whether a reveal reached anyone who did not know of the thing."""
    return not before.known_to_all and not (shown.to and set(shown.to) <= set(before.shown_to))


def _places(game: Game) -> list[set[int]]:
    """The Investigators in each place where there are any. The benched count, as they may come back to play there."""
    present = {each.id for each in game.investigators() if not each.out}
    groups = [present.intersection(group.beings) for group in game.all(Group).values()]
    return [place for place in (*groups, present.difference(*groups)) if place]


def apart_here(game: Game, channel: int) -> list[Investigator] | None:
    """Those whom a reveal in this channel reaches, if the party is split; else None, as it is for the table."""
    here = game.party_at(channel)
    return here if len(here) < len(game.party()) or len(_places(game)) > 1 else None


def _is_everyone(game: Game, beings: Collection[int]) -> bool:
    in_play = all(member.id in beings for member in game.party())
    return in_play and bool(game.party()) and not any(place.isdisjoint(beings) for place in _places(game))


def _readers(play: Play, to: who.Several) -> list[Investigator]:
    """Nobody means the whole table."""
    if to:
        return [who.living(being) for being in who.several(play.game, play.actor, to)]
    if (here := apart_here(play.game, play.actor.channel)) is None:
        return []
    if readers := [member for member in here if member.player != play.actor.user or play.actor.overseer]:
        return readers
    raise Refusal("The party is split, and nobody is here to show. Do it where they are, or name them with to.")


def _offer(play: Play, thing: S, part: int | None) -> Reading:
    """A player can pass on only what they have been shown."""
    offer = play.sight.to_pass_on(thing)
    if not play.sight.sees_whole(thing):
        if part is not None:
            raise Refusal("Only an Overseer can show a part of that.")
    elif part is not None:
        return Reading(offer.title, find_part(thing, part))
    elif not has_something_to_show(thing):
        raise Refusal("There is nothing to show: none of its text is quoted. Pick something with Show a part…")
    return offer


def _added(play: Play, thing: S, reading: Reading, to: tuple[int, ...]) -> S:
    earlier: tuple[Showing, ...] = thing.showings()
    if not thing.known_to_all:
        # What was open to its readers so far must not pass to the new ones unasked.
        earlier = tuple(each if each.id or each.to else each.replace(to=thing.shown_to) for each in earlier)
    id = max([play.id, *(each.id + 1 for each in earlier)])
    shown = (*earlier, Showing(id=id, to=to, title=reading.title, passages=tuple(reading.passages)))
    limits.at_most("reveals of one thing", shown, limits.SHOWINGS)
    if not to:
        return thing.replace(shown=shown).made_known_to_all()
    return thing.replace(shown=shown, shown_to=tuple(dict.fromkeys((*thing.shown_to, *to))))


def _with_what_everyone_has(play: Play, thing: S) -> S:
    """What everyone in the party has been shown is the table's."""
    readings = {being: reading for being in thing.shown_to if (reading := thing.read_by([being]))}
    if not _is_everyone(play.game, readings):
        return thing
    holders: dict[Passage, set[int]] = {}
    for being, reading in readings.items():
        for passage in reading.passages:
            holders.setdefault(passage, set()).add(being)
    common = [passage for passage, beings in holders.items() if _is_everyone(play.game, beings)]
    titles = {readings[member.id].title for member in play.game.party()}
    new = thing.lacking(Reading(titles.pop() if len(titles) == 1 else thing.public_title, common))
    return _added(play, thing, new, ()) if new else thing


def shown_to_the_table(play: Play, thing: S) -> S:
    """With all of its quoted half, wherever the party is: for a note whose visibility is set to the table."""
    return _added(play, thing, thing.quoted(), ())


def show(play: Play, thing: S, to: who.Several = (), part: int | None = None) -> tuple[S, ThingShown]:
    """The thing once shown, and the event, for the caller to put and emit.

    It shows one `part`, or else the quoted passages that are lacking. With nobody named it goes to the table, which
    while the party is split means those who are here.
    """
    offer, readers = _offer(play, thing, part), _readers(play, to)
    ids = tuple(reader.id for reader in readers)
    # A player may not learn what others have been shown, so passes on all that they have and the table lacks.
    compared = ids if play.sight.sees_whole(thing) else ()
    if (new := thing.lacking(offer, compared)) is None:
        names = listed([reader.name for reader in readers]) if compared else "the table"
        raise Refusal(f"That has already been shown to {names}.")
    return _shown(play, thing, new, ids)


def show_quoted(play: Play, thing: S, to: tuple[int, ...]) -> tuple[S, ThingShown]:
    """As `show`, where the rules show a thing that the actor may not see."""
    return _shown(play, thing, thing.lacking(thing.quoted(), to) or thing.quoted(), to)


def _shown(play: Play, thing: S, reading: Reading, to: tuple[int, ...]) -> tuple[S, ThingShown]:
    thing = _added(play, thing, reading, to)
    event = ThingShown(thing.key, noun_of(thing), reading.title, to, thing.shown[-1].id)
    return _with_what_everyone_has(play, thing) if to else thing, event


def marked_found(play: Play, note: Note) -> Note:
    """A note belongs to the Investigation in which it is revealed."""
    scene = play.game.scene
    if note.found_in and play.game.is_present(note.investigation):
        return note
    return note.replace(investigation=scene.investigation, clock=scene.clock, found_in=play.id)


def pass_between(play: Play, note: Note, giver: int, receiver: int) -> None:
    """One Investigator gets all that another has of a note, and that the table lacks."""
    if (reading := note.read_by([giver])) and (new := note.lacking(reading)):
        note, shown = _shown(play, note, new, (receiver,))
        play.put(note)
        play.emit(shown)
