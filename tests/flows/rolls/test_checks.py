"""/rc, /odds, /roll and /shift; secret rolls and the favoured reroll."""


async def test_worked_examples_need_no_campaign(server):
    for die, rank, rc, faces, words in [
        ("d6", 2, 10, (6, 3), ["fails", "8 vs RC 10", "d8 3"]),
        ("d6", 2, 10, (6, 8, 2), ["10 vs RC 10", "Scraping By", "d10 2"]),
        ("d12", 0, 25, (12, 20, 4, 5), ["25 vs RC 25", "Scraping By", "d4 4", "d6 5"]),
        ("d8", 1, 5, (1, 8, 9), ["succeeds", "10 vs RC 5"]),
        ("d8", 4, 5, (1, 1), ["5 vs RC 5", "Scraping By", "Misfortune"]),
        ("d10", 0, 5, (), ["Business as Usual"]),
    ]:
        server.roll(*faces)
        check = await server.ada("rc", skill=die, rank=rank, difficulty=str(rc))
        assert not check.private and all(word in check for word in words), check


async def test_a_skill_with_no_campaign_offers_a_die_or_a_campaign(server):
    for command in ("rc", "odds"):
        refusal = await server.refused(server.ada(command, skill="Vision"), "d8")
        assert refusal.buttons == ["Start a campaign"]


async def test_a_check_adds_rank_favour_and_bonus(table):
    table.roll(10)
    check = await table.ada("rc", skill="analy", difficulty="medium", bonus=2, reason="the ledger")
    assert not check.private and "Ada" in check.line and "succeeds" in check.line and "17 vs RC 15" in check.line
    assert "d20 10" in check and "the ledger" in check
    assert "68%" in check  # 8 or more is 13 in 20, and a 1 is rolled again
    table.roll(12)
    assert "12 vs RC 15" in await table.ada("rc", skill="Mental", difficulty="15")


async def test_without_a_difficulty_the_hardest_met_is_named(table):
    table.roll(16)
    check = await table.ada("rc", skill="Analysis")
    assert "21" in check.line and "Hard" in check.line and "Very Hard" not in check


async def test_skills_are_found_by_other_spellings(table):
    for typed, skill in [("willpower", "Will Power"), ("ATHLETICS", "Athletic"), ("first-aid", "First Aid")]:
        assert skill in (await table.ada("rc", skill=typed)).line
    assert "Vision" in await table.ada.suggested("rc", "skill", "vis")


async def test_bad_checks_and_forecasts_are_refused(table):
    for command in ("rc", "odds"):
        await table.refused(table.ada(command, skill="Visoin"), "Vision")
        await table.refused(table.ada(command, skill="In"), "Inspiring")
        await table.refused(table.ada(command, skill="d7"), "d8")
        await table.refused(table.ada(command, skill="Vision", difficulty="100"), "99")
        await table.refused(table.ada(command, skill="Vision", difficulty="tricky"), "tricky")
        await table.refused(table.dev(command, skill="Vision"), "/investigator create")


async def test_only_an_overseer_rolls_for_someone_else(table):
    await table.refused(table.ada("rc", skill="Hearing", who="Ben"), "not yours")
    await table.refused(table.admin("rc", skill="Hearing", who="Ben"), "not yours")
    await table.refused(table.gm("rc", skill="Hearing"), "who")
    table.roll(7)
    check = await table.gm("rc", skill="Hearing", difficulty="Easy", who=table.ben.mention)
    assert "Ben" in check.line and "9 vs RC 10" in check.line


async def test_a_reason_stays_text(table):
    check = await table.ada("rc", skill="Vision", reason=f"@everyone **look** {table.ben.mention}")
    assert "look" in check and "@everyone" not in check and "**look**" not in check.text
    assert table.ben.mention not in check.text.replace("\\<", "")
    assert table.last_pinged() == []


async def test_odds_are_private_and_show_an_upgrade(server):
    odds = await server.ada("odds", skill="d10", difficulty="8")
    assert odds.private and "33%" in odds.line  # 3 in 10, and again after a 1
    assert "45%" in odds and "Upgrade" in odds and "Impossible" in odds


async def test_odds_use_the_sheet_and_keep_an_entitys_dice_secret(table):
    assert "68%" in (await table.ada("odds", skill="Analysis", difficulty="15", bonus=2)).line
    await table.gm("entity add", name="Ghoul", hidden=False)
    assert "25%" in (await table.gm("odds", skill="Brawling", difficulty="10", who="Ghoul")).line
    assert "%" not in await table.refused(table.ada("odds", skill="Brawling", who="Ghoul"), "Ghoul")


async def test_plain_dice_need_no_campaign(server):
    for dice, faces, total in [("2D6 + 3", (6, 5), 14), ("d%", (73,), 73), ("d8+d4-1", (8, 3), 10)]:
        server.roll(*faces)
        rolled = await server.ada("roll", dice=dice)
        assert not rolled.private and f"**{total}**" in rolled.line
    await server.refused(server.ada("roll", dice="banana"), "2d6")
    await server.refused(server.ada("roll", dice="101d6"), "100")
    await server.refused(server.ada("roll", dice="d1001"), "1,000")


async def test_named_rolls_change_no_sheet(table):
    before = await table.being("Ada")
    table.roll(1)
    assert "Death Mark" in await table.ada("roll", dice="death")
    assert "Fear Effect" in await table.ada("roll", dice="fear effect")
    assert "Vitality Effect" in await table.ada("roll", dice="vitality effect")
    assert await table.being("Ada") == before


async def test_a_granted_shift_outlasts_a_restart_and_is_spent_once(table):
    assert "Upgrade" in await table.gm("shift", direction=1, who="Ada, Ben")
    await table.restart()
    await table.ada("fear check")
    table.roll(15, 5)
    assert "d20" in await table.ada("rc", skill="Vision")
    assert "d12" in await table.ada("rc", skill="Vision")
    table.roll(5)
    assert "d12" in await table.ben("rc", skill="Hearing", shift=1)  # one step at most


async def test_shifts_cancel_and_the_ladders_ends_hold(table):
    await table.gm("shift", direction=1, who="Ada")
    table.roll(5, 2, 5)
    assert "d12 5" in await table.ada("rc", skill="Vision", shift=-1)
    assert "d4" in await table.ada("rc", skill="Focus", shift=-1)
    assert "d20" in await table.ada("rc", skill="Analysis", shift=1)


async def test_shift_is_refused(table):
    await table.refused(table.ada("shift", direction=1, who="Ada"), "Overseer")
    await table.refused(table.gm("shift", direction=1, who="Ada, Zed"), "Zed")


async def test_a_players_secret_roll_leaves_a_stub_for_overseers(table):
    table.roll(11)
    secret = await table.ada("rc", skill="Vision", difficulty="10", secret=True, reason="the cellar")
    [stub] = secret.also
    assert secret.private and "13 vs RC 10" in secret
    assert not stub.private and "Ada" in stub and not any(word in stub for word in ("13", "Vision", "cellar"))
    await table.restart()
    await table.refused(table.ben.tap(stub, "Open"), "Overseer")
    await table.refused(table.admin.tap(stub, "Open"), "Overseer")
    opened = await table.gm.tap(stub, "Open")
    assert opened.private and "13 vs RC 10" in opened
    assert "Vision" not in await table.ben("history")

    revealed = (await table.ada.tap(secret, "Reveal")).public
    assert "13 vs RC 10" in revealed and not secret.buttons and not stub.buttons
    assert "13 vs RC 10" in await table.ben("history")
    await table.refused(table.ada.tap(secret.as_posted, "Reveal"), "already")
    await table.refused(table.gm.tap(opened.as_posted, "Reveal"), "already")


async def test_an_overseers_secret_roll_leaves_no_trace(table):
    table.roll(77)
    secret = await table.gm("roll", dice="d100", secret=True)
    assert secret.private and not secret.also
    assert "d100" not in await table.ada("history")
    assert "**77**" in (await table.gm.tap(secret, "Reveal")).line


async def test_a_secret_roll_with_no_campaign_is_revealed_once(server):
    server.roll(77)
    secret = await server.ada("roll", dice="d100", secret=True)
    await server.restart()
    revealed = (await server.ada.tap(secret, "Reveal")).public
    assert secret.private and not secret.buttons and "**77**" in revealed.line
    await server.refused(server.ada.tap(secret.as_posted, "Reveal"), "already")


async def test_the_favoured_reroll_stands_and_comes_once_an_investigation(table):
    assert "Reroll" not in (await table.ada("rc", skill="Vision")).buttons
    table.roll(12, 3)
    first = await table.ada("rc", skill="Analysis", difficulty="20")
    await table.restart()
    await table.refused(table.ben.tap(first, "Reroll"), "not yours")
    second = await table.ada.tap(first, "Reroll")
    assert not second.private and "8 vs RC 20" in second.line and "Reroll" not in second.buttons
    await table.refused(table.ada.tap(first.as_posted, "Reroll"), "reroll")
    assert "Reroll" not in (await table.ada("rc", skill="Analysis")).buttons
    await table.gm("campaign new-investigation", name="Low Tide")
    assert "Reroll" in (await table.ada("rc", skill="Analysis")).buttons


async def test_the_offer_to_reroll_ends_at_the_next_check(table):
    first = await table.ada("rc", skill="Analysis", difficulty="20")
    await table.ada("rc", skill="Vision")
    await table.refused(table.ada.tap(first.as_posted, "Reroll"), "no longer")


async def test_a_rerolled_secret_stays_secret_and_only_the_new_result_is_revealed(table):
    table.roll(3, 17)
    first = await table.ada("rc", skill="Analysis", difficulty="20", secret=True)
    second = await table.ada.tap(first, "Reroll")
    assert second.private and "22 vs RC 20" in second
    await table.refused(table.ada.tap(first.as_posted, "Reveal"), "taken back")
    assert "22 vs RC 20" in await table.ada.tap(second, "Reveal")


async def test_the_odds_of_accuracy_give_both_figures(table):
    odds = await table.ada("odds", skill="Accuracy", difficulty="5")
    assert "Business as Usual at RC 5 (Very Easy), or 90% for an attack" in odds
