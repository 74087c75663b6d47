"""An Investigation's story: Previously in the message, with the full log as a file, and a chart."""

import asyncio
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from bot.campaigns.cache import Campaign
from bot.campaigns.posts import investigation_subject
from bot.dispatch.heavy_work import heavy_slot
from bot.dispatch.visit import Visit
from bot.features.history.views import entry_line
from bot.features.notes.export import markdown
from bot.features.recap.chart import MAX_PANELS, Series, ascii_name, chart
from bot.features.recap.previously import previously
from bot.features.sheets.status import status
from bot.messages.fitting import markdown_file, without_mentions
from bot.messages.replies import Card, File, Reply
from bot.wording.narration import wordings
from bot.wording.text import bold, escape, game_time, paragraphs
from engine.action.entry import Entry
from engine.action.masking import SeenEntry
from engine.action.visibility import Sight, Viewer, together
from engine.constants import MAX_VITALITY
from engine.model import events as ev
from engine.model.beings import Investigator
from engine.model.notes import Note
from engine.model.scene import PastInvestigation
from engine.rules.casebook import find_investigation, notes_found
from engine.rules.investigators import ReadyMadeTaken


class LastRecap:
    """`told` is the id of the visit in which the table last got a recap, or an Overseer declined one."""

    told = 0


class RecapCard(Card, name="recap"):
    """A public recap. It is withdrawn if an action from before it was `posted` is undone or redone."""

    investigation: int
    posted: int
    checksum: int

    @property
    def subject(self) -> int:
        return investigation_subject(self.investigation)

    async def draw(self, campaign: Campaign, viewer: Viewer) -> Reply | None:
        if await campaign.journal.public_checksum(campaign.id, self.investigation, self.posted) == self.checksum:
            return None
        return Reply(
            "~~A recap~~ (something in it has been undone or redone). Run /recap for a new one.", private=False
        )


class _EntryText(NamedTuple):
    """An entry's text before and after its game time, and its changes to Fear and Vitality."""

    before: str
    after: str
    moves: Sequence[ev.FearChanged | ev.VitalityChanged]


class Recap:
    """Builds an Investigation's story from its entries, which are added in order, in batches. An entry may repeat."""

    def __init__(self) -> None:
        self._lines: list[str] = []
        self._series: dict[int, Series] = {}
        self._steps = 0
        self._all_fresh = False
        self._fresh: dict[int, bool] = {}  # whether each being is known to have started at full Vitality and no Fear
        self._texts: dict[int, _EntryText | None] = {}

    def not_yet_worded(self, story: Iterable[tuple[int, Entry]]) -> list[Entry]:
        return [entry for _, entry in story if entry.id not in self._texts]

    def add(self, story: Iterable[tuple[int, Entry]], sight: Sight) -> None:
        """Adds a batch of (game time, entry) pairs."""
        for clock, entry in story:
            if entry.id not in self._texts:
                self._texts[entry.id] = self._text_of(sight.entry(entry))
            if worded := self._texts[entry.id]:
                self._lines.append(f"{worded.before}- `{game_time(clock, exact=True)}` {worded.after}")
                if worded.moves:
                    self._plot(worded.moves)

    def _text_of(self, seen: SeenEntry) -> _EntryText | None:
        told, sight = wordings(seen), seen.sight
        self._note_fresh_starts(seen)
        if not any(each.in_recap for each in told):
            return None
        for being in (being for event in seen.events for being in event.beings):
            if being not in self._series and sight.player(being):
                self._series[being] = Series(sight.name(being))
        effects = (f"  - {each.brief()}" for each in told[1:] if isinstance(each.event, ev.EffectGained))
        return _EntryText(
            "".join(f"\n### {event.phase}\n\n" for event in seen.every(ev.PhaseChanged)),
            without_mentions("\n".join([entry_line(seen), *effects])),
            [e for e in seen.events if isinstance(e, ev.FearChanged | ev.VitalityChanged) and sight.player(e.being)],
        )

    def _note_fresh_starts(self, seen: SeenEntry) -> None:
        for event in seen.events:
            if isinstance(event, ev.InvestigationBegun):
                self._all_fresh = True
            elif isinstance(event, ev.SheetMade | ReadyMadeTaken):
                self._fresh |= dict.fromkeys(event.beings, True)
            elif isinstance(event, ev.FateChanged) and event.fate == "revived":
                self._fresh |= dict.fromkeys(event.beings, False)

    def _plot(self, moves: Iterable[ev.FearChanged | ev.VitalityChanged]) -> None:
        """Adds a step to the chart. It uses each change's size, because its totals may include an undone action."""
        self._steps += 1
        for move in moves:
            being, before, now = move.beings[0], move.before or 0, move.now or 0
            series, fear = self._series[being], isinstance(move, ev.FearChanged)
            track, fresh = (series.fear, 0) if fear else (series.vitality, MAX_VITALITY)
            if not track:
                track.append((0, fresh if self._fresh.get(being, self._all_fresh) else before))
            track.append((self._steps, now if move.how == "set" else track[-1][1] + now - before))
            if fear:
                series.last_fear = track[-1][1]
            else:
                series.last_vitality = track[-1][1]

    def _party_now(self, sight: Sight) -> tuple[list[Series], list[list[str]]]:
        """The chart lines and status of the party, and of any who were hurt or frightened before they left it."""
        party, states = [], []
        for each in sight.sheets():
            series = self._series.get(each.id) or Series(each.name)
            if isinstance(each, Investigator) and (each.in_play or series.fear or series.vitality):
                party.append(Series(each.name, series.vitality, series.fear, each.vitality, each.fear))
                states.append([*status(each, sight), *(f"*{escape(effect.text)}*" for effect in each.effects)])
        return party, states

    def _party_then(self) -> tuple[list[Series], list[list[str]]]:
        """The chart lines and status at the end of a past Investigation. Sheets are reset, so the story gives them."""
        party = list(self._series.values())
        return party, [[bold(each.name), f"Vitality {each.last_vitality} · Fear {each.last_fear}"] for each in party]

    def reply(
        self, campaign: str, investigation: PastInvestigation, sight: Sight, notes: Sequence[Note], brief: Sequence[str]
    ) -> Reply:
        """The recap with its file and chart. `notes` must be in the order found, and `brief` is Previously."""
        present = investigation.id == sight.scene.investigation
        party, states = self._party_now(sight) if present else self._party_then()
        summary = f"{investigation.phase} · game time {game_time(investigation.clock)} · Threat {investigation.threat}"
        opening = paragraphs(
            [f"# {escape(investigation.title)}"],
            [summary if campaign == investigation.title else f"{escape(campaign)} · {summary}"],
            ["![Fear and Vitality](recap.png)"] if party else [],
            ["## The Investigators"],
            *([f"{line}  " for line in lines] for lines in states),
            ["## What happened\n"],
        )
        notes_part = ["\n## Notes\n", *markdown(notes)] if notes else []
        files = [markdown_file("recap.md", [opening, *(self._lines or ["Nothing yet."]), *notes_part])]
        if party:
            files.append(File("recap.png", chart(party, self._steps)))
        return Reply(
            f"Previously, in {bold(investigation.title)}. The story and its notes are in the file.",
            "\n".join([summary, *brief, *_chart_key(party)]),
            files=files,
        )


def _chart_key(party: Sequence[Series]) -> list[str]:
    numbered = enumerate(party if len(party) <= MAX_PANELS else (), 1)
    return [
        f"In the chart, No. {number} is {bold(each.name)}." for number, each in numbered if not ascii_name(each.name)
    ]


async def recap_of(visit: Visit, name: str | None = None, *, public: bool = False) -> Reply:
    everyone = together(each.id for each in visit.game.party_at(visit.viewer.channel))
    viewer = everyone if public else visit.viewer
    async with heavy_slot(visit):
        game, recap = visit.game, Recap()
        investigation, sight = find_investigation(game, name), Sight(game, viewer)
        checksum = (
            await visit.services.journal.public_checksum(visit.campaign_id, investigation.id, visit.id) if public else 0
        )
        async for story in visit.services.journal.story(visit.campaign_id, viewer, game.span_of(investigation.id)):
            recap.add(story, await visit.campaign.sight_of(recap.not_yet_worded(story), viewer))
        # An Overseer gets what those at this channel know, so that it can be read out.
        reader = everyone if viewer.overseer else viewer
        own = None if reader is everyone else game.current(viewer.user)
        place = game.place_of(own.id) if own else game.place_at(visit.viewer.channel)

        def draw() -> Reply:
            brief = previously(game, Sight(game, reader), investigation.id, place)
            return recap.reply(
                visit.listing.name, investigation, sight, notes_found(game, sight, investigation.id), brief
            )

        reply = await asyncio.to_thread(draw)
    if public:
        visit.campaign.extra(LastRecap).told = visit.id
        reply = reply.replace(private=False, card=RecapCard(investigation.id, visit.id, checksum))
    return reply
