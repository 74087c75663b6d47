"""Jots: signed lines on a thing's card."""

from typing import Annotated

from pydantic import Field

from engine.model.audience import Audience, Signed
from engine.model.fields import Keyword, Owner, Text
from engine.model.kinds import Id, Record, Seen
from engine.model.notes import AUDIENCES, Visibility


class Jot(
    Signed,
    Record,
    tag="jot",
    seen=Seen.BY_ITS_AUDIENCE,
    shows="id author author_name by_overseer thing visibility written_at text to",
):
    """A line written on the record whose key is `thing`. It is a separate record, so loading a case can't change it."""

    id: Id
    thing: Keyword
    visibility: Visibility
    written_at: Annotated[int, Field(ge=0, lt=2**34)]
    text: Text
    to: Owner = 0  # for a reply, the user that it is for

    @property
    def thing_id(self) -> int:
        slot = self.thing.partition(":")[2]
        return int(slot) if slot.isdecimal() else 0

    @property
    def is_preparation(self) -> bool:
        return super().is_preparation and not self.to

    @property
    def audience(self) -> Audience:
        return AUDIENCES[self.visibility]
