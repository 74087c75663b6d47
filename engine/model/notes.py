"""Notes. A case's places, people and clues are notes too."""

from typing import Annotated, Literal, get_args

from pydantic import Field

from engine import limits
from engine.model.audience import Audience
from engine.model.challenges import Challenge
from engine.model.fields import Items, Keyword, Mention, Title
from engine.model.kinds import Count, Id, Record, Seen
from engine.model.signed import Signed
from engine.model.things import Thing

NoteKind = Literal["note", "clue", "evidence", "person", "place", "ending"]
Visibility = Literal["table", "overseer", "private"]
# Posted buttons hold positions in these, so new ones go last.
NOTE_KINDS: tuple[NoteKind, ...] = get_args(NoteKind)
VISIBILITIES: tuple[Visibility, ...] = get_args(Visibility)
_AUDIENCES = {"table": Audience.TABLE, "overseer": Audience.AUTHOR_AND_OVERSEERS, "private": Audience.AUTHOR}


class Note(
    Signed,
    Thing,
    Record,
    tag="note",
    seen=Seen.BY_ITS_AUDIENCE,
    shows="""id author author_name by_overseer changed_by kind visibility investigation clock written_at
    found_in title text pictures link deleted""",
):
    """Something written down. It belongs to the Investigation in which it was written or, later, revealed."""

    id: Id
    changed_by: Mention = None  # the Overseer who last rewrote it, if it was someone else's
    kind: NoteKind = "note"
    visibility: Visibility
    investigation: Id
    clock: Count
    written_at: Annotated[int, Field(ge=0, lt=2**34)]
    found_in: Id = 0  # the action that first showed it to a player
    title: Title = ""
    shown_to: Annotated[tuple[Id, ...], Items("Investigators", limits.BEINGS)] = ()
    check: Challenge | None = None
    # The Discord message that it was saved from.
    link: Annotated[Keyword, Field(pattern=r"^(https://discord\.com/channels(/[0-9]{1,20}){3})?$")] = ""
    deleted: bool = False

    @property
    def audience(self) -> Audience:
        return _AUDIENCES[self.visibility]

    @property
    def sort_key(self) -> tuple[int, int]:
        return self.written_at, self.id
