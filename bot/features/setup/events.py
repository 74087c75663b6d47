"""House rules, Effect Tables and Investigations."""

from bot.wording.events import Wording
from bot.wording.text import bold, counted
from engine.model import events as ev

_RESET = (
    "Back to the Prologue, with the clock, Threat and evidence at nothing.",
    "The living recover: Fear, Vitality, Effects, First Aid, Death Marks, shifts and rerolls are reset.",
    "Their Conditions are cleared, except Cursed and Infected.",
    "Any Entities and Overseer's counters are hidden, and any calls closed. Sheets, notes and history stay.",
)


class RuleChanged(Wording[ev.RuleChanged]):
    def brief(self) -> str:
        return f"House rule `{self.event.rule}` is now **{self.event.now}** (it was {self.event.before})"


class TableReplaced(Wording[ev.TableReplaced]):
    def brief(self) -> str:
        rows = (
            f"this campaign's own, with {counted(self.event.rows, 'row')}" if self.event.rows else "the starter table"
        )
        return f"The {self.event.kind.capitalize()} Effect Table is now {rows}"


class InvestigationBegun(Wording[ev.InvestigationBegun]):
    def brief(self) -> str:
        return f"A new Investigation begins{f': {bold(self.event.title)}' if self.event.title else ''}"

    def lines(self) -> list[str]:
        return [f"- {line}" for line in _RESET]
