"""Where a campaign applies, and that it outlasts the bot leaving."""

from simcord.backend.serializers import guild_create_payload

from tests.flows.sheets.test_creation import SHEET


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
