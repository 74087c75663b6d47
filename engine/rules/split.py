"""A split party: who is where, and how that affects a fight. All share one clock and one Phase (our ruling)."""

from collections.abc import Collection

from engine.action import who
from engine.action.entry import ActionKind
from engine.action.play import Play, action
from engine.errors import Refusal
from engine.model.events import BeingEvent
from engine.model.game import REST, Game
from engine.model.ids import BeingId
from engine.model.kinds import Event, Seen, event
from engine.model.scene import Group
from engine.rules.clock import resume_play
from engine.rules.initiative import join_if_missing, leave_order


@event("party_split", Seen.BY_ALL)
class PartySplit(Event):
    """Some Investigators are `apart` from the `others`."""

    apart: tuple[BeingId, ...]
    others: tuple[BeingId, ...]


@event("split_ended", Seen.BY_ALL)
class SplitEnded(Event):
    """Some Investigators are back with the rest. The party is `whole` if nobody is still apart."""

    back: tuple[BeingId, ...]
    whole: bool


@event("left_fight", Seen.OF_INVESTIGATORS)
class LeftFight(BeingEvent):
    """An Investigator is now apart from the fight, and out of its order."""


@action(ActionKind.CHANGE)
def split_party(play: Play, names: who.Several | None, rest_channel: int = 0) -> None:
    """Moves the named Investigators to the actor's channel.

    With no names, it ends the group in this channel or, if there is none, all groups. `rest_channel` is where the
    others play, unless an earlier split has set that.
    """
    game, fighters = play.game, _fighters(play.game)
    if names is None:
        here = game.all(Group).get(play.actor.channel)
        _end(play, [here] if here else list(game.all(Group).values()))
    elif (apart := _named(play, names)) == [member.id for member in game.party()]:
        _end(play, list(game.all(Group).values()))
    else:
        _set_apart(play, apart, game.channel_of(REST) or rest_channel)
        # If all the fighters move, the fight moves with them. Otherwise those left behind would be in it.
        if fighters and set(fighters) <= set(apart):
            play.put(game.scene.replace(fight_channel=play.actor.channel))
    _update_order(play, fighters)


def _named(play: Play, names: who.Several) -> list[int]:
    """The ids of the named Investigators, in the party's order. Here "party" means everyone, in any place."""
    game, party = play.game, [member.id for member in play.game.party()]
    if who.means_party(game, play.actor, names):
        return party
    named = {who.playing(being).id for being in who.several(game, play.actor, names)}
    return [being for being in party if being in named]


def _fighters(game: Game) -> list[int]:
    return [member.id for member in game.party_at(game.scene.fight_channel)] if game.scene.in_rounds else []


def _set_apart(play: Play, apart: Collection[int], rest_channel: int) -> None:
    game, here = play.game, Group(id=play.actor.channel, beings=tuple(apart), rest_channel=rest_channel)
    if (before := game.all(Group).get(here.id)) and before.beings == here.beings:
        raise Refusal("Those are already the ones who are here. /split with nobody named ends that.")
    for group in list(game.all(Group).values()):
        staying = tuple(being for being in group.beings if being not in apart)
        if group.id == here.id or staying == group.beings:
            continue
        if staying:
            play.put(group.replace(beings=staying))
        else:
            play.drop(group)
    play.put(here)
    play.emit(PartySplit(here.beings, tuple(member.id for member in game.party() if member.id not in apart)))


def _end(play: Play, groups: Collection[Group]) -> None:
    if not groups:
        raise Refusal("The party is all together. To split it, name some of them, in the thread where they will play.")
    back = tuple(member.id for group in groups for member in play.game.party_at(group.id))
    for group in groups:
        play.drop(group)
    play.emit(SplitEnded(back, whole=not play.game.all(Group)))


def _update_order(play: Play, before: Collection[int]) -> None:
    """Updates the order for those who joined or left the fight. Others stay, as an Overseer may have added them."""
    now = _fighters(play.game)
    for being in before:
        if being not in now and play.game.scene.in_order(being):
            leave_order(play, being)
            play.emit(LeftFight(being))
    for being in now:
        if being not in before:
            join_if_missing(play, being)
    resume_play(play)
