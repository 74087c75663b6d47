"""The preview's pages Read it through, As a player and Rehearse. They keep the preview's file and change nothing.

They show a copy of the case, begun in a game that is never stored. The latest copies are cached, so pages turn quickly.
"""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass
from weakref import WeakKeyDictionary

from cachetools import LRUCache, TTLCache

from bot.campaigns.cache import Campaign
from bot.dispatch.actions import writer
from bot.dispatch.controls import tapped
from bot.dispatch.heavy_work import heavy_slot
from bot.dispatch.pipeline import Needs
from bot.dispatch.services import Services
from bot.dispatch.visit import Visit
from bot.features.cases.loading import held_file, new_campaign, open_upload, preview
from bot.features.cases.preview import AS_A_PLAYER, READ_INDEX, REHEARSE
from bot.features.cases.rehearsal import ReportLine, rehearsal_topics
from bot.features.notes.naming import kind_of, name_of
from bot.features.screen.cues import cue_choices
from bot.features.screen.index import IndexPage
from bot.features.screen.pages import INDEX, THING
from bot.features.screen.text import LINES, WIDTH, blocks_to_read, height, in_pages
from bot.features.screen.things import ThingPage
from bot.features.sheets.views import sheet
from bot.messages.addresses import Address
from bot.messages.fitting import clip
from bot.messages.replies import MAX_CHOICES, Button, Control, File, Reply, Style, menu_of
from bot.wording.text import bold, escape
from engine.action.play import Play
from engine.action.visibility import Sight, Viewer
from engine.model.beings import Entity, Investigator
from engine.model.cases import Case
from engine.model.game import Game
from engine.model.notes import Note
from engine.names import DETAIL
from engine.rules.casebook import CaseThing, case_of, find_thing
from engine.rules.cases.loading import begin_case
from engine.rules.showing import has_something_to_show

# The first value of each says whether the case is the sample.
READ_THING = Control("case-read-thing")
READ_SHEET = Control("case-read-sheet")
BACK = Control("case-preview")

# The screen's controls that only open a page, each mapped to the preview's own. All others are left out.
_PREVIEW_CONTROLS = {INDEX.name: READ_INDEX, THING.name: READ_THING}
_MAX_BYTES, _SECONDS = 64 << 20, 15 * 60
_THING_BYTES, _CHARACTER_BYTES = 4 << 10, 4
# Ids count up from this one, so a button names the same thing whenever the file is read again.
_FIRST_ID = 1


@dataclass
class CaseCopy:
    """A case loaded into a temporary game. `things` are in file order, and `rehearsed` caches the last rehearsal."""

    case: Case
    campaign: Campaign
    sight: Sight
    things: list[CaseThing]
    pictures: dict[str, File]
    rehearsed: LRUCache[str, dict[str, list[ReportLine]]]


def _size(copy: CaseCopy) -> int:
    text = sum(_THING_BYTES + _CHARACTER_BYTES * (len(thing.text) + len(thing.secret)) for thing in copy.things)
    return min(text + sum(len(picture.data) for picture in copy.pictures.values()), _MAX_BYTES)


# A cache for each running bot, keyed by the id of the preview's attachment.
_CACHES: WeakKeyDictionary[Services, TTLCache[int, CaseCopy]] = WeakKeyDictionary()


async def _copy_of(visit: Visit, *, sample: bool) -> CaseCopy:
    """The temporary copy of the case that is attached to the tapped preview."""
    file = held_file(visit)
    cache = _CACHES.setdefault(visit.services, TTLCache(_MAX_BYTES, _SECONDS, getsizeof=_size))
    if copy := cache.get(file.id):
        return copy
    async with heavy_slot(visit):
        opened, _ = await open_upload(visit, None if sample else file)
        campaign, viewer = new_campaign(visit), Viewer(visit.member.id, overseer=True)
        play = Play(Game(), viewer, visit.services.dice, _FIRST_ID)
        await asyncio.to_thread(begin_case, play, opened.case, writer(visit))
    campaign.game, sight = play.game, Sight(play.game, viewer)
    things = case_of(play.game, sight, play.game.scene.investigation)
    pictures = {picture.name: File(picture.name, picture.data) for picture in opened.pictures}
    cache[file.id] = copy = CaseCopy(opened.case, campaign, sight, things, pictures, LRUCache(1))
    return copy


def _in_the_preview(page: Reply, copy: CaseCopy, sample: int, buttons: Sequence[Button] = ()) -> Reply:
    """A screen page with its controls replaced by the preview's own, followed by `buttons`."""

    def in_preview(address: Address | None) -> Address | None:
        control = _PREVIEW_CONTROLS.get(address.name) if address else None
        return control.at(sample, *address.values) if address and control else None

    menus = [
        (menu.prompt, [each._replace(address=to) for each in menu.choices if (to := in_preview(each.address))])
        for menu in page.menus
    ]
    own = [Button(to, each.label) for each in page.buttons if (to := in_preview(each.address))]
    return Reply(
        page.text,
        page.body,
        page.footer,
        menus=[menu for prompt, choices in menus for menu in menu_of(prompt, choices)],
        buttons=[*own, *buttons, BACK.button("Preview", sample)],
        files=[copy.pictures[name] for name in page.pictures if name in copy.pictures],
        update=True,
        keeps_first_file=True,
    )


def _open(thing: CaseThing, label: str, sample: int, style: Style = Style.QUIET) -> Button:
    return READ_THING.button(label, sample, thing.id, 0, 0, style=style)


@tapped(READ_INDEX, Needs.NOTHING)
async def on_index(visit: Visit, sample: int, investigation: int, section: int, number: int) -> Reply:
    copy = await _copy_of(visit, sample=bool(sample))
    page = await IndexPage(investigation, section, number).render(copy.campaign, copy.sight)
    start = _open(copy.things[0], "From the start", sample, Style.MAIN)
    return _in_the_preview(page.replace(footer="Nothing is loaded."), copy, sample, [start])


@tapped(READ_THING, Needs.NOTHING)
async def on_thing(visit: Visit, sample: int, id: int, reveals: int, number: int) -> Reply:
    copy = await _copy_of(visit, sample=bool(sample))
    thing = find_thing(copy.sight, id)
    page = await ThingPage(id, reveals, number).render(copy.campaign, copy.sight)
    cues = DETAIL.join(dict.fromkeys(choice.label for choice in cue_choices(thing, copy.sight)))
    at = [each.id for each in copy.things].index(id)
    buttons = [
        *([READ_SHEET.button("Sheet", sample, id)] if isinstance(thing, Entity | Investigator) else []),
        *(_open(each, "Next card", sample) for each in copy.things[at + 1 : at + 2]),
        READ_INDEX.button("Index", sample, 0, 0, 0),
    ]
    return _in_the_preview(page.replace(footer=cues and clip(f"Cues: {cues}", 3 * WIDTH)), copy, sample, buttons)


@tapped(READ_SHEET, Needs.NOTHING)
async def on_sheet(visit: Visit, sample: int, id: int) -> Reply:
    copy = await _copy_of(visit, sample=bool(sample))
    being = find_thing(copy.sight, id)
    assert isinstance(being, Entity | Investigator)
    return _in_the_preview(sheet(being, copy.sight), copy, sample, [_open(being, "Back", sample)])


@tapped(AS_A_PLAYER, Needs.NOTHING)
async def on_as_a_player(visit: Visit, sample: int, at: int, number: int) -> Reply:
    """Pages through what players could be shown of each thing, in the file's order."""
    copy = await _copy_of(visit, sample=bool(sample))
    opening, *rest = copy.things
    things = [opening, *(each for each in rest if not isinstance(each, Note) or has_something_to_show(each))]
    at = min(at, len(things) - 1)
    pages = in_pages(blocks_to_read(things[at].replace(secret="", secret_pictures=()), copy.sight), LINES)
    number = min(number, len(pages) - 1)
    paging = {
        "Previous": (at, number - 1) if number else (at - 1, 0),
        "Read on": (at, number + 1) if number + 1 < len(pages) else (at + 1, 0),
    }
    buttons = [AS_A_PLAYER.button(label, sample, *to) for label, to in paging.items() if 0 <= to[0] < len(things)]
    first = max(min(at - MAX_CHOICES // 4, len(things) - MAX_CHOICES), 0)
    nearby = [
        AS_A_PLAYER.button(name_of(each), sample, to, 0).as_choice(kind_of(each))
        for to, each in enumerate(things[first : first + MAX_CHOICES], first)
    ]
    page = pages[number]
    reply = Reply(
        bold(name_of(things[at])),
        "" if page.picture else page.text or "*Only the title.*",
        f"As a player{DETAIL}{at + 1:,} of {len(things):,}",
        pictures=[page.picture],
    )
    return _in_the_preview(reply, copy, sample, buttons).replace(menus=menu_of("Go to…", nearby))


def _pages(lines: Sequence[ReportLine]) -> list[str]:
    pages = [""]
    for line in lines:
        text = bold(line.text) if line.warning else escape(line.text)
        text = f"- {text}" if line.line else text
        if pages[-1] and height(f"{pages[-1]}\n{text}") > LINES + 2:
            pages.append("")
        pages[-1] = f"{pages[-1]}\n{text}".strip()
    return pages


@tapped(REHEARSE, Needs.NOTHING)
async def on_rehearse(visit: Visit, sample: int, topic: int, number: int) -> Reply:
    """Shows the case's rehearsal, for the present party and the campaign's rules."""
    copy, game = await _copy_of(visit, sample=bool(sample)), visit.game
    party = [member.sheet() for member in game.party()]
    if (topics := copy.rehearsed.get(key := repr((party, game.rules)))) is None:
        async with heavy_slot(visit):
            topics = copy.rehearsed[key] = await asyncio.to_thread(rehearsal_topics, copy.case, party, game.rules)
    (_, [whom]), *numbers = topics.items()
    name, lines = numbers[topic := min(topic, len(numbers) - 1)]
    pages = _pages(lines)
    number = min(number, len(pages) - 1)
    buttons = [REHEARSE.button(other, sample, to, 0) for to, (other, _) in enumerate(numbers) if to != topic]
    heading = f"{bold(copy.case.title)}{DETAIL}{name}"
    if len(pages) > 1:
        onward, heading = (number + 1) % len(pages), f"{heading}{DETAIL}{number + 1}/{len(pages)}"
        buttons.insert(0, REHEARSE.button(f"Page {onward + 1}", sample, topic, onward))
    return _in_the_preview(Reply(heading, pages[number], clip(whom.text, 4 * WIDTH)), copy, sample, buttons)


@tapped(BACK, Needs.NOTHING)
async def on_back(visit: Visit, sample: int) -> Reply:
    """Returns to the preview. It is made again, because the game may have changed."""
    file = held_file(visit)
    return (await preview(visit, None if sample else file)).replace(update=True)
