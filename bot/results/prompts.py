"""Prompts: replies that wait for a choice or a helper before an action is taken."""

from bot.campaigns.cache import Campaign
from bot.live.moments import moment_of
from bot.messages.addresses import Valid
from bot.messages.replies import MAX_CHOICES, Card, Choice, Control, Live, Menu, Reply, Style
from bot.wording.narration import headline, struck_out
from bot.wording.text import against, bold, escape_message, mention
from engine.action.requests import NeedsChoice, Unfinished
from engine.action.visibility import Sight, Viewer
from engine.model.game import Game
from engine.rules.assists import HandRequest

LEND = Control("lend", Valid.THIS_ROUND)
# A menu for each option that a request may lack, named after that option.
CHOICES = {option: Control(option, Valid.THIS_GO) for option in ("weapon", "target", "patient", "medic")}
CHOICES["how"] = Control("how", Valid.ALWAYS)


def _asking_for_a_hand(asked: HandRequest, draft: int, sight: Sight) -> Reply:
    task = asked.trait if asked.patient is None else f"First Aid for {bold(sight.name(asked.patient))}"
    helper = "" if asked.helper is None else f" {bold(sight.name(asked.helper))}"
    player = sight.player(asked.helper)
    text = f"{bold(sight.name(asked.lead))} asks{helper} for a hand with {task}{against(asked.rc)}."
    return Reply(
        f"{text} {mention(player)}" if player else text,
        buttons=[LEND.button("Lend a Hand", draft, style=Style.MAIN)],
        pings=[player] if player else [],
        private=False,
    )


def _menu(need: NeedsChoice, draft: int) -> Reply:
    more = f" For one that is not here, use the {need.option} option." if len(need.choices) > MAX_CHOICES else ""
    choices = [Choice(name, name) for name in need.choices[:MAX_CHOICES]]
    menus = [Menu(CHOICES[need.option].at(draft), "Choose one", choices)]
    return Reply(escape_message(f"{need}{more}"), menus=menus, update=True)


def ask(unfinished: Unfinished, draft: int, game: Game, viewer: Viewer, *, after_a_prompt: bool) -> Reply:
    if isinstance(unfinished, NeedsChoice):
        return _expiring(_menu(unfinished, draft), CHOICES[unfinished.option], draft, game)
    assert isinstance(unfinished.request, HandRequest)
    asked = _expiring(_asking_for_a_hand(unfinished.request, draft, Sight(game, viewer)), LEND, draft, game)
    return Reply(asked.text, update=True, also=[asked]) if after_a_prompt else asked


def _expiring(prompt: Reply, control: Control, draft: int, game: Game) -> Reply:
    """The prompt with a card that closes it when its control expires."""
    valid = control.valid or Valid.ALWAYS
    return prompt.replace(card=PromptCard(draft, valid.value, moment_of(game, valid)), live=Live.WHOLE)


class PromptCard(Card, name="prompt"):
    """A message that waits for one action. If it has a `moment`, it is closed once that has passed."""

    draft: int
    valid: int = Valid.ALWAYS
    moment: int = 0

    async def draw(self, campaign: Campaign, viewer: Viewer) -> Reply | None:
        if entry := await campaign.journal.done_for(campaign.id, self.draft):
            return await UsedPromptCard(entry).draw(campaign, viewer)
        if self.valid != Valid.ALWAYS and self.moment != moment_of(campaign.game, Valid(self.valid)):
            return Reply("That was not taken up before play moved on.")
        return None


class UsedPromptCard(Card, name="used-prompt"):
    """A prompt that now shows the action that it led to."""

    entry: int

    async def draw(self, campaign: Campaign, viewer: Viewer) -> Reply | None:
        seen = await campaign.seen_entry(self.entry, viewer)
        if not seen.events:
            return None
        return Reply(f"Done: {headline(seen)}" if seen.entry.stands else struck_out(seen), card=self)
