"""Declaring slash commands. A cog's method takes a visit and its options, and returns a reply or a form."""

import functools
import inspect
import logging
from collections.abc import Awaitable, Callable, Iterable, Mapping
from dataclasses import dataclass
from itertools import islice
from types import NoneType
from typing import Annotated, Any, get_args, get_origin

import discord
from discord import app_commands

from bot.dispatch.pipeline import Needs, admit, serve
from bot.dispatch.services import Services
from bot.dispatch.visit import Visit
from bot.errors import StorageError, log_fault
from bot.messages import fitting
from bot.messages.replies import MAX_CHOICES, Choice, Form, Reply
from engine import limits
from engine.action.exposure import Exposure
from engine.errors import Refusal
from engine.names import DETAIL

log = logging.getLogger(__name__)

Suggest = Callable[[Visit, str], Iterable[Choice] | Awaitable[Iterable[Choice]]]
Method = Callable[..., Awaitable[Reply | Form]]


@dataclass(frozen=True, eq=False)
class Option:
    """A command's option, declared in a parameter's `Annotated`. `most` limits a number, or a text's length.

    Anyone can read a command's options above its public reply, and `exposure` says how much this one could reveal.
    """

    description: str
    least: int | None = None
    most: int | None = None
    suggest: Suggest | None = None
    choices: Mapping[str, int] | None = None
    exposure: Exposure = Exposure.SECRETS


def _services(interaction: discord.Interaction) -> Services:
    services: Services = vars(interaction.client)["services"]
    return services


def _declared(parameter: inspect.Parameter) -> tuple[Any, Option]:
    """A parameter's type in the form that discord.py needs, and its `Option`."""
    annotation = parameter.annotation
    if get_origin(annotation) is not Annotated:
        annotation = next(part for part in get_args(annotation) if part is not NoneType)
    kind, option = get_args(annotation)
    if kind is str:
        # No minimum length, because while such an option is empty, Discord may stop suggesting for the others.
        kind = app_commands.Range[str, None, option.most or limits.REASON]
    elif kind is int and not option.choices:
        kind = app_commands.Range[int, option.least, option.most]
    return kind, option


def _place(interaction: discord.Interaction, option: str) -> tuple[object, ...]:
    return interaction.user.id, interaction.channel_id, interaction.command, option


def _completer(suggest: Suggest, needs: Needs, option: str) -> Any:
    """Wraps `suggest` for discord.py. It checks access as the command does, since autocomplete does not run that."""

    async def complete(interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
        visit = None
        try:
            visit = Visit(_services(interaction), interaction)
            await admit(visit, needs)
            found = suggest(visit, typed.partition(DETAIL)[0])
            choices = await found if inspect.isawaitable(found) else found
            fit = (choice for choice in choices if 0 < len(choice.value.strip()) <= fitting.CHOICE)
            offered = visit.services.labels.offer(_place(interaction, option), islice(fit, MAX_CHOICES))
            return [app_commands.Choice(name=choice.label, value=choice.value) for choice in offered]
        except (Refusal, StorageError):
            return []
        except Exception as error:
            log_fault(log, "An autocomplete", error)
            return []
        finally:
            if visit:
                visit.cleanup.close()

    return complete


def slash(
    needs: Needs = Needs.CAMPAIGN, name: str | None = None
) -> Callable[[Method], app_commands.Command[Any, ..., None]]:
    """Declares a slash command. The method's docstring is its description in Discord."""

    def declare(method: Method) -> app_commands.Command[Any, ..., None]:
        signature = inspect.signature(method)
        cog, visit, *parameters = signature.parameters.values()
        declared = {parameter.name: _declared(parameter) for parameter in parameters}
        options = {key: option for key, (_, option) in declared.items()}
        required = {parameter.name for parameter in parameters if parameter.default is parameter.empty}

        @functools.wraps(method)
        async def callback(self: object, interaction: discord.Interaction, **given: Any) -> None:
            async def work(visit: Visit) -> Reply | Form:
                await admit(visit, needs)
                filled = {}
                for key, _ in interaction.namespace:
                    option, value = options[key], given[key]
                    if option.suggest:
                        value = visit.services.labels.value(_place(interaction, key), value)
                    if value != "":
                        filled[key], visit.exposure = value, max(visit.exposure, option.exposure)
                if missing := required - filled.keys():
                    raise Refusal(f"The {min(missing)} option is empty. Fill it in.")
                visit.typed = filled.keys()
                return await method(self, visit, **filled)

            await serve(_services(interaction), interaction, work)

        plain = [parameter.replace(annotation=declared[parameter.name][0]) for parameter in parameters]
        vars(callback)["__signature__"] = signature.replace(parameters=[cog, visit, *plain])
        app_commands.describe(**{key: option.description for key, option in options.items()})(callback)
        for key, option in options.items():
            if option.suggest:
                app_commands.autocomplete(**{key: _completer(option.suggest, needs, key)})(callback)
            if option.choices:
                choices = [app_commands.Choice(name=label, value=value) for label, value in option.choices.items()]
                app_commands.choices(**{key: choices})(callback)
        description = f"{'Overseer: ' if needs == Needs.OVERSEER else ''}{method.__doc__}"
        untyped: Any = callback
        return app_commands.Command(
            name=name or method.__name__, description=description, callback=untyped, extras={"needs": needs}
        )

    return declare


def message_command(name: str, work: Callable[[Visit, discord.Message], Awaitable[Reply]]) -> app_commands.ContextMenu:
    """Declares a command on a message's right-click menu. It needs a campaign. A cog lists it in `context_menus`."""

    async def callback(interaction: discord.Interaction, message: discord.Message) -> None:
        async def admitted(visit: Visit) -> Reply:
            await admit(visit, Needs.CAMPAIGN)
            return await work(visit, message)

        await serve(_services(interaction), interaction, admitted)

    return app_commands.ContextMenu(name=name, callback=callback)
