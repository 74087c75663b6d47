"""Sheets, and who is in the campaign."""

from bot.features.sheets.status import player_of
from bot.features.sheets.views import ability_lines
from bot.wording.events import BeingWording
from bot.wording.text import escape, mention
from engine.action.visibility import Sight
from engine.model import events as ev
from engine.model.beings import Being, Investigator, Weapon
from engine.names import DETAIL
from engine.rules.investigators import ReadyMadeTaken
from engine.rules.weapons import weapon_line

_SEATS = {
    "playing": "is in play",
    "benched": "is benched",
    "retired": "retires",
    "hidden": "is hidden from the table",
    "removed": "is removed",
}
_FIELDS = {
    "death_marks": "Death Marks",
    "rerolled": "Favoured reroll",
    "favoured": "Favoured Ability",
    "text": "About",
    "pictures": "Picture",
}


def _field(name: str) -> str:
    return _FIELDS.get(name, name.capitalize())


def _value(edit: ev.FieldEdit, value: object) -> str:
    if isinstance(value, Weapon):
        return escape(weapon_line(value))
    if isinstance(value, bool):
        return "used" if value else "unused"
    if edit.field == "player" and isinstance(value, int):
        return mention(value)
    return f"d{value}" if edit.field == "dice" else escape(str(value)) or "none"


def _edit(edit: ev.FieldEdit) -> str:
    before, after = (None if value is None else _value(edit, value) for value in (edit.before, edit.after))
    if before and after:
        return f"{edit.part} {before} → {after}".lstrip()
    return f"+{after}" if after else f"−{before}" if before else "changed"


def _introduction(sight: Sight, id: int | None) -> list[str]:
    """What the table is told of a new Investigator."""
    if not isinstance(being := sight.find(Being, id), Investigator):
        return []
    about = DETAIL.join(filter(None, [escape(being.occupation), f"Belief {being.belief}", player_of(being)]))
    return [about, "", *ability_lines(being)]


class SheetMade(BeingWording[ev.SheetMade]):
    def verb_phrase(self) -> str:
        being = self.sight.find(Being, self.event.being)
        ready = isinstance(being, Investigator) and being.seat == "ready"
        return "is a ready-made, for any player to take" if ready else "joins the campaign"

    def lines(self) -> list[str]:
        return _introduction(self.sight, self.event.being)


class Taken(BeingWording[ReadyMadeTaken]):
    def verb_phrase(self) -> str:
        return "joins the campaign"

    def lines(self) -> list[str]:
        return _introduction(self.sight, self.event.being)


class SheetEdited(BeingWording[ev.SheetEdited]):
    in_recap = False

    def _by_field(self) -> dict[str, list[str]]:
        fields: dict[str, list[str]] = {}
        for edit in self.event.edits:
            fields.setdefault(_field(edit.field), []).append(_edit(edit))
        return fields

    def _new_scars(self) -> list[str]:
        """The scars that were gained, if nothing else changed."""
        gained = [_value(edit, edit.after) for edit in self.event.edits if edit.field == "scars" and not edit.before]
        return gained if len(gained) == len(self.event.edits) else []

    def verb_phrase(self) -> str:
        if scars := self._new_scars():
            return f"gains {'a scar' if len(scars) == 1 else f'{len(scars)} scars'}"
        return f"has a changed sheet: {', '.join(self._by_field())}".removesuffix(": ")

    def lines(self) -> list[str]:
        lines = [f"{field}: {', '.join(dict.fromkeys(edits))}" for field, edits in self._by_field().items()]
        lines = [f"*{scar}*" for scar in self._new_scars()] or lines
        if self.sight.player(self.event.being) not in (None, self.author):
            lines.append(f"Changed by {mention(self.author)}")
        return lines


class SeatChanged(BeingWording[ev.SeatChanged]):
    def verb_phrase(self) -> str:
        return _SEATS[self.event.seat]


class EntityRevealed(BeingWording[ev.EntityRevealed]):
    def verb_phrase(self) -> str:
        return "is revealed"

    def lines(self) -> list[str]:
        return []  # The passages that are shown with it follow.
