"""Bringing in an Investigator from a file."""

import zlib
from dataclasses import replace
from typing import Annotated

from pydantic import Field

from engine import limits
from engine.action.entry import ActionKind
from engine.action.play import Play, action
from engine.action.requests import NeedsChoice, Request
from engine.action.visibility import TABLE, Sight
from engine.constants import ABILITY_OF
from engine.errors import Refusal, listed, quoted
from engine.model.beings import Investigator, Sheet, Weapon
from engine.model.counters import Counter, CounterChanged, Every
from engine.model.events import FieldEdit, SheetEdited
from engine.model.fields import Items, Keyword, Mention, Name, Text
from engine.model.game import Game
from engine.model.kinds import Count, Value, defaults, draft
from engine.names import fold
from engine.rules.counters import add_counter, change_counter
from engine.rules.investigators import create_investigator, edit_investigator, player_for
from engine.rules.sheets import NumberEdit, SheetEdit, edited

UPDATE, COPY = "Update the sheet, and keep the wounds", "Add a copy"
_MAX_LISTED = 4


class SheetCounter(Value):
    """An Investigator's counter, as their export has it."""

    name: Name
    size: Annotated[Count, Field(ge=1)]
    count: Count = 0
    every: Every | None = None
    text: Text = ""


SheetCounters = Annotated[tuple[SheetCounter, ...], Items("counters on a sheet", limits.COUNTERS_ON_A_SHEET)]


@draft("import_request")
class ImportRequest(Request):
    """A sheet from a file. If its player already has one with that name, `how` must be `UPDATE` or `COPY`."""

    sheet: Sheet
    player: Mention = None
    how: Keyword | None = None
    portrait: tuple[Keyword, ...] = ()
    counters: SheetCounters = ()
    told: Count | None = None  # a checksum of the list of changes that the user was shown

    def perform(self, play: Play) -> None:
        import_investigator(play, self)


def _visible_counters(game: Game, being: int) -> list[Counter]:
    """The being's counters that the table can see. A file never holds or changes a hidden one."""
    return list(Sight(game, TABLE).records(Counter, lambda each: each.being == being))


def sheet_counters(game: Game, being: int) -> tuple[SheetCounter, ...]:
    found = _visible_counters(game, being)[: limits.COUNTERS_ON_A_SHEET]
    return tuple(SheetCounter(**{name: getattr(each, name) for name in defaults(SheetCounter)}) for each in found)


def _set_counters(play: Play, being: int, counters: tuple[SheetCounter, ...]) -> None:
    """Adds or updates the being's counters from a file. Counters that the file lacks are kept."""
    for new in counters:
        old = next((each for each in _visible_counters(play.game, being) if fold(each.name) == fold(new.name)), None)
        if old is None:
            id = add_counter(play, new.name, new.size, being, new.count, every=new.every)
            play.put(play.game.all(Counter)[id].replace(text=new.text))
        elif (old.size, old.count, old.every) != (new.size, new.count, new.every):
            change_counter(play, old.id, NumberEdit(new.count), size=new.size, every=new.every)


def _update(play: Play, existing: Investigator, request: ImportRequest) -> None:
    sheet = request.sheet
    ranks = {skill: NumberEdit(sheet.ranks.get(skill, 0)) for skill in ABILITY_OF}
    portrait = {"pictures": request.portrait} if request.portrait else {}
    edit = SheetEdit(vars(sheet) | portrait, dice=sheet.dice, ranks=ranks)
    if edited(existing, edit) != existing:
        edit_investigator(play, existing.id, edit)
    _set_counters(play, existing.id, request.counters)


def _edit_text(edit: FieldEdit) -> str:
    before, after = (each.name if isinstance(each, Weapon) else each for each in (edit.before, edit.after))
    if before is None or after is None:
        return f"gains {quoted(str(after))}" if after else f"loses {quoted(str(before))}" if before else "replaced"
    was, now = (quoted(each) if isinstance(each, str) else each for each in (before, after))
    return f"{edit.part} {was} → {now}".strip()


def _changes(play: Play, existing: Investigator, request: ImportRequest) -> list[str]:
    """A line for each field that the update would change, with losses first.

    It tries the update on a copy of the game.
    """
    trial, fields = Play(play.game, play.actor, play.dice, play.id), dict[str, list[str]]()
    _update(trial, existing, request)
    for event in trial.events:
        if isinstance(event, SheetEdited):
            for edit in sorted(event.edits, key=lambda edit: edit.after is not None):
                fields.setdefault(edit.field, []).append(_edit_text(edit))
        elif isinstance(event, CounterChanged):
            fields.setdefault("counters", []).append(f"{quoted(event.name)} will be {event.now}/{event.size}")
    lines = []
    for field, edits in fields.items():
        more = [f"{len(edits) - _MAX_LISTED} more"] if len(edits) > _MAX_LISTED else []
        lines.append(f"{field.capitalize()}: {listed([*edits[:_MAX_LISTED], *more])}")
    return lines


@action(ActionKind.SHEET)
def import_investigator(play: Play, request: ImportRequest) -> None:
    sheet, player = request.sheet, player_for(play.actor, request.player)
    theirs = (each for each in play.game.investigators() if each.player == player and not each.dead)
    existing = next((each for each in theirs if fold(each.name) == fold(sheet.name)), None)
    if existing is None or request.how == COPY:
        create_investigator(play, sheet, player)
        if made := play.game.current(player):
            play.update(made.id, pictures=request.portrait)
            _set_counters(play, made.id, request.counters)
        return
    changes = "\n".join(_changes(play, existing, request))
    told = zlib.crc32(changes.encode())
    if request.how != UPDATE or request.told not in (None, told):
        why = "has changed since you were asked" if request.how else "is already in this campaign"
        effect = f"Updating would change this:\n{changes}" if changes else "The file says the same as the sheet."
        question = f"{existing.name} {why}. What should the file do? {effect}"
        raise NeedsChoice(question, replace(request, how=None, told=told), "how", [UPDATE, COPY])
    _update(play, existing, request)
    if not play.events:
        raise Refusal(f"That is what {existing.name}'s sheet already says.")
