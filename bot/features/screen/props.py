"""The screen's pages for counters and named tables."""

from bot.features.counters.views import counter_card
from bot.features.screen.phrases import tally
from bot.features.screen.steps import BACK, Step, Verb, menu, one_page
from bot.messages.fitting import clip
from bot.messages.replies import Reply, Style
from bot.wording.text import counted
from engine.action.visibility import Sight
from engine.model.counters import Counter
from engine.rules.counters import counter_names
from engine.rules.named_tables import table_names

_CARD = 2_000


def counter_list(sight: Sight, page: Step) -> Reply:
    """The Overseer's own come first."""
    named = counter_names(sight, sight.records(Counter)).things.items()
    shown, turning = one_page(sorted(named, key=lambda each: (each[1].being is not None, each[0].casefold())), page)
    choices = [Step(Verb.COUNTER, counter.id).choice(name, tally(counter)) for name, counter in shown]
    text = "Which counter?" if choices else "There are no counters. Make one with /counter add."
    return Reply(text, menus=menu("A counter…", choices), buttons=[*turning, BACK])


def counter_page(counter: Counter, sight: Sight) -> Reply:
    card, buttons = counter_card(counter, sight), []
    if counter.count:
        buttons.append(Step(Verb.COUNT_DOWN, counter.id).button("−"))
    if not counter.full:
        buttons.append(Step(Verb.COUNT_UP, counter.id).button("+"))
    if counter.hidden:
        buttons.append(Step(Verb.REVEAL_COUNTER, counter.id).button("Reveal", Style.MAIN))
    else:
        buttons.append(Step(Verb.HIDE_COUNTER, counter.id).button("Hide"))
    return Reply(card.text, clip(card.body, _CARD), tone=card.tone, buttons=[*buttons, BACK])


def table_list(sight: Sight, page: Step) -> Reply:
    shown, turning = one_page(sorted(table_names(sight).things.items(), key=lambda each: each[0].casefold()), page)
    choices = [Step(Verb.ROLL_TABLE, each.id).choice(name, counted(len(each.rows), "row")) for name, each in shown]
    text = "Roll on which table?" if choices else "There are no tables. Make one with /campaign table."
    return Reply(text, menus=menu("A table…", choices), buttons=[*turning, BACK])
