"""Kinds of fault that users of other game bots have met."""

import json
import re

import discord
from simcord.backend.serializers import guild_create_payload

from engine.constants import ABILITY_OF, CONDITIONS
from tests.flows.sheets.test_creation import SHEET
from tests.flows.sheets.test_investigator import exported


async def whole(shown):
    return shown.text + "".join(data.decode() for data in (await shown.files()).values())


async def grown(table, grow):
    """The Overseer of an imported copy of the campaign, which is quicker than hundreds of commands."""
    document, overseer = json.loads(await exported(table.gm, "campaign export")), table.stranger()
    document["records"] |= grow(document["records"])
    await overseer("campaign import", file=("c.json", json.dumps(document).encode()))
    return overseer


async def test_all_of_a_sheet_that_outgrows_a_message_is_reachable(table):
    ranks, gear = [f"{skill} 20" for skill in ABILITY_OF], [f"Item {n:02} {'g' * 30}" for n in range(40)]
    effects, notes = [f"Effect {n:02} {'e' * 150}" for n in range(20)], [f"{name} {'n' * 150}" for name in CONDITIONS]
    await table.ada("investigator edit", ranks=", ".join(ranks), gear=", ".join(gear))
    form = await table.gm.tap(await table.gm("investigator edit", who="Ada"), "Corrections")
    await table.gm.submit(form, effects="\n".join(effects))
    for name, note in zip(CONDITIONS, notes, strict=True):
        await table.gm("condition add", condition=name, who="Ada", note=note)
    sheet = await table.ada("sheet")
    text = await whole(sheet)
    assert [part for part in ranks + gear + effects + notes if part not in text] == []
    await table.gm("condition remove", condition="Unconscious", who="Ada")
    assert "Item 39" in await whole(await table.ada.pick(sheet, "15"))


async def test_lists_that_outgrow_a_message_are_summarised_or_paged(table):
    await table.ada("note add", text="lamp")
    names = [f"Investigator {n:02} {'x' * 40}" for n in range(40)]
    overseer = await grown(
        table,
        lambda old: {
            "investigator": [
                old["investigator"][0] | {"id": n, "player": n, "name": name} for n, name in enumerate(names, 1)
            ],
            "note": [old["note"][0] | {"id": 100 + n, "text": f"entry{n} {'word ' * 790}"} for n in range(500)],
        },
    )
    text = await whole(await overseer("threat", points=10))
    assert all(name in text for name in names) and text.count("Fear 10/100") >= 40
    page = await overseer("note list")
    seen = page.text
    while "More" in page.buttons:
        page = await overseer.tap(page, "More")
        seen += page.text
    assert sorted(map(int, re.findall(r"entry(\d+)", seen))) == list(range(500))


async def test_unbounded_work_is_refused_with_the_limit(server):
    await server.refused(server.ada("roll", dice="9999999d9999999"), "100")
    await server.refused(server.ada("roll", dice="d9999999"), "1,000")


async def test_loose_notation_rolls(server):
    for dice, faces, total in (("2D6 + 3", (4, 5), 12), ("D100", (73,), 73)):
        server.roll(*faces)
        shown = await server.ada("roll", dice=dice)
        assert not shown.private and f"**{total}**" in shown.line


async def test_a_name_inside_another_is_the_one_hit(table):
    for name in ("Ghoul King", "Ghoul"):
        await table.gm("entity add", name=name, hidden=False)
    table.roll(10, 4)
    await table.ben("attack", weapon="Knife", target="ghoul")
    assert [(await table.being(name)).vitality for name in ("Ghoul", "Ghoul King")] == [88, 100]


async def test_phone_punctuation_finds_a_name(table):
    await table.dev("investigator create", **SHEET | {"name": "O'Neil"})
    assert "O'Neil" in (await table.gm("rc", skill="Vision", who="o’neil")).line
    assert await table.gm.suggested("rc", "who", "o’neil") == ["O'Neil"]


async def test_a_label_pings_nobody(table):
    shown = await table.ada("rc", skill="Vision", reason="@everyone <@&123>")
    body = next(r.json for r in reversed(table.env.http_requests) if r.path.endswith("/callback"))
    assert not any(body["data"]["allowed_mentions"].get(kind) for kind in ("parse", "users", "roles"))
    assert r"@everyone \<@&123>" in shown.text.replace("\u200b", "")


async def test_a_name_adds_no_formatting(table):
    await table.dev("investigator create", **SHEET | {"name": "*Star*_girl_"})
    for shown in (await table.dev("rc", skill="Vision"), await table.dev("sheet"), await table.gm("board")):
        assert r"**\*Star\*\_girl\_**" in shown.text and "*Star*" not in shown.text


async def test_a_call_rolls_after_a_restart_and_a_week(table):
    call = await table.gm("call", skill="Vision", difficulty="10")
    await table.restart()
    await table.env.advance_time(7 * 86_400)
    table.roll(9)
    await table.ada.tap(call, "Roll")
    assert "11 vs RC 10" in call


async def test_a_thread_uses_its_channels_campaign(table):
    await table.gm("campaign move", scope="channel")
    table.roll(9)
    shown = await table.ada.at(await table.thread())("rc", skill="Vision")
    assert "Ada" in shown.line and "Vision: 11" in shown.line


async def test_each_channel_rolls_its_own_sheet(table):
    other = table.guild.create_text_channel("other")
    await table.gm.at(other)("campaign start", name="Side")
    await table.ada.at(other)("investigator create", **SHEET, ranks="Vision 9")
    for channel, name, total in ((table.channel, "Ada", 7), (other, "Dev", 14), (table.channel, "Ada", 7)):
        table.roll(5)
        line = (await table.ada.at(channel)("rc", skill="Vision")).line
        assert name in line and f"Vision: {total}" in line


async def test_everything_is_there_when_the_bot_is_invited_again(table):
    await table.gm("threat", points=4)
    await table.ada("note add", text="The lamp")
    backend, before = table.env.backend, table.stored()
    backend.emit("GUILD_DELETE", {"id": str(table.guild.id)})
    await table.env.settle()
    assert table.bot.get_guild(table.guild.id) is None
    backend.emit("GUILD_CREATE", guild_create_payload(backend, backend.get_guild(table.guild.id)))
    await table.restart()
    assert table.stored() == before
    assert "Fear 4/100" in await table.ada("sheet") and "lamp" in await table.ada("note list")


async def test_the_message_text_alone_says_who_rolled_and_the_outcome(table):
    await table.gm("entity add", name="Ghoul", hidden=False)
    for person, command, options, faces, parts in [
        (table.ada, "rc", {"skill": "Vision", "difficulty": "10"}, [9], ["Ada", "succeeds", "11 vs RC 10"]),
        (table.ada, "rc", {"skill": "Vision", "difficulty": "10"}, [3], ["Ada", "fails", "5 vs RC 10"]),
        (table.ben, "attack", {"weapon": "Knife"}, [10, 4], ["Ben", "hits", "Ghoul", "12 damage"]),
        (table.cleo, "fear check", {}, [50], ["Cleo", "passes", "59"]),
        (table.dev, "roll", {"dice": "d20"}, [17], ["dev rolls", "**17**"]),
    ]:
        table.roll(*faces)
        line = (await person(command, **options)).line
        assert "\n" not in line and all(part in line for part in parts), line


async def test_a_board_that_cannot_be_edited_names_the_permission_and_play_goes_on(table):
    deny = {table.guild.me: discord.PermissionOverwrite(view_channel=False)}
    gm = table.gm.at(table.guild.create_text_channel("locked", overwrites=deny))
    [warning] = (await gm("board")).also
    assert warning.private and "View Channel" in warning
    for fear in (2, 4):
        assert f"Fear {fear}/100" in await gm("threat", points=2)


async def test_skill_suggestions_fit_with_the_best_ranks_first(table):
    offered = await table.ada.suggested("rc", "skill")
    assert (
        len(offered) <= 25 and offered[:2] == ["Analysis", "First Aid"] and set(offered[2:4]) == {"Vision", "Accuracy"}
    )
    assert await table.ada.suggested("rc", "skill", "vis") == ["Vision"]


async def test_history_sets_200_rolls_against_what_is_expected(table):
    for n in range(200):
        table.roll(2 + n % 10)
        await table.ada("rc", skill="Vision")
    shown = await table.ben("history")
    assert "200 rolled" in shown and "6.5 vs 6.5 expected" in shown
