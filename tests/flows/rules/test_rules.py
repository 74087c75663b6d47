"""/rules."""

import re

import pytest

from bot.features.rules.topics import TOPICS
from engine.constants import ABILITIES, ABILITY_OF, CONDITIONS
from tests.flows.sheets.test_creation import double_tap

WEAPONS = "Knife Bat Machete Axe Crossbow Rock Slingshot Sword Whip Nunchaku Pistol Rifle Bow Chainsaw"


async def test_every_topic_renders_under_its_name_with_no_campaign(server):
    assert {*ABILITIES, *ABILITY_OF, *CONDITIONS, *WEAPONS.split(), "Machine Gun", "Advanced Tech"} <= set(TOPICS)
    for title in TOPICS:
        shown = await server.ada("rules", topic=title)
        assert shown.private and shown.line.startswith(f"**{title}**") and shown.buttons, title
        assert not re.search(r"[{}]", shown.text) and not shown.message.attachments, title


async def test_rules_show_this_campaigns_house_rules_and_mark_them_as_its_own(table):
    stranger = table.stranger()
    for rule, value, topic, default, changed in [
        ("lethality", "easy", "Dicing with Death", "**3**", "**5**"),
        ("bonus_die", "repeat", "Fortune", "**climb**", "**repeat**"),
        ("misfortune", "confirm", "Misfortune", "**replace**", "**confirm**"),
        ("damage", "simple", "Damage", "deals 21", "deals 8"),
        ("aid_difficulties", "5 8 10 12 37", "First Aid", "15", "37"),
        ("aid_healing", "3d8", "First Aid", "total", "3d8"),
        ("fear_states", "13 50 75 100", "Fear", "25", "13"),
        ("threshold_base", "41", "Fear Threshold", "95", "61"),
        ("fear_per_threat", "3d4", "Threat", "**1**", "3d4"),
        ("hourly_threat", "off", "Threat", "**flat**", "**off**"),
        ("ongoing_damage", "17", "Bleeding", "2 Vitality", "17 Vitality"),
    ]:
        await table.gm("campaign set", rule=rule, value=value)
        ours, theirs = await table.ada("rules", topic=topic), await stranger("rules", topic=topic)
        assert changed in ours.text and "This campaign's rule:" in ours, rule
        assert not re.search(rf"Ruling:.*`{rule}`", ours.plain) and re.search(rf"Ruling:.*`{rule}`", theirs.plain), rule
        assert "campaign's rule" not in theirs, rule
        await table.gm("campaign set", rule=rule, value="default")
        assert default in theirs.text and changed not in theirs.text, rule


@pytest.mark.parametrize(
    ("question", "title", "words"),
    [
        ("what do I need to roll to not get scared", "Fear Check", "d100 + your Belief"),
        ("can I help my friend break down the door", "Lend a Hand", "better die"),
        ("how do I kill it", "Attacks", "an Entity at 0 is defeated"),
        ("what happens when I die", "Dicing with Death", "make a new Investigator"),
        ("I'm bleeding, how do I stop it", "Bleeding", "/condition remove"),
        ("how far can I move in a round", "Movement", "the game has no rule"),
    ],
)
async def test_a_mid_play_question_leads_with_the_right_rule(server, question, title, words):
    shown = await server.ada("rules", topic=question)
    assert f"**{title}**" in shown.line and words in shown


async def test_an_unsure_reply_says_so_and_answers_with_this_campaigns_numbers(table):
    await table.gm("campaign set", rule="ongoing_damage", value="17")
    shown = await table.ada("rules", topic="is burning worse than freezing")
    assert "not sure" in shown.line and {"Burning", "Freezing"} <= set(shown.buttons)
    assert "17 Vitality (this campaign's rule)" in shown and "2 Vitality" not in shown
    assert (await table.ada.tap(shown, "Freezing")).line.startswith("**Freezing**")


async def test_the_list_of_house_rules_says_whose_each_is(table):
    await table.gm("campaign set", rule="threshold_base", value="60")
    shown = await table.ada("rules", topic="House rules")
    assert "`threshold_base` is 60 (this campaign's rule)" in shown and "`damage` is full (our ruling)" in shown


async def test_veils_tools_are_not_passed_off_as_the_games(server):
    for title in ("Cases", "Stakes", "Powers", "Counters", "Named tables", "Ready-mades", "Scars", "Pause"):
        assert "Veil's tool, not the game's" in (await server.ada("rules", topic=title)).line


async def test_the_games_own_rule_stands_before_the_ruling_mark(server):
    for topic, game, ruling in [
        ("Misfortune", "again", "first die"),
        ("Fear Check", "d100", "adds no Fear"),
        ("Ranks", "Skill", "0 to 20"),
        ("Stabilising", "15", "Bleeding"),
    ]:
        rule, _, rulings = (await server.ada("rules", topic=topic)).plain.partition("Ruling")
        assert game in rule and ruling in rulings and ruling not in rule, topic


async def test_rules_show_the_effect_table_in_use(table):
    starter = await table.ada("rules", topic="Fear Effects")
    assert "starter" in starter
    await table.gm("campaign table", table="fear", file=("t.txt", b"1-3 *Numb*\n4 Cold"))
    own = await table.ada("rules", topic="Fear Effects")
    assert "1–3" in own and r"\*Numb\*" in own.text and "starter table" not in own


async def test_a_rules_buttons_lead_on_and_leave_a_public_answer_as_it_is(table):
    for public in (False, True):
        shown = await table.ada("rules", topic="Fortune", public=public)
        label, reader = shown.buttons[0], table.ben if public else table.ada
        assert shown.private != public
        await table.restart()
        _, other = await double_tap(reader, shown, label)
        assert other.private and other.line.startswith(f"**{label}**")
        assert ("**Fortune**" in shown.line) == public


async def test_an_unknown_topic_is_private_and_offers_a_way_on(server):
    shown = await server.refused(server.ada("rules", topic="zzzqqq", public=True), "zzzqqq")
    label = shown.buttons[0]
    assert label in (await server.ada.tap(shown, label)).line
    assert len(await server.ada.suggested("rules", "topic")) <= 25
    assert (await server.ada.suggested("rules", "topic", "misf"))[0] == "Misfortune"


async def test_another_games_word_suggests_the_skill_or_condition(table):
    assert (await table.ada.suggested("rc", "skill", "stealth"))[0] == "Finesse"
    assert (await table.gm.suggested("condition add", "condition", "on fire"))[0] == "Burning"
    await table.refused(table.ada("rc", skill="fear"), "/fear check")
