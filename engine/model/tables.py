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


# Our own Effect Tables. The game's Overseer screen names both tables but does not print them.
STARTER_TABLES: dict[Track, tuple[str, ...]] = {
    "fear": (
        "Your hands will not hold still.",
        "You keep checking behind you, mid-sentence.",
        "Your voice shrinks to a whisper.",
        "You cannot bear to be last in line.",
        "Someone keeps saying your name, just out of hearing.",
        "You laugh at the worst moments.",
        "You will not let go of the nearest light.",
        "Familiar faces look slightly wrong.",
        "You count things under your breath.",
        "Adrenaline: you feel no pain and no weight.",
        "Sharpened senses: every small sound stands apart.",
        "Cold clarity: you always know where the way out is.",
    ),
    "vitality": (
        "A turned ankle: you limp when you hurry.",
        "A cut on your brow keeps running into one eye.",
        "Cracked ribs: it hurts to shout or laugh.",
        "Your ears ring, and quiet sounds get lost.",
        "Two fingers have gone numb.",
        "You are winded, and speak in short bursts.",
        "A wrenched shoulder: one arm will not go above your head.",
        "The room tilts when you stand up quickly.",
        "A split lip slurs your words.",
        "You leave a trail of small red drops.",
        "You cannot get warm.",
        "The last few minutes are a blank.",
    ),
}
