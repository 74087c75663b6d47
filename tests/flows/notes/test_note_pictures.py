"""Pictures: stored once, as secret as their thing, erased with it, and carried by exports."""

import io
import json
import random
from base64 import b64encode

from PIL import Image

from bot.files.pictures import prepare
from engine import limits
from tests.flows.support.walk_inputs import png
from tests.storage.disk import sql


def noise(seed):
    file = io.BytesIO()
    Image.frombytes("RGB", (100, 100), random.Random(seed).randbytes(30_000)).save(file, "JPEG", quality=20)
    return "noise.jpg", file.getvalue()


async def colours(shown):
    return [Image.open(io.BytesIO(data)).getpixel((0, 0)) for data in (await shown.files()).values()]


def kept(table):
    [(pictures, uses)] = table.sql("SELECT (SELECT count(*) FROM pictures), (SELECT count(*) FROM picture_uses)")
    assert pictures == uses
    return pictures


RED, BLUE = (255, 0, 0), (0, 0, 255)


async def test_a_picture_is_kept_once_and_goes_when_nothing_uses_it(table):
    assert await colours(await table.gm("note add", title="Plan", picture=png("red"))) == [RED]
    await table.gm("note add", title="Copy", picture=png("red"))
    assert kept(table) == 1
    await table.restart()
    assert await colours(await table.gm("note edit", note="plan", picture=png("blue"))) == [BLUE]
    assert kept(table) == 2
    await table.gm("note edit", note="copy", picture=png("blue"))
    assert kept(table) == 1
    await table.refused(table.gm("note add", title="Bad", picture=("bad.png", b"no picture")), "not a picture")


async def test_a_reveal_shows_no_secret_picture_and_loses_its_own_when_undone(table):
    own = await table.gm("note add", title="Plan", picture=png("red"))
    form = await table.gm.tap(own, "Picture")
    result = await table.gm.actor.submit_modal(form.result, {"picture": png("blue"), "half": "secret"})
    assert result.acknowledged and await colours(own) == [RED]
    own = await table.gm.tap(own, "More")
    assert "Secret" in own and await colours(own) == [BLUE]
    shown = (await table.gm.tap(own, "Show the table")).public
    assert await colours(shown) == [RED]
    await table.gm.tap(shown, "Undo")
    assert "taken back" in shown and not shown._stored.attachments


async def test_a_campaign_has_room_for_only_so_many(table, monkeypatch):
    monkeypatch.setattr(limits, "CAMPAIGN_PICTURE_BYTES", len(prepare(noise(1)[1]).data) * 3 // 2)
    await table.gm("note add", title="One", picture=noise(1))
    await table.refused(table.gm("note add", title="Two", picture=noise(2)), "of pictures")
    assert "changed" in await table.gm("note edit", note="One", picture=noise(2))


async def test_forget_erases_a_users_pictures_and_no_others(table):
    await table.ada("note add", text="mine", picture=png("red"))
    await table.ben("note add", text="his", picture=png("blue"))
    await table.ada.tap(await table.ada("forget"), "Erase me")
    assert table.sql("SELECT name FROM pictures") == [(prepare(png("blue")[1]).name,)]


async def test_an_export_in_parts_comes_in_whole_without_private_pictures(table, monkeypatch):
    for number in range(3):
        await table.gm("note add", title=f"Plan {number}", picture=noise(number))
    await table.ada("note add", text="mine", visibility="private", picture=png("red"))
    monkeypatch.setattr(limits, "UPLOAD_BYTES", len(prepare(noise(0)[1]).data) + 3_000)
    export = await table.gm("campaign export")
    first, *later = [next(iter((await each.files()).items())) for each in (export, *export.also)]
    assert len(later) == 2 and "part 1 of 3" in export
    monkeypatch.undo()
    stranger = table.stranger()
    await table.refused(stranger("campaign import", file=later[0]), "part 1 first")
    assert "Still to come: 2 pictures" in await stranger("campaign import", file=first)
    assert "Still to come: 1 picture" in await stranger("campaign import", file=later[1])
    assert "has them all" in await stranger("campaign import", file=later[0])
    assert sorted(count for (count,) in table.sql("SELECT count(*) FROM pictures GROUP BY campaign")) == [3, 4]
    imported = await stranger("note edit", note="Plan 2", kind="clue")
    assert list((await imported.files()).values()) == [prepare(noise(2)[1]).data]


async def test_a_portrait_travels_outlasts_a_question_and_stays_for_an_undo(table):
    [(name, data)] = (await (await table.ada("investigator export")).files()).items()
    portrait = prepare(png("red")[1])
    file = json.dumps(json.loads(data) | {"portrait": b64encode(portrait.data).decode()}).encode()
    question = await table.ada("investigator import", file=(name, file))
    await table.gm("note add", title="Other", picture=png("blue"))
    await table.ada.pick(question, question.menus[0]["options"][0]["value"])
    assert (await table.being("Ada")).pictures == (portrait.name,)
    undone = await table.ada("undo")
    assert (await table.being("Ada")).pictures == () and kept(table) == 2
    await table.ada.tap(undone, "Redo")
    [again] = (await (await table.ada("investigator export")).files()).values()
    assert json.loads(again) == json.loads(file)


async def test_a_full_server_takes_no_pictures_by_a_later_part_or_a_waiting_sheet(table, monkeypatch):
    [(name, data)] = (await (await table.ada("investigator export")).files()).items()
    sheet = json.dumps(json.loads(data) | {"portrait": b64encode(png("red")[1]).decode()}).encode()
    for number in range(2):
        await table.gm("note add", title=f"Plan {number}", picture=noise(number))
    monkeypatch.setattr(limits, "UPLOAD_BYTES", len(prepare(noise(0)[1]).data) + 3_000)
    export = await table.gm("campaign export")
    first, later = [next(iter((await each.files()).items())) for each in (export, *export.also)]
    monkeypatch.undo()
    stranger = table.stranger()
    await stranger("campaign import", file=first)
    sql(table.path, "UPDATE usage SET bytes = bytes + ?", table.bot.services.allowance.megabytes << 20)
    await table.restart()
    assert "no room" in await stranger("campaign import", file=later)
    assert "no room" in await table.ada("investigator import", file=(name, sheet))
    assert kept(table) == 3
