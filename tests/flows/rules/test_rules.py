"""/rules."""

import re

import pytest

from bot.features.rules.topics import TOPICS
from engine.constants import ABILITIES, ABILITY_OF, CONDITIONS
from tests.flows.sheets.test_creation import double_tap

WEAPONS = "Knife Bat Machete Axe Crossbow Rock Slingshot Sword Whip Nunchaku Pistol Rifle Bow Chainsaw"


async def in_full(member, topic):
    return await member.tap(await member("rules", topic=topic), "More")


async def test_every_topic_renders_under_its_name_with_no_campaign(server):
    assert {*ABILITIES, *ABILITY_OF, *CONDITIONS, *WEAPONS.split(), "Machine Gun", "Advanced Tech"} <= set(TOPICS)
    for title in TOPICS:
        shown = await server.ada("rules", topic=title)
        assert shown.private and shown.line.startswith(f"**{title}**") and shown.buttons, title
        if "More" in shown.buttons:
            assert len(shown.text) < 400, title
            shown = await server.ada.tap(shown, "More")
            assert shown.line.startswith(f"**{title}**"), title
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
        ours, theirs = await in_full(table.ada, topic), await in_full(stranger, topic)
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
        ("what happens when I die", "Dicing with Death", "makes a new Investigator"),
        ("I'm bleeding, how do I stop it", "Bleeding", "/condition remove"),
        ("how far can I move in a round", "Movement", "the game has no rule"),
    ],
)
async def test_a_mid_play_question_leads_with_the_right_rule(server, question, title, words):
    shown = await server.ada("rules", topic=question)
    assert f"**{title}**" in shown.line and words in shown


async def test_a_question_about_two_topics_answers_both_with_this_campaigns_numbers(table):
    await table.gm("campaign set", rule="ongoing_damage", value="17")
    shown = await table.ada("rules", topic="is burning worse than freezing")
    assert "Burning:" in shown and "Freezing:" in shown
    assert "17 Vitality (this campaign's rule)" in shown and "2 Vitality" not in shown


async def test_an_unsure_reply_says_so(server):
    assert (await server.ada("rules", topic="can i bribe the ghost with a sandwich")).line.startswith("I'm not sure.")


async def test_a_detail_comes_first_with_its_mark_and_the_rest_is_a_button(server):
    shown = await server.ada("rules", topic="can i first aid myself")
    assert shown.line.startswith("**First Aid**: You may treat yourself if you are conscious (our ruling).")
    assert "Broken: RC 15" not in shown and "Broken: RC 15" in await server.ada.tap(shown, "More")


async def test_a_newcomer_gets_one_screen(server):
    shown = await server.ada("rules", topic="How do I play?")
    assert "/rc" in shown.line and "/investigator create" in shown and len(shown.plain) < 700


async def test_a_question_about_the_asker_adds_their_own_number(table):
    ada = next(each for each in (await table.game()).party() if each.player == table.ada.id)
    shown = await table.ada("rules", topic="when do I lose control?")
    assert f"{ada.name} loses control above **{97 - 2 * ada.belief}** Fear" in shown.line
    assert ada.name not in await table.ada("rules", topic="when do people lose control?")
    assert ada.name not in await table.gm("rules", topic="when do I lose control?")


async def test_a_public_answer_gives_away_nothing_of_a_secret_roll(table):
    questions = ("can i reroll", "what is my fear", "what are my fear effects", "do i have an upgrade")

    async def answers():
        return [(await table.ada("rules", topic=question, public=True)).text for question in questions]

    await table.gm("fear set", who="Ada", points=100)
    await table.gm("shift", who="Ada", direction=1)
    before = await answers()
    assert "has an Upgrade waiting" in await table.ada("rules", topic="do i have an upgrade")
    await table.ada("fear check", secret=True)
    await table.ada("rc", skill="Vision", secret=True)
    assert await answers() == before
    assert "waiting" not in await table.ada("rules", topic="do i have an upgrade")


async def test_an_effect_of_a_pasted_table_is_answered(table):
    await table.gm("campaign table", table="fear", file=("t.txt", b"1 Nausea: you *retch*\n2 Faint\n3 Tunnel vision"))
    for question, row in [
        ("nausea", "retch"),
        ("does nausea give me a penalty on rolls", "retch"),
        ("what does faint do", "Faint"),
        ("i got tunnel vision, how long does it last", "Tunnel vision"),
    ]:
        shown = await table.ada("rules", topic=question)
        assert row in shown.line and "this campaign's table" in shown.line and "changes no number" in shown, question
    assert r"\*retch\*" in (await table.ada("rules", topic="nausea")).line
    assert (await table.ada("rules", topic="vision")).line.startswith("**Vision**")


async def test_the_list_of_house_rules_says_whose_each_is(table):
    await table.gm("campaign set", rule="threshold_base", value="60")
    shown = await in_full(table.ada, "House rules")
    assert "`threshold_base` is 60 (this campaign's rule)" in shown and "`damage` is full (our ruling)" in shown


async def test_veils_tools_are_not_passed_off_as_the_games(server):
    for title in ("Cases", "Stakes", "Powers", "Counters", "Named tables", "Ready-mades", "Scars", "Pause"):
        assert "Veil's tool, not the game's" in await server.ada("rules", topic=title)


async def test_the_games_own_rule_stands_before_the_ruling_mark(server):
    for topic, game, ruling in [
        ("Misfortune", "again", "first die"),
        ("Fear Check", "d100", "adds no Fear"),
        ("Ranks", "Skill", "enforces no budget"),
        ("Stabilising", "15", "They wake"),
    ]:
        rule, _, rulings = (await in_full(server.ada, topic)).plain.partition("Ruling")
        assert game in rule and ruling in rulings and ruling not in rule, topic


async def test_rules_show_the_effect_table_in_use(table):
    starter = await in_full(table.ada, "Fear Effects")
    assert "starter" in starter
    await table.gm("campaign table", table="fear", file=("t.txt", b"1-3 *Numb*\n4 Cold"))
    own = await in_full(table.ada, "Fear Effects")
    assert "1–3" in own and r"\*Numb\*" in own.text and "starter table" not in own


async def test_a_rules_buttons_lead_on_and_leave_a_public_answer_as_it_is(table):
    for public in (False, True):
        shown = await table.ada("rules", topic="Fortune", public=public)
        label, reader = shown.buttons[1], table.ben if public else table.ada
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
