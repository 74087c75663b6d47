"""Rolls as someone with a paper sheet, and none here, types them."""

import re
from pathlib import Path

import pytest

_, *LINES = Path(__file__).with_name("paper_sheet.tsv").read_text(encoding="utf-8").splitlines()
_TYPES = dict.fromkeys(("rank", "bonus", "shift", "current", "modifier"), int) | {"secret": bool}


def options_in(text):
    """A later value replaces an earlier one, and an empty one takes it out."""
    typed = dict(option.split("=", 1) for option in text.split(";") if "=" in option)
    return {name: _TYPES.get(name, str)(value) for name, value in typed.items() if value}


async def reading(person, command, options, refusal="", changes=""):
    """The reply, after following any advice. A menu's first entry is taken."""
    reply = await person(command, **options_in(options))
    if not refusal:
        return reply
    assert reply.private and refusal in reply, (options, reply)
    if reply.menus:
        return await person.pick(reply, reply.menus[0]["options"][0]["value"])
    return await person("rc" if changes.startswith("/rc") else command, **options_in(f"{options};{changes}"))


@pytest.mark.parametrize("campaign", [False, True])
async def test_each_input_gives_the_roll_that_was_meant_or_advice_that_does(server, campaign):
    if campaign:
        await server.seat()
    for command, options, pattern, *advice in (line.split("\t") for line in LINES):
        reply = await reading(server.ada, command, options, *advice)
        assert re.search(pattern, reply.plain, re.DOTALL), (options, reply)


async def test_a_name_and_no_numbers_get_all_of_the_advice_at_once(server):
    for command, options in (("rc", {"skill": "Vision"}), ("attack", {}), ("fear check", {})):
        await server.refused(server.ada(command, who="Marta", **options), "Leave the who option out. With no sheet")


async def test_the_odds_of_a_fear_check_come_from_the_sheet_or_from_numbers(table):
    await table.gm("fear set", points=20, who="Ada")
    assert "d100 + 2 over Fear 20: 82%" in await table.ada("odds", skill="Fear Check")
    assert "d100 + 2 over Fear 60: 42%" in await table.ada("odds", skill="fear", difficulty="60")
    assert "d100 + 8 over Fear 60: 48%" in await table.ada("odds", skill="d100+7 vs 60", bonus=1)
    await table.refused(table.ben("odds", skill="fear", who="Ada"), "Ada is not yours")
    await table.refused(table.dev("odds", skill="d100 vs 500"), "like d100+5 vs 30")


@pytest.mark.parametrize(
    "options",
    [
        {"skill": "d8+2 vs 10"},
        {"skill": "Vision d8+2", "difficulty": "10"},
        {"skill": "d8 rank 2", "difficulty": "vs Easy"},
        {"skill": "d8+2", "difficulty": "10", "rank": 2},
        {"skill": "d8+1+1 vs 10", "difficulty": "Easy"},
    ],
)
async def test_a_check_in_any_wording_is_the_same_roll(server, options):
    server.roll(7)
    assert "9 vs RC 10" in await server.ada("rc", **options)
    assert "RC 10" in await server.ada("odds", **options)


async def test_two_difficulties_are_refused(server):
    await server.refused(server.ada("rc", skill="d8+2 vs 10", difficulty="15"), "two difficulties, 10 and 15")


async def test_the_advice_for_a_skill_with_no_die_keeps_the_rank_and_gives_the_roll(server):
    refusal = await server.refused(server.ada("rc", skill="Vision", rank=3, difficulty="10"), "your Senses die")
    server.roll(7)
    assert "10 vs RC 10" in await server.ada("rc", skill=re.search("like (.+)\\.", refusal.plain)[1], rank=3)


async def test_a_name_is_no_use_with_no_sheets(server):
    await server.refused(server.ada("rc", skill="d8+2", who="Ada"), "Leave the who option out")
    await server.refused(server.ada("attack", die="d8", weapon="Knife", target="the ghoul"), "Physical die, such as d8")


@pytest.mark.parametrize(
    "target, damage", [("d6", 8), ("6", 8), ("Physical d6", 8), ("d6+1", 7), ("d6 armour 2", 6), ("d6, 2 armor", 6)]
)
async def test_an_attack_takes_a_rank_with_its_die_and_armour_with_its_target(server, target, damage):
    server.roll(7, 3)
    blow = await server.ada("attack", die="d10+2", weapon="Knife", target=target)
    assert "9 vs RC 5" in blow and f"{damage} damage" in blow


@pytest.mark.parametrize(
    "typed, likely",
    [
        ("gun", ["Pistol", "Rifle", "Machine Gun"]),
        ("my .38 revolver", ["Pistol"]),
        ("shotgun", ["Rifle"]),
        ("crowbar", ["Bat"]),
    ],
)
async def test_likely_weapons_come_first(server, typed, likely):
    question = await server.ada("attack", die="d8", weapon=typed, target="d6")
    assert [option["value"] for option in question.menus[0]["options"]][: len(likely)] == likely


async def test_a_skill_with_the_die_that_is_on_the_sheet_is_the_sheets_roll(table):
    die = (await table.being("Ada")).die_for("Analysis")
    rolled = await table.ada("rc", skill=f"Analysis d{die}+2")
    assert "Ada" in rolled.line and "Reroll" in rolled.buttons


async def test_a_skill_from_another_game_leads_to_ours(table):
    refusal = await table.refused(table.ada("rc", skill="perception"), "Vision")
    assert "Hearing" in refusal and "Deceptive" not in refusal
    await table.refused(table.ada("rc", skill="stealth"), "Did you mean Finesse")
    assert await table.ada.suggested("rc", "skill", "Vision d8+2") == ["Vision d8+2"]
