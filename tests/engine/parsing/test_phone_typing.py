"""Text as phones type it, with capitals, full stops, smart marks and dictated numbers, is read rightly or refused."""

import re
from pathlib import Path

import pytest

from engine.dice import notation
from engine.durations import duration_text
from engine.errors import Refusal
from engine.parsing.challenges import power_text
from engine.parsing.checks import parse_attack_die, parse_check, parse_difficulty
from engine.parsing.counters import parse_count_edit
from engine.parsing.durations import parse_duration
from engine.parsing.edits import parse_edit, parse_number
from engine.parsing.free_rolls import parse_free_roll
from engine.parsing.house_rules import parse_rule
from engine.parsing.sheets import parse_ability_dice, parse_ranks
from engine.parsing.stakes import parse_points, parse_stakes, stakes_text
from engine.rules.weapons import LISTED


def roll(text):
    what, reason = parse_free_roll(text)
    return " # ".join(filter(None, (what if isinstance(what, str) else notation(what), reason)))


def asked(request):
    parts = {"{}": request.trait, "d{}": request.die, "rank {}": request.rank, "{:+}": request.bonus}
    parts |= {"vs {}": request.rc, "shift {:+}": request.shift}
    return " ".join(form.format(value) for form, value in parts.items() if value)


def signed(number, relative):
    return f"{number:+}" if relative else str(number)


def dice(text):
    places = parse_ability_dice(text, one_for_all=True)
    return " ".join(str(die) if len(places) == 6 else f"{ability} {die}" for ability, die in places.items())


def weapon(held):
    return held.name if LISTED.get(held.name) == held else f"{held.name} {held.complexity} {held.reach}"


def items(name, show):
    def read(text):
        edit = parse_edit(**{name: text}).lists[name]
        return " / ".join([*map(show, edit.add), *(f"-{dropped}" for dropped in edit.drop)])

    return read


READERS = {
    "roll": roll,
    "points": lambda text: notation(parse_points(text)),
    "duration": lambda text: duration_text(parse_duration(text)),
    "difficulty": parse_difficulty,
    "check": lambda text: asked(parse_check(text)),
    "die": lambda text: asked(parse_attack_die(text)),
    "stakes": lambda text: stakes_text(parse_stakes(text)),
    "powers": items("powers", power_text),
    "count": lambda text: signed(*parse_count_edit(text)),
    "number": lambda text: parse_number("Armour", text),
    "ranks": lambda text: ", ".join(f"{skill} {signed(*rank)}" for skill, rank in parse_ranks(text).items()),
    "dice": dice,
    "gear": items("gear", str),
    "weapons": items("weapons", weapon),
    "rule": lambda text: parse_rule(*text.split("="))[1],
}
_, *LINES = Path(__file__).with_name("phone_typing.tsv").read_text(encoding="utf-8").splitlines()
CASES = [line.split("\t") for line in LINES]


@pytest.mark.parametrize(("reader", "text", "reading"), [case for case in CASES if case[2][0] != "!"])
def test_it_is_read_as_meant(reader, text, reading):
    assert str(READERS[reader](text)) == reading


@pytest.mark.parametrize(("reader", "text", "cause"), [case for case in CASES if case[2][0] == "!"])
def test_a_refusal_names_its_cause(reader, text, cause):
    with pytest.raises(Refusal) as refusal:
        READERS[reader](text)
    assert cause[1:] in str(refusal.value)


_ADVICE = re.compile(
    r"(?:\blike|such as|Did you mean|could be|\b[Ww]rite(?! it| them| dice| a| your)|\bUse(?= d4)) "
    r"(.+?)(?:[.?](?: |$)|, and |, or )"
)
_POINTER = re.compile(r"/rc skill:(.+?)\.(?: |$)")
_ROLLS = ("roll", "check", "die", "difficulty")


@pytest.mark.parametrize(("reader", "text"), [case[:2] for case in CASES if case[2][0] == "!" and case[0] in _ROLLS])
def test_a_refusals_advice_can_be_followed_to_the_letter(reader, text):
    with pytest.raises(Refusal) as refusal:
        READERS[reader](text)
    advice = str(refusal.value).replace(f"“{text}”", "")
    examples = [each for found in _ADVICE.findall(advice) for each in re.split(", | or ", found)]
    checks = _POINTER.findall(advice)
    assert examples or checks or "/fear check" in advice, "it gives nothing to type"
    for example in examples:
        READERS[reader](example)
    for example in checks:
        READERS["check"](example)


@pytest.mark.parametrize("text", [case[1] for case in CASES if case[2][0] == "!" and case[0] == "stakes"])
def test_refused_stakes_end_with_an_example_that_is_read(text):
    with pytest.raises(Refusal) as refusal:
        parse_stakes(text)
    assert parse_stakes(str(refusal.value).rpartition(" like ")[2]).fear
