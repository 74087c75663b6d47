"""Give…, Take and Put down, and the suggestions for /give."""

from collections.abc import Iterator

from bot.dispatch import suggestions as suggest
from bot.dispatch.controls import submitted, tapped
from bot.dispatch.visit import Visit
from bot.features.gifts import views
from bot.messages.replies import Choice, Form, Reply
from bot.results.replies import act_and_reply
from engine.errors import Refusal
from engine.model.beings import Investigator
from engine.rules.gifts import give, items_of, put_down, receivers, take_evidence
from engine.rules.investigators import editable


def _giver(visit: Visit) -> Investigator:
    return editable(visit.game, visit.viewer, suggest.given(visit, "who") or None)


def suggest_items(visit: Visit, typed: str) -> Iterator[Choice]:
    return suggest.plain_choices(items_of(visit.sight, _giver(visit)).suggest(typed))


suggest_receivers = suggest.beings(lambda visit, being: being in receivers(visit.game, _giver(visit)))


@tapped(views.GIVE)
async def on_give_form(visit: Visit, being: int) -> Form:
    giver = editable(visit.game, visit.viewer, being)
    if not (items := list(items_of(visit.sight, giver).things)):
        raise Refusal(f"{giver.name} has nothing to give. Add gear with /investigator edit.")
    if not (others := receivers(visit.game, giver)):
        raise Refusal(f"Nobody else in play is with {giver.name}. Give it when they meet someone.")
    return views.give_form(giver, items, others)


@submitted(views.GIVE)
async def on_given(visit: Visit, being: int) -> Reply:
    item, to = visit.fields.get("item"), visit.fields.get("to")
    if not (item and to):
        raise Refusal("Nothing was given. Choose an item, and who gets it.")
    return await act_and_reply(visit, lambda play: give(play, item, int(to), being))


@tapped(views.TAKE)
async def on_take(visit: Visit, id: int) -> Reply:
    return await act_and_reply(visit, lambda play: take_evidence(play, id))


@tapped(views.PUT_DOWN)
async def on_put_down(visit: Visit, id: int) -> Reply:
    return await act_and_reply(visit, lambda play: put_down(play, id))
