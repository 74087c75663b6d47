"""Turning a reply or a form into what discord.py sends, within Discord's limits."""

import io
import re
import zipfile
from typing import Any

import discord

from bot.replies import Button, Field, File, Form, Menu, Reply
from engine import limits

TEXT, BODY, LABEL, CHOICE = 2_000, 4_096, 80, 100
_SUMMARY = 1_200
_ROW = 5
_MENTION = re.compile(r"(?<!\\)<@&?\d+>")


def length(text: str) -> int:
    """In UTF-16 units, the stricter of the ways to count."""
    return len(text) if text.isascii() else len(text.encode("utf-16-le")) // 2


def clip(text: str, most: int) -> str:
    if length(text) <= most:
        return text
    return text.encode("utf-16-le")[: 2 * (most - 1)].decode("utf-16-le", "ignore") + "…"


def markdown_file(name: str, text: str) -> File:
    """Outside Discord a mention is only a number."""
    return packed(File(name, _MENTION.sub("a player", text).encode()))


def packed(file: File) -> File:
    if len(file.data) <= limits.UPLOAD_BYTES - 4_096:
        return file
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as bundle:
        bundle.writestr(*file)
    return File(f"{file.name}.zip", archive.getvalue())


def fitted(reply: Reply) -> Reply:
    """What is too long for a message becomes its first lines, and a file with all of it."""
    if length(reply.text) <= TEXT and length(reply.body) <= BODY:
        return reply
    shown = reply.body[:_SUMMARY].rpartition("\n")[0]
    whole = markdown_file("result.md", f"{reply.text}\n\n{reply.body}".replace("\n", "  \n"))
    body = f"{shown}\n\n*That is the start. All of it is in the attached file.*".lstrip()
    return reply.but(text=clip(reply.text, TEXT), body=body, files=[*reply.files, whole])


class _Rows(discord.ui.View):
    """Components as Discord takes them. Taps are routed by `custom_id`, so discord.py must keep nothing."""

    def __init__(self, rows: list[dict[str, Any]]) -> None:
        super().__init__(timeout=None)
        self._rows = rows
        self.stop()

    def to_components(self) -> list[dict[str, Any]]:
        return self._rows


def _button(button: Button, campaign: int) -> dict[str, Any]:
    custom_id = button.address.custom_id(campaign)
    return {"type": 2, "style": button.style.value, "label": clip(button.label, LABEL), "custom_id": custom_id}


def _menu(menu: Menu, campaign: int) -> dict[str, Any]:
    return {
        "type": 3,
        "custom_id": menu.address.custom_id(campaign),
        "placeholder": menu.prompt,
        "options": [{"label": clip(label, CHOICE), "value": value} for label, value in menu.choices],
        "min_values": menu.picks,
        "max_values": menu.picks,
    }


def message(reply: Reply, campaign: int, *, editing: bool = False) -> dict[str, Any]:
    """Keyword arguments for discord.py's sends and edits. An edit must also clear what the reply lacks."""
    reply = fitted(reply)
    parts: dict[str, Any] = {"content": reply.text}
    if reply.body:
        embed = discord.Embed(title=reply.title or None, description=reply.body, colour=reply.tone.value)
        if reply.footer:
            embed.set_footer(text=reply.footer)
        if picture := next((file.name for file in reply.files if file.name.endswith(".png")), None):
            embed.set_image(url=f"attachment://{picture}")
        parts["embeds"] = [embed]
    rows = [[_menu(menu, campaign)] for menu in reply.menus]
    buttons = [_button(button, campaign) for button in reply.buttons]
    rows += [buttons[start : start + _ROW] for start in range(0, len(buttons), _ROW)]
    if rows:
        parts["view"] = _Rows([{"type": 1, "components": row} for row in rows])
    if reply.files:
        parts["attachments" if editing else "files"] = [discord.File(io.BytesIO(f.data), f.name) for f in reply.files]
    if editing:
        return {"embeds": [], "view": None, "attachments": []} | parts
    if reply.pings:
        parts["allowed_mentions"] = discord.AllowedMentions(users=[discord.Object(user) for user in reply.pings])
    return parts


def _input(field: Field) -> discord.ui.Item[Any]:
    if field.choices:
        options = [discord.SelectOption(label=l, value=v, default=v == field.value) for l, v in field.choices]  # noqa: E741
        return discord.ui.Select(custom_id=field.name, options=options, required=field.required)
    return discord.ui.TextInput(
        custom_id=field.name,
        style=discord.TextStyle.paragraph if field.long else discord.TextStyle.short,
        default=field.value or None,
        required=field.required,
        max_length=field.most,
    )


def modal(form: Form, campaign: int) -> discord.ui.Modal:
    shown = discord.ui.Modal(title=clip(form.title, 45), custom_id=form.address.custom_id(campaign))
    for field in form.fields:
        shown.add_item(discord.ui.Label(text=field.label, description=field.hint or None, component=_input(field)))
    # A submission is routed by its `custom_id`, so that it outlives a restart.
    shown.stop()
    return shown


def submitted(components: list[Any]) -> dict[str, str]:
    """A form's values by field name."""
    inputs = (label["component"] for label in components if "component" in label)
    return {part["custom_id"]: part.get("value") or next(iter(part.get("values") or ()), "") for part in inputs}
