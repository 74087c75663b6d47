"""Handing gear, a weapon or evidence to another Investigator, and taking evidence."""

from engine import limits
from engine.action import who
from engine.action.entry import ActionKind
from engine.action.play import Play, action
from engine.action.visibility import Sight, Viewer
from engine.errors import Refusal
from engine.model.beings import Being, Investigator, Weapon
from engine.model.events import EvidenceMoved, ItemGiven
from engine.model.game import Game
from engine.model.notes import Carried, Note
from engine.names import Names, fold
from engine.rules.investigators import editable
from engine.rules.notes import find_note
from engine.rules.showing import pass_between

Belonging = str | Weapon | Note  # gear, a weapon, or evidence as the viewer sees it


def evidence_name(note: Note) -> str:
    return note.title or " ".join(note.text[: 2 * limits.NAME].split())[: limits.NAME] or "A picture"


def item_name(item: Belonging) -> str:
    return item if isinstance(item, str) else evidence_name(item) if isinstance(item, Note) else item.name


def evidence_carried(sight: Sight, being: int) -> list[Note]:
    """The evidence that a being carries, as far as the viewer knows."""
    notes = (sight.find(Note, each.id) for each in sight.records(Carried, lambda each: each.being == being))
    return [note for note in notes if note and not note.deleted]


def carrier(sight: Sight, note: Note) -> Investigator | None:
    carried = sight.find(Carried, note.id)
    being = sight.find(Being, carried.being) if carried else None
    return being if isinstance(being, Investigator) else None


def items_of(sight: Sight, being: Investigator) -> Names[Belonging]:
    """The items that a being can give, by name.

    Different items with one name get a suffix; identical ones appear once.
    """
    things: dict[str, Belonging] = {}
    taken: dict[str, Belonging] = {}
    items: list[Belonging] = [*being.gear, *being.weapons, *evidence_carried(sight, being.id)]
    for item in items:
        name, number = item_name(item), 1
        while taken.get(fold(name), item) != item:
            number += 1
            noun = "weapon" if isinstance(item, Weapon) else "evidence" if isinstance(item, Note) else "gear"
            name = f"{item_name(item)[:80]} ({noun}{f' {number}' if number > 2 else ''})"
        if name:
            things[name] = taken[fold(name)] = item
    return Names(f"item of {being.name}'s", things, hint="/sheet lists their gear and weapons.")


def receivers(game: Game, giver: Investigator) -> list[Investigator]:
    return [member for member in game.party_with(giver.id) if member.id != giver.id]


def _require_room(things: str, receiver: Investigator, held: int, most: int) -> None:
    if held >= most:
        raise Refusal(f"{receiver.name} has {most} {things}, which is the limit. They can drop one to make room.")


def _carry(play: Play, note: int, being: Investigator) -> None:
    """Gives evidence to a being. The limit counts only what they know of, so a refusal reveals no secret."""
    carried = evidence_carried(Sight(play.game, Viewer(being.player)), being.id)
    _require_room("pieces of evidence", being, len(carried), limits.GEAR)
    play.put(Carried(id=note, being=being.id))


def _without(items: tuple[Belonging, ...], item: Belonging) -> tuple[Belonging, ...]:
    at = items.index(item)
    return items[:at] + items[at + 1 :]


@action(ActionKind.SHEET)
def give(play: Play, name: str, to: str | int, giver: who.Who = None) -> None:
    source = editable(play.game, play.actor, giver)
    receiver = who.playing(who.find(play.game, play.actor, to))
    if source.seat == "ready":
        who.present(source)
    if receiver.id == source.id:
        raise Refusal(f"{source.name} has it already. Name another Investigator with to.")
    if play.game.place_of(source.id) != play.game.place_of(receiver.id):
        raise Refusal(f"The party is split, and {receiver.name} is not with {source.name}. Give it when they meet.")
    item = items_of(play.sight, source).find(name)
    if isinstance(item, Note):
        _carry(play, item.id, receiver)
        play.emit(EvidenceMoved(item.key, source.id, receiver.id))
        pass_between(play, play.game.all(Note)[item.id], source.id, receiver.id)
        return
    if isinstance(item, Weapon):
        if any(fold(held.name) == fold(item.name) for held in receiver.weapons):
            raise Refusal(f"{receiver.name} has a weapon called {item.name}. Rename one with /investigator edit.")
        _require_room("weapons", receiver, len(receiver.weapons), limits.WEAPONS)
        play.update(source.id, weapons=_without(source.weapons, item))
        play.update(receiver.id, weapons=(*receiver.weapons, item))
    else:
        _require_room("items of gear", receiver, len(receiver.gear), limits.GEAR)
        play.update(source.id, gear=_without(source.gear, item))
        play.update(receiver.id, gear=(*receiver.gear, item))
    play.emit(ItemGiven(source.id, receiver.id, item_name(item)))


@action(ActionKind.SHEET)
def take_evidence(play: Play, id: int) -> None:
    """The actor's Investigator picks up evidence that nobody carries, or whose carrier has died or retired."""
    note, taker = find_note(play.sight, id), who.playing(editable(play.game, play.actor, None))
    if note.deleted or note.kind != "evidence" or not play.game.all(Note)[id].known_to([taker.id]):
        raise Refusal(f"{taker.name} can take only evidence that they have been shown.")
    if (holder := carrier(play.sight, note)) and not holder.out:
        advice = "" if holder.id == taker.id else " They can hand it over with /give."
        raise Refusal(f"{holder.name} has that already.{advice}")
    _carry(play, id, taker)
    play.emit(EvidenceMoved(note.key, None, taker.id))


@action(ActionKind.SHEET)
def put_down(play: Play, id: int) -> None:
    note = find_note(play.sight, id)
    if (holder := carrier(play.sight, note)) is None:
        raise Refusal("Nobody has that now.")
    who.require_control(play.actor, holder)
    play.drop(play.game.all(Carried)[id])
    play.emit(EvidenceMoved(note.key, holder.id, None))
