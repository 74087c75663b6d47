"""Simulated fights between a party and one Entity, using the same actions as the commands."""

from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from engine.action.play import Play
from engine.action.visibility import Viewer
from engine.dice import Dice
from engine.model.beings import Being, Entity, Investigator
from engine.model.game import Game
from engine.model.kinds import immutable
from engine.rules import aid
from engine.rules.calls import open_call, power_call, roll_the_rest
from engine.rules.clock import advance, change_phase
from engine.rules.combat import AttackRequest, attack
from engine.rules.moves import can_aid
from engine.rules.stakes import apply_stakes, failed
from engine.rules.weapons import BARE_HANDS

TACTICS = (
    "All start unhurt and calm, and use their first weapon. The best at First Aid tends the dying instead. "
    "Each Round the Entity attacks someone standing, at random, then uses its next power on everyone. "
    "Nobody flees, rerolls or has a better idea."
)
MAX_ROUNDS = 20
OVERSEER = Viewer(0, overseer=True)
_ENTITY_ID = 1_000  # higher than the party's ids


class Fight(NamedTuple):
    """The result of one fight. `fear` is the party's average at the end, and `work` is the number of events."""

    rounds: int
    fell: bool
    lost: bool
    won: bool
    fear: float
    work: int


@immutable
class Fights:
    """Statistics of `count` fights. The middle half lasted from `shortest` to `longest` Rounds."""

    count: int
    rounds: int
    shortest: int
    longest: int
    someone_falls: float
    party_loses: float
    unfinished: float
    fear: float


def fights(game: Game, entity: Entity, dice: Dice, most: int, work: int) -> Fights:
    """Simulates up to `most` fights against the game's party. It stops early after `work` events in total."""
    game = game.copy()
    game.put(entity.replace(id=_ENTITY_ID, vitality=entity.prepared_vitality, hidden=False))
    played: list[Fight] = []
    while len(played) < most and work > 0:
        played.append(_fight(game, dice))
        work -= played[-1].work
    rounds = sorted(each.rounds for each in played)
    return Fights(
        count=len(played),
        rounds=rounds[len(rounds) // 2],
        shortest=rounds[len(rounds) // 4],
        longest=rounds[len(rounds) * 3 // 4],
        someone_falls=fmean(each.fell for each in played),
        party_loses=fmean(each.lost for each in played),
        unfinished=fmean(not (each.won or each.lost) for each in played),
        fear=fmean(each.fear for each in played),
    )


def _fight(start: Game, dice: Dice) -> Fight:
    play = Play(start, OVERSEER, dice, _ENTITY_ID + 1)
    game, party = play.game, [member.id for member in start.party()]
    change_phase(play, "Resolution")
    rounds = 1
    while not _is_over(game) and game.scene.round <= MAX_ROUNDS:
        rounds = game.scene.round
        if game.scene.acting is not None:
            _take_go(play, game.beings[game.scene.acting])
        if not _is_over(game):
            advance(play)
    members = [game.investigator(member) for member in party]
    won = bool(game.beings[_ENTITY_ID].out)
    fell = any(member.vitality == 0 for member in members)
    fear = fmean(member.fear for member in members)
    return Fight(rounds, fell, not won and not _standing(game), won, fear, len(play.events))


def _standing(game: Game) -> list[Investigator]:
    """The party members who are above 0 Vitality."""
    return [member for member in game.party() if member.vitality]


def _is_over(game: Game) -> bool:
    return bool(game.beings[_ENTITY_ID].out) or not _standing(game)


def _take_go(play: Play, being: Being) -> None:
    standing = _standing(play.game)
    if isinstance(being, Entity):
        _attack(play, being, standing[play.dice.roll(len(standing)) - 1].id)
        _use_next_power(play, being)
        return
    dying = [member for member in play.game.party() if member.dying]
    if dying and (medic := _best_medic(standing)).id == being.id and can_aid(play.sight, medic):
        aid.give_aid(play, [being], dying[0].id)
    elif not being.forbidden_by(["check", "attack"]):
        _attack(play, being, _ENTITY_ID)


def _best_medic(standing: Sequence[Investigator]) -> Investigator:
    return max(standing, key=lambda member: member.die_for(aid.SKILL) + member.bonus_for(aid.SKILL))


def _attack(play: Play, attacker: Being, target: int) -> None:
    attack(play, AttackRequest(None if attacker.weapons else BARE_HANDS.name, target, attacker.id))


def _use_next_power(play: Play, entity: Entity) -> None:
    game = play.game
    if not (entity.powers and any(member.can_act for member in game.party())):
        return
    open_call(play, power_call(entity, entity.powers[(game.scene.round - 1) % len(entity.powers)]))
    [call] = game.calls()
    if play.sight.call(call).waiting:
        roll_the_rest(play, call.id)
    [call] = game.calls()
    if call.stakes and failed(game, call):
        apply_stakes(play, call.id, call.stakes)
    play.drop(call)
