"""Who carries a piece of evidence."""

from engine.model.kinds import Id, Record, Seen


class Carried(Record, tag="carried", seen=Seen.BY_ALL):
    """The note with this `id` is among the gear of `being`. Only those who know of the note can see that.

    It is stored apart from the note, so no load can touch it, and apart from the sheet, which anyone can read.
    """

    id: Id
    being: Id
