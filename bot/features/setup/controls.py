"""The buttons, menus and forms of /campaign."""

from typing import cast

from bot.campaigns import exports
from bot.dispatch.controls import submitted, tapped
from bot.dispatch.errors import START
from bot.dispatch.heavy_work import download, heavy_slot
from bot.dispatch.pipeline import Needs
from bot.dispatch.visit import Visit
from bot.features.setup import views
from bot.features.setup.transfers import SCOPES, import_campaign
from bot.listings import Scope
from bot.messages.replies import Form, Reply
from engine.errors import Refusal
from engine.model.house_rules import DEFAULT_RULES, HouseRules, Lethality


async def start_campaign(visit: Visit, name: str, scope: Scope | None, lethality: Lethality) -> Reply:
    contents = exports.new_campaign(HouseRules(lethality=lethality), visit.id)
    listing = await visit.services.directory.start(visit.member, visit.id, name, scope, contents)
    await visit.enter(listing.id)
    return views.started(listing)


@tapped(START, Needs.NOTHING)
async def on_start_form(visit: Visit) -> Form:
    if visit.campaign_id:
        raise Refusal(f"{visit.listing.name} has been started here since. /help says what to do next.")
    return views.start_form()


@submitted(START, Needs.NOTHING)
async def on_started(visit: Visit) -> Reply:
    await on_start_form(visit)
    lethality = cast("Lethality", visit.fields["lethality"] or DEFAULT_RULES.lethality)
    return await start_campaign(visit, visit.fields["name"], None, lethality)


@tapped(views.IMPORT_HERE, Needs.LISTING)
async def on_import_anyway(visit: Visit, scope: int) -> Reply:
    """Imports the file that is attached to the question. Nothing was stored while the question waited."""
    files = visit.interaction.message.attachments if visit.interaction.message else []
    if not files:
        raise Refusal("That file is no longer there. Run /campaign import again.")
    await visit.services.directory.covered_by(visit.member, SCOPES[scope])
    async with heavy_slot(visit):
        data = await download(visit, files[0])
        return (await import_campaign(visit, data, SCOPES[scope], agreed=True)).replace(update=True)


@tapped(views.RESTORE, Needs.LISTING)
async def on_restore_tapped(visit: Visit, campaign: int) -> Reply:
    return views.placed(await visit.services.directory.restore(visit.member, campaign, None))


@tapped(views.ERASE, Needs.LISTING)
async def on_erase_confirmed(visit: Visit, campaign: int) -> Reply:
    async with heavy_slot(visit):
        return views.erased(await visit.services.directory.erase(visit.member, campaign))
