"""/campaign."""

from collections.abc import Iterable
from typing import Annotated, Literal

import discord
from discord.ext.commands import GroupCog

from bot.dispatch import suggestions as suggest
from bot.dispatch.commands import Option, Suggest, slash
from bot.dispatch.heavy_work import download, heavy_slot
from bot.dispatch.pipeline import Needs
from bot.dispatch.visit import Visit
from bot.features.setup import views
from bot.features.setup.controls import start_campaign
from bot.features.setup.transfers import export_campaign, import_campaign
from bot.features.tables.controls import suggest_tables, table_command
from bot.listings import Listing, Scope
from bot.messages.replies import Choice, Form, Reply
from bot.results.replies import act_and_reply
from engine import limits
from engine.constants import TRACKS
from engine.errors import Refusal, listed
from engine.model.house_rules import DEFAULT_RULES, RULE_NAMES, RULES, Lethality, usual_values
from engine.names import DETAIL, Names
from engine.parsing.house_rules import parse_rule
from engine.rules.house_rules import set_rule
from engine.rules.investigations import begin_investigation


def _rules(visit: Visit, typed: str) -> Iterable[Choice]:
    return (Choice(f"{rule}{DETAIL}{RULES[rule]}", rule) for rule in RULE_NAMES.suggest(typed))


def _values(visit: Visit, typed: str) -> Iterable[Choice]:
    usual = [*usual_values(RULE_NAMES.find(suggest.given(visit, "rule") or "")), "default"]
    return suggest.plain_choices([value for value in usual if value.startswith(typed.lower())] or [typed])


def _campaigns(*, deleted: bool) -> Suggest:
    async def suggestions(visit: Visit, typed: str) -> Iterable[Choice]:
        return suggest.plain_choices(
            Names("campaign", await visit.services.directory.managed_by(visit.member, deleted=deleted)).suggest(typed)
        )

    return suggestions


Where = Annotated[Scope, Option("Where it applies; the server if that has no campaign yet, else this channel")]
Which = Annotated[str, Option("Which campaign; by default the one played here", suggest=_campaigns(deleted=False))]
Deleted = Annotated[str, Option("Which campaign; needed if you have deleted several", suggest=_campaigns(deleted=True))]


async def _named(visit: Visit, name: str | None, *, deleted: bool = False) -> Listing:
    if name is None and not deleted and visit.campaign_id:
        return visit.listing
    mine, kind = (
        await visit.services.directory.managed_by(visit.member, deleted=deleted),
        "deleted campaign" if deleted else "campaign",
    )
    if not mine:
        raise Refusal(f"You oversee no {kind} on this server. That is for its Overseers, or Manage Server.")
    if name is None and len(mine) > 1:
        raise Refusal(f"Say which with the campaign option: {listed(list(mine)[:8], 'or')}.")
    return Names(kind, mine).find(name) if name else next(iter(mine.values()))


class Campaign(GroupCog, group_name="campaign", group_description="Start, set up and look after a campaign"):
    @slash(Needs.LISTING)
    async def start(
        self,
        visit: Visit,
        name: Annotated[str, Option("What the campaign is called", most=limits.NAME)],
        scope: Where | None = None,
        lethality: Annotated[
            Lethality, Option("5, 3 or 1 Death Marks kill; normal by default")
        ] = DEFAULT_RULES.lethality,
    ) -> Reply:
        """Start a campaign, with you as its Overseer"""
        return await start_campaign(visit, name, scope, lethality)

    @slash()
    async def info(self, visit: Visit) -> Reply:
        """See this campaign's scope, Overseers and house rules"""
        own_tables = [table for kind in TRACKS if (table := visit.game.own_table(kind))]
        return views.info(visit.listing, visit.game.rules, own_tables)

    @slash()
    async def overseer(
        self,
        visit: Visit,
        who: Annotated[discord.User | discord.Role, Option("A user or a role")],
        action: Annotated[Literal["add", "remove"], Option("Add by default")] = "add",
    ) -> Reply:
        """Add or remove an Overseer; for Overseers and Manage Server"""
        role, add = isinstance(who, discord.Role), action == "add"
        listing = await visit.services.directory.set_overseer(
            visit.member, visit.campaign_id, who.id, role=role, add=add
        )
        if not add:
            visit.campaign.untrack_overseer_views()
        return views.appointed(listing, who.mention, added=add)

    @slash(Needs.OVERSEER)
    async def set(
        self,
        visit: Visit,
        rule: Annotated[str, Option("Which house rule", suggest=_rules)],
        value: Annotated[str, Option("Its new value, or default", suggest=_values)],
    ) -> Reply:
        """change lethality or another house rule"""
        return await act_and_reply(visit, lambda play: set_rule(play, parse_rule(rule, value)))

    @slash(Needs.OVERSEER)
    async def table(
        self,
        visit: Visit,
        table: Annotated[
            str, Option("fear, vitality, or the name of a secret table", most=limits.TITLE, suggest=suggest_tables)
        ],
        file: Annotated[discord.Attachment, Option("A text file with one row a line; leave it out to paste them")]
        | None = None,
        starter: Annotated[bool, Option("Go back to Veil's starter table")] = False,
        remove: Annotated[bool, Option("Remove a secret table")] = False,
    ) -> Reply | Form:
        """replace an Effect Table, or make a secret table to /roll on"""
        return await table_command(visit, table, file, starter=starter, remove=remove)

    @slash(Needs.OVERSEER, name="new-investigation")
    async def new_investigation(
        self, visit: Visit, name: Annotated[str, Option("Its title", most=limits.NAME)]
    ) -> Reply:
        """begin a new Investigation, with the party rested"""
        return await act_and_reply(visit, lambda play: begin_investigation(play, name))

    @slash(Needs.OVERSEER)
    async def export(self, visit: Visit) -> Reply:
        """get the campaign as a file, secrets and pictures included"""
        return await export_campaign(visit)

    @slash(Needs.LISTING, name="import")
    async def load(
        self,
        visit: Visit,
        file: Annotated[discord.Attachment, Option("A file from /campaign export")],
        scope: Where | None = None,
    ) -> Reply:
        """Make a new campaign from a file, with you as its Overseer"""
        async with heavy_slot(visit):
            return await import_campaign(visit, await download(visit, file), scope)

    @slash(Needs.LISTING)
    async def move(
        self,
        visit: Visit,
        campaign: Which | None = None,
        scope: Annotated[Scope, Option("Where it applies from now on; this channel by default")] | None = None,
    ) -> Reply:
        """Move a campaign to here; for Overseers and Manage Server"""
        return views.placed(
            await visit.services.directory.move(visit.member, (await _named(visit, campaign)).id, scope)
        )

    @slash(Needs.LISTING)
    async def delete(self, visit: Visit, campaign: Which | None = None) -> Reply:
        """Delete a campaign, restorable for 30 days; for Overseers and Manage Server"""
        target = await _named(visit, campaign) if campaign else visit.listing
        listing = await visit.services.directory.delete(visit.member, target.id)
        visit.leave()
        return views.deleted(listing)

    @slash(Needs.LISTING)
    async def restore(
        self,
        visit: Visit,
        campaign: Deleted | None = None,
        scope: Annotated[Scope, Option("Where it applies; by default as before, or else here")] | None = None,
    ) -> Reply:
        """Bring back a deleted campaign; for Overseers and Manage Server"""
        target = await _named(visit, campaign, deleted=True)
        return views.placed(await visit.services.directory.restore(visit.member, target.id, scope))

    @slash(Needs.LISTING)
    async def erase(self, visit: Visit, campaign: Deleted | None = None) -> Reply:
        """Erase a deleted campaign for good, to make room; it asks first"""
        listing = await _named(visit, campaign, deleted=True)
        visit.leave()
        return views.erase_warning(listing)
