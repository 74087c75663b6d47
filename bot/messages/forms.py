"""Converts a form to discord.py's modal, and reads the answers when it is submitted."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import discord
from discord import ui

from bot.messages.fitting import clip
from bot.messages.parts import Arguments, option
from bot.messages.replies import Field, Form

_TITLE = 45  # the longest title that Discord takes


class Submitted(NamedTuple):
    """A form's answers, by name. `fields` has each box's text and each menu's first pick, or "" if left empty."""

    fields: dict[str, str]
    picks: Mapping[str, Sequence[str]]
    uploads: Mapping[str, discord.Attachment]


def modal(form: Form, campaign: int) -> ui.Modal:
    built = ui.Modal(title=clip(form.title, _TITLE), custom_id=form.address.form_id(campaign, form.original))
    for field in form.fields:
        built.add_item(ui.Label(text=field.label, description=field.hint or None, component=_input(field)))
    # discord.py does not store a stopped modal.
    built.stop()
    return built


def _input(field: Field) -> ui.Item[ui.Modal]:
    name, required = field.name, field.required
    if field.upload:
        return ui.FileUpload(custom_id=name, required=required, max_values=1)
    if not field.choices:
        style = discord.TextStyle.long if field.long else discord.TextStyle.short
        return ui.TextInput(
            custom_id=name, required=required, style=style, max_length=field.most, default=field.value or None
        )
    chosen = {field.value, *field.picked}
    offered: list[Arguments] = [option(choice) | {"default": choice.value in chosen} for choice in field.choices]
    if field.radio:
        radios = [discord.RadioGroupOption(**each) for each in offered]
        return ui.RadioGroup(custom_id=name, required=required, options=radios)
    return ui.Select(
        custom_id=name,
        required=required,
        options=[discord.SelectOption(**each) for each in offered],
        min_values=int(required),
        max_values=min(field.picks, len(offered)),
    )


def submitted(interaction: discord.Interaction) -> Submitted:
    """The answers in a submitted form. Empty for any other interaction."""
    data: Any = interaction.data
    fields: dict[str, str] = {}
    picks: dict[str, Sequence[str]] = {}
    uploads: dict[str, discord.Attachment] = {}
    for label in data.get("components", ()):
        part = label.get("component")
        if part is None:
            continue
        name, text, values = part["custom_id"], part.get("value") or "", part.get("values") or []
        match discord.ComponentType(part["type"]):
            case discord.ComponentType.text_input:
                fields[name] = text
            case discord.ComponentType.file_upload:
                if values:
                    uploads[name] = _attachment(interaction, data["resolved"], values[0])
            case _:
                picks[name] = [text] if text else values
                fields[name] = next(iter(picks[name]), "")
    return Submitted(fields, picks, uploads)


def _attachment(interaction: discord.Interaction, resolved: Any, id: str) -> discord.Attachment:
    """A form's uploaded file. It is read like a command's option, as discord.py reads files only for a stored modal."""
    option: Any = {"name": "file", "type": discord.AppCommandOptionType.attachment.value, "value": id}
    attachment: discord.Attachment = discord.app_commands.Namespace(interaction, resolved, [option])["file"]
    return attachment
