"""A call's one message, as it fills in."""

from collections.abc import Sequence

from bot.features.rolls import checks as rolls
from bot.messages.addresses import Valid
from bot.messages.replies import MAX_CHOICES, Button, Choice, Control, Field, Form, Live, Reply, Style, Tone
from bot.results.views import UNDO
from bot.wording.text import against, bold, escape, mention, percent, quote, some
from engine.action.visibility import SeenCall, Sight
from engine.constants import FEAR
from engine.model.calls import Answer, Call
from engine.model.results import Check
from engine.parsing.stakes import MAX_CHARACTERS, stakes_text
from engine.rules.stakes import Sequels

ROLL = Control("call-roll", Valid.THIS_INVESTIGATION)
ROLL_REST = Control("call-rest", Valid.THIS_INVESTIGATION)
REROLL = Control("call-reroll", Valid.THIS_INVESTIGATION)
RESULTS = Control("call-results")
REVEAL = Control("call-reveal", Valid.THIS_INVESTIGATION)
NUDGE = Control("call-nudge")
APPLY = Control("call-apply", Valid.THIS_INVESTIGATION)
SHOW_CLUE = Control("call-clue", Valid.THIS_INVESTIGATION)

CLOSED = Reply("This call is closed.", private=False, keep_body=True)
_PINGS_PER_MESSAGE = 50


def _answer_lines(name: str, answer: Answer | None) -> list[str]:
    if answer is None:
        return [f"● {name} has rolled"]
    result = answer.result
    if not isinstance(result, Check):
        effect = [f"Fear Effect: *{escape(answer.effect)}*"] if answer.effect else []
        head = f"{'✓' if result.succeeded else '✗'} {name} {'passes' if result.succeeded else 'fails'}"
        return [
            f"{head}: {rolls.fear_score(result)}",
            rolls.fear_working(result),
            *rolls.condition_reminder(name, result.reminders),
            *effect,
        ]
    mark, verb = ("●", "rolls") if result.rc is None else ("✓", "succeeds") if result.succeeded else ("✗", "fails")
    head = (
        f"{mark} {name} {verb}: {rolls.score(result)}{rolls.twists(result)}{' · rerolled' if answer.rerolled else ''}"
    )
    chance = (
        f"chance {percent(result.chance)}"
        if result.rc and result.total is not None and result.chance is not None
        else ""
    )
    working = f"{rolls.working(result)}{f' · {chance}' if chance else ''}"
    return [head, working, *rolls.condition_reminder(name, result.hands[0].reminders)]


def _tally(seen: SeenCall, sight: Sight) -> str:
    results = [answer.result for answer in seen.answers.values() if answer]
    parts = []
    if results and (seen.call.rc or seen.call.trait == FEAR):
        parts.append(f"{sum(result.succeeded for result in results)} of {len(results)} succeed")
    elif totals := [result.total for result in results if result.total is not None]:
        parts.append(f"best {max(totals)}, worst {min(totals)}")
    if seen.waiting:
        parts.append(f"waiting for {some([escape(sight.name(being)) for being in seen.waiting])}")
    return " · ".join(parts) or ("all have rolled" if seen.answers else "nobody can roll")


def _sequel_buttons(call: Call, sequels: Sequels) -> list[Button]:
    buttons = []
    if sequels.clue:
        label = f"Show those who {'passed' if call.judged else 'rolled'}"
        buttons.append(SHOW_CLUE.button(label, call.id, style=Style.MAIN))
    return [*buttons, APPLY.button("Apply", call.id)] if sequels.stakes else buttons


def _buttons(seen: SeenCall, sequels: Sequels, *, rerolls: bool) -> list[Button]:
    call, buttons = seen.call, _sequel_buttons(seen.call, sequels)
    if seen.waiting:
        buttons += [ROLL.button("Roll", call.id, style=Style.MAIN), ROLL_REST.button("Roll the rest", call.id)]
        buttons.append(NUDGE.button("Nudge", call.id))
    if rerolls:
        buttons.append(REROLL.button("Reroll", call.id))
    if call.unseen and seen.answers:
        buttons.append(RESULTS.button("Results", call.id))
    return buttons if seen.answers else [*buttons, UNDO.button("Undo", call.id)]


def _asked(call: Call) -> str:
    return "**Fear Check**" if call.trait == FEAR else f"**{escape(call.trait)}{against(call.rc)}**"


def call_card(seen: SeenCall, sight: Sight, sequels: Sequels, *, rerolls: bool = False) -> Reply:
    """With `rerolls`, someone may still reroll their answer."""
    call = seen.call
    lines = quote(call.reason)
    for being in call.beings:
        if being in seen.answers:
            lines += _answer_lines(bold(sight.name(being)), seen.answers[being])
        elif being in seen.waiting:
            lines.append(f"○ {bold(sight.name(being))} is still to roll")
        elif being in seen.unable:
            lines.append(f"– {bold(sight.name(being))} is {seen.unable[being]}, and is passed over")
        elif being in call.passed_over:
            lines.append(f"– {bold(sight.name(being))} could not roll, and was passed over")
    open = rerolls or any(sequels) or len(seen.answers) + len(call.passed_over) < len(call.beings)
    return Reply(
        f"{_asked(call)}{' (blind)' if call.unseen else ''}: {_tally(seen, sight)}",
        "\n".join(lines),
        footer=f"A call for {call.trait}",  # It stays when a closed call loses its text.
        tone=Tone.DREAD if call.trait == FEAR else Tone.CALM,
        buttons=_buttons(seen, sequels, rerolls=rerolls),
        live=Live.WHOLE if open else Live.NOTHING,
        private=False,
        update=True,
    )


def pinging(card: Reply, seen: SeenCall, sight: Sight) -> Reply:
    """A call's card as a new message, for the players that it waits for."""
    players = list(dict.fromkeys(player for being in seen.waiting if (player := sight.player(being))))
    first, *later = [players[at : at + _PINGS_PER_MESSAGE] for at in range(0, len(players) or 1, _PINGS_PER_MESSAGE)]
    also = [Reply(" ".join(map(mention, batch)), pings=batch, private=False) for batch in later]
    return card.replace(text=" ".join([card.text, *map(mention, first)]), pings=first, also=also, update=False)


def opened(seen: SeenCall, sight: Sight) -> Reply:
    return pinging(call_card(seen, sight, Sequels()), seen, sight)


def made(call: Call) -> Reply:
    """For the Overseer whose command holds a secret, and so can't stand above the call."""
    stakes = f". Failing costs {escape(stakes_text(call.stakes))}, which the table is not told" if call.stakes else ""
    return Reply(f"You call for {_asked(call)}{stakes}.")


def blind_results(seen: SeenCall, sight: Sight, sequels: Sequels) -> Reply:
    call = seen.call
    buttons = [*_sequel_buttons(call, sequels), *([] if call.revealed else [REVEAL.button("Reveal", call.id)])]
    return call_card(seen, sight, sequels).replace(buttons=buttons, private=True, update=False, live=Live.WHOLE)


def revealed(seen: SeenCall, sight: Sight, sequels: Sequels) -> Reply:
    call, card = seen.call, call_card(seen, sight, sequels)
    return card.replace(
        text=f"Revealed: {card.text}" if call.revealed else card.text,
        buttons=_sequel_buttons(call, sequels),
        update=False,
        live=Live.WHOLE if any(sequels) else Live.NOTHING,
    )


def stakes_form(call: Call, failed: Sequence[int], others: Sequence[int], sight: Sight) -> Form:
    """Those who failed are picked already. Where more did than a menu holds, it is for all of them."""
    costs = stakes_text(call.stakes) if call.stakes else ""
    hint = "Like 2d10 Fear, 5 damage, Panicked 1 round. One roll counts for all."
    fields = [Field("stakes", "What failing costs", costs, hint, required=True, most=MAX_CHARACTERS)]
    if len(failed) <= MAX_CHOICES:
        choices = [
            Choice(sight.name(being), str(being), "Failed" if being in failed else "") for being in (*failed, *others)
        ]
        hint = "The table will see what they suffer, but not their rolls." if call.unseen else ""
        who = Field("who", "Who suffers it", hint=hint, required=True, choices=choices[:MAX_CHOICES], picks=MAX_CHOICES)
        fields.append(who._replace(picked=list(map(str, failed))))
    return Form(APPLY.at(call.id), "Apply the stakes", fields, edits=True)
