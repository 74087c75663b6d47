"""Whoever scrolls up finds nothing that reads as true and is not, and no button that looks live and is not."""

import pytest

from tests.flows.support.due import on_screen
from tests.flows.support.walker import Walk


def struck(shown):
    return shown.line.startswith("~~") and shown.text == shown.line and not shown.buttons


@pytest.mark.parametrize("by", ["button", "command", "command after a restart"])
async def test_an_undone_result_is_struck_out_and_redo_restores_it(table, by):
    blow = await table.gm("vitality damage", points=30, who="Ada")
    text, buttons = blow.text, blow.buttons
    if "restart" in by:
        await table.restart()
    undone = await (table.gm.tap(blow, "Undo") if by == "button" else table.gm("undo"))
    assert struck(blow)
    await table.gm.tap(undone, "Redo")
    assert (blow.text, blow.buttons) == (text, buttons) and struck(undone)


async def test_a_rerolled_result_is_struck_out(table):
    table.roll(5, 15)
    first = await table.ada("rc", skill="Analysis", difficulty="15")
    assert (await table.ada.tap(first, "Reroll")).line.startswith("Reroll: **Ada** succeeds") and struck(first)


async def test_details_and_a_secret_rolls_stub_are_struck_out_with_their_action(table):
    await table.gm("entity add", name="Ghoul", hidden=False, weapon="Knife")
    table.roll(11, 2)
    hit = await table.gm("attack", who="Ghoul", target="Ben")
    details = await on_screen(table, "Details")
    await table.gm("undo")
    assert struck(hit) and details.line == hit.line
    table.roll(5, 15)
    secret = await table.ada("rc", skill="Analysis", secret=True)
    opened = await table.gm.tap(secret.public, "Open")
    await table.ada.tap(secret, "Reroll")
    assert struck(secret) and struck(opened) and not struck(secret.public)
    await table.gm("undo")
    await table.gm("undo")
    assert struck(secret.public)


async def test_a_reroll_in_a_call_strikes_out_that_answer_alone(table):
    call = await table.gm("call", skill="Analysis", difficulty="15", who="Ada, Ben")
    table.roll(3, 4, 16)
    await on_screen(table, "Roll the rest")
    await table.ada.tap(call, "Reroll")
    recap = (await (await table.ben("recap")).files())["recap.md"].decode()
    for text in ((await table.ben("history")).text, recap):
        assert "~~**Ada** fails on Analysis: 8 vs RC 15~~ (rerolled) · **Ben** fails" in text
    await table.gm("undo")
    assert "(rerolled)" not in await table.ben("history")


async def test_a_used_lend_a_hand_shows_what_became_of_it(table):
    asked = await table.ada("assist", skill="Vision")
    await table.restart()
    await table.ben.tap(asked, "Lend a Hand")
    assert asked.line.startswith("Done: **Ada**, with **Ben**") and not asked.buttons


@pytest.mark.parametrize("restart", [False, True])
async def test_a_weapon_menu_shows_the_attack_that_it_led_to(table, restart):
    await table.gm("entity add", name="Ghoul", hidden=False)
    menu = await table.ada("attack")
    if restart:
        await table.restart()
    assert "Ghoul with Knife" in (await table.ada.pick(menu, "Knife")).public
    assert "Ghoul with Knife" in menu and not menu.menus


async def test_a_draft_is_spent_by_create(table):
    card = await table.dev.submit(await table.dev("investigator create"), name="Dev", favoured="Mental")
    assert not (await table.dev.tap(card, "Create")).private
    assert "Dev joins" in card and not card.buttons and not card.menus


async def test_a_notes_card_no_longer_offers_to_reveal_it(table):
    card = await table.gm("note add", text="The lamp still turns")
    [reveal] = [label for label in card.buttons if "table" in label]
    await table.gm("note reveal", note="lamp")
    assert reveal not in card.buttons


async def test_a_secret_roll_and_its_stub_show_that_it_was_revealed(table):
    secret = await table.ada("roll", dice="d6", secret=True)
    stub = secret.public
    opened = await table.ada.tap(stub, "Open")
    assert opened.private and opened.buttons == ["Reveal"]
    await table.ada.tap(opened, "Reveal")
    assert "revealed" in stub and not stub.buttons and not opened.buttons and "Reveal" not in secret.buttons


async def test_an_undone_reveal_is_struck_out_by_name(table):
    await table.gm("entity add", name="Ghoul")
    await table.gm("phase", phase="Escalation")
    revealed = (await table.gm("entity reveal", who="Ghoul")).public
    undone = await table.gm("undo")
    assert struck(revealed) and not undone.private and undone.line.startswith("Undone: ~~**Ghoul** is revealed")


async def test_an_undone_call_is_struck_out(table):
    call = await table.gm("call", skill="Vision")
    undone = await table.gm.tap(call, "Undo")
    assert struck(call)
    await table.gm.tap(undone, "Redo")
    assert "Roll" in call.buttons and "waiting for" in call


async def test_buttons_go_when_their_moment_has_passed(table):
    turn = await table.gm("phase", phase="Investigation")
    first, bens = await table.ada("rc", skill="Analysis"), await table.ben("rc", skill="Brawling")
    text = first.text
    await table.restart()
    await table.ada("rc", skill="Vision")
    assert ("Reroll" in first.buttons, "Reroll" in bens.buttons, first.text) == (False, True, text)
    await table.gm("next")
    assert "Reroll" not in bens.buttons and "Me" in turn.buttons


async def test_a_secret_check_edits_nothing_in_public(table):
    await table.ada("rc", skill="Analysis")
    await table.gm("call", skill="Hearing")
    step = await Walk(table).run(table.gm, "rc", skill="Vision", who="Ada", secret=True)
    assert not step.public and not [r for r in table.env.http_requests if r.method == "PATCH"]


async def test_play_goes_on_where_the_message_is_gone(table):
    blow = await table.gm("vitality damage", points=30, who="Ada")
    await table.bot.get_partial_messageable(table.channel.id).get_partial_message(blow.message.id).delete()
    assert "Undone" in await table.gm("undo") and (await table.being("Ada")).vitality == 100


async def test_psychic_damage_is_told_in_the_first_line_the_history_and_the_recap(table):
    await table.gm("fear set", points=100, who="Ada")
    shown = await table.gm("fear add", points=40, who="Ada")
    recap = (await (await table.ben("recap")).files())["recap.md"].decode()
    assert all("40 damage" in text for text in (shown.line, (await table.ben("history")).text, recap))


@pytest.mark.parametrize(
    "command, options", [("entity hide", {"who": "Ghoul"}), ("campaign new-investigation", {"name": "Next"})]
)
async def test_what_the_table_saw_stays_seen(table, command, options):
    await table.gm("entity add", name="Ghoul", hidden=False)
    await table.gm("vitality damage", points=100, who="Ghoul")
    await table.gm(command, **options)
    await table.gm("entity edit", who="Ghoul", name="The Vicar")
    history = await table.ada("history")
    assert "Ghoul takes 100 damage and is Broken · is defeated" in history
    assert "unseen" not in history and "Vicar" not in history


async def test_what_an_overseer_does_for_a_player_says_who_did_it(table):
    await table.ada("note add", text="The butler did it")
    await table.gm("note edit", note="butler", text="The butler is innocent")
    listed = await table.ben("note list")
    card = await table.ben.pick(listed, listed.menus[0]["options"][0]["value"])
    assert "rewritten by gm" in card
    rerolled = await table.gm.tap(await table.ada("rc", skill="Analysis"), "Reroll")
    assert rerolled.line.startswith("Reroll by gm")


async def kill(table, name):
    await table.gm("campaign set", rule="lethality", value="hard")
    await table.gm("vitality damage", points=100, who=name)
    await table.gm("phase", phase="Escalation")
    table.roll(1)
    assert "dies" in await table.gm("next", skip=1)


async def test_the_dead_are_neither_bleeding_nor_benched(table):
    await kill(table, "Ada")
    assert "Bleeding" not in await table.ben("condition list") and "Bleeding" not in await table.ben("sheet", who="Ada")
    sheet = {"dice": "4 6 8 10 12 20", "favoured": "Mental", "belief": 3}
    assert "benched" not in await table.ada("investigator create", name="Ida", **sheet)


async def test_results_are_in_sound_english(table):
    await table.gm("entity add", name="Ghoul", hidden=False, weapon="Claws: high melee")
    usual = (await table.gm("rc", skill="Brawling", difficulty="3", who="Ghoul")).public
    assert usual.line == "**Ghoul** succeeds on Brawling"
    await table.gm("entity hide", who="Ghoul")
    miss = (await table.gm("attack", who="Ghoul", target="Ada")).public
    assert miss.text == "**Something unseen** misses **Ada**"
    await table.gm("campaign set", rule="lethality", value="hard")
    assert "you die at 1 (this campaign's rule)" in await table.ada("rules", topic="Dicing with Death")
