"""What is true of a played campaign however a release words it: its state, its history, and who can read what."""

import json
import re
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any

from pydantic import TypeAdapter

from scripts.release_fixtures.server import Answer, Json, Server, picture_phrase

_adapter = cache(TypeAdapter)
# Each record's fields, by paths such as "conditions.0.name". Empty values are left out.
State = dict[str, Json]

LISTS = ("note export", "entity list", "investigator list", "condition list", "campaign info")
LONG_LOOK_UPS = ("note list", "case show", "case export", "history", "recap", "board")
NEXT_PAGE = ("Older", "Next page")
# A change to one of these may change who can read what.
_SECRECY_FIELDS = re.compile(r"hidden|visibility|shown|deleted")
_TYPED_FIELDS = re.compile(r"name|title|reason|secret|gear\.\d+|conditions\.\d+\.note|(.*\.)?text")
_PHRASE_WORDS = 6


def flatten(value: Any, path: str = "") -> Iterator[tuple[str, Any]]:
    if not isinstance(value, dict | list):
        yield path, value
        return
    if not value:
        yield path, None
    for key, part in value.items() if isinstance(value, dict) else enumerate(value):
        yield from flatten(part, f"{path}.{key}" if path else str(key))


def field_of(record: str, path: str) -> str:
    """Such as "investigator.conditions.name"."""
    return re.sub(r"\.\d+\b", "", f"{record.split()[0]}.{path}")


async def _stored(server: Server) -> Iterable[tuple[str, Json]]:
    """Each listing and each record, under its tag, its campaign and its id. Ids differ from run to run, so what was
    made since the server was opened goes by its name."""
    found = []
    for id, listing in server.sql("SELECT id, body FROM campaigns ORDER BY id"):
        campaign = "new" if id > server.first_new_id else id % 10**6
        found.append((f"listing {campaign}", json.loads(listing)))
        for record in (await server.bot.services.campaigns.get(id)).game.records():
            body = _adapter(type(record)).dump_python(record, mode="json", by_alias=True)
            is_new = body.get("id", 0) > server.first_new_id
            key = f"new {body.get('name') or body.get('title') or ''}" if is_new else record.key.partition(":")[2]
            found.append((f"{record.tag} {campaign} {key}".strip(), body))
    return found


async def state(server: Server) -> State:
    def lasting(value: Any) -> Any:
        return "new" if isinstance(value, int) and value > server.first_new_id else value

    return {
        name: {path: lasting(value) for path, value in flatten(body) if value} for name, body in await _stored(server)
    }


def history(server: Server) -> State:
    """Each action, then each of its events."""
    found: State = {}
    sql = "SELECT id, author, audience, investigation, reason, events, links FROM journal ORDER BY seq"
    for id, author, audience, investigation, reason, events, links in server.sql(sql):
        about = {"author": author, "audience": audience, "investigation": investigation, "reason": reason}
        found[f"action {id}"] = dict(flatten(about | {"links": json.loads(links)}))
        for number, (tag, body) in enumerate(json.loads(events)):
            found[f"{tag} {id} {number}"] = dict(flatten(body or {"happened": True}))
    return {name: {path: value for path, value in fields.items() if value} for name, fields in found.items()}


def changes(before: State, after: State) -> State:
    """The new value of each field that differs. None stands for an empty one."""
    found = {}
    for name in sorted(before.keys() | after.keys()):
        old, new = before.get(name, {}), after.get(name, {})
        if fields := {
            path: new.get(path) for path in sorted(old.keys() | new.keys()) if old.get(path) != new.get(path)
        }:
            found[name] = fields
    return found


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", text.lower())


def phrases_in(server: Server, stored: State) -> list[str]:
    """Every name, title and reason, and the first words of every line of text, in unfinished forms too."""
    typed = (value for fields in stored.values() for path, value in fields.items() if _TYPED_FIELDS.fullmatch(path))
    texts = [value for value in typed if isinstance(value, str)]
    texts += [picture_phrase(name) for (name,) in server.sql("SELECT name FROM pictures")]
    drafts = flatten([json.loads(body) for (body,) in server.sql("SELECT body FROM drafts")])
    texts += [value for _, value in drafts if isinstance(value, str) and len(value.split()) > 1]
    return sorted({" ".join(_words(line)[:_PHRASE_WORDS]) for text in texts for line in text.splitlines()} - {""})


def found_in(text: str, phrases: Iterable[str]) -> set[str]:
    words = f" {' '.join(_words(text))} "
    return {phrase for phrase in phrases if f" {phrase} " in words}


async def _all_pages(server: Server, user: str, command: str, **options: str) -> str:
    answer, text = await server.run(user, command, **options), ""
    while True:
        text += answer.public + answer.private
        if not (more := next((each for each in answer.controls if each["label"] in NEXT_PAGE), None)):
            return text
        answer = await server.use(user, more)


async def readable(server: Server, user: str, phrases: list[str], commands: Iterable[str]) -> set[str]:
    return found_in("\n".join([await _all_pages(server, user, command) for command in commands]), phrases)


async def all_readable(server: Server, user: str, phrases: list[str], stored: State) -> set[str]:
    """Through every list, and by asking for each thing by name, whether or not they should know it."""
    found = await readable(server, user, phrases, LISTS + LONG_LOOK_UPS)
    for record, fields in stored.items():
        tag, name = record.split()[0], fields.get("name") or fields.get("title")
        if name and tag in ("investigator", "entity", "note", "counter"):
            command, option = ("sheet", "who") if tag == "investigator" else ("case show", "name")
            # A refusal repeats what was typed.
            found |= found_in(await _all_pages(server, user, command, **{option: name}), phrases) - found_in(
                name, phrases
            )
    return found


def route_of(control: Json) -> str:
    return control["data"]["custom_id"].partition(":")[0]


async def use(server: Server, control: Json) -> Answer:
    return await server.use(control["user"], control, control["channel"])


def offer_in(answer: Answer, route: str) -> Json | None:
    return next((each for each in answer.controls if route_of(each) == route), None)


def count_actions(server: Server) -> int:
    return server.sql("SELECT count(*) FROM journal")[0][0]


async def upload(server: Server, asked: Json) -> None:
    file = asked["file"], (server.folder / asked["file"]).read_bytes()
    answer = await server.run(asked["user"], asked["command"], asked["channel"], file=file)
    if offer := offer_in(answer, "import-here"):
        await server.use(asked["user"], offer, asked["channel"])


async def _outcome(server: Server, control: Json, before: State, phrases: list[str], listed: set[str]) -> Json:
    actions, answer = count_actions(server), await use(server, control)
    outcome: Json = {
        "public": sorted(found_in(answer.public, phrases)),
        "private": sorted(found_in(answer.private, phrases)),
        "changes": changes(before, await state(server)),
    }
    if count_actions(server) > actions:
        outcome["acts"] = True
    if offer_in(answer, "undo-all"):
        outcome["asks_first"] = True
    if any(_SECRECY_FIELDS.match(path) for fields in outcome["changes"].values() for path in fields):
        outcome["shown_or_hidden"] = sorted(listed ^ await listed_for_players(server, phrases))
    return outcome


async def listed_for_players(server: Server, phrases: list[str]) -> set[str]:
    """A quick sample of who can read what."""
    return {f"{user}: {each}" for user in ("ada", "ben") for each in await readable(server, user, phrases, LISTS)}


async def record(server: Server) -> Json:
    """Each control and each import is tried from the state that the release left."""
    before, past = await state(server), history(server)
    phrases = phrases_in(server, before | past)
    fields = {field_of(name, path) for name, body in await _stored(server) for path, _ in flatten(body)}
    facts: Json = {"fields": " ".join(sorted(fields)), "state": before, "history": past, "controls": [], "imports": []}
    facts["phrases"] = phrases
    facts["readable"] = {user: sorted(await all_readable(server, user, phrases, before)) for user in server.members}
    listed = await listed_for_players(server, phrases)
    for control in server.transcript["controls"]:
        await server.rewind()
        facts["controls"].append(await _outcome(server, control, before, phrases, listed))
    for asked in server.transcript["imports"]:
        await server.rewind()
        await upload(server, asked)
        facts["imports"].append(changes(before, await state(server)))
    return facts
