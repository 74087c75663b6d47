"""Every command works at all the limits at once, and just past each comes a refusal that names it."""

import json
from unittest.mock import patch

import discord
import pytest

from bot.features.screen.pages import Page
from engine import limits
from engine.constants import ABILITIES, ABILITY_OF, CONDITIONS
from tests.flows.support.moments import steady_table
from tests.flows.support.walker import Walk, commands

MIB = 1 << 20
NOISE = "*_~`|🕯️[👁](x)<@1>"
PARTY = 60


def noisy(start, length):
    return f"{start} {NOISE * length}"[: length - 1] + "x"


def being(number, players):
    """The first are the party. The first three have all that fits on a sheet."""
    full = number < 3
    made = {
        "id": number + 1,
        "name": noisy(f"B{number:03}", 60),
        "dice": dict(zip(ABILITIES, (20, 12, 10, 8, 6, 4), strict=True)),
        "ranks": dict.fromkeys(ABILITY_OF, 20),
        "armour": 99,
        "vitality": 50,
        "weapons": [{"name": noisy(f"W{n}", 60), "complexity": "low", "reach": "melee"} for n in range(10)],
        # Some have all 21. The rest lack only those that would stop them from acting.
        "conditions": [
            {"name": name, "note": noisy(name, 200 if full else 30), "amount": int(number >= 150)}
            for name, rule in CONDITIONS.items()
            if number == 2 or number >= 150 or not (rule.refuses or name == "Unconscious")
        ],
    }
    if number >= PARTY:
        challenge = {"trait": "Vision", "rc": 12}
        powers = [{"name": noisy(f"P{n}", 60), "challenge": challenge} for n in range(limits.POWERS)]
        return made | {"hidden": number % 10 == 0, "powers": powers if number < PARTY + 3 else []}
    return made | {
        "player": players[number] if number < len(players) else 10**17 + number,
        "favoured": "Technical",
        "belief": 5,
        "fear": 20,
        "occupation": noisy("Job", 60),
        "scars": [noisy(f"S{n}", 60) for n in range(limits.SCARS if full else 0)],
        "gear": [noisy(f"G{n}", 60) for n in range(60 if full else 1)],
        "effects": [{"kind": "fear", "text": noisy(f"E{n}", 300)} for n in range(250 if full else 1)],
    }


def note(number, author, text):
    when = {"investigation": 0, "clock": 0, "written_at": 0}
    seen = {"kind": "evidence", "visibility": "table", "by_overseer": True}
    return {"id": 10**17 + number, "author": author, "author_name": "gm", "text": text} | when | seen


def as_file(document, **collections):
    document = document | {"records": document["records"] | collections} if collections else document
    return "campaign.json", json.dumps(document, ensure_ascii=False, separators=(",", ":")).encode()


async def export(person):
    return (await (await person("campaign export")).files())["campaign.json"]


async def blank(table):
    """An empty campaign's export, to fill in."""
    stranger = table.stranger()
    await stranger("campaign start", name=noisy("C", 60))
    return json.loads(await export(stranger))


async def full_document(table):
    document = await blank(table)
    records, beings = document["records"], [being(number, [table.gm.id, table.ada.id]) for number in range(200)]
    records["investigator"], records["entity"] = beings[:PARTY], beings[PARTY:]
    records["effect_table"] = [
        {"kind": kind, "rows": [{"text": noisy(f"R{n}", 300)} for n in range(100)]} for kind in ("fear", "vitality")
    ]
    records["counter"] = [
        {"id": 1_000 + n, "name": noisy(f"C{n:02}", 60), "size": 1_000, "count": 1, "every": "round", "hidden": n > 80}
        | ({"being": 1} if n < limits.COUNTERS_ON_A_SHEET else {})
        for n in range(limits.COUNTERS)
    ]
    records["named_table"] = [
        {"id": 2_000 + n, "name": noisy(f"T{n:02}", 60), "rows": records["effect_table"][0]["rows"][: 1 if n else 100]}
        for n in range(limits.TABLES)
    ]
    longest = [note(n, table.gm.id, noisy(f"lamp {n}", 4_000)) for n in range(4_990, 5_000)]
    records["note"] = [*(note(n, table.gm.id, "") for n in range(4_990)), *longest]
    length = (8 * MIB - 150_000 - len(as_file(document)[1])) // 4_990
    for each in records["note"][:4_990]:
        each["text"] = ("lamp " + "lighthouse " * 400)[: length - 1] + "x"
    return document


async def fill_server(table, count):
    for number in range(count):
        channel = table.guild.create_text_channel(f"room-{number}")
        await table.env.settle()
        assert not (await table.admin.at(channel)("campaign start", name=noisy(number, 60), scope="channel")).private


async def turn_every_page(walk, screen):
    """Each of the screen's pages is drawn once."""
    pages = {page.name for page in Page.__subclasses__()} | {"screen-call"}
    waiting, turned = [screen], set()
    while waiting:
        step = waiting.pop()
        for control in walk.controls(step):
            key = control.name, walk.sorts_in(control)
            if control.name in pages and key not in turned:
                turned.add(key)
                waiting.append(await walk.press(step.person, control, step.trail))
                assert not waiting[-1].refused
    assert {name for name, _ in turned} >= {"screen-being", "screen-thing", "screen-index"}


async def test_every_command_works_at_all_the_limits_at_once(tmp_path):
    async with steady_table(tmp_path) as table:
        gm, document = table.gm, await full_document(table)
        await gm("campaign import", file=as_file(document), scope="channel")
        await fill_server(table, 49)
        exported = await export(gm)
        assert 7.8 * MIB < len(exported) <= 8 * MIB
        stranger = table.stranger()
        assert "imported" in await stranger("campaign import", file=("campaign.json", exported))
        there, here = json.loads(await export(stranger)), json.loads(exported)
        assert there == here
        assert [len(here["records"][tag]) for tag in ("investigator", "entity", "note")] == [PARTY, 200 - PARTY, 5_000]

        sheet = next(iter((await (await gm("investigator export")).files()).items()))
        words = {
            "who": ["party", "B000", "B061", "B060"],
            "entity reveal who": ["B060"],
            "target": ["B061"],
            "patient": ["B001"],
            "helper": ["B001"],
            "reason": [noisy("Why", 200)],
            "name": [noisy("New", 60)],
            "entity edit name": [noisy("Renamed", 60)],
            "text": [noisy("lamp", 4_000)],
            "condition add note": [noisy("How", 200)],
            "roll dice": ["100d1000"],
            "title": [noisy("Title", limits.TITLE)],
            "counter": ["C20"],  # on no sheet, so an import makes no twin of it
            "entity hide who": ["B061"],
            "split who": ["B003, B004"],
            "entity edit who": ["B064"],
            "investigator import file": [sheet],
            "campaign import file": [as_file(document, investigator=[], entity=[], note=[], counter=[])],
        }
        walk, worked = Walk(table, words, rewinding=False), set()

        async def works(command, person=gm, **given):
            # Each reply is drawn at the limits. Drawing them all again after every command would be slow.
            for campaign in table.bot.services.campaigns._recent.values():
                campaign.posts.clear()
            start = len(walk.steps)
            for options in await walk.variants(person, command):
                step = await walk.run(person, command, **options | given)
                if not step.refused:
                    worked.add(command)
                    return step
            pytest.fail("\n".join(["never worked:", *map(str, walk.steps[start:])]))

        await walk.every_autocomplete(gm, [""], ["B000"])
        assert sum(len(step.choices) == 25 for step in walk.steps) > 30
        await works("board")
        await works("phase", phase="Investigation")
        await works("next", skip=144)
        await works("aid")
        await works("phase", phase="Escalation")
        await works("next", skip=144)
        call = await works("call", who="party")
        rest = next(control for control in walk.controls(call) if control.name == "call-rest")
        assert not (await walk.press(gm, rest, call.trail)).refused
        for command in ("sheet", "investigator edit", "note list", "note search", "history", "case show"):
            await walk.follow(await works(command), most_taps=1)
        await works("board")
        await turn_every_page(walk, await works("screen"))
        await walk.run(gm, "roll", dice="T00")
        await works("counter remove", counter="C01")
        await works("campaign table", table="T01", remove=True)
        await works("undo")
        await works("entity remove", who="B199")
        await works("entity remove", who="B198")
        await works("entity remove", who="B197")
        await works("note delete")
        await works("note restore")
        await works("note delete")
        await works("note add", text="lamp", visibility="overseer")
        await works("note reveal")
        await works(
            "investigator create", table.dev, name="Edda", dice="d20 d12 d10 d8 d6 d4", favoured="Mental", belief=1
        )
        for number in range(limits.COUNTERS_ON_A_SHEET):  # A sheet brings its counters with it.
            await works("counter remove", counter=f"C{99 - number}")
        await works("investigator import", table.dev)
        await works("investigator edit", table.dev, name="Twin")  # or "B000" would name two
        for command in ("investigator switch", "investigator bench", "investigator retire"):
            await works(command, table.dev, who="Edda")
        await works("investigator return", table.dev, who="Edda")
        assert "more text than one case file" in (await walk.run(gm, "case export")).words
        worked.add("case export")
        last = ["campaign new-investigation", "case remove", "campaign delete", "campaign restore"]
        for command in walk.commands:
            if command not in {*worked, *last, "campaign move", "campaign start", "campaign import", "campaign erase"}:
                await works(command)
        for command in last:
            await works(command)
        await works("campaign move", scope="server")
        await walk.follow(await works("forget", table.ada), most_taps=1)
        for command in ("campaign start", "campaign import"):
            await works("campaign delete")
            await works(command)
        await works("campaign erase", campaign=(await gm.suggested("campaign erase", "campaign"))[0])
        assert worked == set(walk.commands)


async def past_the_limits(table):
    """Each case is the words that name the limit, and what to do to go just past it."""
    gm, empty = table.gm, await blank(table)
    small = [{"id": n + 1, "name": f"E{n}", "dice": dict.fromkeys(ABILITIES, 4)} for n in range(201)]
    notes = [note(n, gm.id, "lamp") for n in range(5_001)]
    await gm(
        "campaign import",
        file=as_file(empty, investigator=[being(0, [gm.id])], entity=small[1:200], note=notes[:5_000]),
        scope="channel",
    )
    rows = [f"Shiver {n}" for n in range(101)]
    stranger = table.stranger()

    def imported(name="Copy", **collections):
        return stranger("campaign import", file=as_file(empty | {"name": name}, **collections))

    yield "200 beings", gm("entity add", name="One more")
    sheet = {"dice": "d20 d12 d10 d8 d6 d4", "favoured": "Mental", "belief": 1}
    yield "200 beings", table.ada("investigator create", name="Ada", **sheet)
    yield "5,000 notes", gm("note add", text="One more")
    yield "to 100", gm("roll", dice="101d6")
    yield "to 100", gm("roll", dice="100d6 + d4")
    yield "to 100", gm("roll", dice="9" * 190 + "d6")
    yield "1,000", gm("roll", dice="d1001")
    yield "100 rows", gm("campaign table", table="fear", file=("rows.txt", "\n".join(rows).encode()))
    yield "100 rows", gm("campaign table", table="fear", file=("rows.txt", b"a\n" * 5 * MIB))
    yield "60 characters", gm("entity edit", who="E1", weapon="x" * 61 + ": low melee")
    yield "60 characters", imported(name="x" * 61)
    yield "20,000 characters", imported(note=[note(0, gm.id, "x" * (limits.THING_TEXT + 1))])
    yield "at most 200", imported(entity=small)
    yield "at most 5", imported(note=notes)
    yield "100 rows", imported(effect_table=[{"kind": "fear", "rows": [{"text": row} for row in rows]}])
    yield "8 MiB", imported(note=[note(n, gm.id, "x" * 4_000) for n in range(2_400)])

    size = len(as_file(note(0, gm.id, "x" * 4_000))[1])
    await imported(note=[note(n, gm.id, "x" * 4_000) for n in range(8 * MIB // size)])
    yield "8 MiB", stranger("note add", text="x" * 4_000)

    elsewhere = gm.at(table.guild.create_text_channel("elsewhere"))
    await table.env.settle()
    huge = ("huge.json", b" " * (10 * MIB + 1))
    with patch.object(discord.Attachment, "read", side_effect=AssertionError("downloaded")):
        for command, options in commands(table).items():
            for option in options:
                if option["type"] == discord.AppCommandOptionType.attachment.value:
                    required = {
                        each["name"]: (await gm.suggested(command, each["name"]))[0]
                        if each.get("autocomplete")
                        else "E0"
                        for each in options
                        if each.get("required")
                    }
                    yield (
                        "10 MiB",
                        (elsewhere if command == "campaign import" else gm)(
                            command, **required | {option["name"]: huge}
                        ),
                    )

    await fill_server(table, 49)
    yield "50 campaigns", elsewhere("campaign start", name="One more")
    yield "50 campaigns", elsewhere("campaign import", file=as_file(empty))


async def test_just_past_each_limit_is_a_refusal_that_names_it(tmp_path):
    async with steady_table(tmp_path) as table:
        walk, missed = Walk(table), []

        async def result(doing):
            return (await doing).result

        async for words, doing in past_the_limits(table):
            step = await walk.record(table.gm, (words,), {}, result(doing))
            if not step.refused or step.wrote or step.public or words not in step.words:
                missed.append(step)
        assert not missed, "\n".join(map(str, missed))


async def test_rows_that_say_effect_count_towards_a_tables_limit(tmp_path):
    async with steady_table(tmp_path) as table:
        await table.seat()
        rows = "\n".join(f"Side effect {n}" for n in range(110)).encode()
        await table.refused(table.gm("campaign table", table="fear", file=("rows.txt", rows)), "100 rows")


async def test_discord_stops_what_is_too_long_for_an_option_or_a_form(tmp_path):
    async with steady_table(tmp_path) as table:
        await table.seat("Ada")
        forms = [await table.dev("investigator create"), await table.ada("note add")]
        fields = {p["component"]["custom_id"]: p["component"] for f in forms for p in f.result.modal["components"]}
        # One with suggestions picks something that exists, and may be sent a suggestion's longer label.
        options = [option for each in commands(table).values() for option in each if not option.get("autocomplete")]
    assert (fields["name"]["max_length"], fields["text"]["max_length"]) == (60, 4_000)
    for name, bound, most in (
        ("name", "max_length", 60),
        ("reason", "max_length", 200),
        ("text", "max_length", 4_000),
        ("skip", "max_value", 144),
    ):
        assert {option.get(bound) for option in options if option["name"] == name} == {most}
