"""An Overseer's own tables, which players know nothing of until a roll on one is revealed."""

from typing import Any

from engine import limits
from engine.action.entry import ActionKind
from engine.action.play import Play, action
from engine.action.visibility import Sight
from engine.errors import Refusal
from engine.links import plain_words
from engine.model.events import ThingChanged
from engine.model.fields import EffectText
from engine.model.ids import OtherId
from engine.model.kinds import Event, Seen, event
from engine.model.tables import NamedTable, Row
from engine.model.things import Filing
from engine.names import Names, clean_name, unused_name
from engine.rules.effects import draw


@event("table_rolled", Seen.BY_ALL)
class TableRolled(Event):
    """A draw from a named table. Revealing it shows the row, and nothing of the table."""

    table: OtherId
    text: EffectText


def table_names(sight: Sight) -> Names[NamedTable]:
    """The tables by name. Of two with the same name, the older is numbered."""
    named: dict[str, NamedTable] = {}
    for table in sight.records(NamedTable, newest_first=True):
        named[unused_name(table.name, named)] = table
    return Names("table", named)


def find_table(sight: Sight, which: str | int) -> NamedTable:
    if isinstance(which, str):
        return table_names(sight).find(which)
    if table := sight.find(NamedTable, which):
        return table
    raise Refusal("That table is no longer there. Make one with /campaign table.")


@action(ActionKind.PREPARATION)
def put_table(play: Play, /, which: str | int, rows: tuple[Row, ...], **fields: Any) -> int:
    """Makes a table, or replaces the rows of the one with this id or exact name. Returns its id."""
    before = table_names(play.sight).exact(which) if isinstance(which, str) else find_table(play.sight, which)
    if before is None and len(play.game.all(NamedTable)) >= limits.TABLES:
        raise Refusal(f"A campaign holds at most {limits.TABLES} tables. Remove one with /campaign table.")
    filing = Filing.last_in(play.game.scene.investigation)
    table = before or NamedTable(id=play.new_id(), name=clean_name(str(which)), rows=rows, filing=filing)
    table = table.replace(rows=rows, **fields)
    if table == before:
        raise Refusal("That is what the table already says.")
    play.put(table)
    play.emit(ThingChanged(table.key, "table", table.name, "changed" if before else "made"))
    return table.id


@action(ActionKind.PREPARATION)
def remove_table(play: Play, which: str | int) -> None:
    table = find_table(play.sight, which)
    play.drop(table)
    play.emit(ThingChanged(table.key, "table", table.name, "removed"))


@action(ActionKind.ROLL)
def roll_table(play: Play, which: str | int) -> None:
    table = find_table(play.sight, which)
    play.keep_secret()
    play.emit(TableRolled(table.id, plain_words(draw(play, table.rows))))
