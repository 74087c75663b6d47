"""What the walk observes of one interaction: the game on either side of it, and every message that it touched."""

import re
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from engine.model.game import Game
from engine.model.kinds import adapter
from engine.model.scene import Group
from tests.flows.invariants.seeded_walk.texts import markers_in


class Message(NamedTuple):
    """One drawing of a message. A private one has a `reader`."""

    id: int
    channel: int
    reader: int | None
    markers: set
    text: str
    is_new: bool
    is_combined: bool  # it has several results that can be undone


class Origin(NamedTuple):
    """Where a control came from: the game as it was drawn, the markers on its message, and those in a form."""

    game: Game
    markers: set
    in_the_form: set = frozenset()


@dataclass(eq=False)
class Deed:
    """`typed` has the new markers in it, each with its option or field. `given` has all that was filled in."""

    user: int
    is_overseer: bool
    channel: int
    name: str
    given: dict
    typed: dict
    before: Game
    after: Game
    entries: list
    messages: list
    refused: bool = False
    control: object = None
    origin: Origin | None = None
    file: object = None  # what a load that was previewed would open to players: as it begins, and in any case
    seen: set = field(default_factory=set)  # the markers in a form, a file or suggestions that the user was sent
    delivered: list = field(default_factory=list)  # the first lines of earlier deeds' held messages, which left with it

    @cached_property
    def changed(self):
        """The records that differ, each before and after."""
        if self.before is self.after:
            return []
        old, new = ({record.key: record for record in game.records()} for game in (self.before, self.after))
        pairs = ((old.get(key), new.get(key)) for key in old | new)
        return [(was, now) for was, now in pairs if was is not now and was != now]

    @property
    def id(self):
        return self.entries[-1].id if self.entries else 0

    @property
    def undo(self):
        """Its entry, if it is an undo or a redo."""
        return next((entry for entry in self.entries if entry.is_undo_or_redo), None)

    @property
    def is_erasure(self):
        return self.name == "forget" and self.control is not None

    @property
    def said(self):
        """The markers in its replies, and on the message that was tapped."""
        return set().union(*(each.markers for each in self.messages), self.origin.markers if self.origin else ())

    def events(self, *kinds):
        return [event for entry in self.entries for event in entry.events if isinstance(event, kinds)]

    def __repr__(self):
        what = f"[{self.control.label}] {self.control.data['custom_id']}" if self.control else ""
        role, replies = "Overseer" if self.is_overseer else "player", self.messages
        new = [f"{'private' if m.reader else m.channel}: {m.text[:200]}" for m in replies if m.is_new]
        text = f"{self.id} {role} {self.user} in {self.channel}: {self.name} {what} {self.given} -> {new}"
        return re.sub(r"\d{14}(?=\d{5})", "", text)


def places_in(game):
    """By Investigator in play, the channel of their group, or 0 for the rest of the party."""
    apart = {being: group.id for group in game.all(Group).values() for being in group.beings}
    return {member.id: apart.get(member.id, 0) for member in game.party()}


def is_split(game):
    return len(set(places_in(game).values())) > 1


def present_at(game, channel):
    place = channel if channel in game.all(Group) else 0
    return {being for being, at in places_in(game).items() if at == place}


_found = {}


def markers_of(record):
    """Records never change, so each is searched once. It is kept, so that its id is not used again."""
    if record is None:
        return set()
    if len(_found) > 5000:
        _found.clear()
    if id(record) not in _found:
        _found[id(record)] = record, markers_in(adapter(type(record)).dump_json(record, warnings=False).decode())
    return _found[id(record)][1]
