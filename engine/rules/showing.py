"""Showing a note, an Entity or a counter, passage by passage, and correcting the copies that players have."""

from collections.abc import Collection, Sequence
from itertools import groupby
from typing import TypeVar

from rapidfuzz import fuzz, process

from engine import limits
from engine.action import who
from engine.action.play import Play
from engine.errors import Refusal, listed
from engine.model.beings import Entity, Investigator
from engine.model.cases import Item
from engine.model.counters import Counter
from engine.model.events import ThingShown
from engine.model.game import Game
from engine.model.notes import Note
from engine.model.passages import Passage, passages_of
from engine.model.scene import Group
from engine.model.showings import Reading, Showable, Showing

S = TypeVar("S", Note, Entity, Counter)
T = TypeVar("T", bound=Showable)

# A `part` to show is a passage's digest, or this value for only the title.
TITLE_ALONE = 0
_ALIKE = 60  # out of 100


def has_something_to_show(thing: Showable) -> bool:
    """False for a note with no quoted text or pictures. A hand-written note that is only a title can be shown."""
    if thing.text or thing.pictures or not isinstance(thing, Note):
        return True
    return not (thing.filing or thing.secret or thing.secret_pictures)


def separate_quotes(thing: Showable) -> int:
    """How many separate quotes the table has not been shown. 0 unless secret text divides the quoted half."""
    runs = groupby((each for each in thing.passages() if not each.passage.picture), lambda each: each.quoted)
    quotes = [{each.passage for each in run} for quoted, run in runs if quoted]
    lacking = thing.lacking(thing.quoted()) if len(quotes) > 1 else None
    return sum(not quote.isdisjoint(lacking.passages) for quote in quotes) if lacking else 0


def find_part(thing: Showable, part: int) -> list[Passage]:
    """The passage with this digest. Refuses if it has changed, so that a button never shows unexpected words."""
    found = [each.passage for each in thing.passages() if each.passage.digest == part][:1]
    if found or (part == TITLE_ALONE and thing.quoted().title):
        return found
    raise Refusal("That part has changed, or is gone. Pick it again with Show a part…")


def is_news(before: Showable, shown: ThingShown) -> bool:
    """Whether a reveal reached anyone who did not know of the thing."""
    return not before.known_to_all and not (shown.to and set(shown.to) <= set(before.shown_to))


def _places(game: Game) -> list[set[int]]:
    """The Investigators in each occupied place. Benched ones count, as they may return to play there."""
    present = {each.id for each in game.investigators() if not each.out}
    groups = [present.intersection(group.beings) for group in game.all(Group).values()]
    return [place for place in (*groups, present.difference(*groups)) if place]


def _is_everyone(game: Game, beings: Collection[int]) -> bool:
    """Whether these beings include everyone in play, and someone from every occupied place."""
    in_play = all(member.id in beings for member in game.party())
    return in_play and bool(game.party()) and not any(place.isdisjoint(beings) for place in _places(game))


def _readers(play: Play, to: who.Several) -> list[Investigator]:
    """The Investigators that a reveal goes to. An empty list means the whole table."""
    if to:
        return [who.living(being) for being in who.several(play.game, play.actor, to)]
    here = play.game.party_at(play.actor.channel)
    if len(here) == len(play.game.party()) and len(_places(play.game)) < 2:
        return []
    if readers := [member for member in here if member.player != play.actor.user or play.actor.overseer]:
        return readers
    raise Refusal("The party is split, and nobody is here to show. Do it where they are, or name them with to.")


def _offer(play: Play, thing: S, part: int | None) -> Reading:
    """The title and passages that the actor would show. A player can pass on only what they have been shown."""
    offer = play.sight.showable_part(thing)
    if not play.sight.sees_whole(thing):
        if part is not None:
            raise Refusal("Only an Overseer can show a part of that.")
    elif part is not None:
        return Reading(offer.title, find_part(thing, part))
    elif not has_something_to_show(thing):
        raise Refusal("There is nothing to show: none of its text is quoted. Pick something with Show a part…")
    return offer


def _with_showing(play: Play, thing: S, reading: Reading, to: tuple[int, ...]) -> S:
    """The thing with a new showing of `reading`, `to` some Investigators or else the table."""
    earlier: tuple[Showing, ...] = thing.showings()
    if not thing.known_to_all:
        # Text that needed no reveal stays with its earlier readers. The new readers must not get it.
        earlier = tuple(each if each.id or each.to else each.replace(to=thing.shown_to) for each in earlier)
    id = max([play.id, *(each.id + 1 for each in earlier)])
    shown = (*earlier, Showing(id=id, to=to, title=reading.title, passages=tuple(reading.passages)))
    limits.at_most("reveals of one thing", shown, limits.SHOWINGS)
    if not to:
        return thing.replace(shown=shown).made_known_to_all()
    return thing.replace(shown=shown, shown_to=tuple(dict.fromkeys((*thing.shown_to, *to))))


def _with_what_everyone_has(play: Play, thing: S) -> S:
    """The thing, with any passages that every party member has been shown now shown to the table."""
    readings = {being: reading for being in thing.shown_to if (reading := thing.read_by([being]))}
    if not _is_everyone(play.game, readings):
        return thing
    titles = {readings[member.id].title for member in play.game.party()}
    if len(titles) > 1 and not thing.known_to_all:
        # A file renamed it between two reveals. Each group must keep seeing only the title that it was shown.
        return thing
    holders: dict[Passage, set[int]] = {}
    for being, reading in readings.items():
        for passage in reading.passages:
            holders.setdefault(passage, set()).add(being)
    common = [passage for passage, beings in holders.items() if _is_everyone(play.game, beings)]
    new = thing.lacking(Reading(titles.pop() if len(titles) == 1 else thing.public_title, common))
    return _with_showing(play, thing, new, ()) if new else thing


def shown_to_the_table(play: Play, thing: S) -> S:
    """The thing with all of its quoted half shown to the table, even if the party is split."""
    return _with_showing(play, thing, thing.quoted(), ())


def show(play: Play, thing: S, to: who.Several = (), part: int | None = None) -> tuple[S, ThingShown]:
    """Returns the updated thing and its event. The caller must put the thing and emit the event.

    It shows one `part`, or else the quoted passages that the readers lack. With no `to`, it goes to the table or, if
    the party is split, to those at this channel.
    """
    offer, readers = _offer(play, thing, part), _readers(play, to)
    ids = tuple(reader.id for reader in readers)
    # A player may not learn what others have been shown, so compare only with what the table has.
    compared = ids if play.sight.sees_whole(thing) else ()
    if (new := thing.lacking(offer, compared)) is None:
        names = listed([reader.name for reader in readers]) if compared else "the table"
        raise Refusal(f"That has already been shown to {names}.")
    return _shown(play, thing, new, ids)


def show_quoted(play: Play, thing: S, to: tuple[int, ...]) -> tuple[S, ThingShown]:
    """Like `show`, for when the rules show a thing that the actor may not see."""
    return _shown(play, thing, thing.lacking(thing.quoted(), to) or thing.quoted(), to)


def _shown(play: Play, thing: S, reading: Reading, to: tuple[int, ...]) -> tuple[S, ThingShown]:
    thing = _with_showing(play, thing, reading, to)
    event = ThingShown(thing.key, Item(thing).noun, reading.title, to, thing.shown[-1].id)
    return _with_what_everyone_has(play, thing) if to else thing, event


def marked_found(play: Play, note: Note) -> Note:
    """The note marked as found now, in this Investigation, unless it was already found in it."""
    scene = play.game.scene
    if note.found_in and play.game.is_present(note.investigation):
        return note
    return note.replace(investigation=scene.investigation, clock=scene.clock, found_in=play.id)


def pass_between(play: Play, note: Note, giver: int, receiver: int) -> None:
    """Shows the receiver all that the giver has been shown of a note, except what the table already has."""
    if (reading := note.read_by([giver])) and (new := note.lacking(reading)):
        note, shown = _shown(play, note, new, (receiver,))
        play.put(note)
        play.emit(shown)


def _successors(old: Sequence[Passage], new: Sequence[Passage]) -> dict[Passage, list[Passage]]:
    """Maps each passage that an edit removed to the passages that replace it. A deleted one maps to none."""
    stayed = set(old) & set(new)
    gone = {at: passage for at, passage in enumerate(old) if passage not in stayed}
    come = {at: passage for at, passage in enumerate(new) if passage not in stayed}
    became: dict[Passage, list[Passage]] = {passage: [] for passage in gone.values()}
    texts, unmatched = [passage.text for passage in became if passage.text], {}
    for at, passage in come.items():
        if len(joined := [Passage(text=text) for text in texts if text in passage.text]) > 1:
            # The passages were joined. Players may have only one of them, so keep each as it is.
            became |= {each: [each] for each in joined}
            continue
        alike = process.extractOne(passage.text, texts, scorer=fuzz.ratio, score_cutoff=_ALIKE)
        cut_from = next((text for text in texts if passage.text and passage.text in text), None)
        if cut_from:
            became[Passage(text=cut_from)].append(passage)
        elif alike and not became[Passage(text=alike[0])]:
            became[Passage(text=alike[0])].append(passage)
        else:
            unmatched[at] = passage
    for at, passage in unmatched.items():
        if at in gone and not became[gone[at]] and len(gone) <= len(come):
            became[gone[at]].append(passage)  # It was rewritten in the same position.
    return became


def _halves(thing: Showable) -> list[list[Passage]]:
    texts, pictures = (thing.text, thing.secret), (thing.pictures, thing.secret_pictures)
    return [*map(passages_of, texts), *(passages_of("", names) for names in pictures)]


def corrected(before: Showable, after: T, *, with_additions: bool = False) -> T:
    """`after`, with the edit also applied to the players' copies. New passages are added only `with_additions`."""
    if not (after.shown and after.known_to_any):
        return after
    became: dict[Passage, list[Passage]] = {}
    for old, new in zip(_halves(before), _halves(after), strict=True):
        became |= _successors(old, new)
    was, now = before.quoted(), after.quoted()
    became |= {passage: [passage] for passage in now.passages}
    accounted = {*was.passages, *(new for old, news in became.items() for new in news if new != old)}
    added = [passage for passage in now.passages if passage not in accounted] if with_additions else []
    shown = (
        showing.replace(
            title=now.title if showing.title == was.title else showing.title,
            passages=(*(new for old in showing.passages for new in became.get(old, [old])), *added),
        )
        for showing in after.shown
    )
    return after.replace(shown=tuple(shown))
