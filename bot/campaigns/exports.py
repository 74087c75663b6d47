"""Exports and imports. These files are a stored format: later releases must be able to read them."""

import base64
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple, TypeVar

import orjson
from pydantic import ValidationError

from bot.campaigns.cache import HEADROOM, require_room
from bot.files.pictures import Picture, prepare
from bot.files.text import decode
from bot.storage import codec, records
from bot.storage.migrations import migrations
from bot.storage.statements import Statement
from engine import limits
from engine.action.integrity import check_counts, check_game
from engine.action.visibility import Sight, Viewer
from engine.errors import Refusal, quoted
from engine.model.beings import Sheet
from engine.model.fields import Name, itemised, within_limits
from engine.model.game import Game
from engine.model.house_rules import HouseRules
from engine.model.kinds import RECORDS, Record, Value
from engine.model.notes import Note
from engine.rules.sheet_imports import SheetCounter, SheetCounters

V = TypeVar("V", bound=Value)

_CAMPAIGN, _INVESTIGATOR = "veil-campaign", "veil-investigator"
_IMPORTED_BY = {_CAMPAIGN: "/campaign import", _INVESTIGATOR: "/investigator import"}
_COMMIT_BYTES = 64 << 10
_MAX_RECORDS = 20_000
_NOT_OURS = "Upload one that Veil made."


class _SheetFile(Value):
    """An Investigator's export."""

    sheet: Sheet
    counters: SheetCounters = ()


class _CampaignFile(Value):
    """A campaign's export, with its records by tag."""

    name: Name
    records: dict[str, list[Any]]


class Imported(NamedTuple):
    """A campaign read from a file, and the statements that store it, each small enough for one commit."""

    name: str
    game: Game
    statements: list[Statement]


def _document(data: bytes, kind: str) -> dict[str, Any]:
    """An export's JSON, upgraded to the current format, without its `format` and `version` fields."""
    try:
        document: Any = orjson.loads(decode(data))
    except orjson.JSONDecodeError as error:
        problem = f"line {error.lineno}: {error.msg}"
        raise Refusal(f"That file is not valid JSON ({problem}). Upload one that Veil exported.") from None
    found = document.get("format") if isinstance(document, dict) else None
    if found != kind:
        other = _IMPORTED_BY.get(found) if isinstance(found, str) else None
        raise Refusal(f"That file is for {other}." if other else f"That is not a Veil export. {_NOT_OURS}")
    version, chain = document.pop("version", None), migrations()
    if version not in range(1, len(chain) + 1):
        if isinstance(version, int) and version > len(chain):
            raise Refusal("That export is from a newer Veil than this one. Ask the host to upgrade.")
        raise Refusal(f"That export has lost its version. {_NOT_OURS}")
    try:
        for step in chain[int(version) :]:
            document = step.upgrade_export(document)
    except KeyError as error:
        raise Refusal(f"That export lacks {quoted(str(error.args[0]))}. {_NOT_OURS}") from None
    except (AttributeError, TypeError, ValueError):
        raise Refusal(f"That export has a part in the wrong shape. {_NOT_OURS}") from None
    return {name: value for name, value in document.items() if name != "format"}


def _read(kind: type[V], body: Any, *place: object) -> V:
    """Validates part of an export against the limits on typed input. A refusal names its `place` in the file."""
    try:
        for name, items in itemised(kind).items() if isinstance(body, dict) else ():
            if isinstance(body.get(name), list):
                limits.at_most(items.things, body[name], items.most)
        return within_limits(codec.read(kind, body))
    except ValidationError as error:
        first = error.errors(include_input=False)[0]
        place, problem = (*place, *first["loc"]), first["msg"].removeprefix("Value error, ")
    except Refusal as error:
        problem = str(error)
    where = ".".join(map(str, place))[:100]
    raise Refusal(f"That export has a mistake{f' at {where}' if where else ''}: {problem[:300]}")


def _heading(kind: str) -> dict[str, object]:
    return {"format": kind, "version": len(migrations())}


def export_sheet(sheet: Sheet, portraits: Iterable[Picture] = (), counters: Iterable[SheetCounter] = ()) -> bytes:
    document = _heading(_INVESTIGATOR) | {"sheet": codec.whole(sheet)}
    if listed := [codec.whole(each) for each in counters]:
        document["counters"] = listed
    if portrait := next(iter(portraits), None):
        document["portrait"] = base64.b64encode(portrait.data).decode()
    return orjson.dumps(document, option=orjson.OPT_INDENT_2)


def import_sheet(data: bytes) -> tuple[Sheet, SheetCounters, list[Picture]]:
    """An Investigator's sheet, their counters, and their portrait as a list of one or none."""
    document = _document(data, _INVESTIGATOR)
    portrait = document.pop("portrait", None)
    file = _read(_SheetFile, document)
    try:
        return file.sheet, file.counters, [prepare(base64.b64decode(portrait))] if portrait else []
    except (TypeError, ValueError):
        raise Refusal(f"That export's portrait can't be read. {_NOT_OURS}") from None


def exported(game: Game, viewer: Viewer) -> list[Record]:
    """The records to export: all that this Overseer may see in full, except deleted notes."""
    sight = Sight(game, viewer)
    kept = (
        record for record in game.records() if record.exported and sight.may_see(record) and sight.sees_whole(record)
    )
    return [record for record in kept if not (isinstance(record, Note) and record.deleted)]


def export_campaign(name: str, game: Game, viewer: Viewer) -> bytes:
    """A campaign as JSON, one record per line. Each is encoded separately so that other threads can run."""
    by_tag: dict[str, list[bytes]] = {}
    for record in exported(game, viewer):
        by_tag.setdefault(record.tag, []).append(codec.encode(record))
    collections = (b'"%b": [\n%b\n]' % (tag.encode(), b",\n".join(lines)) for tag, lines in by_tag.items())
    heading = orjson.dumps(_heading(_CAMPAIGN) | {"name": name}, option=orjson.OPT_INDENT_2).removesuffix(b"\n}")
    return b'%b,\n"records": {\n%b\n}\n}\n' % (heading, b",\n".join(collections))


def new_campaign(rules: HouseRules, campaign: int) -> list[Statement]:
    return [records.put(campaign, [rules])]


def _records(collections: dict[str, list[Any]]) -> Iterator[Record]:
    if sum(map(len, collections.values())) > _MAX_RECORDS:
        raise Refusal(f"That export has over {_MAX_RECORDS:,} records, which is more than a campaign holds.")
    for tag, bodies in collections.items():
        if tag not in RECORDS or not RECORDS[tag].exported:
            raise Refusal(f"That export has records of a kind that I don't know, {quoted(tag)}. {_NOT_OURS}")
        yield from (_read(RECORDS[tag], body, tag, at) for at, body in enumerate(bodies))


def import_campaign(data: bytes, campaign: int) -> Imported:
    file = _read(_CampaignFile, _document(data, _CAMPAIGN))
    found = list(_records(file.records))
    if len({record.key for record in found}) < len(found):
        raise Refusal("That export has two things with the same id. Give each its own.")
    game = Game(found)
    check_counts(game, Game())
    check_game(game)
    sql, rows = records.put(campaign, game.records())
    require_room(sum(len(row[-1].encode()) for row in rows), HEADROOM)
    statements, size = list[Statement](), _COMMIT_BYTES
    for row in rows:
        if size >= _COMMIT_BYTES:
            statements.append(Statement(sql, batch := []))
            size = 0
        batch.append(row)
        size += len(row[-1]) + 200
    return Imported(file.name, game, statements)
