"""Erases a user from a game.

Their own records are deleted. What they prepared as Overseer stays, without their name.
"""

from collections import Counter as Tally
from collections.abc import Collection
from typing import NamedTuple

from engine.action.entry import ActionKind
from engine.action.play import Play, action
from engine.model.audience import Signed
from engine.model.beings import Being
from engine.model.counters import Counter
from engine.model.fields import Mark, marked, without_user, without_words
from engine.model.game import Game
from engine.model.kinds import Event, Record, immutable
from engine.model.notes import Carried, Note
from engine.model.showings import Showable
from engine.rules.clock import resume_play
from engine.rules.initiative import leave_order


def belongs_to(record: Record, user: int) -> bool:
    if isinstance(record, Signed) and record.is_preparation:
        return False
    return any(getattr(record, field) == user for field in marked(type(record), Mark.OWNER))


def prepared_by(record: Record, user: int) -> bool:
    return isinstance(record, Signed) and record.is_preparation and record.author == user


class Holdings(NamedTuple):
    """How many of each thing would be deleted with a user, and how many would stay without their name."""

    going: Tally[str]
    staying: Tally[str]


def holdings(game: Game, user: int) -> Holdings:
    """Counts what /forget would affect. It leaves out deleted notes, and counters that the Overseer keeps hidden."""
    found = Holdings(Tally(), Tally())
    for record in game.records():
        if isinstance(record, Note) and record.deleted:
            continue
        if isinstance(record, Counter) and record.being is not None and not record.hidden:
            found.going["counter"] += belongs_to(game.beings[record.being], user)
        elif belongs_to(record, user):
            found.going["Investigator" if isinstance(record, Being) else record.tag] += 1
        elif prepared_by(record, user):
            found.staying[record.tag] += 1
    return found


@immutable
class Erasure:
    """Erases one user from a game's history. `beings` are theirs, including any that have left the game."""

    game: Game
    user: int
    beings: Collection[int]

    def event(self, event: Event, *, personal: bool) -> Event:
        """The event without the user's words. The names of the campaign's things stay.

        `personal` means that the action may hold the user's own words: they did it as a player, or in private.
        """
        key = event.about or ""
        if record := self.game.get(key):
            theirs = belongs_to(record, self.user) or (isinstance(record, Counter) and record.being in self.beings)
        else:
            # A deleted note's author is unknown, so assume the user. An edit to a sheet may name its former player.
            theirs = personal or key.startswith(Note.collection) or bool(event.beings)
        return without_words(event, only_remarks=not theirs)


@action(ActionKind.TIME)
def leave_the_fight(play: Play, user: int) -> None:
    """Passes the go on if it is the user's. This is a normal action in the journal, unlike the erasure itself."""
    if (being := play.game.current(user)) and play.game.scene.acting == being.id:
        leave_order(play, being.id)
        resume_play(play)


def forget_user(play: Play, user: int) -> None:
    for record in [record for record in play.game.records() if belongs_to(record, user)]:
        if isinstance(record, Being):
            _remove_references_to(play, record.id)
        play.drop(record)
    for record in list(play.game.records()):
        unsigned = record.replace(author=0, author_name="") if prepared_by(record, user) else record
        if (kept := without_user(unsigned, user)) is not record:
            play.put(kept)


def _remove_references_to(play: Play, being: int) -> None:
    leave_order(play, being)
    held: list[Counter | Carried] = [*play.game.all(Counter).values(), *play.game.all(Carried).values()]
    for record in held:
        if record.being == being:
            play.drop(record)
    for thing in list(play.game.records()):
        if isinstance(thing, Showable) and being in thing.shown_to:
            play.put(thing.without_reader(being))
    for call in play.game.calls():
        answers = tuple(answer for answer in call.answers if answer.being != being)
        if rest := tuple(asked for asked in call.beings if asked != being):
            play.put(call.replace(beings=rest, answers=answers))
        else:
            play.drop(call)
