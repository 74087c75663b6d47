"""/call, and the buttons on its message."""

from collections.abc import Iterable
from typing import Annotated

from discord.ext.commands import Cog

from bot.dispatch import suggestions as suggest
from bot.dispatch.commands import Option, slash
from bot.dispatch.controls import submitted, tapped
from bot.dispatch.options import Difficulty, Party, Reason
from bot.dispatch.pipeline import Needs
from bot.dispatch.visit import Action, Visit
from bot.features.calls import views as calls
from bot.features.calls.cards import draw_call, draw_opened, draw_results
from bot.features.entities.views import USE_POWER, entity_card
from bot.features.turns.buttons import THREATENED
from bot.messages.replies import MAX_CHOICES, Choice, Form, Reply
from engine.action.play import Play
from engine.action.visibility import TABLE, Sight
from engine.action.who import entity as find_entity
from engine.constants import CALL_NAMES
from engine.errors import Refusal
from engine.model.events import CallOpened
from engine.names import DETAIL
from engine.parsing.challenges import amended, check_text, named_power
from engine.parsing.checks import parse_challenge
from engine.parsing.stakes import MAX_CHARACTERS, parse_stakes
from engine.rules.calls import (
    CallRequest,
    answer_call,
    call_the_threatened,
    find_call,
    open_call,
    power_call,
    power_names,
    reveal_call,
    roll_the_rest,
    use_power,
)
from engine.rules.rerolls import answer_to_reroll, reroll_answer
from engine.rules.stakes import apply_stakes, failed, sequels, show_clue, unsettled_call

_LEAST_TRAITS = 15
_MINUTE = 60


def _asks(visit: Visit, typed: str) -> Iterable[Choice]:
    """There are more Skills than Discord will show, so some give way to the Entities' powers."""
    powers = power_names(visit.sight)
    found = [
        Choice(f"{name}{DETAIL}{check_text(powers.things[name][1].challenge)}", name)
        for name in powers.beginning_with(typed)
    ]
    if found and not CALL_NAMES.beginning_with(typed):
        return found
    traits = list(suggest.same(suggest.by_name_or_sense(CALL_NAMES, typed)))
    room = max(MAX_CHOICES - len(found), _LEAST_TRAITS)
    return [*traits[:room], *found]


async def _answered(visit: Visit, id: int, action: Action) -> Reply:
    return await draw_call(visit.campaign, find_call((await visit.act(action)).game, id))


class Call(Cog):
    @slash(Needs.OVERSEER)
    async def call(
        self,
        visit: Visit,
        skill: Annotated[
            str, Option("A Skill, an Ability, Fear for a Fear Check, or an Entity's power", suggest=_asks)
        ],
        difficulty: Difficulty | None = None,
        who: Party | None = None,
        blind: Annotated[bool, Option("Only Overseers see the results")] = False,
        reason: Reason | None = None,
        stakes: Annotated[
            str, Option("What failing costs, kept secret: 2d10 Fear, 5 damage, Panicked 1 round", most=MAX_CHARACTERS)
        ]
        | None = None,
    ) -> Reply:
        """ask the party for a check, and tally it in one message"""
        power = named_power(visit.sight, skill)
        request = power_call(*power) if power else CallRequest(parse_challenge(skill))
        challenge = amended(request.challenge, difficulty, stakes)
        request = CallRequest(challenge, who or "party", blind, reason or request.reason)
        done = await visit.act(lambda play: open_call(play, request))
        public = draw_opened(done.entry, done.game)
        if power or stakes:
            return calls.made_unprompted(find_call(done.game, done.entry.every(CallOpened)[0].call), public)
        return public

    @tapped(USE_POWER, Needs.OVERSEER)
    async def power(self, visit: Visit, entity: int) -> Reply:
        """A menu that is not redrawn ignores the same pick again."""
        done = await visit.act(lambda play: use_power(play, entity, visit.picked[0]))
        card = entity_card(find_entity(done.game, visit.viewer, entity), Sight(done.game, visit.viewer))
        return card.replace(update=True, also=draw_opened(done.entry, done.game).unfolded())

    @tapped(calls.NUDGE, Needs.OVERSEER)
    async def nudge(self, visit: Visit, call: int) -> Reply:
        found = find_call(visit.game, call)
        sight = Sight(visit.game, TABLE)
        if not (seen := sight.call(found)).waiting:
            raise Refusal("That call is not waiting for anyone.")
        minute = visit.member.now // _MINUTE
        if not visit.services.claim(hash((call, minute, seen.waiting))):
            raise Refusal("They have just been nudged. Give them a minute, or use Roll the rest.")
        return calls.pinging(await draw_call(visit.campaign, found), seen, sight)

    @tapped(calls.APPLY, Needs.OVERSEER)
    async def stakes_form(self, visit: Visit, call: int) -> Form:
        game, found = visit.game, unsettled_call(visit.game, visit.viewer, call)
        failures = failed(game, found)
        others = [being for being in found.beings if being not in failures and not game.beings[being].out]
        if not (failures or others):
            raise Refusal("Nobody who was asked is still in play.")
        return calls.stakes_form(found, failures, others, visit.sight)

    @submitted(calls.APPLY, Needs.OVERSEER)
    async def apply(self, visit: Visit, call: int) -> Reply:
        stakes, picked = parse_stakes(visit.fields["stakes"]), visit.picks.get("who")
        beings = None if picked is None else list(map(int, picked))
        return await visit.play(lambda play: apply_stakes(play, call, stakes, beings))

    @tapped(calls.SHOW_CLUE, Needs.OVERSEER)
    async def show_those_who_passed(self, visit: Visit, call: int) -> Reply:
        return await visit.play(lambda play: show_clue(play, call))

    @tapped(THREATENED, Needs.OVERSEER)
    async def call_threatened(self, visit: Visit) -> Reply:
        done = await visit.act(call_the_threatened, once=visit.tapped)
        return draw_opened(done.entry, done.game)

    @tapped(calls.ROLL)
    async def roll(self, visit: Visit, call: int) -> Reply:
        return await _answered(visit, call, lambda play: answer_call(play, call))

    @tapped(calls.ROLL_REST, Needs.OVERSEER)
    async def roll_rest(self, visit: Visit, call: int) -> Reply:
        return await _answered(visit, call, lambda play: roll_the_rest(play, call))

    @tapped(calls.REROLL)
    async def reroll(self, visit: Visit, call: int) -> Reply:
        async def again(play: Play) -> None:
            answer = answer_to_reroll(play.game, play.actor, call)
            rolled = await visit.campaign.entry(answer.action)
            reroll_answer(play, call, answer, await visit.campaign.aftermath(rolled))

        return await _answered(visit, call, again)

    @tapped(calls.RESULTS, Needs.OVERSEER)
    async def results(self, visit: Visit, call: int) -> Reply:
        return draw_results(visit.game, visit.viewer, find_call(visit.game, call))

    @tapped(calls.REVEAL, Needs.OVERSEER)
    async def reveal(self, visit: Visit, call: int) -> Reply:
        game = (await visit.act(lambda play: reveal_call(play, call))).game
        sight, found = Sight(game, TABLE), find_call(game, call)
        return visit.replace_used_prompt(calls.revealed(sight.call(found), sight, sequels(game, TABLE, found)))
