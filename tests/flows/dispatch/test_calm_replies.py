"""Threat tells each Investigator once, and a command that a reply names can be tapped."""

from bot.messages import parts
from bot.messages.replies import Reply
from bot.wording.text import escape, escape_message

IDS = {"rc": 1, "case load": 2, "case show": 2, "undo": 3}


def raw(shown):
    return "\n".join([shown._stored.content, *(embed.get("description", "") for embed in shown._stored.embeds)])


def sent(text):
    return parts.for_sending(Reply(text), 0, IDS)["content"]


async def test_threat_tells_each_investigator_once_in_its_first_line(table):
    await table.gm("fear set", points=12, who="Ben")
    shown = await table.gm("threat", points=2)
    assert [shown.plain.count(name) for name in ("Ada", "Ben", "Cleo")] == [1, 1, 1]
    assert all(words in shown.line for words in ("2 Threat", "Fear 2/100", "Fear 14/100"))


async def test_a_party_too_large_for_the_line_is_still_told_once(table):
    names = ["Ada", "Ben", "Cleo", "Edna", "Finn", "Gus", "Hal"]
    for name in names[3:]:
        await table.person(name)(
            "investigator create", name=name, dice="d8 d20 d6 d10 d4 d12", favoured="Mental", belief=2
        )
    shown = await table.gm("threat", points=2)
    assert [shown.plain.count(name) for name in names] == [1] * 7 and shown.plain.count("Fear 2/100") == 7


async def test_an_effect_that_threat_brings_says_whose_it_is(table):
    await table.gm("fear set", points=24, who="Ben")
    shown = await table.gm("threat", points=10)
    assert "Ben's Spooked Effect" in shown and "is Spooked" in shown.line


async def test_commands_can_be_tapped_after_a_restart_with_no_new_sync(table):
    await table.restart()
    ids = {command.name: command.id for command in await table.bot.tree.fetch_commands()}
    assert f"</investigator create:{ids['investigator']}>" in raw(await table.dev("sheet"))
    assert sum(request.method == "PUT" and "commands" in request.path for request in table.env.http_requests) <= 1


async def test_a_users_words_are_never_made_a_command(table):
    said = "try /undo (/rc) or `/help`"
    note = await table.ada("note add", text=said)
    assert said in raw(note)
    for shown in (await table.ada("rc", skill="Vision", reason=said), await table.ada("sheet", who="x /undo y")):
        assert "</" not in raw(shown) and " /undo " in raw(shown)
    assert "\u2060" not in (await (await table.ada("recap")).files())["recap.md"].decode()


def test_only_a_whole_command_is_linked():
    assert sent("Use /case load, or `/rc skill:d8`.") == "Use </case load:2>, or </rc:1> `skill:d8`."
    assert sent(escape_message("“a” or /rc” is unknown. /undo it.")) == "“a” or /rc” is unknown. </undo:3> it."
    for plain in ("/case alone", "and/undo", "/undone", "https://example.org/undo", "/undo/rc", "`/other`"):
        assert sent(plain) == plain
    assert sent(escape("/undo")) == "/undo"


def test_links_never_make_a_reply_too_long():
    assert sent(full := "/undo " * 333) == full
