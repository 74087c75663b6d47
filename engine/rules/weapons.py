"""Weapons by name, and by complexity and range."""

from collections.abc import Iterable, Sequence

from engine.constants import ATTACK_SKILLS, WEAPON_CLASSES
from engine.model.beings import Weapon
from engine.names import Names, words

BARE_HANDS = Weapon(name="Bare hands", complexity="low", reach="melee")
LISTED = {
    name: Weapon(name=name, complexity=complexity, reach=reach)
    for complexity, kind in WEAPON_CLASSES.items()
    for reach in ATTACK_SKILLS
    for name in getattr(kind, reach)
} | {BARE_HANDS.name: BARE_HANDS}
GENERIC = {
    name: Weapon(name=name, complexity=complexity, reach=reach)
    for complexity in WEAPON_CLASSES
    for reach in ATTACK_SKILLS
    for name in [f"{complexity.capitalize()} {reach}"]
}
_SPELLINGS = {
    "Ax": "Axe",
    "Baseball bat": "Bat",
    "Nunchucks": "Nunchaku",
    "Nunchuks": "Nunchaku",
    "Handgun": "Pistol",
    "Revolver": "Pistol",
    "Unarmed": BARE_HANDS.name,
    "Fists": BARE_HANDS.name,
    "Punch": BARE_HANDS.name,
} | {
    spelling: name
    for name, weapon in GENERIC.items()
    for spelling in (f"{weapon.reach} {weapon.complexity}", f"{weapon.complexity} complexity {weapon.reach}")
}
# Unlisted weapons, under the listed one that each is most like. They are used only to sort a menu.
_LIKE = {
    "Pistol": "gun firearm sidearm glock colt luger beretta magnum derringer 9mm taser shoot shot",
    "Rifle": "gun firearm shotgun musket carbine sniper shoot shot",
    "Machine Gun": "smg uzi tommy automatic submachine ak47",
    "Knife": "dagger blade switchblade scalpel razor shiv penknife scissors screwdriver stab",
    "Bat": "club crowbar pipe hammer wrench spanner baton truncheon cane stick staff poker shovel spade torch",
    "Axe": "hatchet pickaxe cleaver",
    "Sword": "blade sabre saber katana rapier cutlass spear",
    "Whip": "chain belt lash",
    "Rock": "stone brick bottle throw",
    "Bow": "arrow arrows longbow",
    BARE_HANDS.name: "fist hand hands kick knuckles bite claws",
}
_HINT = "Pick a listed one, or give its complexity and range, such as medium ranged."
WEAPON_NAMES = Names("weapon", LISTED | GENERIC, _SPELLINGS, _HINT)


def weapon_names(own: Iterable[Weapon]) -> Names[Weapon]:
    """All weapons by name. The sheet's `own` come first, and replace listed ones with the same name."""
    carried = {weapon.name: weapon for weapon in own}
    if not carried:
        return WEAPON_NAMES
    others = {name: weapon for name, weapon in WEAPON_NAMES.things.items() if name not in carried}
    return Names("weapon", carried | others, _SPELLINGS, _HINT)


def find_weapon(text: str, own: Sequence[Weapon] = ()) -> Weapon | None:
    """The weapon that the text names, or None. A partial name matches only the sheet's `own` weapons."""
    carried, typed = Names("weapon", {weapon.name: weapon for weapon in own}), set(words(text))
    if not text.strip() or carried.exact(text):
        return carried.exact(text)
    if by_words := [weapon for weapon in own if typed and typed <= set(words(weapon.name))]:
        return by_words[0] if len(by_words) == 1 else None
    if listed := WEAPON_NAMES.exact(text):
        return carried.exact(listed.name) or listed
    begun = carried.beginning_with(text)
    return carried.things[begun[0]] if len(begun) == 1 else None


def likely_weapons(text: str, own: Sequence[Weapon]) -> list[str]:
    """The weapon names for a menu: the sheet's own, then those closest to the text, then the rest."""
    typed = words(text)
    named = (WEAPON_NAMES.exact(" ".join(typed[at : at + size])) for size in (2, 1) for at in range(len(typed)))
    alike = [name for name, others in _LIKE.items() if not set(others.split()).isdisjoint(typed)]
    near = [*(weapon.name for weapon in named if weapon), *alike, *(weapon_names(own).suggest(text) if text else ())]
    return list(
        dict.fromkeys([*(weapon.name for weapon in own), *near, *(GENERIC if text else ()), *WEAPON_NAMES.things])
    )


def weapon_line(weapon: Weapon) -> str:
    """The weapon as text that `parse_weapon` can read."""
    listed = WEAPON_NAMES.things.get(weapon.name) == weapon
    return weapon.name if listed else f"{weapon.name}: {weapon.complexity} {weapon.reach}"
