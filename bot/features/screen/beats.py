"""Shows due beats: on the screen or, for an Overseer who only types, after their next reply."""

from collections.abc import AsyncIterator

from bot.campaigns.cache import Campaign
from bot.dispatch.controls import tapped
from bot.dispatch.pipeline import Needs
from bot.dispatch.visit import Visit
from bot.features.counters.views import counter_card, counter_line
from bot.features.screen.cues import BEAT_LENGTH, beat_summary, cue_button
from bot.features.screen.due import Due, due
from bot.features.screen.pages import open_button
from bot.messages.addresses import Valid
from bot.messages.command_links import as_typed
from bot.messages.replies import Control, Reply, Style, Tone
from bot.results.replies import act_and_reply
from bot.wording.text import bold
from engine.action.visibility import Sight
from engine.links import bold_words
from engine.parsing.cues import cues_of_beat
from engine.rules import beats
from engine.rules.cues import used_cues
from engine.rules.links import linked

DONE = Control("screen-beat-done", Valid.THIS_INVESTIGATION)

_MAX_BUTTONS, _MAX_CARDS, _MAX_ON_THE_SCREEN = 4, 2, 10


def _on_the_screen(beat: beats.DueBeat, campaign: Campaign, sight: Sight) -> Due:
    counter, at, used = beat.counter, beat.beat.at, used_cues(sight, beat.counter.id)
    named = linked(campaign.game, sight, counter, beat.beat.text)
    links = [open_button(thing) for thing in named]
    buttons = [*links, *(cue_button(counter, cue, used)._replace(style=Style.MAIN) for cue in cues_of_beat(beat))]
    if len(buttons) > _MAX_BUTTONS or len(bold_words(beat.beat.text)) > BEAT_LENGTH:
        buttons[_MAX_BUTTONS - 1 :] = [open_button(counter, "Read it all")]
    return Due(
        f"{bold(counter.name)} {'is full' if at == counter.size else f'has reached {at}'}",
        [*buttons, DONE.button("Done", counter.id, at)],
        text=beat_summary(beat),
        news=(counter.id, at),
        things=[thing.id for thing in named],
    )


@due(50)
async def beats_due(campaign: Campaign, sight: Sight) -> AsyncIterator[Due]:
    """The due beats, latest first. A fight has room for only one at a time."""
    most = 1 if sight.scene.in_rounds else _MAX_ON_THE_SCREEN
    for beat in beats.due_beats(sight)[::-1][:most] if sight.scene.ending is None else ():
        yield _on_the_screen(beat, campaign, sight)


@tapped(DONE, Needs.OVERSEER)
async def on_done(visit: Visit, counter: int, at: int) -> Reply:
    return await act_and_reply(visit, lambda play: beats.finish_beat(play, counter, at))


class _Told(dict[int | None, set[tuple[int, int]]]):
    """For each Overseer, the due beats that they have been shown, as (counter, number)."""


def mark_beats_told(visit: Visit) -> list[beats.DueBeat]:
    """Marks all due beats as shown to this Overseer, and returns those that are new to them."""
    told_to, user = visit.campaign.extra(_Told), visit.viewer.user
    every = {(each.counter.id, each.beat.at): each for each in beats.due_beats(visit.sight)}
    told, told_to[user] = told_to.get(user, ()), set(every)
    return [each for key, each in every.items() if key not in told]


def _beat_card(beat: beats.DueBeat, sight: Sight) -> Reply:
    """The message for a due beat. If the counter's text has no beats, that is the counter's card."""
    if not beats.beats_in(beat.counter.secret):
        return counter_card(beat.counter, sight)
    return Reply(counter_line(beat.counter), as_typed(bold_words(beat.beat.text)), tone=Tone.DREAD)


def with_new_beats(visit: Visit, reply: Reply) -> Reply:
    """The reply, followed by any beats that this Overseer has not been shown. Used when there is no screen."""
    cards = [_beat_card(each, visit.sight) for each in mark_beats_told(visit)]
    if len(cards) > _MAX_CARDS:
        lines = [line for card in cards for line in (card.text, card.body, "")]
        cards = [Reply(f"{len(cards)} things are due", "\n".join(lines).strip())]
    news = [card for card in cards if card.card is None or card.card != reply.card]
    return reply.replace(also=[*reply.also, *news]) if news else reply
