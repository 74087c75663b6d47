"""Answering a question, and opening a topic from a button."""

from bot.dispatch.controls import tapped
from bot.dispatch.pipeline import Needs
from bot.dispatch.visit import Visit
from bot.features.rules import views
from bot.features.rules.effects import find_effect
from bot.features.rules.personal import is_about_asker, own_numbers
from bot.features.rules.search import TOPIC_NAMES, look_up
from bot.features.rules.topics import BY_ID
from bot.messages.replies import Reply
from engine.errors import Refusal
from engine.model.game import Game


def answer(question: str, game: Game, asker: int | None = None, *, public: bool = False) -> Reply:
    """The reply to a rules question. A reply that finds no rule is always private."""
    found, row = look_up(question), find_effect(question, game)
    if row and not TOPIC_NAMES.exact(question) and (row.by_name or not found.sure):
        return views.effect(row, game).replace(private=not public)
    if not found.answers:
        return views.no_rule(question, found)
    who = game.current(asker) if asker and is_about_asker(question) else None
    numbers = own_numbers(found.answers[0].topic, who, game.rules, public=public)
    return views.answer(found, game, numbers).replace(private=not public)


@tapped(views.TOPIC, Needs.NOTHING)
async def on_topic(visit: Visit, id: int) -> Reply:
    if (topic := BY_ID.get(id)) is None:
        raise Refusal("That topic has a new name. Look it up with /rules.")
    return views.in_full(topic, visit.game)
