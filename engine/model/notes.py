"""Notes, and who carries those that are evidence. A case's places, people and clues are notes too."""

from typing import Annotated, Literal, Self, get_args

from pydantic import Field

from engine.model.audience import Audience, Signed
from engine.model.challenges import Challenge
from engine.model.fields import Keyword, Mention, Title
from engine.model.kinds import Count, Id, Record, Seen
from engine.model.showings import Showable

NoteKind = Literal["note", "clue", "evidence", "person", "place", "ending"]
Visibility = Literal["table", "overseer", "private"]
# Posted buttons hold positions in these, so new ones go last.
NOTE_KINDS: tuple[NoteKind, ...] = get_args(NoteKind)
VISIBILITIES: tuple[Visibility, ...] = get_args(Visibility)
AUDIENCES = {"table": Audience.TABLE, "overseer": Audience.AUTHOR_AND_OVERSEERS, "private": Audience.AUTHOR}


class Note(
    Signed,
    Showable,
    Record,
    tag="note",
    seen=Seen.BY_ITS_AUDIENCE,
    shows="""id author author_name by_overseer changed_by kind visibility investigation clock written_at
    found_in title text pictures link deleted""",
):
    """Something written down. It belongs to the Investigation in which it was written or, later, revealed."""

    title_field = "title"

    id: Id
    changed_by: Mention = None  # the Overseer who last edited it, if they are not its author
    kind: NoteKind = "note"
    visibility: Visibility
    investigation: Id
    clock: Count
    written_at: Annotated[int, Field(ge=0, lt=2**34)]
    found_in: Id = 0  # the action that first showed it to a player
    title: Title = ""
    check: Challenge | None = None
    # The Discord message that it was saved from.
    link: Annotated[Keyword, Field(pattern=r"^(https://discord\.com/channels(/[0-9]{1,20}){3})?$")] = ""
    deleted: bool = False
    passed: Literal["", "due", "read"] = ""  # set if a player has passed it to the Overseers

    @property
    def audience(self) -> Audience:
        return AUDIENCES[self.visibility]

    @property
    def known_to_all(self) -> bool:
        return self.visibility == "table"

    def made_known_to_all(self) -> Self:
        return self.replace(visibility="table")

    def made_unknown(self) -> Self:
        return self.replace(visibility="overseer" if self.known_to_all else self.visibility, shown_to=(), shown=())

    @property
    def sort_key(self) -> tuple[int, int]:
        return self.written_at, self.id


class Carried(Record, tag="carried", seen=Seen.BY_ALL):
    """The note with this `id` is carried by `being`. Only those who know of the note can see that.

    It is a separate record, because loading a case can change the note, and anyone can read the sheet.
    """

    id: Id
    being: Id
