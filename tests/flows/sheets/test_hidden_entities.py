"""Attacks by and on an Entity that the table has not seen."""

import pytest


@pytest.mark.parametrize("attacker, target", [("Wraith", "Ben"), ("Ben", "Wraith")])
async def test_a_blow_to_or_from_a_hidden_entity_shows_only_the_hit_and_the_damage(table, attacker, target):
    await table.gm("entity add", name="Wraith", armour=3)
    table.roll(11, 5)
    shown = (await table.gm("attack", who=attacker, target=target, weapon="Sword")).public
    assert "hits" in shown and "damage" in shown
    for text in (shown.text, (await table.ada("history")).text):
        assert not [word for word in ("RC", "Resistance", "×", "Sword", "Wraith") if word in text]


async def test_a_player_who_aims_at_something_unseen_is_sent_to_the_overseer(table):
    await table.refused(table.ada("attack", weapon="Knife", target="Something unseen"), "ask the Overseer")
