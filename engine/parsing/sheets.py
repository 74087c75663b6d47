"""Reading the parts of a sheet as people type them, and writing them back the same way."""

import re
from collections.abc import Iterable, Mapping, Sequence

from engine import limits
from engine.constants import ABILITIES, ABILITY_NAMES, LADDER, MAX_BELIEF, SKILL_NAMES
from engine.dice import Dice, normalised, on_ladder, plain
from engine.errors import Refusal, listed, quoted
from engine.model.beings import Sheet, Weapon
from engine.model.fields import Mention, Text, clean_occupation
from engine.model.kinds import Draft, draft
from engine.names import Names, clean_being_name, clean_name, fold, split_things
from engine.rules.sheets import NumberEdit, ranks_after
from engine.rules.weapons import GENERIC, WEAPON_NAMES

# A minus counts only after a space or a separator, because in "Vision-2" it is a dash.
_NUMBER = r"(?:(?<![^\s:=,;(])-|\+ ?)?[0-9]+(?:\.[0-9]+)?"
_NAME = r"[^\W\d_]+(?:[ _-]+[^\W\d_]+)*"
_TOKEN = re.compile(f"({_NUMBER})|({_NAME})")
_DIE_PREFIX = re.compile(r"(?:\b1|(?<![^\W\d]))d ?(?=[0-9])")
# Other punctuation is ignored, but these must be refused: they were meant to change the number.
_ARITHMETIC = re.compile(r"(?<!\*)[*×][0-9]+|[0-9][+-](?= ?(?:[,;]|$))|\b[2-9]d[0-9]+")
_A_DIE = re.compile(r"\bd[0-9]+\b", re.IGNORECASE)
_FILLER = re.compile(r"\b(?:and|at|in|is|to|rank)\b")
_HEADINGS = {"ranks", "skills", "skillranks", "dice", "abilities", "abilitydice", "none"}
_TITLE = re.compile(r"\b(?:ranks|skills|dice|abilities)\b")
_ABILITY_HEADING = re.compile(
    rf"\b(?:{'|'.join(ABILITIES)})\b(?:[ (:-]{{1,3}}d[0-9]+| [-–—](?= ?[a-z]))", re.IGNORECASE
)
_NAME_THEN_KIND = re.compile(r"(.+?)\s*(?:[:=(—]|\s[-–]\s)\s*([^:=(]+?)\)?")
# The comma in "Claws: medium, melee" does not start another weapon.
_COMMA_IN_KIND = re.compile(r"\b(low|medium|high), ?(?=melee|ranged)", re.IGNORECASE)


def _tokens(text: str, headings: Iterable[str] = ()) -> list[NumberEdit | str]:
    """The names and whole numbers in a text, ignoring headings and separators."""
    skipped, tokens = _HEADINGS.union(map(fold, headings)), list[NumberEdit | str]()
    for line in map(normalised, text.splitlines()):
        if not tokens and _TITLE.search(line) and not re.search("[0-9]", line) and "\n" in text.strip():
            continue
        if stray := _ARITHMETIC.search(line):
            raise Refusal(f"I can't read {quoted(stray[0].strip())} here. Give each name one number, or one die.")
        line = re.sub(r"([+-])= ?", r"\1", re.sub(r"^[0-9]+[.)] (?=.*[a-z].*[0-9]|[0-9]+$)", "", line))
        line = _FILLER.sub(",", _DIE_PREFIX.sub(" ", line))
        found = _TOKEN.findall(line)
        for at, (number, name) in enumerate(found):
            if "." in number or len(number) > 9:
                raise Refusal(f"{quoted(number)} is not a number that a sheet can hold. Use a small whole one.")
            heading = name and fold(name) in skipped and (at + 1 == len(found) or found[at + 1][1])
            if not heading:
                tokens.append(NumberEdit(int(number.replace(" ", "")), number[0] in "+-") if number else name)
    return tokens


def _pairs(tokens: Sequence[NumberEdit | str], names: Names[str], example: str) -> dict[str, NumberEdit]:
    """Pairs each name with its number. The numbers may all come after their names, or all before them."""
    pairs: dict[str, NumberEdit] = {}
    for at in range(0, len(tokens), 2):
        pair = tokens[at : at + 2]
        name, number = (pair[0], pair[-1]) if isinstance(tokens[0], str) else (pair[-1], pair[0])
        if not isinstance(name, str):
            raise Refusal(f"The number {name.number} has no {names.kind} beside it. Write them like {example}.")
        found = names.find(name)
        if not isinstance(number, NumberEdit):
            raise Refusal(f"{found} has no number beside it. Write them like {example}.")
        if pairs.setdefault(found, number) != number:
            raise Refusal(f"{found} is given twice, as {pairs[found].number} and as {number.number}. Keep one.")
    return pairs


def parse_ranks(text: str) -> dict[str, NumberEdit]:
    """Parses a list of Ranks: `Vision 3` sets a Rank, and `Vision +1` moves it."""
    ranks = _ABILITY_HEADING.sub(",", text)
    # In a one-line text, an Ability and its die are a heading only if a Skill follows.
    last = "" if "\n" in text.strip() else text.rpartition(",")[2]
    if die := _A_DIE.search(ranks) or (_ABILITY_HEADING.fullmatch(last.strip(" .")) and _A_DIE.search(last)):
        raise Refusal(f"{quoted(die[0])} is a die, and goes with the Ability dice. A Rank is a number, like Vision 3.")
    return _pairs(_tokens(ranks, ABILITIES), SKILL_NAMES, "Vision 3, First Aid 2")


def parse_ability_dice(text: str, *, one_for_all: bool = False) -> dict[str, int]:
    """Parses each Ability's die, given by name or as six dice in the Abilities' order."""
    tokens = _tokens(text)
    numbers = [token.number for token in tokens if isinstance(token, NumberEdit)]
    if any(isinstance(token, NumberEdit) and token.relative for token in tokens):
        raise Refusal("A die has no plus or minus. Give the die itself, like Physical d10.")
    if len(numbers) < len(tokens):
        by_ability = {
            name: die.number for name, die in _pairs(tokens, ABILITY_NAMES, "Physical d20, Mental d12").items()
        }
    elif len(numbers) == len(ABILITIES):
        by_ability = dict(zip(ABILITIES, numbers, strict=True))
    elif len(numbers) == 1 and one_for_all:
        by_ability = dict.fromkeys(ABILITIES, numbers[0])
    else:
        raise Refusal(
            f"Give six dice in the order {', '.join(ABILITIES)}; or name them, like Physical d20, Mental d12."
        )
    return {ability: on_ladder(by_ability[ability]) for ability in ABILITIES if ability in by_ability}


def parse_starting_dice(text: str) -> dict[str, int]:
    """Parses a new Investigator's dice. Each die is used once, so the sixth may be left out."""
    by_ability = parse_ability_dice(text)
    spare = [die for die in LADDER if die not in by_ability.values()]
    missing = [ability for ability in ABILITIES if ability not in by_ability]
    if len(spare) > len(missing):
        twice = next(die for die in LADDER if list(by_ability.values()).count(die) > 1)
        raise Refusal(f"A new Investigator has each die once, and d{twice} is there twice. d{spare[0]} is unused.")
    if len(missing) > 1:
        raise Refusal(f"{listed(missing)} have no die. Give them {listed([f'd{die}' for die in spare])}.")
    return {ability: by_ability.get(ability) or spare[0] for ability in ABILITIES}


def roll_ability_dice(dice: Dice, text: str = "") -> dict[str, int]:
    """The dice that the text assigns to Abilities, with the remaining dice assigned at random."""
    by_ability = parse_ability_dice(text) if text.strip() else {}
    spare = [die for die in LADDER if die not in by_ability.values()]
    return {ability: by_ability.get(ability) or spare.pop(dice.roll(len(spare)) - 1) for ability in ABILITIES}


def dice_line(dice: Mapping[str, int]) -> str:
    return ", ".join(f"{ability} d{dice[ability]}" for ability in ABILITIES if ability in dice)


@draft("new_sheet")
class SheetDraft(Draft):
    """A new Investigator as typed so far, including any mistakes."""

    name: Text = ""
    dice: Text = ""
    favoured: Text = ""
    belief: int | None = None
    ranks: Text = ""
    occupation: Text = ""
    player: Mention = None
    ready: bool = False

    @property
    def complete(self) -> bool:
        return bool(self.name and self.dice and self.favoured and self.belief is not None)

    def sheet(self) -> Sheet:
        return Sheet(
            name=clean_being_name(self.name),
            dice=parse_starting_dice(self.dice),
            favoured=ABILITY_NAMES.find(self.favoured),
            belief=parse_belief(self.belief or 0),
            ranks=ranks_after({}, parse_ranks(self.ranks)),
            occupation=clean_occupation(self.occupation),
        )


def parse_belief(belief: int) -> int:
    return limits.within("Belief", belief, 1, MAX_BELIEF)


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
