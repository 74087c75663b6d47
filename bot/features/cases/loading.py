"""Loads a case: first a preview, which holds the file and stores nothing, then Begin, Update or Add."""

import asyncio
from collections.abc import Callable

import discord

from bot.campaigns import exports
from bot.campaigns.cache import Campaign
from bot.dispatch.actions import act, writer
from bot.dispatch.controls import tapped
from bot.dispatch.heavy_work import download, heavy_slot
from bot.dispatch.pipeline import Needs
from bot.dispatch.visit import Visit
from bot.errors import AlreadyDone
from bot.features.board.access import lacking_here
from bot.features.cases import preview as previews
from bot.features.cases import views as cases
from bot.features.cases.changes import describe
from bot.features.joining.ready_mades import any_ready_made
from bot.features.screen.things import ThingPage
from bot.files.case_files import OpenedCase, read_case_file
from bot.messages.replies import File, Reply
from bot.results.replies import follow_ups
from bot.sample import loader as sample_case
from engine import limits
from engine.action.play import Play
from engine.action.visibility import TABLE, Sight
from engine.errors import Refusal
from engine.model.house_rules import DEFAULT_RULES
from engine.model.notes import Note
from engine.names import clean_name
from engine.rules.cases.loading import add_case, begin_case
from engine.rules.cases.matching import find_earlier
from engine.rules.cases.placing import Outcome
from engine.rules.cases.updating import update_case

Load = Callable[[Play], Outcome]
Way = Callable[[Visit, OpenedCase], Load]

_MAX_PREVIEWED = 2


def _require_permission(visit: Visit) -> None:
    if visit.campaign_id and not visit.viewer.overseer:
        raise Refusal(f"Only an Overseer of {visit.listing.name} can load a case. /campaign info shows who they are.")


def _beginning(visit: Visit, opened: OpenedCase) -> Load:
    return lambda play: begin_case(play, opened.case, writer(visit))


def _adding(visit: Visit, opened: OpenedCase) -> Load:
    return lambda play: add_case(play, opened.case, writer(visit))


def _updating(visit: Visit, opened: OpenedCase) -> Load:
    return lambda play: update_case(play, opened.case, writer(visit), describe)


def new_campaign(visit: Visit) -> Campaign:
    """A temporary campaign, never stored, in which to try a load."""
    services = visit.services
    campaign = Campaign(visit.id, services.database, services.journal, services.allowance)
    campaign.guild = visit.member.guild
    return campaign


async def _tried(visit: Visit, way: Way, opened: OpenedCase) -> Outcome | Refusal:
    """Tries a load on a copy of the game, with every limit of the real one. Returns the outcome or the refusal."""
    campaign = visit.loaded_campaign or new_campaign(visit)
    play = Play(campaign.game, visit.viewer._replace(overseer=True), visit.services.dice, visit.id)
    try:
        outcome = await asyncio.to_thread(way(visit, opened), play)
        await campaign.require_room_for(await asyncio.to_thread(play.entry), play.game, opened.pictures)
    except Refusal as refusal:
        return refusal
    return outcome


async def open_upload(visit: Visit, upload: discord.Attachment | None) -> tuple[OpenedCase, list[File]]:
    if upload is None:
        return await asyncio.to_thread(sample_case.opened), [sample_case.text(), sample_case.zipped()]
    file = File(upload.filename, await download(visit, upload))
    return await asyncio.to_thread(read_case_file, *file), [file]


async def preview(visit: Visit, upload: discord.Attachment | None) -> Reply:
    _require_permission(visit)
    async with heavy_slot(visit):
        opened, files = await open_upload(visit, upload)
        findings = await asyncio.to_thread(opened.findings)
        tried = previews.Preview(opened.case, findings, opened.outline.files, await _tried(visit, _beginning, opened))
        if visit.campaign_id:
            earlier = await asyncio.to_thread(find_earlier, visit.game, opened.case)
            if earlier:
                tried = tried._replace(update=await _tried(visit, _updating, opened))
            if not (earlier and earlier.has_most_of(opened.case)):
                tried = tried._replace(add=await _tried(visit, _adding, opened))
    shown = [picture for picture in opened.pictures if picture.name in opened.case.opening.thing.pictures]
    files += [File(picture.name, picture.data) for picture in shown[:_MAX_PREVIEWED]]
    return previews.previewed(tried, visit.id, files, sample=not upload)


def held_file(visit: Visit) -> discord.Attachment:
    """The case file attached to the tapped preview. Refuses a user who may not load it."""
    _require_permission(visit)
    if not (visit.interaction.message and visit.interaction.message.attachments):
        raise Refusal("That file is no longer there. Run /case load again.")
    return visit.interaction.message.attachments[0]


async def _held(visit: Visit, once: int, *, sample: bool) -> OpenedCase:
    """Reads the case attached to the tapped preview.

    Call it inside `heavy_slot`, so that an earlier tap has finished.
    """
    await visit.enter(visit.campaign_id)
    _require_permission(visit)
    if visit.campaign_id and await visit.services.journal.done_for(visit.campaign_id, once):
        raise AlreadyDone
    opened, _ = await open_upload(visit, None if sample else held_file(visit))
    return opened


async def _start_a_campaign(visit: Visit, opened: OpenedCase) -> None:
    """Starts a campaign for a case. It tries the load first, so that a refusal leaves no empty campaign."""
    if isinstance(refusal := await _tried(visit, _beginning, opened), Refusal):
        raise refusal
    name, contents = _campaign_name(opened.case.title), exports.new_campaign(DEFAULT_RULES, visit.id)
    listing = await visit.services.directory.start(visit.member, visit.id, name, None, contents)
    await visit.enter(listing.id)


def _campaign_name(title: str) -> str:
    try:
        return clean_name(title[: limits.NAME])
    except Refusal:
        return "Our campaign"


async def begin(visit: Visit, once: int, *, sample: bool) -> Reply:
    async with heavy_slot(visit):
        opened = await _held(visit, once, sample=sample)
        if not visit.campaign_id:
            await _start_a_campaign(visit, opened)
        done = await act(visit, _beginning(visit, opened), once=once, heavy=True, pictures=opened.pictures)
    note, table = done.game.all(Note)[done.outcome.opening], Sight(done.game, TABLE)
    shown = table.record(note)
    assert shown
    opening_shown = cases.opening(shown, table, done.entry.id, ready_made=any_ready_made(done.game))
    public = [opening_shown, *follow_ups(table.entry(done.entry))]
    advice = [Reply("\n".join(lacking))] if (lacking := lacking_here(visit)) else []
    card = await ThingPage(note.id).draw(visit.campaign, visit.viewer)
    return cases.begun(note, done.entry).replace(update=True, also=[*public, *advice, card])


async def _load_here(visit: Visit, way: Way, once: int, *, sample: bool) -> Reply:
    async with heavy_slot(visit):
        opened = await _held(visit, once, sample=sample)
        done = await act(visit, way(visit, opened), once=once, heavy=True, pictures=opened.pictures)
    return cases.loaded(done.outcome, done.entry).replace(update=True)


@tapped(previews.BEGIN_CASE, Needs.NOTHING)
async def on_begin(visit: Visit, preview: int, sample: int) -> Reply:
    return await begin(visit, preview, sample=bool(sample))


@tapped(previews.ADD_CASE, Needs.OVERSEER)
async def on_add(visit: Visit, preview: int, sample: int) -> Reply:
    return await _load_here(visit, _adding, preview, sample=bool(sample))


@tapped(previews.UPDATE_CASE, Needs.OVERSEER)
async def on_update(visit: Visit, preview: int, sample: int) -> Reply:
    return await _load_here(visit, _updating, preview, sample=bool(sample))
