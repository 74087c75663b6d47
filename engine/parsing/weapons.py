"""Reading a weapon for a sheet: `Pistol`, `Old Faithful: rifle`, or `Claws (medium melee)`."""

import re

from engine import limits
from engine.dice import plain
from engine.errors import Refusal, quoted
from engine.model.beings import Weapon
from engine.names import clean_name, fold, split_things
from engine.rules.weapons import GENERIC, WEAPON_NAMES

_NAME_THEN_KIND = re.compile(r"(.+?)\s*(?:[:=(—]|\s[-–]\s)\s*([^:=(]+?)\)?")
# The comma in "Claws: medium, melee" does not start another weapon.
_COMMA_IN_KIND = re.compile(r"\b(low|medium|high), ?(?=melee|ranged)", re.IGNORECASE)


def _is_kind_of(item: str, name: str) -> bool:
    """Whether `item` is the kind of the weapon `name` before it, as in "Cane, low melee", and not another weapon."""
    kind = WEAPON_NAMES.exact(item)
    if kind is None or kind.name not in GENERIC or not name[0].isalnum():
        return False
    try:
        return parse_weapon(name).replace(name=kind.name) == kind and ":" not in name
    except Refusal:
        return True


def split_weapons(text: str) -> list[str]:
    weapons: list[str] = []
    for item in split_things(_COMMA_IN_KIND.sub(r"\1 ", text)):
        if weapons and _is_kind_of(item, weapons[-1]):
            weapons[-1] += f": {item}"
        else:
            weapons.append(item)
    return weapons


def parse_weapon(text: str) -> Weapon:
    """Parses one weapon. An alias of a listed weapon, such as Revolver, keeps the name that was typed."""
    text = limits.one_line("A weapon", text, limits.REASON)
    if known := WEAPON_NAMES.exact(text):
        as_listed = known.name in GENERIC or fold(known.name) == fold(text)
        return known if as_listed else known.replace(name=clean_name(text))
    if (match := _NAME_THEN_KIND.fullmatch(text)) and (kind := WEAPON_NAMES.exact(match[2])):
        if " - " in plain(text) and kind.name not in GENERIC and WEAPON_NAMES.exact(match[1]):
            raise Refusal(
                f"{quoted(text)} names two weapons. Put a comma between them, and a minus before one to drop."
            )
        return kind.replace(name=clean_name(match[1]))
    name, *last_two = text.rsplit(" ", 2)
    if len(last_two) == 2 and (kind := WEAPON_NAMES.exact(" ".join(last_two))) and kind.name in GENERIC:
        return kind.replace(name=clean_name(name.rstrip(",")))
    unknown = match[2] if match else text
    near = WEAPON_NAMES.nearest(unknown)
    raise Refusal(
        f"{quoted(unknown)} is not a listed weapon.{f' Did you mean {near[0]}?' if near else ''} "
        "For one of your own, say which listed weapon it is like (Crowbar: bat, or Shotgun: rifle), "
        "or give its complexity and range (Claws: medium melee)."
    )
