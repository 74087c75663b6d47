"""Attacks, Natural Resistance and damage."""

import re
from dataclasses import replace
from functools import lru_cache
from statistics import fmean
from typing import Annotated, NamedTuple

from engine import limits
from engine.action import who
from engine.action.entry import ActionKind
from engine.action.places import place_of_entity
from engine.action.play import Play, action
from engine.action.requests import NameOrId, NeedsChoice
from engine.action.visibility import Sight, Viewer, everyone_at
from engine.constants import ATTACK_SKILLS, LADDER, LEAST_DAMAGE, WEAPON_CLASSES, Complexity
from engine.dice import normalised, on_ladder
from engine.errors import Refusal, quoted
from engine.model.beings import Being, Entity, Investigator, Weapon
from engine.model.events import CheckRolled, Resisted
from engine.model.fields import Remark, Words
from engine.model.game import Game
from engine.model.house_rules import Damage
from engine.model.kinds import draft, immutable
from engine.model.results import Attack, Check
from engine.rules.checks import chance_of, hand_of, prepare_roll, roll_check
from engine.rules.conditions import conditions_affecting
from engine.rules.moves import Move
from engine.rules.vitality import move_vitality
from engine.rules.weapons import BARE_HANDS, find_weapon, likely_weapons

_DIE_AND_RANK = re.compile(r"\bd[0-9]{1,2}(?: ?\+ ?[0-9]{1,2})?\b")
_DEFENDER = re.compile(
    r"(?:(?:physical|resistance|defender):? )?(?P<d>(?:1|a)? ?d ?)?(?P<die>[0-9]{1,4})(?: physical)?"
    r"(?:,? ?(?:\+|(?:\+ ?|with )?armou?r:? ?\+?|(?=[0-9]+ armou?r)) ?(?<![0-9])(?P<armour>[0-9]{1,4})(?: armou?r)?)?"
)


@draft("attack_request")
class AttackRequest(Move):
    """An attack as it was asked for. With no sheets, `die` is the attacker's and `target` names the defender's die.

    With `any_weapon`, an attacker with several weapons is asked to choose. Otherwise the first is used.
    """

    weapon: Annotated[str | None, Words()] = None
    target: NameOrId = None
    attacker: NameOrId = None
    bonus: int = 0
    shift: int = 0
    die: int | None = None
    rank: int | None = None
    reason: Remark = ""
    any_weapon: bool = False

    def make(self, play: Play) -> None:
        attack(play, self)


def _scale(complexity: Complexity, rule: Damage) -> tuple[int, int]:
    """The weapon's damage multiplier and base under this house rule."""
    kind = WEAPON_CLASSES[complexity]
    return (kind.multiplier, kind.base) if rule == "full" else (1, 0)


def _raw_damage(total: int, resistance: int, complexity: Complexity, rule: Damage) -> int:
    multiplier, base = _scale(complexity, rule)
    return (total - resistance) * multiplier + base


def damage(total: int, resistance: int, complexity: Complexity, rule: Damage) -> int:
    return max(_raw_damage(total, resistance, complexity, rule), LEAST_DAMAGE)


@action(ActionKind.ROLL)
def attack(play: Play, request: AttackRequest) -> None:
    attacker = _attacker(play, request)
    # Fix the attacker now, because it may be someone else's go by the time the user makes a choice.
    request = replace(request, attacker=attacker.id if attacker else None)
    target, weapon = _target(play, attacker, request), _weapon(attacker, request)
    skill = ATTACK_SKILLS[weapon.reach]
    hand = prepare_roll(play, hand_of(attacker, skill, request.shift, request.rank, request.die), skill, "attack")
    if isinstance(target, Defender):
        aim = Attack(weapon, None, target.die, target_armour=target.armour)
    else:
        aim = Attack(weapon, target.id, reminders=conditions_affecting(play, target, ("attacked",)))
    play.reason = request.reason
    resolve_attack(play, roll_check(play, skill, [hand], request.bonus, WEAPON_CLASSES[weapon.complexity].rc), aim)


def resolve_attack(play: Play, check: Check, aim: Attack) -> None:
    """Applies an attack's roll: on a hit, it rolls Natural Resistance and deals the damage."""
    target = None if aim.target is None else who.present(play.game.beings[aim.target])
    play.emit(CheckRolled(check, attack=aim))
    if not check.succeeded:
        return
    die, armour = (target.dice["Physical"], target.armour) if target else (aim.target_die or 0, aim.target_armour)
    total, resistance = check.total or 0, play.dice.roll(die) + armour
    kind, rule = aim.weapon.complexity, play.game.rules.damage
    dealt = damage(total, resistance, kind, rule)
    raised = dealt > _raw_damage(total, resistance, kind, rule)
    play.emit(Resisted(aim.target, die, armour, resistance, total, *_scale(kind, rule), dealt, raised))
    if target:
        move_vitality(play, target.id, "damage", dealt)


def _attacker(play: Play, request: AttackRequest) -> Being | None:
    if request.die and not request.attacker:
        # A player with a sheet attacks as their Investigator, even if they give a die.
        return None if play.actor.overseer else play.game.current(play.actor.user)
    with who.or_without_a_sheet(lambda: "" if request.die else _paper_advice(request)):
        return who.present(who.controlled(play.game, play.actor, request.attacker))


def _paper_advice(request: AttackRequest) -> str:
    """Advice on attacking with no sheet. Its example reuses what was typed, even a die in the weapon option."""
    typed, target = normalised(request.weapon or ""), normalised(str(request.target or ""))
    die, weapon = _DIE_AND_RANK.search(typed), find_weapon(_DIE_AND_RANK.sub("", typed))
    options = {
        "weapon": weapon.name if weapon else "",
        "die": die[0] if die else f"d8+{2 if request.rank is None else request.rank}",
        "target": target if _DEFENDER.fullmatch(target) else "d8",
    }
    example = " ".join(f"{name}:{value}" for name, value in options.items() if value)
    return f"give your die and Rank, and the defender's die: /attack {example}"


def foes(game: Game, viewer: Viewer, attacker: Being | None) -> list[Being]:
    """The possible targets of an attack that names none."""
    if not isinstance(attacker, Entity):
        sight = Sight(
            game, Viewer(attacker.player) if isinstance(attacker, Investigator) else everyone_at(viewer.channel)
        )
        return [being for being in sight.beings() if isinstance(being, Entity) and not being.out]
    place = place_of_entity(game, attacker, viewer.channel)
    if game.scene.in_rounds and place == game.fight_place:
        return [member for member in game.party() if game.is_fighting(member.id)]
    return [*game.party_at(place)]


class Defender(NamedTuple):
    """A target with no sheet."""

    die: int
    armour: int


def _defender(play: Play, text: str) -> Defender | None:
    """Parses a target such as `d8 armour 2`. None if the text is not a die, or could be a being's name."""
    if (match := _DEFENDER.fullmatch(normalised(text))) is None:
        return None
    names = who.being_names(play.sight.beings())
    if names.exact(text) or (not match["d"] and names.beginning_with(text)):
        return None
    if not match["d"] and int(match["die"]) not in LADDER:
        return None
    return Defender(on_ladder(int(match["die"])), limits.within("Armour", int(match["armour"] or 0), 0, limits.ARMOUR))


def _target(play: Play, attacker: Being | None, request: AttackRequest) -> Being | Defender:
    game, name = play.game, request.target
    if name is None:
        in_play = isinstance(attacker, Investigator) and attacker.in_play
        if attacker and in_play and game.scene.in_rounds and not game.is_fighting(attacker.id):
            raise Refusal(f"The party is split, and {attacker.name} is not at the fight. To attack, name a target.")
        if not (found := foes(game, play.actor, attacker)):
            raise Refusal("There is nothing in sight to attack. Name a target, or give the defender's die, such as d8.")
        if len(found) > 1:
            raise NeedsChoice("Who is the target?", request, "target", [foe.name for foe in found])
        target = found[0]
    elif isinstance(name, str) and (defender := _defender(play, name)):
        return defender
    elif not any(map(play.sight.may_see, game.beings.values())):
        raise Refusal("Nobody has a sheet here. As the target, give the defender's Physical die, such as d8.")
    else:
        target = who.present(who.find(game, play.actor, name))
    if not play.actor.overseer and attacker is None:
        raise Refusal("With no Investigator here, give the defender's die as the target, such as d8.")
    if isinstance(target, Investigator) and not who.controls(play.actor, target):
        raise Refusal("Only an Overseer may aim an attack at another player's Investigator. Ask them to roll it.")
    return target


def _weapon(attacker: Being | None, request: AttackRequest) -> Weapon:
    own = attacker.weapons if attacker else ()
    if not request.weapon and own:
        if request.any_weapon and len(own) > 1:
            raise NeedsChoice("With which weapon?", request, "weapon", [weapon.name for weapon in own])
        return own[0]
    if weapon := find_weapon(request.weapon or "", own):
        return weapon
    question = "With which weapon?"
    if request.weapon:
        question = f"I'm not sure which weapon {quoted(request.weapon)} is. Pick it, or the one that it is most like."
    elif isinstance(attacker, Investigator):
        question += " To skip this step, put one on the sheet with /investigator edit."
    likely = likely_weapons(request.weapon or "", own)
    if request.any_weapon and not request.weapon:
        likely.sort(key=lambda name: name != BARE_HANDS.name)
    raise NeedsChoice(question, request, "weapon", likely)


@immutable
class Danger:
    """How an Entity's first weapon does against the party. `mean_damage` is per hit, and None if there is no party."""

    weapon: Weapon
    chance: float
    mean_damage: float | None


@lru_cache(maxsize=1024)
def _mean_damage(totals: range, resistances: range, complexity: Complexity, rule: Damage) -> float:
    return fmean(damage(total, resistance, complexity, rule) for total in totals for resistance in resistances)


def danger(game: Game, entity: Entity) -> Danger:
    weapon = entity.weapons[0] if entity.weapons else BARE_HANDS
    hand, rc = hand_of(entity, ATTACK_SKILLS[weapon.reach]), WEAPON_CLASSES[weapon.complexity].rc
    hits = range(max(hand.rank + 1, rc), hand.rank + hand.die + 1)
    means = [
        _mean_damage(hits, range(m.armour + 1, m.armour + m.dice["Physical"] + 1), weapon.complexity, game.rules.damage)
        for m in (game.party() if hits else [])
    ]
    return Danger(weapon, chance_of([hand], 0, rc, game.rules), fmean(means) if means else None)
