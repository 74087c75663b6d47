"""A reply as discord.py's embed, view and files."""

import io
import re
from collections import defaultdict
from collections.abc import Awaitable, Callable, Sequence
from typing import Any, TypeVar

import discord

from bot.messages.command_links import CommandIds, with_links
from bot.messages.fitting import BODY, CHOICE, LABEL, TEXT, clip, fitted, unshielded
from bot.messages.replies import Button, Choice, File, Reply, Style

Arguments = dict[str, Any]
T = TypeVar("T")

MAX_ROWS = ROW_LENGTH = 5
_STYLES = {style: discord.ButtonStyle(style.value) for style in Style}
_PICTURES = (".png", ".jpg", ".jpeg", ".webp")
_NOT_ALLOWED_IN_A_LINK = re.compile(r"[^A-Za-z0-9._-]")


def for_sending(reply: Reply, campaign: int, commands: CommandIds) -> Arguments:
    """The keyword arguments for discord.py's `send` methods. Call it for each try, as a request consumes its files."""
    reply = fitted(reply)
    arguments: Arguments = {"content": with_links(reply.text, TEXT, commands)}
    if (embed := _embed(reply, commands)) is not None:
        arguments["embed"] = embed
    if view := _view(reply, campaign):
        arguments["view"] = view
    if reply.files:
        arguments["files"] = _files(reply)
    if reply.pings or reply.role_pings:
        users, roles = ([discord.Object(id) for id in ids] for ids in (reply.pings, reply.role_pings))
        arguments["allowed_mentions"] = discord.AllowedMentions(users=users, roles=roles or False)
    return arguments


def for_editing(
    reply: Reply, campaign: int, commands: CommandIds, *, buttons_only: bool = False, keep_body: bool = False
) -> Arguments:
    """The keyword arguments for discord.py's `edit` methods. An edit clears what the reply lacks, and pings nobody."""
    arguments: Arguments = {"view": _view(reply, campaign)}
    if buttons_only:
        return arguments
    reply = fitted(reply)
    arguments["content"] = with_links(reply.text, TEXT, commands)
    if keep_body:
        return arguments
    return arguments | {"embed": _embed(reply, commands), "attachments": _files(reply)}


async def send_with(method: Callable[..., Awaitable[T]], arguments: Arguments, **more: object) -> T:
    """Calls one of discord.py's methods with the result of `for_sending` or `for_editing`."""
    try:
        return await method(**arguments, **more)
    finally:
        # A view and its buttons refer to each other, so they would stay until the garbage collector runs.
        if view := arguments.get("view"):
            view.clear_items()


def option(choice: Choice) -> Arguments:
    """The keyword arguments of an option in a menu or a radio group."""
    description = clip(choice.description, CHOICE) or None
    value = choice.address.as_value if choice.address else choice.value
    return {"label": clip(choice.label, CHOICE), "value": value, "description": description}


def _is_picture(file: File) -> bool:
    return file.name.lower().endswith(_PICTURES)


def _uploaded_name(file: File) -> str:
    """The file's name for uploading. An embed can refer to a picture only by a plain ASCII name."""
    return _NOT_ALLOWED_IN_A_LINK.sub("_", file.name) if _is_picture(file) else file.name


def _files(reply: Reply) -> list[discord.File]:
    return [discord.File(io.BytesIO(file.data), _uploaded_name(file)) for file in reply.files]


def _embed(reply: Reply, commands: CommandIds) -> discord.Embed | None:
    pictures = [file for file in reply.files if _is_picture(file)]
    if not reply.body and not pictures:
        return None
    embed = discord.Embed(description=with_links(reply.body, BODY, commands) or None, colour=reply.tone.value)
    if reply.footer:
        embed.set_footer(text=unshielded(reply.footer))
    for picture in pictures:
        url = f"attachment://{_uploaded_name(picture)}"
        if picture.name == reply.thumbnail:
            embed.set_thumbnail(url=url)
        elif not embed.image:
            embed.set_image(url=url)
    return embed


def _rows(buttons: Sequence[Button]) -> list[Sequence[Button]]:
    groups: defaultdict[int, list[Button]] = defaultdict(list)
    row = 0
    for button in buttons:
        if button.row is not None:
            row = button.row
        groups[row].append(button)
    return [
        group[start : start + ROW_LENGTH]
        for _, group in sorted(groups.items())
        for start in range(0, len(group), ROW_LENGTH)
    ]


def _view(reply: Reply, campaign: int) -> discord.ui.View | None:
    if not reply.menus and not reply.buttons:
        return None
    view = discord.ui.View(timeout=None)
    for row, menu in enumerate(reply.menus):
        view.add_item(
            discord.ui.Select(
                custom_id=menu.address.custom_id(campaign),
                placeholder=menu.prompt,
                options=[discord.SelectOption(**option(choice)) for choice in menu.choices],
                min_values=menu.least,
                max_values=min(menu.most, len(menu.choices)),
                row=row,
            )
        )
    for row, buttons in enumerate(_rows(reply.buttons), len(reply.menus)):
        for button in buttons:
            view.add_item(
                discord.ui.Button(
                    custom_id=button.address.custom_id(campaign),
                    label=clip(button.label, LABEL),
                    style=_STYLES[button.style],
                    row=row,
                )
            )
    # discord.py does not store a stopped view. Taps are routed by their ids alone.
    view.stop()
    return view
