"""The screen's pages for what an Entity does: its weapons and powers, and at whom."""

from collections.abc import Sequence

from bot.features.screen.phrases import numbers
from bot.features.screen.steps import BACK, PARTY, Step, Verb, key, menu, one_page
from bot.messages.replies import MAX_CHOICES, Choice, Menu, Reply, Style
from bot.wording.text import bold, escape
from engine.model.beings import Entity, Investigator, Weapon
from engine.model.challenges import Power
from engine.parsing.challenges import challenge_text
from engine.rules.weapons import BARE_HANDS

WeaponOrPower = Weapon | Power


def moves_of(entity: Entity) -> list[WeaponOrPower]:
    return [*(entity.weapons or [BARE_HANDS]), *entity.powers]


def _described(move: WeaponOrPower) -> str:
    if isinstance(move, Weapon):
        return f"{move.complexity} {move.reach} attack"
    return challenge_text(move.challenge)


def _name(move: WeaponOrPower) -> str:
    return move.name or "Unnamed"


def move_menu(prompt: str, entities: Sequence[Entity]) -> list[Menu]:
    """What does not fit is on each Entity's own page."""
    standing = [entity for entity in entities if not entity.out]
    choices: list[Choice] = [
        Step(Verb.AIM, entity.id, key(move)).choice(_name(move), f"{entity.name} · {_described(move)}")
        for entity in standing[:MAX_CHOICES]
        for move in moves_of(entity)
    ]
    return menu(prompt, choices[:MAX_CHOICES])


def aim_page(entity: Entity, move: WeaponOrPower, targets: Sequence[Investigator], page: Step) -> Reply:
    shown, buttons = one_page(targets, page)
    deed = Step(Verb.ATTACK if isinstance(move, Weapon) else Verb.POWER, entity.id, key(move))
    choices = [deed._replace(extra=target.id).choice(target.name, numbers(target)) for target in shown]
    if isinstance(move, Weapon):
        text, menus = f"{bold(entity.name)} attacks with {escape(_name(move))}. Whom?", menu("The target…", choices)
    else:
        text = f"{bold(entity.name)} uses {bold(_name(move))} ({escape(_described(move))}). On whom?"
        menus = menu("Only these…", choices, most=len(choices))
        buttons.insert(0, deed._replace(extra=PARTY).button("Everyone here", Style.MAIN))
    if not targets:
        return Reply(f"There is nobody here for {bold(entity.name)} to reach.", buttons=[BACK])
    return Reply(text, menus=menus, buttons=[*buttons, BACK])
