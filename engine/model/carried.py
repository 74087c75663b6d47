"""Who carries a piece of evidence."""

from engine.model.kinds import Id, Record, Seen


class Carried(Record, tag="carried", seen=Seen.BY_ALL):
    """The note with this `id` is carried by `being`. Only those who know of the note can see that.

    It is a separate record, because loading a case can change the note, and anyone can read the sheet.
    """

    id: Id
    being: Id
