"""A new kind of record needs only its declaration to be secret, stored, exported, undone and erased."""

import discord.ext.commands

from bot.dispatch.commands import slash
from bot.dispatch.pipeline import Needs
from bot.results.replies import act_and_reply
from engine.action.entry import ActionKind
from engine.action.play import action
from engine.action.visibility import TABLE, Sight, Viewer
from engine.model.events import ThingChanged
from engine.model.fields import Owner, Title
from engine.model.kinds import Id, Record


class Omen(Record, tag="omen"):
    id: Id
    author: Owner
    text: Title


@action(ActionKind.PREPARATION)
def foretell(play, *texts):
    for text in texts:
        omen = Omen(id=play.new_id(), author=play.actor.user, text=text)
        play.put(omen)
        play.emit(ThingChanged(omen.key, "omen", omen.text, "made"))


class Omens(discord.ext.commands.Cog):
    @slash(Needs.OVERSEER)
    async def omen(self, visit):
        """foretell"""
        return await act_and_reply(visit, lambda play: foretell(play, "qzx gulls", "qzx brine"))


async def foretold(table):
    await table.bot.add_cog(Omens())
    await table.bot.tree.sync()
    return await table.gm("omen")


async def omens(table, viewer=None):
    return [omen.text for omen in Sight(await table.game(), viewer or Viewer(table.gm.id, True)).records(Omen)]


async def test_it_is_secret_and_outlives_a_restart(table):
    shown = await foretold(table)
    assert shown.private and not shown.also and "qzx gulls" in shown
    await table.restart()
    assert await omens(table) == ["qzx gulls", "qzx brine"]
    assert not await omens(table, TABLE) and not await omens(table, Viewer(table.ada.id))
    assert "qzx" in await table.gm("history") and "omen" not in await table.ada("history")


async def test_it_is_undone_and_redone(table):
    undone = await table.gm.tap(await foretold(table), "Undo")
    assert undone.private and not await omens(table)
    await table.restart()
    await table.gm.tap(undone, "Redo")
    assert await omens(table) == ["qzx gulls", "qzx brine"]


async def test_it_travels_in_an_export(table):
    await foretold(table)
    [file] = (await (await table.gm("campaign export")).files()).items()
    stranger = table.stranger()
    await stranger("campaign import", file=file)
    [again] = (await (await stranger("campaign export")).files()).values()
    assert b"qzx gulls" in again and b"qzx brine" in again


async def test_no_byte_of_it_outlasts_its_authors_erasure(table):
    await table.gm.tap(await table.gm.tap(await foretold(table), "Undo"), "Redo")
    await table.gm.tap(await table.gm("forget"), "Erase me")
    assert not [path for path in table.path.parent.glob("veil.sqlite3*") if b"qzx" in path.read_bytes()]
