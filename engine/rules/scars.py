"""Scars: what an Investigator chooses to keep of the Effects and Conditions that a new Investigation cleared."""

from collections.abc import Collection

from engine import limits
from engine.action.entry import ActionKind
from engine.action.play import Play, action
from engine.action.visibility import Sight
from engine.constants import CONDITIONS
from engine.errors import Refusal
from engine.model.beings import Effect, Investigator
from engine.names import fold
from engine.rules.investigators import edit_investigator, editable
from engine.rules.sheets import ListEdit, SheetEdit


def cleared_from(being: Investigator) -> tuple[Effect, ...]:
    """The Effects and Conditions that a new Investigation clears, all as Effects.

    If two have the same text, the public one is kept.
    """
    ending = [held for held in being.conditions if not CONDITIONS[held.name].lasting]
    effects = [*being.effects, *(Effect(kind="vitality", text=held.name) for held in ending)]
    cleared: dict[str, Effect] = {}
    for effect in sorted(effects, key=lambda effect: effect.secret is not None):
        cleared.setdefault(effect.text, effect.replace(state=""))
    return tuple(cleared.values())[: limits.EFFECTS]


def possible_scars(sight: Sight, being: Investigator) -> list[Effect]:
    """The cleared Effects that this viewer may know of and that are not scars yet.

    `being` must be the unmasked record.
    """
    known, kept = sight.investigator(being.replace(effects=being.cleared)).effects, set(map(fold, being.scars))
    return [effect for effect in known if fold(effect.text) not in kept]


@action(ActionKind.SHEET)
def keep_scars(play: Play, being: int, texts: Collection[str]) -> None:
    offered = possible_scars(play.sight, editable(play.game, play.actor, being))
    chosen = tuple(effect.text for effect in offered if effect.text in texts)
    if not chosen:
        raise Refusal("Those are kept already, or no longer on offer. /investigator edit adds any scar.")
    edit_investigator(play, being, SheetEdit(lists={"scars": ListEdit(chosen)}))
