"""Tables to roll on: the two Effect Tables, and an Overseer's named ones."""

from typing import Annotated

from pydantic import Field

from engine import limits
from engine.constants import Track
from engine.model.fields import EffectText, Items, Title
from engine.model.kinds import Id, Record, Seen, Value
from engine.model.things import Thing


class Row(Value):
    """One result. Its chance is its weight divided by the table's total weight."""

    text: EffectText
    weight: Annotated[int, Field(ge=1, le=1_000_000)] = 1


Rows = Annotated[tuple[Row, ...], Items("rows in a table", limits.TABLE_ROWS, by="text")]


class EffectTable(Record, tag="effect_table", seen=Seen.BY_ALL):
    """A campaign's own Fear or Vitality Effects."""

    kind: Track
    rows: Rows

    @property
    def slot(self) -> str:
        return self.kind


class NamedTable(Thing, Record, tag="named_table"):
    """A table that only Overseers know of."""

    id: Id
    name: Title
    rows: Rows
