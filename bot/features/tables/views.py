"""Tables: the form that takes one, and how one was read."""

from collections.abc import Sequence

from bot.campaigns.cache import Campaign
from bot.messages.addresses import Address, Valid
from bot.messages.replies import Card, Control, Field, Form, Reply, Style
from bot.wording.events import Wording
from bot.wording.halves import halves
from bot.wording.text import bold, counted, escape, paragraphs
from engine import limits
from engine.action.visibility import Sight, Viewer
from engine.constants import TRACKS, Track
from engine.model.tables import EffectTable, NamedTable, Row
from engine.parsing.tables import TableReading, table_lines
from engine.rules import named_tables

TABLE = Control("table", Valid.ALWAYS)
NEW_TABLE = Control("table-new", Valid.ALWAYS)
EDIT_TABLE = Control("table-edit", Valid.ALWAYS)
ROLL_TABLE = Control("table-roll", Valid.ALWAYS)


def row_lines(rows: Sequence[Row]) -> list[str]:
    return [f"`{numbers}` {escape(text)}" for numbers, text in table_lines(rows)]


def _rows_box(label: str) -> Field:
    hint = "This replaces the whole table. Numbers are optional, and a range such as 1–3 is a weight."
    return Field("rows", label, hint=hint, required=True, long=True)


def _rows_form(address: Address, title: str, box: Field, rows: Sequence[Row]) -> Form:
    """A form for editing rows. It opens empty if the rows would not fit in it."""
    text = "\n".join(f"{numbers}. {text}" for numbers, text in table_lines(rows))
    form = Form(address, title, [box._replace(value=text)], edits=True)
    return form if len(text) <= box.most else form._replace(fields=[box])


def table_form(kind: Track, own: EffectTable | None) -> Form:
    """The form for an Effect Table. It never shows the starter rows, which would get mixed with pasted ones."""
    title, box = f"{kind.capitalize()} Effect Table", _rows_box("One Effect a line")
    return _rows_form(TABLE.at(TRACKS.index(kind)), title, box, own.rows if own else ())


def named_form(table: NamedTable) -> Form:
    return _rows_form(EDIT_TABLE.at(table.id), table.name, _rows_box("One row a line"), table.rows)


def new_form(name: str) -> Form:
    box = _rows_box("One row a line")._replace(hint="Numbers are optional, and a range such as 1–3 is a weight.")
    return Form(
        NEW_TABLE.at(), "A new secret table", [Field("name", "Name", name, required=True, most=limits.NAME), box]
    )


def as_read(reading: TableReading) -> str:
    """The rows as they were read, and the lines that were not taken as rows."""
    weighed = [f"Weighed as {reading.dice}, so the numbers below are chances."] if reading.dice else []
    aside = [f"- Line {line.number}: {escape(line.text[: limits.EFFECT])}" for line in reading.aside]
    return paragraphs([*weighed, *row_lines(reading.rows)], ["**Not taken as rows**", *aside] if aside else [])


def table_card(table: NamedTable, sight: Sight) -> Reply:
    """An Overseer's card of a secret table."""
    return Reply(
        f"{bold(table.name)} · a secret table of {counted(len(table.rows), 'row')}",
        paragraphs(halves(table, sight), row_lines(table.rows)),
        buttons=[ROLL_TABLE.button("Roll", table.id, style=Style.MAIN), EDIT_TABLE.button("Edit", table.id)],
        pictures=(*table.pictures, *table.secret_pictures),
        card=TableCard(table.id),
    )


class TableRolled(Wording[named_tables.TableRolled]):
    def brief(self) -> str:
        table = self.sight.find(NamedTable, self.event.table)
        return f"{bold(table.name)}: {escape(self.event.text)}" if table else escape(self.event.text)


class TableCard(Card, name="table"):
    """A secret table, for an Overseer."""

    table: int

    async def draw(self, campaign: Campaign, viewer: Viewer) -> Reply:
        sight = Sight(campaign.game, viewer)
        table = sight.find(NamedTable, self.table)
        return table_card(table, sight) if table else Reply("That table is no longer there.")
