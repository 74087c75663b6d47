"""The live board."""

from bot.campaigns.cache import Campaign
from bot.features.counters.views import counter_line, counters_of
from bot.features.sheets.status import status
from bot.features.turns.buttons import BEGIN, NEXT, private_view_buttons
from bot.features.turns.waiting import links, waiting_on
from bot.messages.replies import Card, Live, Reply, Style, Tone
from bot.wording.text import bold, counted, escape, game_time, some, spaced
from engine.action.visibility import Sight, Viewer, everyone_at
from engine.model.beings import Investigator
from engine.model.notes import Note
from engine.model.scene import Group, InitiativeSlot
from engine.rules.notes import evidence_found


def _order_line(slot: InitiativeSlot, sight: Sight, down: str | None) -> str:
    name = sight.name(slot.being)
    shown = f"{bold(name)} ◂ now" if slot.being == sight.scene.acting else escape(name)
    return f"`{slot.roll:2}` {shown}{f' ({down})' if down else ''}"


def _member_lines(being: Investigator, sight: Sight) -> list[str]:
    return [*status(being, sight), *map(counter_line, counters_of(being.id, sight))]


def _group_lines(sight: Sight) -> list[str]:
    lines = []
    for group in sight.records(Group):
        there = sight.party_with(group.beings[0]) if group.beings else []
        if there:
            lines.append(f"{some([escape(member.name) for member in there], 8)} in <#{group.id}>")
    if lines and (rest := sight.channel_of_the_rest):
        lines.append(f"The rest are in <#{rest}>")
    return ["__Apart from the rest__", *lines] if lines else []


def _ending_text(sight: Sight) -> str:
    """The word Ended, with the ending's title if the viewer has been shown it."""
    ending = sight.find(Note, sight.scene.ending)
    return f"Ended: {bold(ending.title)}" if ending and ending.title and not ending.deleted else "Ended"


def draw_board(campaign: Campaign, channel: int) -> Reply:
    sight = Sight(campaign.game, everyone_at(channel))
    scene, sheets = sight.scene, sight.sheets()
    unit = f", Round {scene.round}" if scene.in_rounds else f", Turn {scene.turns + 1}"
    when = "" if scene.phase == "Prologue" else unit
    stage = f"{scene.phase}{when}" if scene.ending is None else _ending_text(sight)
    go = "" if scene.acting is None else f" · {bold(sight.name(scene.acting))} is up"
    ticking = scene.phase != "Prologue" and scene.ending is None and sight.rules.hourly_threat != "off"
    hourly = f", more in {counted(scene.turns_to_hour, 'Turn')}" if ticking else ""
    clock = [
        f"Game time {game_time(scene.clock, exact=scene.in_rounds)} · Evidence {evidence_found(campaign.game)}",
        f"Threat {sight.threat.total}{hourly}",
    ]
    down = {b.id: b.out or "Unconscious" for b in sight.beings() if not b.can_act}
    order = [_order_line(slot, sight, down.get(slot.being)) for slot in scene.order]
    # The dead stay on the board until the fight is over.
    ordered = {slot.being for slot in scene.order}
    party = [_member_lines(b, sight) for b in sheets if isinstance(b, Investigator) and (b.in_play or b.id in ordered)]
    entities = [status(each, sight)[0] for each in sheets if not isinstance(each, Investigator)]
    if scene.phase == "Prologue":
        button = BEGIN.button("Next: the Investigation", style=Style.MAIN)
    else:
        button = NEXT.button("Next", style=Style.MAIN)
    return Reply(
        f"{bold(scene.title)} · {stage}{go}",
        spaced(
            waiting_on(sight, links(campaign)),
            clock,
            [counter_line(counter) for counter in counters_of(None, sight)],
            _group_lines(sight),
            ["__Order of play__", *order] if order else [],
            *(party or [["Nobody is in play. Tap **Me** to join, or use /investigator create."]]),
            ["__Entities__", *entities] if entities else [],
        ),
        tone=Tone.BAD if scene.in_rounds else Tone.CALM,
        buttons=[button, *private_view_buttons()] if scene.ending is None else private_view_buttons(),
        private=False,
        card=BoardCard(channel),
        live=Live.WHOLE,
    )


class BoardCard(Card, name="board"):
    """The board in one channel."""

    channel: int
    one_in_a_channel = must_stay_current = has_links = True

    async def draw(self, campaign: Campaign, viewer: Viewer) -> Reply:
        return draw_board(campaign, self.channel)
