"""The ids and JSON objects that Discord sends."""

from __future__ import annotations

import itertools
import time
from collections.abc import Iterator
from typing import Any

Json = dict[str, Any]

APP = 900_000_000_000_000_001
EPHEMERAL = 64
MEMBER_PERMISSIONS = 0x4000_8004_CC40  # view, send, embed, attach, react, use commands
MANAGE_GUILD = 0x20
STAMP = "2026-01-01T00:00:00+00:00"
_counter = itertools.count()


def snowflake() -> int:
    return (int(time.time() * 1000) - 1_420_070_400_000) << 22 | next(_counter) % (1 << 22)


def guild_id(index: int) -> int:
    return (100_000_000_000 + index) << 22


def channel_id(guild: int, index: int = 0) -> int:
    return guild_id(guild) + 1 + index


def user(number: int) -> Json:
    ident = number if number == APP else 800_000_000_000_000_000 + number
    return {
        "id": str(ident),
        "username": f"user{number}",
        "discriminator": "0",
        "avatar": None,
        "global_name": None,
        "bot": number == APP,
    }


def member(number: int, permissions: int = MEMBER_PERMISSIONS) -> Json:
    return {
        "user": user(number),
        "roles": [],
        "joined_at": STAMP,
        "flags": 0,
        "deaf": False,
        "mute": False,
        "permissions": str(permissions),
    }


def channel(guild: int, index: int) -> Json:
    return {
        "id": str(channel_id(guild, index)),
        "guild_id": str(guild_id(guild)),
        "type": 0,
        "name": f"table-{index}",
        "position": index,
        "permission_overwrites": [],
        "parent_id": None,
    }


def guild(index: int) -> Json:
    everyone = {
        "id": str(guild_id(index)),
        "name": "@everyone",
        "permissions": str(MEMBER_PERMISSIONS),
        "position": 0,
        "color": 0,
        "colors": {"primary_color": 0},
        "hoist": False,
        "managed": False,
        "mentionable": False,
        "flags": 0,
    }
    return {
        "id": str(guild_id(index)),
        "name": f"guild-{index}",
        "owner_id": user(0)["id"],
        "roles": [everyone],
        "channels": [channel(index, 0), channel(index, 1)],
        "members": [member(APP)],
        "member_count": 1,
        "emojis": [],
        "stickers": [],
        "threads": [],
        "features": [],
        "unavailable": False,
    }


def message(data: Json, home: int) -> Json:
    return {
        "id": str(snowflake()),
        "channel_id": str(home),
        "author": user(APP),
        "type": 0,
        "content": data.get("content") or "",
        "embeds": data.get("embeds") or [],
        "components": data.get("components") or [],
        "flags": data.get("flags") or 0,
        "attachments": [],
        "mentions": [],
        "mention_roles": [],
        "mention_everyone": False,
        "pinned": False,
        "tts": False,
        "timestamp": STAMP,
        "edited_timestamp": None,
    }


def walk(node: Any) -> Iterator[Json]:
    """Every object inside a JSON value."""
    if isinstance(node, dict):
        yield node
        node = list(node.values())
    if isinstance(node, list):
        for child in node:
            yield from walk(child)


def control_name(custom_id: str, value: str = "") -> str:
    """The name that Veil routes a control by. In a menu of different controls, each value has its own."""
    name = custom_id.partition(":")[0]
    return value.partition(":")[0] if name == "menu" and value else name


def words(node: Any) -> str:
    """The text of each message and embed inside a JSON value."""
    return "\n".join(each[key] for each in walk(node) for key in ("content", "description") if each.get(key))
