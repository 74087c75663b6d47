"""An evening's play, from the Prologue to the start of the next Investigation."""


async def test_the_light_at_marrow_point(table):
    gm, ada, ben, cleo, roll = table.gm, table.ada, table.ben, table.cleo, table.roll
    table.dice.strict = True

    # The Prologue. The Overseer readies what waits in the lighthouse, and the party arms itself.
    await gm("entity add", name="Keeper", weapon="Gaff: high melee", dice="d20", ranks="Brawling 10", vitality=60)
    await gm("entity add", name="Hound", weapon="Teeth: medium melee", ranks="Brawling 8", vitality=30)
    await ada("investigator edit", weapons="Pistol")
    await ben("investigator edit", weapons="Sword")
    board = await gm("board")
    assert "Prologue" in board and "Keeper" not in board

    # The first hour. Ada misreads the log, spends her reroll, and finds that its last entry is tomorrow's.
    await gm("phase", phase="Investigation")
    roll(4, 16)
    log = await ada("rc", skill="Analysis", difficulty="Hard", reason="the keeper's log")
    assert "9 vs RC 20" in log
    assert "21 vs RC 20" in await ada.tap(log, "Reroll")
    await ada("note add", text="The log's last entry is dated tomorrow.", kind="evidence")
    assert "1 Fear each" in await gm("next", skip=6)

    # The second hour. The stairs give way under Cleo, Ada binds her up, and something howls.
    roll(1)
    assert "Bruised Effect" in await gm("vitality damage", points=40, who="Cleo")
    roll(6)
    assert "Vitality 70/100" in await ada("aid")
    await gm("threat", points=10, reason="a howl from the lamp room")
    fear = await gm("call", skill="Fear")
    roll(50, 3, 1, 80)
    for player in (ada, ben, cleo):
        await player.tap(fear, "Roll")
    assert "2 of 3" in fear.line and "8 vs Fear 11" in fear
    await gm("next", skip=6)
    assert all(words in board for words in ("2 h", "Threat 12", "Fear 12/100", "Evidence 1"))

    # Round 1. The Keeper fells Ben with one blow, and the Hound savages Cleo.
    await gm("entity reveal", who="Keeper")
    await gm("entity reveal", who="Hound")
    roll(8, 5, 2, 19, 11)
    assert "Keeper" in (await gm("phase", phase="Escalation")).line
    roll(18, 5, 1, 1, 1, 1)
    blow = await gm("attack", target="Ben")
    assert "102 damage" in blow.line and "Unconscious" in blow.line
    await gm("next")
    roll(12, 1, 1)
    assert "Vitality 27/100" in await gm("attack", target="Cleo")

    # Ada reaches Ben just in time. Cleo throws a rock, and misses.
    go = await gm("next")
    roll(11)
    saved = await ada("aid")
    assert "stabilises" in saved.line and "Scraping By" in saved.line
    go = await ada.tap(go, "End my go")
    assert "Cleo" in go.line
    roll(3)
    assert "misses" in await cleo("attack", weapon="Rock", target="Hound")
    assert "Round 2" in (await cleo.tap(go, "End my go")).line

    # Round 2. The Hound drags Cleo down, and Ada shoots it. Nobody dices with Death yet.
    await gm("next")
    roll(10, 2, 1, 1)
    assert "Vitality 0/100" in await gm("attack", target="Cleo")
    go = await gm("next")
    roll(12, 15, 4)
    shot = await ada("attack", target="Hound")
    assert "Fortune" in shot and "31 damage" in shot.line and "defeated" in shot.line
    assert "Death" not in await ada.tap(go, "End my go")

    # The host restarts the bot. In Rounds 3 to 6 the Keeper holds Ada off, and Cleo slips away.
    await table.restart()
    roll(1, 2, 1, 1)
    assert "Marks 1/3" in await gm("next", skip=1)
    assert "Marks 2/3" in await gm("next", skip=2)
    death = await gm("next", skip=1)
    assert "Cleo dies" in death and "Ben" not in death

    # The Resolution. Ada knows now what the Keeper is, and the Overseer grants her an Upgrade for it.
    await gm("phase", phase="Resolution")
    await gm("shift", direction=1, who="Ada")
    await gm("next")
    roll(20, 4, 6, 7, 1)
    shot = await ada("attack")
    assert "29 vs RC 10" in shot.line and "61 damage" in shot.line and "Keeper is defeated" in shot

    # Weeks later, Ada and Ben take another case. The notes remain, and Cleo does not come back.
    await gm("campaign new-investigation", name="Low Tide")
    assert all(words in board for words in ("Low Tide", "Prologue", "Threat 0", "Evidence 0"))
    assert board.plain.count("Vitality 100/100") == board.plain.count("Fear 0/100") == 2
    assert not any(word in board for word in ("Keeper", "Hound"))
    assert not (await table.being("Ben")).conditions
    assert "dated tomorrow" in await ben("note list", kind="evidence")
    await table.refused(cleo("rc", skill="Focus"), "dead")
    roll(9)
    assert "Reroll" in (await ada("rc", skill="Analysis")).buttons
