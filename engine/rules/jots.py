"""Writing, reading and deleting jots."""

from engine import limits
from engine.action.entry import ActionKind
from engine.action.play import Play, action
from engine.action.visibility import Sight
from engine.errors import Refusal
from engine.model.events import ThingChanged
from engine.model.jots import Jot
from engine.model.kinds import Record
from engine.model.notes import Note, Visibility
from engine.rules.casebook import find_thing
from engine.rules.notes import Writer, may_change


def jots_on(sight: Sight, thing: Record) -> list[Jot]:
    """The jots on a thing that the viewer may read, oldest first."""
    key = thing.key
    return list(sight.records(Jot, lambda jot: jot.thing == key))


def put_jot(play: Play, writer: Writer, thing: Record, text: str, visibility: Visibility, to: int = 0) -> Jot:
    if len(play.game.all(Jot)) >= limits.JOTS:
        raise Refusal(f"A campaign holds at most {limits.JOTS:,} jots. Delete some to make room.")
    jot = Jot(
        id=play.new_id(),
        author=play.actor.user or 0,
        author_name=writer.name,
        by_overseer=play.actor.overseer,
        thing=thing.key,
        visibility=visibility,
        written_at=writer.at,
        text=text,
        to=to,
    )
    play.put(jot)
    return jot


def add_jot(play: Play, writer: Writer, thing: Record, text: str, visibility: Visibility, to: int | None = None) -> int:
    """Writes a jot that a user typed, or a reply `to` a player, and returns its id."""
    noun, most = ("jot", limits.JOT) if to is None else ("reply", limits.REPLY)
    if not (text := limits.printable("A jot", text, most)):
        raise Refusal("The jot is empty. Write something in it.")
    own = [jot for jot in jots_on(play.sight, thing) if jot.author == play.actor.user]
    limits.at_most("jots of your own on one thing", [*own, text], limits.JOTS_ON_A_THING)
    jot = put_jot(play, writer, thing, text, visibility, to or 0)
    play.audience = jot.audience
    play.emit(ThingChanged(jot.key, noun, "", "made"))
    return jot.id


@action(ActionKind.NOTE)
def write_jot(play: Play, writer: Writer, thing: int, text: str, visibility: Visibility) -> int:
    """Writes a jot on any thing that the actor can see, and returns its id."""
    found = find_thing(play.sight, thing)
    if visibility == "overseer" and not play.actor.overseer:
        raise Refusal("Only an Overseer can jot for Overseers. Tell them with /note add visibility:overseer.")
    if isinstance(found, Note) and found.visibility == "private":
        visibility = "private"
    return add_jot(play, writer, found, text, visibility)


@action(ActionKind.NOTE)
def delete_jot(play: Play, id: int) -> None:
    if (jot := play.sight.find(Jot, id)) is None:
        raise Refusal("That jot is no longer there.")
    if not may_change(play.actor, jot):
        raise Refusal("That jot is not yours. Its author and the Overseers can delete it.")
    play.drop(play.game.all(Jot)[id])
    play.audience = jot.audience
    play.emit(ThingChanged(jot.key, "jot", "", "removed"))
