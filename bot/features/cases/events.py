"""The wording of a case being added, updated or removed, for the history."""

from bot.wording.events import Wording
from bot.wording.text import bold
from engine.rules.cases.loading import CaseAdded
from engine.rules.cases.removing import CaseRemoved
from engine.rules.cases.updating import CaseUpdated


def _called(title: str) -> str:
    return f"The case {bold(title)}" if title else "A case"


class Updated(Wording[CaseUpdated]):
    in_recap = False

    def brief(self) -> str:
        return f"{_called(self.event.title)} is updated from its file"


class Removed(Wording[CaseRemoved]):
    in_recap = False

    def brief(self) -> str:
        return f"{_called(self.event.title)} is removed"


class Added(Wording[CaseAdded]):
    in_recap = False

    def brief(self) -> str:
        return f"The case file {bold(self.event.title)} is added"
