"""/campaign."""

import json

import discord
import pytest

from bot.storage.erasure import erase_expired
from tests.flows.sheets.test_creation import double_tap
from tests.flows.sheets.test_investigator import WINDOWS, exported

DAY = 86_400
# Each rule's default, a value as typed and as shown, and one that it can't take.
RULES = {
    "lethality": ("normal", "Hard", "hard", "deadly"),
    "bonus_die": ("climb", "repeat", "repeat", "explode"),
    "misfortune": ("replace", "confirm", "confirm", "1"),
    "damage": ("full", "simple", "simple", "double"),
    "aid_difficulties": ("5, 8, 10, 12, 15", "4 6 8 10 12", "4, 6, 8, 10, 12", "4 6 8"),
    "aid_healing": ("total", "2D6 + 1", "2d6+1", "lots"),
    "fear_states": ("25, 50, 75, 100", "20,40,60,80", "20, 40, 60, 80", "80 60 40 20"),
    "threshold_base": ("75", "60", "60", "101"),
    "fear_per_threat": ("1", "d4", "d4", "-1"),
    "hourly_threat": ("flat", "rising", "rising", "on"),
    "ongoing_damage": ("2", "5", "5", "two"),
}


def room(table, name="other", **options):
    return table.guild.create_text_channel(name, **options)


async def played(person, channel=None):
    """The line that names the campaign of a channel."""
    return (await person.at(channel or person.channel)("campaign info")).line


async def rows(table, kind="fear"):
    return [(row.text, row.weight) for row in (await table.game()).table(kind).rows]


async def upkeep(table):
    """What a running host does each hour."""
    await erase_expired(table.bot.services.database, int(table.env.now().timestamp()))
    await table.restart()


async def game_on(table, person):
    [listing] = await table.bot.services.directory.listings(person.channel.guild.id)
    return (await table.bot.services.campaigns.get(listing.id)).game


async def test_the_starter_is_overseer_of_a_campaign_for_the_whole_server(server):
    await server.refused(server.ada("campaign start", name=" "), "name")
    shown = await server.ada("campaign start", name="Marrow Point", lethality="hard")
    assert not shown.private and "Marrow Point" in shown.line and "ada as Overseer" in shown.line
    await server.restart()
    info = await server.ben.at(room(server))("campaign info")
    assert info.private and "server" in info.line and "overseen by ada" in info and "`lethality` hard" in info
    _, form = await double_tap(server.ben, shown, "Make an Investigator")
    await server.ben.tap(await server.ben.submit(form, name="Ben", favoured="Social"), "Create")
    assert "Ben" in (await server.ada("threat", points=1)).line


async def test_the_start_button_starts_one_campaign_across_restarts(server):
    for command in ("sheet", "note list", "entity list", "history", "recap", "campaign delete", "campaign info"):
        offer = await server.refused(server.ada(command), "campaign")
        assert offer.buttons == ["Start a campaign"], command
    await server.restart()
    form, twin = await double_tap(server.ada, offer, "Start a campaign")
    await server.restart()
    assert not (await server.ada.submit(form, name="Marrow Point", lethality="easy")).private
    await server.refused(server.ada.submit(twin, name="Again"), "Marrow Point")
    await server.refused(server.ada.tap(offer, "Start a campaign"), "Marrow Point")
    assert (await server.game()).rules.lethality == "easy"


async def test_starting_where_another_applies_needs_its_overseer_and_never_replaces_it(table):
    other = room(table)
    await table.refused(table.ada.at(other)("campaign start", name="Coup"), "Overseer")
    await table.refused(table.gm("campaign start", name="Coup", scope="server"), "Marrow Point")
    await table.refused(table.gm("campaign start", name="Coup", scope="category"), "category")
    assert other.mention in (await table.admin.at(other)("campaign start", name="Side")).line
    await table.refused(table.admin.at(other)("campaign start", name="Coup"), "Side")
    await table.refused(table.gm.at(other)("threat", points=1), "Overseer")
    assert "Marrow Point" in await played(table.ada) and "Side" in await played(table.ada, other)


async def test_the_narrowest_scope_applies(table):
    wing = table.guild.create_category("wing")
    hall, cellar = room(table, "hall", category=wing), room(table, "cellar", category=wing)
    nook, vault, crypt = [await table.thread(n, p) for n, p in (("nook", hall), ("vault", cellar), ("crypt", cellar))]
    await table.gm.at(nook)("campaign start", name="Wing", scope="category")
    await table.gm.at(cellar)("campaign start", name="Cellar", scope="channel")
    await table.gm.at(crypt)("campaign start", name="Crypt", scope="channel")
    await table.restart()
    places = {table.channel: "Marrow", hall: "Wing", nook: "Wing", cellar: "Cellar", vault: "Cellar", crypt: "Crypt"}
    for channel, name in places.items():
        assert name in await played(table.ada, channel), channel


async def test_a_forum_post_follows_its_parent_until_it_has_its_own(table):
    forum = table.guild.create_forum_channel("cases")
    await table.env.settle()
    for name in ("first", "second"):
        await table.bot.get_channel(forum.id).create_thread(name=name, content="A case")
    await table.env.settle()
    first, second = forum.threads
    assert "Ada" in (await table.ada.at(first)("rc", skill="Vision")).line
    await table.gm.at(first)("campaign start", name="One-shot")
    assert "One-shot" in await played(table.ada, first) and "Marrow Point" in await played(table.ada, second)


async def test_overseers_are_added_and_removed_by_user_and_by_role(table):
    keepers = table.guild.create_role("Keepers")
    keeper = table.person("keeper", keepers)
    for by, who, person in ((table.gm, table.dev, table.dev), (table.admin, keepers, keeper)):
        shown_as = "dev" if who is table.dev else who.mention
        await table.refused(person("campaign overseer", who=who), "Overseer")
        shown = await by("campaign overseer", who=who)
        assert not shown.private and shown_as in shown.line
        await table.refused(by("campaign overseer", who=who), "already")
        await table.restart()
        assert shown_as in await table.ada("campaign info") and not (await person("threat", points=1)).private
        assert not (await by("campaign overseer", who=who, action="remove")).private
        await table.refused(person("threat", points=1), "Overseer")
    await table.refused(table.gm("campaign overseer", who=table.ada, action="remove"), "not")
    await table.refused(table.gm("campaign overseer", who=table.gm, action="remove"), "needs an Overseer")
    await table.refused(table.gm("campaign overseer", who=table.guild.default_role), "secret")


async def test_neither_players_nor_manage_server_do_the_overseers_work(table):
    for person in (table.ada, table.admin):
        await table.refused(person("campaign set", rule="lethality", value="easy"), "Overseer")
        await table.refused(person("campaign table", table="fear"), "Overseer")
        await table.refused(person("campaign new-investigation", name="Two"), "Overseer")
        await table.refused(person("campaign export"), "Overseer")


async def test_every_house_rule_is_set_refused_and_put_back(table):
    assert sorted(await table.gm.suggested("campaign set", "rule")) == sorted(RULES)
    for rule, (default, typed, value, bad) in RULES.items():
        assert f"`{rule}` {default}\n" in await table.ada("campaign info")
        await table.refused(table.gm("campaign set", rule=rule, value=bad), rule)
        shown = await table.gm("campaign set", rule=rule.replace("_", " ").title(), value=typed)
        assert not shown.private and value in shown.line
    await table.restart()
    for rule, (default, _, value, _) in RULES.items():
        assert f"`{rule}` {value}" in await table.ada("campaign info")
        await table.gm("campaign set", rule=rule, value="default")
        assert f"`{rule}` {default}\n" in await table.ada("campaign info")
    await table.refused(table.gm("campaign set", rule="lethalty", value="easy"), "lethality")
    assert {"easy", "normal", "hard"} <= set(await table.gm.suggested("campaign set", "value", rule="lethality"))


async def test_a_house_rule_sets_off_nothing_by_itself_and_governs_what_follows(table):
    await table.gm("fear set", points=20, who="Ada")
    before = (await table.game()).beings
    for rule, value in (("fear_states", "1 2 3 4"), ("threshold_base", "0"), ("fear_per_threat", "3")):
        await table.gm("campaign set", rule=rule, value=value)
    assert (await table.game()).beings == before
    assert "Fear 6/100" in await table.gm("threat", points=2, who="Ben")


async def test_a_pasted_table_replaces_the_starter_and_is_drawn_from(table):
    starter = await rows(table)
    form = await table.gm("campaign table", table="fear")
    mistake = await table.refused(table.gm.submit(form, rows="1. Numb\n5–2 Cold"), "5–2")
    await table.restart()
    _, form = await double_tap(table.gm, mistake, "Fix it")
    assert form.values["rows"] == "1. Numb\n5–2 Cold"
    await table.restart()
    assert not (await table.gm.submit(form, rows="1–3 Numb\n4. Cold")).private
    assert await rows(table) == [("Numb", 3), ("Cold", 1)] and len(await rows(table, "vitality")) >= 12
    shown = await table.gm("fear add", points=50, who="Ada")
    assert "Numb" in shown and "Cold" in shown
    await table.gm("campaign table", table="fear", starter=True)
    assert await rows(table) == starter


async def test_the_same_table_pasted_twice_is_one_change(table):
    starter, forms = await rows(table), [await table.gm("campaign table", table="fear") for _ in range(2)]
    for form in forms:
        await table.gm.submit(form, rows="Numb\nCold")
    await table.gm("undo")
    assert await rows(table) == starter


async def test_the_table_form_checks_again_who_oversees(table):
    form = await table.gm("campaign table", table="fear")
    await table.gm("campaign overseer", who=table.dev)
    await table.dev("campaign overseer", who=table.gm, action="remove")
    await table.refused(table.gm.submit(form, rows="Numb"), "Overseer")


@pytest.mark.parametrize("saved", [*WINDOWS, "utf-8"])
async def test_a_table_file_is_read_as_editors_and_phones_save_it(table, saved):
    for text, expected in [
        ("1–3 Déjà vu\n4 You can’t say “no”…\n", [("Déjà vu", 3), ("You can’t say “no”…", 1)]),
        ("Naïve hope\n\nCold\u00a0sweat", [("Naïve hope", 1), ("Cold sweat", 1)]),
        ("Déjà vu!", [("Déjà vu!", 1)]),
        ("Numb\nCold\n", [("Numb", 1), ("Cold", 1)]),
    ]:
        await table.gm("campaign table", table="vitality", file=("t.txt", WINDOWS.get(saved, str.encode)(text)))
        assert await rows(table, "vitality") == expected


async def test_a_file_that_is_no_table_is_refused(table):
    for data, words in [
        (b"\r\n", "no rows"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01\0\0\0\x01\x08\x06\0\0\0\x1f\x15\xc4\x89\0", "text"),
        ("\n".join(f"Ache number {n}" for n in range(101)).encode(), "100"),
    ]:
        await table.refused(table.gm("campaign table", table="fear", file=("t.txt", data)), words)


async def test_an_upload_over_the_limit_is_refused_before_it_is_downloaded(table, monkeypatch):
    monkeypatch.delattr(discord.Attachment, "read")
    file = ("big.json", bytes((10 << 20) + 1))
    await table.refused(table.gm("campaign table", table="fear", file=file), "10 MiB")
    await table.refused(table.gm("campaign import", file=file), "10 MiB")
    await table.refused(table.ada("investigator import", file=file), "10 MiB")


async def busy(table):
    """Gives the open call of a game in mid-fight."""
    gm = table.gm
    await gm("phase", phase="Investigation")
    await gm("next", skip=6)
    await gm("entity add", name="Ghoul", hidden=False)
    await gm("vitality damage", points=30, who="Ada")
    await gm("fear add", points=30, who="Ada")
    for condition in ("Cursed", "Infected", "Tired"):
        await gm("condition add", condition=condition, who="Ada")
    await table.ada("note add", text="The café key", kind="evidence")
    await gm("phase", phase="Escalation")
    call = await gm("call", skill="Vision", difficulty="12")
    await table.ben.tap(call, "Roll")
    return call


async def test_a_new_investigation_resets_play_closes_calls_and_keeps_the_rest(table):
    call, sheet = await busy(table), (await table.being("Ada")).sheet()
    await table.refused(table.gm("campaign new-investigation", name=" "), "name")
    before, shown = await table.game(), await table.gm("campaign new-investigation", name="The Well")
    assert not shown.private and "The Well" in shown.line
    assert all(word in shown for word in ("Prologue", "Threat", "Fear", "Vitality", "Cursed", "Entities"))
    assert "Roll" not in call.buttons
    await table.restart()
    ada, board = await table.being("Ada"), await table.gm("board")
    assert (ada.vitality, ada.fear, ada.effects, ada.sheet()) == (100, 0, (), sheet)
    assert {held.name for held in ada.conditions} == {"Cursed", "Infected"}
    assert all(part in board for part in ("Prologue", "time 0 min", "Threat 0", "Evidence 0")) and "Ghoul" not in board
    assert "key" in await table.ben("note search", query="key") and "Spooked" in await table.ben("history", who="Ada")
    await double_tap(table.gm, shown, "Undo")
    assert await table.game() == before


async def test_a_campaign_moves_with_all_that_it_holds(table):
    other, third = room(table), room(table, "third")
    await table.refused(table.ada.at(other)("campaign move"), "Overseer")
    shown = await table.gm.at(other)("campaign move")
    assert not shown.private and other.mention in shown.line
    await table.refused(table.gm.at(other)("campaign move"), "already")
    await table.restart()
    assert (await table.ada("sheet")).buttons == ["Start a campaign"]
    assert "Analysis 4" in await table.ada.at(other)("sheet")
    await table.ben.at(third)("campaign start", name="Third")
    await table.refused(table.admin.at(third)("campaign move", campaign="Marrow Point"), "Third")
    await table.refused(table.gm.at(await table.thread(parent=third))("campaign move", campaign="marrow"), "Overseer")
    await table.refused(table.admin("campaign move"), "Third or Marrow Point")
    await table.refused(table.admin("campaign move", campaign="Marow Point"), "Marrow Point")
    await table.admin("campaign move", campaign="marrow", scope="server")
    assert "Marrow Point" in await played(table.ada) and "Third" in await played(table.ada, third)


async def test_the_restore_button_brings_back_a_deleted_campaign_once(table):
    call = await busy(table)
    before = await table.game()
    await table.refused(table.ada("campaign delete"), "Overseer")
    deleted = await table.admin("campaign delete")
    assert not deleted.private and "30 days" in deleted
    await table.restart()
    assert (await table.ada("sheet")).buttons == ["Start a campaign"]
    await table.refused(table.ada.tap(call, "Roll"), "no longer")
    await table.refused(table.ada.tap(deleted, "Restore"), "Overseer")
    await table.refused(table.ada("campaign restore"), "Overseer")
    first, second = await double_tap(table.gm, deleted, "Restore")
    assert not first.private and second.private and "not deleted" in second
    assert await table.game() == before and "key" in await table.ben("note list")


async def test_a_campaign_is_restorable_for_30_days_and_then_erased(table):
    await table.ada("note add", text="The key")
    await table.gm("campaign delete")
    await table.env.advance_time(30 * DAY - 60)
    await upkeep(table)
    assert not (await table.gm("campaign restore")).private and "Analysis 4" in await table.ada("sheet")
    await table.gm("campaign delete")
    await table.env.advance_time(30 * DAY + 60)
    await table.refused(table.gm("campaign restore"), "no deleted campaign")
    await upkeep(table)
    assert table.stored() == [[], [], []]


async def test_the_restore_button_of_an_erased_campaign_says_that_it_is_gone(table):
    deleted = await table.gm("campaign delete")
    await table.env.advance_time(31 * DAY)
    await table.refused(table.gm.tap(deleted, "Restore"), "30 days")
    await upkeep(table)
    await table.refused(table.gm.tap(deleted, "Restore"), "30 days")


async def test_restoring_never_replaces_the_campaign_that_took_its_place(table):
    await table.gm("campaign delete")
    await table.ben("campaign start", name="Usurper")
    await table.refused(table.gm("campaign restore"), "Usurper")
    await table.refused(table.gm("campaign restore", scope="channel"), "Overseer")
    await table.admin("campaign restore", campaign="marrow", scope="channel")
    assert "Marrow Point" in await played(table.ada) and "Usurper" in await played(table.ada, room(table))


async def test_an_export_imports_elsewhere_without_history_or_others_private_notes(table):
    await busy(table)
    await table.gm("entity add", name="Shade")
    await table.gm("campaign set", rule="damage", value="simple")
    await table.gm("campaign table", table="fear", file=("t.txt", b"1-3 Numb\n4 Cold"))
    await table.gm("note add", text="The keeper did it")
    await table.gm("note add", text="Buy snacks", visibility="private")
    await table.ada("note add", text="I distrust Ben", visibility="private")
    await table.ada("rc", skill="Vision", reason="a glance")
    data, stranger = await exported(table.gm, "campaign export"), table.stranger()
    assert b"snacks" in data and b"distrust" not in data and b"a glance" not in data
    shown = await stranger("campaign import", file=("campaign.json", data))
    assert "Marrow Point" in shown.public.line and not shown.result.followups, "anyone could open the file above one"
    await table.restart()
    kept = [each for each in (await table.game()).records() if getattr(each, "text", "") != "I distrust Ben"]
    assert list((await game_on(table, stranger)).records()) == kept
    info, notes = await stranger("campaign info"), await stranger("note list")
    assert "overseen by stranger." in info
    assert "café key" in notes and "keeper" in notes and "snacks" not in notes
    assert "keeper" in await stranger("note search", query="keeper")
    assert not (await stranger("next")).private


async def test_an_import_follows_the_rules_of_start_and_overwrites_nothing(table):
    await table.ada("note add", text="The key")
    file, other = ("c.json", await exported(table.gm, "campaign export")), room(table)
    await table.refused(table.ada.at(other)("campaign import", file=file), "Overseer")
    await table.refused(table.gm("campaign import", file=file, scope="server"), "already")
    question = await table.refused(table.admin.at(other)("campaign import", file=file), "is being played here")
    shown = await table.admin.at(other).tap(question, "Import it here anyway")
    await table.admin.at(other)("vitality damage", points=10, who="Ada")
    await table.ada.at(other)("note delete", note="key")
    dev = table.dev.at(other)
    form = await dev.tap(shown.public, "Make an Investigator")
    await dev.tap(await dev.submit(form, name="Dev", favoured="Social"), "Create")
    assert "Dev" in await dev("investigator list")
    assert "Vitality 90/100" in await table.ada.at(other)("sheet") and "Vitality 100/100" in await table.ada("sheet")
    assert "key" in await table.ada("note list") and "Dev" not in await table.ada("investigator list")


@pytest.mark.parametrize("saved", WINDOWS)
async def test_a_campaign_imports_as_windows_saves_it(table, saved):
    await table.ada("note add", text="The café’s key")
    text, stranger = (await exported(table.gm, "campaign export")).decode(), table.stranger()
    shown = await stranger("campaign import", file=("c.json", WINDOWS[saved](text)))
    assert "Marrow Point" in shown, shown
    assert "café’s key" in await stranger("note list")


async def test_damaged_and_foreign_campaigns_are_refused(table):
    good, stranger = await exported(table.gm, "campaign export"), table.stranger()
    document = json.loads(good)
    ada, ben, _ = document["records"]["investigator"]

    def changed(**collections):
        return json.dumps(document | {"records": document["records"] | collections}).encode()

    for data, words in [
        (b" ", "JSON"),
        (good[: len(good) // 2], "JSON"),
        (b"[" * 100_000, "JSON"),
        (b"[1, 2]", "Veil"),
        (b"%PDF-1.7\n\xe2\xe3\xcf\xd3", "file"),
        (await exported(table.ada, "investigator export"), "/investigator import"),
        (json.dumps(document | {"version": 99}).encode(), "newer"),
        (changed(investigator=[ada | {"vitality": 101}]), "vitality"),
        (changed(investigator=[ada, ada]), "same id"),
        (changed(investigator=[ada, ben | {"name": "ADA"}]), "ADA"),
        (changed(rules=[{"lethality": "deadly"}]), "lethality"),
    ]:
        await table.refused(stranger("campaign import", file=("c.json", data)), words)
