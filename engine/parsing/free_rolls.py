"""Reading what /roll is given."""

import re
from contextlib import suppress

from engine.constants import TRACKS, TRAIT_NAMES, Track
from engine.dice import normalised, parse_dice, parse_roll
from engine.errors import Refusal, quoted
from engine.model.tables import NamedTable
from engine.names import Names, clean_name, fold
from engine.parsing.check_parts import check_parts
from engine.parsing.checks import fear_check_meant, parse_check, written_check
from engine.rules.free_rolls import FreeRoll

_ROLLS: dict[str, FreeRoll] = {"death": "death", "fear effect": "fear", "vitality effect": "vitality"}
NAMED_ROLLS = Names(
    "roll",
    _ROLLS,
    {
        "dicing with death": "death",
        "fear effects": "fear effect",
        "vitality": "vitality effect",
        "vitality effects": "vitality effect",
    },
    "Write dice like 2d6 + 3, or roll death, fear effect or vitality effect.",
)
EFFECT_TABLES = Names[Track](
    "Effect Table",
    {kind: kind for kind in TRACKS},
    {
        f"{kind} {rest}": kind
        for kind in TRACKS
        for rest in ("effect", "effects", "table", "effect table", "effects table")
    },
)
_AGAINST_A_LEVEL = re.compile(r"\b(?:vs\.?|rc|dc|against) (?:very )?(?:easy|medium|hard|impossible)$")
_COIN = re.compile(r"50 ?[/-] ?50|(?:(?:flip|toss) )?(?:a )?coin(?: ?(?:flip|toss))?|heads or tails")
_NO_TABLES = Names[NamedTable]("table", {})


def _is_built_in(text: str) -> bool:
    with suppress(Refusal):
        return bool(NAMED_ROLLS.exact(text) or any(term.sides for term in parse_dice(text)))
    return False


def parse_table_name(text: str) -> str:
    """Cleans the name for a new table. Refuses a name that /roll already understands as something else."""
    if _is_built_in(text) or EFFECT_TABLES.exact(text):
        raise Refusal(f"{quoted(text)} already means something to /roll. Give the table another name.")
    return clean_name(text)


def _refuse_a_check(text: str) -> None:
    """Refuses text that is really a check, and names the right command. /roll would roll it without Fortune."""
    parts = check_parts(text)
    if (command := fear_check_meant(parts)) and "current" in command:
        raise Refusal(f"A Fear Check has a command of its own: {command}.")
    try:
        request = parse_check(text)
    except Refusal:
        return
    if request.rc or request.trait or request.shift or parts.ranks or parts.bonuses or parts.bare:
        raise Refusal(f"A Reality Check has a command of its own: /rc skill:{written_check(parts)}.")


def parse_free_roll(text: str, tables: Names[NamedTable] = _NO_TABLES) -> tuple[FreeRoll, str]:
    """Parses what to roll, and any reason typed with it. `tables` are the named tables that the roller knows of."""
    if (table := tables.exact(text)) and not _is_built_in(text):
        return table, ""
    if fold(text) in ("percentile", "percentiles", "percentiledice", "percent"):
        return parse_roll("d100")
    if _COIN.fullmatch(normalised(text)):
        raise Refusal("For an even chance, write it like d2. For Dicing with Death, roll death.")
    if re.search(r"[%\d]", text) or re.search(r"\bd [0-9]", normalised(text)) or len(text.strip()) < 2:
        if _AGAINST_A_LEVEL.search(normalised(text)):
            _refuse_a_check(text)
        try:
            return parse_roll(text)
        except Refusal:
            _refuse_a_check(text)
            raise
    if fold(text) == "fearcheck" or "fear".startswith(fold(text)):
        raise Refusal(
            "Do you mean a Fear Check, or a draw from the Fear Effect Table? "
            "The first is /fear check, and the second is /roll fear effect."
        )
    if track := EFFECT_TABLES.exact(text):
        return track, ""
    if skill := TRAIT_NAMES.exact(text):
        raise Refusal(f"A check on {skill} has a command of its own: /rc skill:{skill}.")
    if tables.things and not NAMED_ROLLS.exact(text):
        return Names[FreeRoll]("roll", {**tables.things, **_ROLLS}, hint=NAMED_ROLLS.hint).find(text), ""
    return NAMED_ROLLS.find(text), ""
