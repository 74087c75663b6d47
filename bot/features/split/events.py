"""A party that splits, and comes together again."""

from bot.wording.events import BeingWording, Wording
from bot.wording.text import some
from engine.model.kinds import Event
from engine.rules import split


class PartySplit(Wording[split.PartySplit]):
    @property
    def _is_told_to_those_apart(self) -> bool:
        """Whether this is the message in their channel. A history or a recap can be read anywhere."""
        readers = self.sight.viewer.readers or ()
        return bool(readers) and set(readers).isdisjoint(self.event.others)

    def brief(self) -> str:
        apart, where = self.event.apart, "here" if self._is_told_to_those_apart else "elsewhere"
        return f"The party splits: {some(list(map(self.name, apart)))} {'is' if len(apart) == 1 else 'are'} {where}"

    def lines(self) -> list[str]:
        others = some(list(map(self.name, self.event.others)), 8)
        return [f"Elsewhere: {others}"] if self._is_told_to_those_apart else []


class SplitEnded(Wording[split.SplitEnded]):
    def brief(self) -> str:
        back = self.event.back
        if self.event.whole:
            return "The party is together again"
        if not back:
            return "Nobody is apart here any more"
        return f"{some(list(map(self.name, back)))} {'is' if len(back) == 1 else 'are'} back with the rest"


class LeftFight(BeingWording[split.LeftFight]):
    def verb_phrase(self) -> str:
        return "is out of the fight"

    def lines(self) -> list[str]:
        return []

    def joins(self, first: Event) -> bool:
        return True
