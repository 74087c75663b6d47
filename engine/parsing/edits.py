"""Reading changes to a sheet, from a command's options, a form or a case file."""

import re
from collections.abc import Callable, Collection
from typing import Any, TypeVar

from engine import limits
from engine.constants import ABILITY_NAMES, ABILITY_OF, MAX_DEATH_MARKS
from engine.dice import normalised
from engine.errors import Refusal, quoted
from engine.model.beings import Effect, Stats
from engine.model.fields import clean_effect, clean_occupation, clean_text
from engine.names import clean_being_name, clean_name, split_items, split_things
from engine.parsing.challenges import parse_power, power_text, split_powers
from engine.parsing.sheets import parse_ability_dice, parse_belief, parse_ranks, parse_weapon, split_weapons
from engine.rules.sheets import ListEdit, NumberEdit, SheetEdit
from engine.rules.weapons import weapon_line

T = TypeVar("T")

_BULLET = re.compile(r"^[-*•]\s+")
_DROP = "-−–—"
_DROP_WITH_NO_COMMA = re.compile(r" (?=-[^\W\d])")


def parse_number(label: str, text: str) -> int | None:
    """A whole number from a form's box, or None if it was left empty."""
    if not text.strip():
        return None
    if not re.fullmatch(r"\+?[0-9]{1,9}", typed := normalised(text)):
        raise Refusal(f"{label} must be a whole number, not {quoted(text)}.")
    return int(typed)


def _one_item(line: str) -> list[str]:
    items = split_things(line)
    return items if len(items) < 2 else [line.rstrip(",;")]


def parse_list(
    text: str,
    read: Callable[[str], T],
    split: Callable[[str], list[str]] = split_items,
    *,
    replacing: Collection[str] | None = None,
) -> ListEdit[T]:
    """Parses an edit to a list: items to add, and items with a minus to drop.

    If `replacing` is given, it has the list's old lines, and the text is the whole new list, from a form. An unchanged
    line stays one item, even if it has commas. A line of gear is split only if it is the only line and has three items
    or more.
    """
    if replacing is not None:
        lines = [line.strip() for line in text.splitlines() if line.strip()]
        if split is split_things and (len(lines) != 1 or len(split(lines[0])) < 3):
            split = _one_item
        items = (item for line in lines for item in ([line] if line in replacing else split(_BULLET.sub("", line))))
        return ListEdit(tuple(map(read, items)), whole=True)
    if split in (split_things, split_weapons):
        text = _DROP_WITH_NO_COMMA.sub(",", text)
    typed = [item.strip() for item in split(text) if item.strip()]
    drop = tuple(item[1:].strip() for item in typed if item[0] in _DROP)
    return ListEdit(tuple(read(item.removeprefix("+")) for item in typed if item[0] not in _DROP), drop)


def _effect(text: str) -> Effect:
    return Effect(kind="fear", text=clean_effect(text))


_VALUES: dict[str, Callable[[Any], object]] = {
    "name": clean_being_name,
    "occupation": clean_occupation,
    "favoured": ABILITY_NAMES.find,
    "belief": parse_belief,
    "armour": lambda armour: limits.within("Armour", armour, 0, limits.ARMOUR),
    "death_marks": lambda marks: limits.within("Death Marks", marks, 0, MAX_DEATH_MARKS),
    "rerolled": bool,
    "player": int,
    "text": clean_text,
    "secret": clean_text,
    "pictures": tuple,
}
# For each list: how to parse an item, split the text, and write an item. An Effect or a scar may contain commas.
_LISTS: dict[str, tuple[Callable[[str], Any], Callable[[str], list[str]], Callable[[Any], str]]] = {
    "gear": (clean_name, split_things, str),
    "weapons": (parse_weapon, split_weapons, weapon_line),
    "powers": (parse_power, split_powers, power_text),
    "effects": (_effect, str.splitlines, lambda effect: effect.text),
    "scars": (clean_effect, str.splitlines, str),
}


def list_lines(being: Stats, name: str) -> list[str]:
    """One of a sheet's lists, as a form shows it and `parse_edit` reads it."""
    return [_LISTS[name][2](item) for item in getattr(being, name)]


def parse_edit(*, entity: bool = False, replacing: Stats | None = None, **typed: Any) -> SheetEdit:
    """Parses the typed fields of a sheet into an edit. A field that is None is not changed.

    Pass `replacing` for a form that showed that sheet's lists and Ranks: whatever the form now lacks is removed.
    """
    given = {name: value for name, value in typed.items() if value is not None}
    dice, ranks = given.pop("dice", None), given.pop("ranks", None)
    lists = {
        name: parse_list(given.pop(name), read, split, replacing=list_lines(replacing, name) if replacing else None)
        for name, (read, split, _) in _LISTS.items()
        if name in given
    }
    if entity and (weapons := lists.get("weapons")) and not weapons.drop:
        # An Entity's new weapon replaces its old one.
        lists["weapons"] = ListEdit(weapons.add, whole=True)
    cleared = dict.fromkeys(ABILITY_OF, NumberEdit(0)) if replacing and ranks is not None else {}
    return SheetEdit(
        {name: _VALUES[name](value) for name, value in given.items()},
        lists,
        {} if dice is None else parse_ability_dice(dice, one_for_all=entity),
        cleared | parse_ranks(ranks or ""),
    )
