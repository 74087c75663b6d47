"""What a user writes and signs, and whose it then is."""

from engine.model.audience import Audience
from engine.model.fields import Owner, Title
from engine.model.kinds import Value


class Signed(Value):
    """Something written for an audience. The author is 0, with no name, once /forget has taken them off it."""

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
