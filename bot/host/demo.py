"""The same bot on SimCord's simulated Discord, with a case loaded and its party seated."""

import asyncio
import itertools
import tempfile
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any, NamedTuple

import simcord

from bot.client import Veil
from bot.errors import HostError
from bot.host.process import stop_signal
from bot.messages.replies import File
from engine.dice import Dice

WELCOME = """**Welcome to the Veil demo.** The sample case is loaded, and it is played by tapping.

- As **Player 1**, tap **Me** for your sheet and dice.
- Become the **Overseer** with the viewer menu. Your screen is at the foot, and says what to do.

For a command, type `/` and **pick it from the list**. Nothing here is saved."""

WELCOME_TO_YOURS = """**Welcome to the Veil demo.** Your case is loaded, and it is played by tapping.

Become the **Overseer** with the viewer menu, to find your screen. Become a player to see what they see.

For a command, type `/` and **pick it from the list**. Nothing here is saved."""

_FIRST_MENU_ID = 100  # above the ids that SimCord gives to a message's other parts


class Demo(NamedTuple):
    """The simulated server, and who is at its table."""

    env: simcord.Env
    channel: simcord.ChannelHandle
    overseer: simcord.MemberActor
    players: list[simcord.MemberActor]

    def preview(self) -> Any:
        return self.env.preview(self.channel, viewers=[*self.players, self.overseer], layout="channel")


def _reset_menus_on_edit(env: simcord.Env) -> None:
    """Discord clears a menu's pick when its message is edited. SimCord's page does so only if the menu has a new id."""
    edit, ids = env.backend.edit_message, itertools.count(_FIRST_MENU_ID)

    def edit_with_new_ids(channel_id: int, message_id: int, fields: dict[str, Any]) -> Any:
        message = edit(channel_id, message_id, fields)
        for row in message.components:
            for part in row["components"]:
                if "options" in part:
                    part["id"] = next(ids)
        return message

    env.backend.edit_message = edit_with_new_ids  # type: ignore[method-assign]


async def _seat(demo: Demo, side_channel: simcord.ChannelHandle, file: File | None) -> simcord.ResponseMessage:
    """Loads the case, and returns its opening. Players take ready-mades in a side channel, out of sight."""
    preview = await demo.overseer.slash(demo.channel, "case load", **({"file": tuple(file)} if file else {}))
    assert preview.response
    if not any(part.get("label") == "Begin" for row in preview.response.components for part in row["components"]):
        reasons = [preview.response.content, *(embed.description or "" for embed in preview.response.embeds)]
        raise HostError("\n".join(reasons))
    opening, *_ = (await demo.overseer.click(preview.response, label="Begin")).followups
    for player in demo.players:
        guide = await player.slash(side_channel, "help")
        assert guide.response
        offer = (await player.click(guide.response, label="Take a ready-made")).response
        assert offer
        menu = offer.components[0]["components"][0]
        if "options" in menu:  # A case may have fewer ready-mades than the demo has players.
            await player.select(offer, [menu["options"][0]["value"]], custom_id=menu["custom_id"])
    return opening


@asynccontextmanager
async def demo_table(dice: Dice | None = None, file: File | None = None) -> AsyncIterator[Demo]:
    with tempfile.TemporaryDirectory() as folder:
        # No pause between edits: SimCord shows a reply only once the board has been redrawn.
        bot = Veil(Path(folder) / "demo.sqlite3", dice=dice, pause=0, shard_count=1)
        try:
            async with simcord.run(bot, settle_timeout=60) as env:
                env.backend.edit_bot_profile("Veil")
                _reset_menus_on_edit(env)
                # The simulated page would show a tappable command in an embed as its raw id.
                bot.services.outbox.commands.clear()
                guild = env.create_guild("Veil demo")
                members = [
                    guild.add_member(env.create_user(name)) for name in ("Overseer", "Player 1", "Player 2", "Player 3")
                ]
                demo = Demo(
                    env, guild.create_text_channel("your-case" if file else "all-present"), members[0], members[1:]
                )
                opening = await _seat(demo, guild.create_text_channel("backstage"), file)
                # Sent last, since the page opens at the newest message and a phone shows little else.
                await demo.overseer.send(demo.channel, WELCOME_TO_YOURS if file else WELCOME)
                await demo.overseer.click(opening, label="Overseer")
                yield demo
        finally:
            await bot.services.database.close()


async def serve(file: File | None, *, open_browser: bool) -> None:
    async with demo_table(file=file) as demo, demo.preview() as preview:
        ends = [asyncio.create_task(end) for end in (stop_signal().wait(), preview.wait_closed())]
        print(f"The demo is at {preview.url}\nPress Ctrl-C to stop.", flush=True)
        if open_browser:
            webbrowser.open(preview.url)
        await asyncio.wait(ends, return_when=asyncio.FIRST_COMPLETED)
