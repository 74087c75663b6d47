"""What the common tasks cost, counted from the interactions that reach the bot."""

from collections import Counter

import discord

from tests.flows.support.table import PARTY

KINDS = {
    discord.InteractionType.application_command: "commands",
    discord.InteractionType.component: "taps",
    discord.InteractionType.modal_submit: "forms",
}


def count(table):
    """Counts from now on."""
    made, state = Counter(), table.bot._connection
    dispatch = state.dispatch

    def counting(event, *arguments):
        if event == "interaction":
            made[KINDS[arguments[0].type]] += 1
        dispatch(event, *arguments)

    state.dispatch = counting
    return made


async def test_a_character_takes_one_command(table):
    made = count(table)
    dice, favoured, belief, ranks = PARTY["Dev"]
    await table.dev("investigator create", name="Dev", dice=dice, favoured=favoured, belief=belief, ranks=ranks)
    assert (await table.being("Dev")).ranks == {"Computers": 3} and made == {"commands": 1}


async def test_a_guided_character_takes_four_screens(table):
    made, dev = count(table), table.dev
    details = await dev("investigator create")
    card = await dev.submit(details, name="Dev", favoured="Technical")
    ranks = await dev.tap(card, "Ranks")
    card = await dev.submit(ranks, ranks0="Athletic 3")
    await dev.tap(card, "Create")
    assert (await table.being("Dev")).ranks == {"Athletic": 3}
    assert made == {"commands": 1, "forms": 2, "taps": 2}  # each leads to a screen, but the last


async def test_a_check_takes_one_command_or_two_picks(table):
    sheet = await table.ada("sheet")
    made = count(table)
    table.roll(9, 11)
    assert "11" in (await table.ada("rc", skill="Vision")).line and made == {"commands": 1}
    made.clear()
    check = (await table.ada.pick(await table.ada.pick(sheet, "15"), "Vision")).public
    assert "13 vs RC 15" in check.line and made == {"taps": 2}


async def test_a_fight_starts_in_one_command(table):
    await table.gm("entity add", name="Ghoul", hidden=False)
    made = count(table)
    await table.gm("phase", phase="Escalation")
    scene = (await table.game()).scene
    assert len(scene.order) == 4 and scene.acting and made == {"commands": 1}


async def test_an_attack_takes_one_command_and_its_correction_one_tap(table):
    await table.gm("entity add", name="Ghoul", hidden=False)
    await table.ada("investigator edit", weapons="Pistol")
    made = count(table)
    table.roll(11, 5)
    hit = await table.ada("attack")
    assert (await table.being("Ghoul")).vitality == 79 and made == {"commands": 1}
    made.clear()
    await table.gm.tap(hit, "Undo")
    assert (await table.being("Ghoul")).vitality == 100 and made == {"taps": 1}


async def test_a_tallied_check_takes_one_command_and_a_tap_each(table):
    made = count(table)
    call = await table.gm("call", skill="Vision", difficulty="8")
    table.roll(9, 8, 2)
    for player in (table.ada, table.ben, table.cleo):
        await player.tap(call, "Roll")
    assert "2 of 3" in call.line and made == {"commands": 1, "taps": 3}
