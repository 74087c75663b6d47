"""The short phrases that the screen's pages share."""

from collections.abc import Sequence

from bot.wording.halves import secrecy
from bot.wording.text import against, bold, some
from engine.action.visibility import SeenCall, Sight
from engine.constants import FEAR
from engine.model.beings import Entity, Investigator
from engine.model.counters import Counter
from engine.names import DETAIL

_MAX_LINES = 6


def when(sight: Sight) -> str:
    scene = sight.scene
    if scene.phase == "Prologue":
        return "**Prologue**"
    unit = f"Round {scene.round}" if scene.in_rounds else f"Turn {scene.turns + 1}"
    go = "" if scene.acting is None else f" · {bold(sight.name(scene.acting))} is up"
    return f"**{scene.phase}**, {unit}{go}"


def numbers(being: Investigator | Entity) -> str:
    """In plain text, for a line or a menu."""
    if being.out:
        return being.out
    held = [condition.name for condition in being.conditions]
    if isinstance(being, Entity):
        parts = [f"Vitality {being.vitality}", secrecy(being), some(held, 3) if held else ""]
    else:
        parts = [f"Vitality {being.vitality}", f"Fear {being.fear}", some(held, 3) if held else ""]
    return DETAIL.join(filter(None, parts))


def tally(counter: Counter) -> str:
    return f"{counter.count}/{counter.size}{f' · {secrecy(counter)}' if counter.hidden else ''}"


def asked(seen: SeenCall) -> str:
    return "Fear Check" if seen.call.trait == FEAR else f"{seen.call.trait}{against(seen.call.rc)}"


def missing(seen: SeenCall, sight: Sight) -> str:
    return some([sight.name(being) for being in seen.waiting], 3)


def section(title: str, lines: Sequence[str], most: int = _MAX_LINES) -> list[str]:
    if len(lines) > most:
        lines = [*lines[: most - 1], f"and {len(lines) - most + 1} more"]
    return [f"__{title}__", *lines] if lines else []
