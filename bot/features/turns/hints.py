"""Hints on what to do next, added to results that need them."""

from bot.features.turns.goes import attacker_or_medic
from bot.messages.replies import Reply
from bot.results.hooks import Addition
from bot.wording.text import escape
from engine.action.masking import SeenEntry
from engine.action.visibility import Sight
from engine.model import events as ev
from engine.model.beings import Entity
from engine.rules.rerolls import rerollers

_NOBODY_TO_FIGHT = (
    "No Entity is in the order yet. **Show the table** on its card brings one in; `/initiative` does so unseen."
)


def _for_the_table(seen: SeenEntry) -> list[str]:
    sight, lines = seen.sight, []
    fates = {event.fate for event in seen.every(ev.FateChanged)}
    up, mover = sight.scene.acting, attacker_or_medic(seen)
    if up is not None and mover is not None and not seen.entry.moved_play_on:
        if mover != up:
            lines.append(f"It is still {escape(sight.name(up))}'s go.")
        elif up in rerollers(seen):
            lines.append("The go waits for a choice: **Reroll**, or keep this roll with **End my go**.")
    if "fell" in fates:
        lines.append(
            f"A friend can help them with **Aid**, {'on their go' if sight.scene.in_rounds else 'under **Me**'}."
        )
    if "died" in fates:
        lines.append("Their player can tap **Me** to join again.")
    if "defeated" in fates and sight.scene.acting is not None and not _standing(sight):
        lines.append("No Entity in sight is left standing. The fight goes on until the **Overseer** changes the Phase.")
    return lines


class Hints(Addition):
    def announce(self, reply: Reply, seen: SeenEntry) -> None:
        if not seen.entry.is_undo_or_redo:
            reply.body = "\n".join(filter(None, [reply.body, *_for_the_table(seen)]))

    def for_overseer(self, seen: SeenEntry) -> list[Reply]:
        began_a_fight = seen.sight.scene.acting is not None and seen.every(ev.PhaseChanged)
        standing = _standing(seen.sight) if began_a_fight else []
        if standing and not any(entity.known_to_any for entity in standing):
            return [Reply(_NOBODY_TO_FIGHT)]
        return []


def _standing(sight: Sight) -> list[Entity]:
    return [being for being in sight.beings() if isinstance(being, Entity) and not being.out]
