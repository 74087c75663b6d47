"""Routes buttons, menus and forms to their handlers by `custom_id` alone, so that they work after a restart."""

import hashlib
import inspect
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple, TypeVar

import discord

from bot.dispatch.drafts import load_draft
from bot.dispatch.errors import RETRY, RefusedForm
from bot.dispatch.form_edits import FormOriginal, merged, with_original
from bot.dispatch.pipeline import Needs, admit
from bot.dispatch.visit import Visit
from bot.live.moments import Deadline
from bot.messages.addresses import CustomId, Valid, parse_custom_id
from bot.messages.forms import Submitted
from bot.messages.replies import MENU, Control, Form, Reply
from engine.errors import Refusal

Handler = TypeVar("Handler", bound=Callable[..., Awaitable[Reply | Form]])


class Route(NamedTuple):
    """A control's handler, and how many values its address has."""

    handler: Callable[..., Awaitable[Reply | Form]]
    needs: Needs
    values: int
    valid: Valid | None = None


ROUTES: dict[tuple[str, bool], Route] = {}  # by the control's name, and whether it is a form


def tapped(
    control: Control, needs: Needs = Needs.CAMPAIGN, *, values: int | None = None, form: bool = False
) -> Callable[[Handler], Handler]:
    """Declares the handler for a button or a menu. It takes the visit, then the values of the control's address.

    For a handler that takes `*values`, say how many `values` there are.
    """

    def register(handler: Handler) -> Handler:
        assert (control.name, form) not in ROUTES, f"{control.name} has two handlers"
        count = len(inspect.signature(handler).parameters) - 1 if values is None else values
        ROUTES[control.name, form] = Route(handler, needs, count, control.valid)
        return handler

    return register


def submitted(control: Control, needs: Needs = Needs.CAMPAIGN) -> Callable[[Handler], Handler]:
    """Declares the handler for a form. Tapping the same control must open that form, because a retry relies on it."""
    return tapped(control, needs, form=True)


async def handle_control(visit: Visit) -> Reply | Form:
    form = visit.interaction.type is discord.InteractionType.modal_submit
    address = parse_custom_id(visit.interaction.custom_id or "")
    if address.name == MENU.name and visit.picked:
        address = parse_custom_id(visit.picked[0])._replace(campaign=address.campaign)
        visit.picked = ()
    route, values = await _admitted(visit, address, form=form)
    if form and address.original:
        now = await ROUTES[address.name, False].handler(visit, *values)
        visit.fields, visit.picks, _ = await _merged_into(visit, now, address, visit.as_submitted)
    return await route.handler(visit, *values)


async def _admitted(visit: Visit, address: CustomId, *, form: bool) -> tuple[Route, Sequence[int]]:
    """The route and its values, once the user's access and the control's moment have been checked."""
    route = ROUTES.get((address.name, form))
    if route is None or not 0 <= len(address.numbers) - route.values <= bool(route.valid):
        raise Refusal("That button is from another version of Veil. Run the command again, or see /help.")
    await admit(visit, route.needs, address.campaign)
    if route.valid:
        moment = next(iter(address.numbers[route.values :]), None)
        visit.deadline, visit.once = Deadline(route.valid, moment, visit.tapped), _key(visit)
        visit.deadline.require(visit.game)
    return route, address.numbers[: route.values]


def _key(visit: Visit) -> int:
    """A key for this tap, which is the same for both taps of a double tap."""
    data: Any = visit.interaction.data
    tap = (visit.member.id, visit.tapped, visit.interaction.custom_id, *data.get("values", ()))
    return int.from_bytes(hashlib.blake2b(repr(tap).encode(), digest_size=8).digest()) >> 1


async def _merged_into(visit: Visit, now: Reply | Form, address: CustomId, typed: Submitted) -> Submitted:
    if not (address.original and isinstance(now, Form)):
        return typed
    return merged(await load_draft(visit, FormOriginal, address.original), now, typed)


@tapped(RETRY, Needs.NOTHING)
async def on_retry(visit: Visit, draft: int) -> Reply | Form:
    """Opens a refused form again, as its user had filled it in."""
    refused = await load_draft(visit, RefusedForm, draft)
    address, typed = parse_custom_id(refused.custom_id), Submitted(refused.fields, refused.picks or {}, {})
    route, values = await _admitted(visit, address, form=False)
    if not isinstance(form := await route.handler(visit, *values), Form):
        return form
    with suppress(Refusal):  # If the form's original values have expired, it opens as it was typed.
        typed = await _merged_into(visit, form, address, typed)
    fields = [
        field._replace(value=typed.fields.get(field.name, field.value), picked=typed.picks.get(field.name, ()))
        for field in form.fields
    ]
    return (await with_original(visit, form))._replace(fields=fields)
