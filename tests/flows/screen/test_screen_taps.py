"""How many taps each of an Overseer's deeds takes, from the latest Turn's or go's message."""

import pytest

from tests.flows.support.screen import Thumb


@pytest.fixture
async def turn(table):
    """A Turn's message, with a Ghoul in sight."""
    ghoul = {"weapon": "Claws: low melee", "powers": "Dirge: Will Power 12; 2d10 Fear", "hidden": False}
    await table.gm("entity add", name="Ghoul", **ghoul)
    return await table.gm("phase", phase="Investigation")


@pytest.fixture
async def ghouls_go(table, turn):
    table.roll(1, 2, 3, 12)
    go = await table.gm("phase", phase="Escalation")
    assert "Ghoul is up" in go
    return go


@pytest.mark.parametrize(
    ("path", "most", "told"),
    [
        ("Threat 6", 2, "6 Threat"),
        ("Phase: Resolution", 2, "Play moves to the Resolution"),
        ("Claws > Ben", 3, "Ben with Claws"),
        ("Dirge > Everyone here", 3, "Will Power, RC 12: waiting for Ada, Ben and Cleo"),
        ("Call > RC 15 (Medium) > Occultism", 4, "Occultism, RC 15 (Medium): waiting for Ada, Ben and Cleo"),
        ("Ben > Add Fear 10", 4, "Fear 10/100"),
        ("Ben > Damage 15", 4, "Vitality 85/100"),
        ("Ben > Hindered > 2 Turns", 4, "Ben is Hindered for 2 Turns"),
    ],
)
async def test_from_a_turn(table, turn, path, most, told):
    thumb = await Thumb(table).open(turn)
    assert told in (await thumb.follow(path)).public
    assert thumb.taps <= most


async def test_on_its_go_an_entitys_moves_come_first_and_take_three_taps(table, ghouls_go):
    thumb = await Thumb(table).open(ghouls_go)
    assert [option["label"] for option in thumb.shown.menus[0]["options"]] == ["Claws", "Dirge"]
    assert "Cleo with Claws" in (await thumb.follow("Claws > Cleo")).public and thumb.taps == 3

    await thumb.open(ghouls_go)
    await thumb.pick("Dirge")
    called = (await thumb.pick("Ada", "Cleo")).public
    assert "waiting for Ada and Cleo" in called and "Ghoul: Dirge" in called and thumb.taps == 3
    [call] = (await table.game()).calls()
    assert call.stakes and "2d10" not in called


async def test_a_clue_is_revealed_in_four_taps(table, turn):
    await table.gm("note add", title="Footprints", text="They go into the wall.", kind="clue", visibility="overseer")
    thumb = await Thumb(table).open(turn)
    assert "They go into the wall." in (await thumb.follow("Case > ○ Footprints > Show the table")).public
    assert thumb.taps <= 4
