"""Replies that wait for someone before an action is taken, and what becomes of them."""

from bot.campaigns.cache import Campaign
from bot.messages.replies import MAX_CHOICES, Card, Choice, Control, Menu, Reply, Style
from bot.wording.narration import headline, struck_out
from bot.wording.text import against, bold, mention, our_words
from engine.action.requests import NeedsChoice, Unfinished
from engine.action.visibility import Sight, Viewer
from engine.rules.assists import HandRequest

LEND = Control("lend")
# One for each option that a request may lack, named after it.
CHOICES = {option: Control(option) for option in ("weapon", "target", "patient", "medic", "how")}


def _hand_wanted(asked: HandRequest, draft: int, sight: Sight) -> Reply:
    task = asked.trait if asked.patient is None else f"First Aid for {bold(sight.name(asked.patient))}"
    helper = "" if asked.helper is None else f" {bold(sight.name(asked.helper))}"
    player = sight.player(asked.helper)
    text = f"{bold(sight.name(asked.lead))} asks{helper} for a hand with {task}{against(asked.rc)}."
    return Reply(
        f"{text} {mention(player)}" if player else text,
        buttons=[LEND.button("Lend a Hand", draft, style=Style.MAIN)],
        pings=[player] if player else [],
        private=False,
        card=PromptCard(draft),
    )


def _menu(need: NeedsChoice, draft: int) -> Reply:
    more = f" For one that is not here, use the {need.option} option." if len(need.choices) > MAX_CHOICES else ""
    choices = [Choice(name, name) for name in need.choices[:MAX_CHOICES]]
    menus = [Menu(CHOICES[need.option].at(draft), "Choose one", choices)]
    return Reply(our_words(f"{need}{more}"), menus=menus, update=True, card=PromptCard(draft))


def ask(unfinished: Unfinished, draft: int, sight: Sight, *, after_a_prompt: bool) -> Reply:
    if isinstance(unfinished, NeedsChoice):
        return _menu(unfinished, draft)
    assert isinstance(unfinished.request, HandRequest)
    asked = _hand_wanted(unfinished.request, draft, sight)
    return Reply(asked.text, update=True, also=[asked]) if after_a_prompt else asked


class PromptCard(Card, name="prompt"):
    """A message that leads to one action, and afterwards shows it. The action takes the draft's id."""

    draft: int

    async def draw(self, campaign: Campaign, viewer: Viewer) -> Reply | None:
        seen = await campaign.seen_entry(self.draft, viewer)
        if not seen.events:
            return None
        return Reply(f"Done: {headline(seen)}" if seen.entry.stands else struck_out(seen))
