"""The order of play in Rounds. However it changes, each being that can act gets one go per Round."""

from collections.abc import Iterable

from engine.action import who
from engine.action.entry import ActionKind
from engine.action.play import Play, action
from engine.errors import Refusal
from engine.model.beings import Being, Entity, Investigator
from engine.model.events import GoBegan, GoMissed, InitiativeRolled
from engine.model.game import Game
from engine.model.scene import InitiativeSlot

_INITIATIVE_ABILITIES = ("Senses", "Psychic")


def require_open(game: Game) -> None:
    """Refuses if the Investigation has ended."""
    if game.scene.ending is not None:
        raise Refusal(
            "This Investigation is over. /recap tells its story, and /case load begins another. "
            "To play on, an Overseer can /undo the ending."
        )


def belongs_in_order(game: Game, being: Being) -> bool:
    if isinstance(being, Investigator):
        return being.in_play and game.is_fighting(being.id)
    fighters = [member.id for member in game.party() if game.is_fighting(member.id)]
    known = isinstance(being, Entity) and being.known_to(fighters)
    return not being.out and (known or game.scene.in_order(being.id))


def join_order(play: Play, beings: Iterable[Being], ability: str | None = None) -> None:
    """Rolls initiative for each being and puts it in the order, replacing any earlier roll."""
    scene, rolling = play.game.scene, {being.id: being for being in beings}
    if not scene.in_rounds:
        return
    order = [slot for slot in scene.order if slot.being not in rolling]
    for being in rolling.values():
        die = being.dice[ability] if ability else max(being.dice[name] for name in _INITIATIVE_ABILITIES)
        roll = play.dice.roll(die)
        at = sum((slot.roll, slot.die) > (roll, die) for slot in order)
        if ties := sum((slot.roll, slot.die) == (roll, die) for slot in order):
            at += play.dice.roll(ties + 1) - 1
        order.insert(at, InitiativeSlot(being=being.id, roll=roll, die=die))
    play.put(scene.replace(order=tuple(order)))
    play.events += [InitiativeRolled(slot.being, slot.roll, slot.die) for slot in order if slot.being in rolling]


def join_if_missing(play: Play, being: int) -> None:
    """Adds a being to the order if it belongs there, such as one who arrives, is revealed or is healed mid-fight."""
    found = play.game.beings[being]
    if not play.game.scene.in_order(being) and belongs_in_order(play.game, found):
        join_order(play, [found])


def leave_order(play: Play, being: int) -> None:
    """Removes a being from the order. If it was their go, nobody has the go until `resume_play`."""
    scene = play.game.scene
    if scene.in_order(being):
        order = tuple(slot for slot in scene.order if slot.being != being)
        play.put(scene.replace(order=order, acting=None if scene.acting == being else scene.acting))


def goes_missed(game: Game, until: int | None = None) -> list[GoMissed]:
    """An event for each Unconscious being that is skipped between the last go and `until`, or the end of the Round."""
    order, had_go = [slot.being for slot in game.scene.order], game.scene.had_go
    start = max((at + 1 for at, being in enumerate(order) if being in had_go), default=0)
    passed = (game.beings[being] for being in order[start : None if until is None else order.index(until)])
    return [GoMissed(being.id) for being in passed if not being.can_act and not being.out]


def announce_go(play: Play) -> None:
    scene = play.game.scene
    held = () if scene.acting is None else play.game.beings[scene.acting].conditions
    play.emit(GoBegan(scene.acting, scene.round, tuple(condition.name for condition in held)))


def pass_go(play: Play) -> bool:
    """Gives the go to the first in the order who can act and has not had one this Round. False if there is nobody."""
    scene = play.game.scene
    for slot in scene.order:
        if slot.being not in scene.had_go and play.game.beings[slot.being].can_act:
            play.events += goes_missed(play.game, until=slot.being)
            play.put(scene.replace(had_go=(*scene.had_go, slot.being), acting=slot.being, moment=play.id))
            announce_go(play)
            return True
    return False


def start_round(play: Play) -> None:
    play.put(play.game.scene.replace(had_go=(), acting=None, moment=play.id))
    if not pass_go(play):
        announce_go(play)


def roll_order(play: Play, ability: str | None = None) -> None:
    """Rolls initiative for the party, the revealed Entities, and any hidden ones that are already in the order."""
    game = play.game
    fighting = [being for being in (*game.investigators(), *game.entities()) if belongs_in_order(game, being)]
    for slot in game.scene.order:
        if game.beings[slot.being] not in fighting and slot.being != game.scene.acting:
            leave_order(play, slot.being)
    join_order(play, fighting, ability)


@action(ActionKind.TIME)
def roll_initiative(play: Play, names: who.Several | None = None, ability: str | None = None) -> None:
    """Rolls initiative again. The current go continues, and those who have had their go wait for the next Round."""
    require_open(play.game)
    if not play.game.scene.in_rounds:
        raise Refusal("Initiative is for Rounds. /phase Escalation starts them and rolls it.")
    if names is None:
        roll_order(play, ability)
    else:
        named = who.several(play.game, play.actor._replace(channel=play.game.fight_place), names)
        join_order(play, [who.playing(b) if isinstance(b, Investigator) else who.present(b) for b in named], ability)
    if not play.events:
        raise Refusal("There is nobody to roll initiative for. Players join with /investigator create.")
    if play.game.scene.acting is None:
        pass_go(play)
