"""Routing buttons, menus and forms to their handlers by `custom_id` alone, so that they outlive restarts."""

import inspect
from collections.abc import Awaitable, Callable, Iterable, Sequence
from typing import NamedTuple, TypeVar

import discord

from bot.dispatch.drafts import load_draft
from bot.dispatch.errors import RETRY
from bot.dispatch.pipeline import Needs, RefusedForm, admit
from bot.dispatch.visit import Visit
from bot.messages.replies import Control, Form, Reply, parse_custom_id, split_stamp
from engine.errors import Refusal

Handler = TypeVar("Handler", bound=Callable[..., Awaitable[Reply | Form]])


class Route(NamedTuple):
    """A control's handler, and how many values its address has."""

    handler: Callable[..., Awaitable[Reply | Form]]
    needs: Needs
    values: int


ROUTES: dict[tuple[str, bool], Route] = {}  # by the control's name, and whether it is a form


def _routed(controls: Iterable[Control], needs: Needs, *, form: bool) -> Callable[[Handler], Handler]:
    def register(handler: Handler) -> Handler:
        for control in controls:
            assert (control.name, form) not in ROUTES, f"{control.name} has two handlers"
            ROUTES[control.name, form] = Route(handler, needs, len(inspect.signature(handler).parameters) - 1)
        return handler

    return register


def tapped(control: Control | Sequence[Control], needs: Needs = Needs.CAMPAIGN) -> Callable[[Handler], Handler]:
    """Declares the handler for a button or a menu. It takes the visit, then the values of the control's address."""
    return _routed([control] if isinstance(control, Control) else control, needs, form=False)


def submitted(control: Control, needs: Needs = Needs.CAMPAIGN) -> Callable[[Handler], Handler]:
    """Declares the handler for a form. The same control, tapped, must open that form: a retry does just that."""
    return _routed([control], needs, form=True)


async def handle_control(visit: Visit) -> Reply | Form:
    form = visit.interaction.type is discord.InteractionType.modal_submit
    return await _follow(visit, visit.interaction.custom_id or "", form=form)


async def _follow(visit: Visit, custom_id: str, *, form: bool) -> Reply | Form:
    custom_id, stamp = split_stamp(custom_id)
    address, campaign = parse_custom_id(custom_id)
    route = ROUTES.get((address.name, form))
    if route is None or route.values != len(address.values):
        raise Refusal("That button is from another version of Veil. Run the command again.")
    await admit(visit, route.needs, campaign)
    if form and stamp:
        current = await ROUTES[address.name, False].handler(visit, *address.values)
        if isinstance(current, Form) and current.stamp != stamp:
            raise Refusal(
                "That has changed since you opened the form, so nothing was saved. Sending it again overwrites it."
            )
    return await route.handler(visit, *address.values)


@tapped(RETRY, Needs.NOTHING)
async def on_retry(visit: Visit, draft: int) -> Reply | Form:
    typed = await load_draft(visit, RefusedForm, draft)
    form = await _follow(visit, typed.custom_id, form=False)
    if isinstance(form, Form):
        picks = typed.picks or {}
        fields = (
            field._replace(value=typed.fields.get(field.name, field.value), picked=picks.get(field.name, ()))
            for field in form.fields
        )
        return form._replace(fields=list(fields))
    return form
