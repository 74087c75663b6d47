"""Whatever is typed, a parser gives a result that can be used, or a Refusal."""

from contextlib import suppress

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from engine.action import who
from engine.constants import ABILITY_OF, LADDER
from engine.dice import bounds, notation, parse_dice
from engine.errors import Refusal
from engine.model.house_rules import DEFAULT_RULES, RULES
from engine.model.kinds import adapter
from engine.model.tables import EffectTable
from engine.names import DETAIL, clean_being_name
from engine.parsing.checks import parse_difficulty
from engine.parsing.durations import parse_duration
from engine.parsing.house_rules import parse_rule
from engine.parsing.sheets import parse_ability_dice, parse_ranks, parse_starting_dice, parse_weapon
from engine.parsing.tables import read_table
from engine.rules.sheets import ranks_after
from tests.engine.random_play import seeded
from tests.engine.table import OVERSEER, Table

GAME = Table().game
NOISE = [*' \n\t,;:.-–+()|#*"·%²٣\0', "0", "1", "20", "9" * 12, " and "]


def stored(record):
    return adapter(type(record)).validate_json(adapter(type(record)).dump_json(record)) == record


# Each parser, words of its own language, and what is true of any result.
PARSERS = {
    "dice": (parse_dice, ["d", "d6", "+2d8"], lambda terms: parse_dice(notation(terms)) == terms),
    "ranks": (
        lambda text: ranks_after({}, parse_ranks(text)),
        ["Vision ", "first aid 2", "Mental"],
        lambda ranks: all(skill in ABILITY_OF and 0 <= rank <= 20 for skill, rank in ranks.items()),
    ),
    "places": (parse_ability_dice, ["Mental d8 ", "Senses", "d4"], lambda dice: set(dice.values()) <= set(LADDER)),
    "starting dice": (
        parse_starting_dice,
        ["4 6 8 10 12 ", "4 6 8 10 12 20", "d20", "Mental "],
        lambda dice: sorted(dice.values()) == list(LADDER),
    ),
    "duration": (parse_duration, ["2 turns", "h", "an ", "d4"], lambda duration: bounds(duration.amount)[0] > 0),
    "names": (
        lambda text: who.several(GAME, OVERSEER, text),
        ["Ada", "party", "<@102>", "<@"],
        lambda beings: 0 < len(beings) == len({being.id for being in beings}),
    ),
    "name": (clean_being_name, ["Ada", " · "], lambda name: DETAIL not in name and clean_being_name(name) == name),
    "weapon": (parse_weapon, ["Claws", ": low melee", " high ranged", "axe"], stored),
    "table": (
        lambda text: read_table(text).rows,
        ["1. Cold\n", "2-4 ", "numb", "Effects"],
        lambda r: stored(EffectTable(kind="fear", rows=r)),
    ),
    "difficulty": (parse_difficulty, ["hard", "very ", "rc"], lambda rc: 1 <= rc <= 99),
}


def typing(words):
    pieces = st.lists(st.sampled_from(words * 8 + NOISE), max_size=8).map("".join)
    return pieces | st.text(st.characters(codec=None, max_codepoint=0x1FFFF), max_size=30)


@pytest.mark.parametrize("parser", PARSERS)
def test_any_text_is_read_or_refused(parser):
    parse, words, sound = PARSERS[parser]

    @seeded(100)
    @given(typing(words))
    def read(text):
        try:
            result = parse(text)
        except Refusal:
            return
        assert sound(result)

    read()


@seeded(100)
@given(typing(["10,20,30,40", ",50", "d6", "hard", "total", "default"]))
@example("\ud800")
def test_any_value_of_a_house_rule_is_read_or_refused(text):
    for rule in RULES:
        with suppress(Refusal):
            assert stored(DEFAULT_RULES.replace(**{rule: parse_rule(rule, text)[1]}))
