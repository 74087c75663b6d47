"""Who a journal entry or a note is for, and writing that has an author."""

from enum import IntEnum

from engine.model.fields import Owner, Title
from engine.model.kinds import Value


class Audience(IntEnum):
    """The numbers are stored."""

    TABLE = 0
    AUTHOR_AND_OVERSEERS = 1
    OVERSEERS = 2
    AUTHOR = 3


class Signed(Value):
    """Something written for an audience. After /forget, the author is 0 and has no name."""

    author: Owner
    author_name: Title
    by_overseer: bool = False

    @property
    def audience(self) -> Audience:
        raise NotImplementedError

    @property
    def is_preparation(self) -> bool:
        """Whether it belongs to the campaign: an Overseer wrote it, and not for themselves alone."""
        return self.by_overseer and self.audience != Audience.AUTHOR
