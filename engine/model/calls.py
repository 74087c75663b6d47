"""The Overseer's call for a check, and the answers to it."""

from collections.abc import Collection
from typing import Annotated, Self

from engine import limits
from engine.constants import FEAR
from engine.model.challenges import RC, CalledTrait, Stakes
from engine.model.fields import Author, Items, Remark, Words
from engine.model.kinds import Id, Record, Seen, Value
from engine.model.results import Check, FearCheck


class Answer(Value):
    """One Investigator's roll for a call, and the action that made it."""

    being: Id
    action: Id
    result: Check | FearCheck
    effect: Annotated[str, Words(shared=True)] = ""
    rerolled: bool = False
    settled: bool = False  # the call's stakes have been applied
    dismissed: bool = False  # an Overseer has dismissed the call
    rewarded: bool = False  # they have been shown the call's clue, so undoing the roll also hides the clue


class Call(Record, tag="call", seen=Seen.BY_ALL, shows="id trait rc beings reason blind revealed answers passed_over"):
    """A check that several Investigators are asked for. `clue` is the note that passing it earns."""

    id: Id
    author: Author = 0
    trait: CalledTrait
    rc: RC | None
    beings: Annotated[tuple[Id, ...], Items("Investigators", limits.BEINGS)]
    reason: Remark = ""
    blind: bool = False
    revealed: bool = False
    answers: Annotated[tuple[Answer, ...], Items("answers", limits.BEINGS, by="being")] = ()
    # Those who could not roll when it was made, or when it finished.
    passed_over: Annotated[tuple[Id, ...], Items("Investigators", limits.BEINGS)] = ()
    stakes: Stakes | None = None
    clue: Id | None = None

    @property
    def unseen(self) -> bool:
        """Whether its results are kept from the table."""
        return self.blind and not self.revealed

    @property
    def judged(self) -> bool:
        """Whether results count as passed or failed. With no difficulty, the Overseer decides."""
        return self.rc is not None or self.trait == FEAR

    @property
    def is_finished(self) -> bool:
        """Whether everyone who was asked has rolled or been passed over."""
        return {*self.passed_over, *(answer.being for answer in self.answers)} >= set(self.beings)

    @property
    def settled(self) -> bool:
        return any(answer.settled for answer in self.answers)

    @property
    def dismissed(self) -> bool:
        return any(answer.dismissed for answer in self.answers)

    def among(self, group: Collection[int]) -> Self:
        """The part of the call that is to these Investigators."""
        return self.replace(
            beings=tuple(being for being in self.beings if being in group),
            answers=tuple(answer for answer in self.answers if answer.being in group),
            passed_over=tuple(being for being in self.passed_over if being in group),
        )

    def answer(self, being: int) -> Answer | None:
        return next((answer for answer in self.answers if answer.being == being), None)
