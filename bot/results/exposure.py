"""How much a command's options could reveal, by their names."""

from collections.abc import Collection

from engine.action.visibility import Exposure

_KNOWN = dict.fromkeys(("phase", "skip", "ability", "reason"), Exposure.HARMLESS) | dict.fromkeys(
    ("who", "target", "weapon", "condition", "duration", "amount", "note"), Exposure.NAMES
)


def exposure(typed: Collection[str]) -> Exposure:
    return max((_KNOWN.get(name, Exposure.SECRETS) for name in typed), default=Exposure.NONE)
