"""A prepared thing's text on its private card: what players would see, set apart from the rest."""

from bot.messages.command_links import as_typed
from engine.links import bold_words, plain_words
from engine.model.things import Thing


def secret_half(thing: Thing) -> list[str]:
    return ["**Overseers only**", as_typed(bold_words(thing.secret))] if thing.secret else []


def halves(thing: Thing) -> list[list[str]]:
    """As paragraphs. A player's thing has no secret half, since it has passed through their sight."""
    shown = [f"> {line}" for line in as_typed(plain_words(thing.text)).splitlines()]
    return [shown, secret_half(thing)]
