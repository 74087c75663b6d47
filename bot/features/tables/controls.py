"""What /campaign table does, and the buttons and forms of tables."""

import asyncio
from collections.abc import Iterable

import discord

from bot.dispatch import suggestions as suggest
from bot.dispatch.actions import act
from bot.dispatch.controls import submitted, tapped
from bot.dispatch.heavy_work import download, heavy_slot
from bot.dispatch.pipeline import Needs
from bot.dispatch.visit import Visit
from bot.features.tables import views as tables
from bot.files.text import decode
from bot.messages.replies import Choice, Form, Reply, Style
from bot.results.replies import act_and_reply, result_of
from engine.constants import TRACKS, Track
from engine.errors import Refusal
from engine.parsing.free_rolls import EFFECT_TABLES, parse_table_name
from engine.parsing.tables import read_table
from engine.rules.house_rules import replace_table, restore_starter_table
from engine.rules.named_tables import find_table, put_table, remove_table, roll_table, table_names


def suggest_tables(visit: Visit, typed: str) -> Iterable[Choice]:
    """Suggests the tables, and also the typed text as the name of a new one."""
    names = table_names(visit.sight)
    begun = [*EFFECT_TABLES.beginning_with(typed), *names.beginning_with(typed)]
    known = not typed.strip() or EFFECT_TABLES.exact(typed) or names.exact(typed)
    return suggest.plain_choices(begun if known else [*begun, typed])


async def table_command(
    visit: Visit, name: str, file: discord.Attachment | None, *, starter: bool, remove: bool
) -> Reply | Form:
    if sum(map(bool, (file, starter, remove))) > 1:
        raise Refusal(f"Give a file or choose {'remove' if remove else 'starter'}, not both.")
    kind = EFFECT_TABLES.exact(name)
    if kind and (starter or remove):
        return await act_and_reply(visit, lambda play: restore_starter_table(play, kind))
    if starter:
        raise Refusal("Only the Fear and Vitality Effect Tables have a starter. To drop another, choose remove.")
    if remove:
        return await act_and_reply(visit, lambda play: remove_table(play, name))
    known = None if kind else table_names(visit.sight).exact(name)
    if file is None:
        if kind:
            return tables.table_form(kind, visit.game.own_table(kind))
        return tables.named_form(known) if known else tables.new_form(parse_table_name(name))
    async with heavy_slot(visit):
        text = await asyncio.to_thread(decode, await download(visit, file))
    if kind:
        return await _replace(visit, kind, text)
    return await _put(visit, known.id if known else parse_table_name(name), text)


async def _replace(visit: Visit, kind: Track, text: str) -> Reply:
    reading = await asyncio.to_thread(read_table, text)
    reply = await act_and_reply(visit, lambda play: replace_table(play, kind, reading.rows))
    return reply.replace(body=tables.as_read(reading))


async def _put(visit: Visit, which: str | int, text: str) -> Reply:
    reading = await asyncio.to_thread(read_table, text)
    done = await act(visit, lambda play: put_table(play, which, reading.rows))
    reply, roll = result_of(visit, done), tables.ROLL_TABLE.button("Roll", done.outcome, style=Style.MAIN)
    return reply.replace(body=tables.as_read(reading), buttons=[roll, *reply.buttons])


@tapped(tables.TABLE, Needs.OVERSEER)
async def on_effects_form(visit: Visit, kind: int) -> Form:
    return tables.table_form(TRACKS[kind], visit.game.own_table(TRACKS[kind]))


@submitted(tables.TABLE, Needs.OVERSEER)
async def on_effects_pasted(visit: Visit, kind: int) -> Reply:
    return await _replace(visit, TRACKS[kind], visit.fields["rows"])


@tapped(tables.NEW_TABLE, Needs.OVERSEER)
async def on_new_form(visit: Visit) -> Form:
    return tables.new_form("")


@submitted(tables.NEW_TABLE, Needs.OVERSEER)
async def on_new_pasted(visit: Visit) -> Reply:
    name = parse_table_name(visit.fields["name"])
    if known := table_names(visit.sight).exact(name):
        raise Refusal(f"There is already a table called {known.name}. Choose another name.")
    return await _put(visit, name, visit.fields["rows"])


@tapped(tables.EDIT_TABLE, Needs.OVERSEER)
async def on_named_form(visit: Visit, table: int) -> Form:
    return tables.named_form(find_table(visit.sight, table))


@submitted(tables.EDIT_TABLE, Needs.OVERSEER)
async def on_named_pasted(visit: Visit, table: int) -> Reply:
    return await _put(visit, table, visit.fields["rows"])


@tapped(tables.ROLL_TABLE, Needs.OVERSEER)
async def on_roll(visit: Visit, table: int) -> Reply:
    rolled = await act_and_reply(visit, lambda play: roll_table(play, table))
    return tables.table_card(find_table(visit.sight, table), visit.sight).replace(update=True, also=rolled.flattened())
