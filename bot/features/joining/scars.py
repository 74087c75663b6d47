"""The offer to keep as scars what a new Investigation cleared."""

import zlib
from collections.abc import Sequence

from bot.messages.replies import MAX_CHOICES, Card, Choice, Control, Live, Menu, Reply, Style
from bot.wording.text import bold, some
from engine.action.visibility import SeenEntry
from engine.model import events as ev
from engine.model.beings import Effect, Investigator

SCARS = Control("scars")
SCARS_OF = Control("scars-of")
KEEP = Control("keep-scars")


def mark(effect: Effect) -> str:
    """Stands for it in a menu. Its place in the list would count the secret ones."""
    return str(zlib.crc32(effect.text.encode()))


def offer(seen: SeenEntry) -> Reply | None:
    marked = [bold(seen.sight.name(being)) for event in seen.every(ev.InvestigationBegun) for being in event.healed]
    if not marked:
        return None
    text, id = f"{some(marked)} may keep what they went through as scars.", seen.entry.id
    if not seen.entry.stands:
        return Reply(f"~~{text}~~ (taken back)", private=False, card=Card("scars-offer", id, id))
    buttons = [SCARS.button("Keep scars", style=Style.MAIN)]
    return Reply(text, buttons=buttons, private=False, card=Card("scars-offer", id, id))


def whose(beings: Sequence[Investigator]) -> Reply:
    if not beings:
        return Reply("Nothing is left for you to keep as a scar. /investigator edit adds any that you like.")
    choices = [Choice(being.name, str(being.id)) for being in beings[:MAX_CHOICES]]
    return Reply("Whose scars?", menus=[Menu(SCARS_OF.at(), "Choose an Investigator", choices)])


def choice(being: Investigator, possible: Sequence[Effect]) -> Reply:
    card = Card("scars", being.id, being.id, Live.WHOLE)
    if not possible:
        return Reply(f"Nothing more is on offer for {bold(being.name)}.", card=card)
    choices = [
        Choice(effect.text, mark(effect), "A secret until it is kept" if effect.secret else "")
        for effect in possible[:MAX_CHOICES]
    ]
    return Reply(
        f"What does {bold(being.name)} still carry? A scar stays on the sheet, and changes no roll.",
        menus=[Menu(KEEP.at(being.id), "Keep as scars", choices, most=MAX_CHOICES)],
        card=card,
    )
