"""Names as people type them, and users' text in replies."""

from tests.flows.sheets.test_creation import SHEET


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
