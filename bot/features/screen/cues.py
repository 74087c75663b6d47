"""The screen's Do… menu of a thing's cues, and the page that asks who a cue is for."""

from bot.campaigns.cache import Campaign
from bot.dispatch.actions import act
from bot.dispatch.controls import tapped
from bot.dispatch.pipeline import Needs
from bot.dispatch.visit import Visit
from bot.features.calls.cards import draw_opened
from bot.features.screen.pages import OUTDATED, Page, ask_whom, chosen, one_page, open_button
from bot.features.screen.text import WIDTH
from bot.messages.addresses import Valid
from bot.messages.command_links import as_typed
from bot.messages.fitting import clip
from bot.messages.replies import Button, Choice, Control, Reply
from bot.results.replies import result_of
from bot.wording.text import bold, unformatted
from engine.action.visibility import Sight
from engine.errors import Refusal
from engine.links import bold_words, plain_words
from engine.model.cues import Cue
from engine.model.events import CallOpened
from engine.parsing.cues import cue_text, cues_in, use_cue
from engine.rules.beats import DueBeat, due_beats
from engine.rules.casebook import CaseThing, find_thing
from engine.rules.cues import used_cues

CUE = Control("screen-cue", Valid.THIS_INVESTIGATION)
CUE_FOR_WHOM = Control("screen-cue-whom")

BEAT_LENGTH = 6 * WIDTH


def beat_summary(due: DueBeat) -> str:
    return as_typed(clip(" ".join(bold_words(due.beat.text).split()).removeprefix("- "), BEAT_LENGTH))


def cue_button(thing: CaseThing, cue: Cue, used: set[int]) -> Button:
    label = f"{'✓ ' if cue.key in used else ''}{cue_text(cue)}"
    return CUE_FOR_WHOM.button(label, thing.id, cue.key, 0) if cue.asks_whom else CUE.button(label, thing.id, cue.key)


def cue_choices(thing: CaseThing, sight: Sight) -> list[Choice]:
    used = used_cues(sight, thing.id)
    return [
        cue_button(thing, cue, used).as_choice(" ".join(unformatted(plain_words(cue.paragraph[:300])).split()))
        for cue in cues_in(thing.secret)
    ]


class WhomPage(Page, control=CUE_FOR_WHOM):
    thing: int
    cue: int
    number: int
    is_question = True

    async def render(self, campaign: Campaign, sight: Sight) -> Reply:
        thing = find_thing(sight, self.thing)
        if (cue := next((each for each in cues_in(thing.secret) if each.key == self.cue), None)) is None:
            raise Refusal(OUTDATED)
        party = campaign.game.party_at(sight.viewer.channel)
        members, paging = one_page(party, self.number, CUE_FOR_WHOM, self.thing, self.cue)
        page = ask_whom(f"{bold(cue_text(cue))}.", CUE.button("Everyone here", self.thing, self.cue), members, sight)
        return page.replace(buttons=[*page.buttons, *paging, open_button(thing, "Back")])


@tapped(CUE, Needs.OVERSEER)
async def on_cue(visit: Visit, thing: int, key: int) -> Reply:
    was_due = due_beats(visit.sight)
    done = await act(visit, lambda play: use_cue(play, thing, key, chosen(visit)))
    reply = await draw_opened(visit, done) if done.entry.every(CallOpened) else result_of(visit, done)
    # A finished beat leaves the screen, but the Overseer may not have told the players what happened yet.
    still_due = due_beats(visit.sight)
    finished = [Reply(beat_summary(each)) for each in was_due if each not in still_due]
    return reply.replace(also=[*reply.also, *finished])
