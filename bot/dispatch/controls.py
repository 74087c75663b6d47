"""Routing buttons, menus and forms to their cogs by `custom_id` alone, so that they outlive restarts."""

import inspect
from collections.abc import Awaitable, Callable, Iterable, Sequence
from typing import NamedTuple, TypeVar

import discord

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


def _marked(controls: Iterable[Control], needs: Needs, *, form: bool) -> Callable[[Handler], Handler]:
    def mark(handler: Handler) -> Handler:
        vars(handler).setdefault("routes", []).extend(((control.name, form), needs) for control in controls)
        return handler

    return mark


def tapped(control: Control | Sequence[Control], needs: Needs = Needs.CAMPAIGN) -> Callable[[Handler], Handler]:
    """A cog's handler for a button or a menu. It takes the visit, then the values of the control's address."""
    return _marked([control] if isinstance(control, Control) else control, needs, form=False)


def submitted(control: Control, needs: Needs = Needs.CAMPAIGN) -> Callable[[Handler], Handler]:
    """A cog's handler for a form. The same control, tapped, must open that form: a retry does just that."""
    return _marked([control], needs, form=True)


class Router:
    """Every cog's handlers, by the name of their control and whether it is a form."""

    def __init__(self) -> None:
        self.routes: dict[tuple[str, bool], Route] = {}
        self.add(self)

    def add(self, cog: object) -> None:
        for name, member in vars(type(cog)).items():
            for key, needs in vars(member).get("routes", ()) if inspect.isfunction(member) else ():
                handler = getattr(cog, name)
                assert key not in self.routes, f"{key} has two handlers"
                self.routes[key] = Route(handler, needs, len(inspect.signature(handler).parameters) - 1)

    async def handle(self, visit: Visit) -> Reply | Form:
        form = visit.interaction.type is discord.InteractionType.modal_submit
        return await self._follow(visit, visit.interaction.custom_id or "", form=form)

    async def _follow(self, visit: Visit, custom_id: str, *, form: bool) -> Reply | Form:
        custom_id, stamp = split_stamp(custom_id)
        address, campaign = parse_custom_id(custom_id)
        route = self.routes.get((address.name, form))
        if route is None or route.values != len(address.values):
            raise Refusal("That button is from another version of Veil. Run the command again.")
        await admit(visit, route.needs, campaign)
        if form and stamp:
            current = await self.routes[address.name, False].handler(visit, *address.values)
            if isinstance(current, Form) and current.stamp != stamp:
                raise Refusal(
                    "That has changed since you opened the form, so nothing was saved. Sending it again overwrites it."
                )
        return await route.handler(visit, *address.values)

    @tapped(RETRY, Needs.NOTHING)
    async def retry(self, visit: Visit, draft: int) -> Reply | Form:
        typed = await visit.draft(RefusedForm, draft)
        form = await self._follow(visit, typed.custom_id, form=False)
        if isinstance(form, Form):
            picks = typed.picks or {}
            fields = (
                field._replace(value=typed.fields.get(field.name, field.value), picked=picks.get(field.name, ()))
                for field in form.fields
            )
            return form._replace(fields=list(fields))
        return form
