"""Removing a past case's preparation, to make room. Players keep what they were shown."""

from typing import NamedTuple

from engine.action.entry import ActionKind
from engine.action.play import Play, action
from engine.errors import Refusal
from engine.model.beings import Investigator
from engine.model.cases import Item, Preparable
from engine.model.counters import Counter
from engine.model.cues import Tick
from engine.model.fields import Title
from engine.model.game import Game
from engine.model.jots import Jot
from engine.model.kinds import Event, event
from engine.model.notes import Note
from engine.model.passages import pictures_of, text_of
from engine.model.scene import PastInvestigation
from engine.model.showings import Showable
from engine.model.things import Thing, pictures_in
from engine.rules.cases.members import members
from engine.rules.counters import counters_of


@event("case_removed")
class CaseRemoved(Event):
    """A past case's preparation is deleted."""

    title: Title


class Removed(NamedTuple):
    """What was removed: whole `things`, and the unshown parts of those that were `cut`."""

    title: str
    things: list[Item]
    cut: list[Item]
    jots: int
    pictures: int


def _is_in_use(game: Game, thing: Preparable) -> bool:
    """Whether something other than a note is still part of play."""
    if isinstance(thing, Counter) and thing.being is not None:
        return game.investigator(thing.being).seat != "ready"
    return (isinstance(thing, Showable) and thing.known_to_any) or game.scene.in_order(thing.id)


def _as_shown(note: Note) -> Note:
    """The note reduced to what players have been shown of it."""
    passages = list(dict.fromkeys(passage for showing in note.showings() for passage in showing.passages))
    shown = Thing(text=text_of(passages), pictures=pictures_of(passages))
    return note.replace(**vars(shown), title=note.public_title, check=None, shown=note.showings())


@action(ActionKind.PREPARATION)
def remove_case(play: Play, investigation: int) -> Removed:
    """Deletes a past case's preparation. Notes written by command stay, as they may be meant for the next case."""
    game, things, cut, gone = play.game, list[Item](), list[Item](), set[str]()
    if (past := game.all(PastInvestigation).get(investigation)) is None:
        raise Refusal("That case is in play. Only a past one can be removed; Undo takes back a load.")
    pictures = pictures_in(game.records())
    for member in [each for each in members(game, investigation) if each.filing]:
        live = member.live
        if member.original:
            play.drop(member.original)
        if isinstance(live, Note) and live.known_to_any and not live.deleted:
            play.put(_as_shown(live))
            cut.append(member.in_play)
        elif live and not isinstance(live, Note) and _is_in_use(game, live):
            play.put(live.replace(filing=None))
        else:
            things.append(member.in_play)
            if live and game.get(live.key):
                for counter in counters_of(game, live.id) if isinstance(live, Investigator) else ():
                    play.drop(counter)
                play.drop(live)
            gone.add(member.thing.key)
    if not play.changes():
        raise Refusal("Nothing is left of that case's preparation.")
    gone = {key for key in gone if not game.get(key)}  # A ready-made that was taken is still there.
    jots = [jot for jot in game.all(Jot).values() if jot.is_preparation and jot.thing in gone]
    ids = {item.thing.id for item in (*things, *cut)}
    ticks = [tick for tick in game.all(Tick).values() if tick.thing in ids]
    for record in (*jots, *ticks):
        play.drop(record)
    play.emit(CaseRemoved(past.title))
    play.keep_secret()
    return Removed(past.title, things, cut, len(jots), len(pictures - pictures_in(game.records())))
