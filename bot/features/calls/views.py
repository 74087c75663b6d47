"""A call's message, which is updated as answers arrive, and the replies and form that go with it."""

from collections.abc import Sequence

from bot.features.rolls import checks as rolls
from bot.features.turns.buttons import SCREEN, private_view_buttons
from bot.messages.addresses import Valid
from bot.messages.replies import MAX_CHOICES, Button, Choice, Control, Field, Form, Live, Reply, Style, Tone
from bot.results.views import UNDO
from bot.wording.text import against, bold, escape, mention, percent, quote, some
from engine.action.visibility import SeenCall, Sight
from engine.constants import FEAR, check_tags
from engine.model.beings import Investigator
from engine.model.calls import Answer, Call
from engine.model.results import Check
from engine.parsing.stakes import MAX_CHARACTERS, stakes_text

ROLL = Control("call-roll", Valid.THIS_INVESTIGATION)
ROLL_REST = Control("call-rest", Valid.THIS_INVESTIGATION)
REROLL = Control("call-reroll", Valid.THIS_INVESTIGATION)
RESULTS = Control("call-results")
REVEAL = Control("call-reveal", Valid.THIS_INVESTIGATION)
NUDGE = Control("call-nudge")
APPLY = Control("call-apply", Valid.THIS_INVESTIGATION)  # opens a form
APPLY_AT_ONCE = Control("call-stakes", Valid.THIS_INVESTIGATION)
DISMISS = Control("call-dismiss", Valid.THIS_INVESTIGATION)
READ = Control("call-read")
SHOW_CLUE = Control("call-clue", Valid.THIS_INVESTIGATION)

CLOSED = Reply("This call is closed.", private=False, keep_body=True)
_PINGS_PER_MESSAGE = 50


def _answer_lines(name: str, answer: Answer | None, sight: Sight) -> list[str]:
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
    labels = f"{rolls.outcome_labels(result)}{' · rerolled' if answer.rerolled else ''}"
    head = f"{mark} {name} {verb}: {rolls.score(result)}{labels}"
    chance = (
        f"chance {percent(result.chance)}"
        if result.rc and result.total is not None and result.chance is not None
        else ""
    )
    working = " · ".join(filter(None, [*rolls.dice_lines(result, sight), chance]))
    [hand] = (hand for hand in result.hands if hand.being == answer.being)
    return [head, working, *rolls.condition_reminder(name, hand.reminders)]


def tally(seen: SeenCall, sight: Sight) -> str:
    """A call's results so far in a few words, and who it is waiting for."""
    results = [answer.result for answer in seen.answers.values() if answer]
    parts = []
    if results and (seen.call.rc or seen.call.trait == FEAR):
        parts.append(f"{sum(result.succeeded for result in results)} of {len(results)} succeed")
    elif totals := [result.total for result in results if result.total is not None]:
        parts.append(f"best {max(totals)}, worst {min(totals)}")
    if seen.waiting:
        parts.append(f"waiting for {some([escape(sight.name(being)) for being in seen.waiting])}")
    return " · ".join(parts) or ("all have rolled" if seen.answers else "nobody can roll")


def _has_readers(seen: SeenCall) -> bool:
    return any(answer and answer.rewarded for answer in seen.answers.values())


def _buttons(seen: SeenCall, *, rerolls: bool) -> list[Button]:
    """The buttons on a call's public message. The Overseer's own buttons are on their screen."""
    call = seen.call
    buttons = [ROLL.button("Roll", call.id, style=Style.MAIN)] if seen.waiting else []
    if _has_readers(seen):
        buttons.append(READ.button("Read", call.id, style=Style.MAIN))
    if rerolls:
        buttons.append(REROLL.button("Reroll", call.id))
    buttons += [SCREEN.button("Overseer")] if seen.waiting else private_view_buttons()
    # An answer that was made as the call opened has an id no higher than the call's.
    untouched = all(answer and answer.action <= call.id for answer in seen.answers.values())
    return [*buttons, UNDO.button("Undo", call.id)] if untouched else buttons


def asked_for(call: Call) -> str:
    return "**Fear Check**" if call.trait == FEAR else f"**{escape(call.trait)}{against(call.rc)}**"


def call_line(seen: SeenCall, sight: Sight) -> str:
    return f"{asked_for(seen.call)}{' (blind)' if seen.call.unseen else ''}: {tally(seen, sight)}"


def _why_passed_over(being: int, call: Call, sight: Sight) -> str:
    """The words for why an Investigator did not roll."""
    found = sight.find(Investigator, being)
    cause = found and found.forbidden_by(check_tags(call.trait))
    return f"is {cause}, and is passed over" if cause else "could not roll, and was passed over"


def call_card(seen: SeenCall, sight: Sight, *, rerolls: bool = False) -> Reply:
    """A call's public message, with each answer. `rerolls` adds the Reroll button."""
    call = seen.call
    lines = quote(call.reason)
    for being in call.beings:
        if being in seen.answers:
            lines += _answer_lines(bold(sight.name(being)), seen.answers[being], sight)
        elif being in seen.waiting:
            lines.append(f"○ {bold(sight.name(being))} is still to roll")
        elif being in seen.unable or being in call.passed_over:
            lines.append(f"– {bold(sight.name(being))} {_why_passed_over(being, call, sight)}")
    if _has_readers(seen):
        lines.append("\nWhoever passed has found something to read. It stays in their casebook.")
    open = rerolls or len(seen.answers) + len(call.passed_over) < len(call.beings)
    return Reply(
        call_line(seen, sight),
        "\n".join(lines),
        footer=f"A call for {call.trait}",  # This remains when a closed call's text is replaced.
        tone=Tone.DREAD if call.trait == FEAR else Tone.CALM,
        buttons=_buttons(seen, rerolls=rerolls),
        live=Live.WHOLE if open else Live.NOTHING,
        private=False,
        update=True,
    )


def pinging(reply: Reply, beings: Sequence[int], sight: Sight) -> Reply:
    """The reply as a new message that pings these Investigators' players."""
    players = list(dict.fromkeys(player for being in beings if (player := sight.player(being))))
    first, *later = [players[at : at + _PINGS_PER_MESSAGE] for at in range(0, len(players) or 1, _PINGS_PER_MESSAGE)]
    also = [Reply(" ".join(map(mention, batch)), pings=batch, private=False) for batch in later]
    return reply.replace(text=" ".join([reply.text, *map(mention, first)]), pings=first, also=also, update=False)


def beings_to_ping(seen: SeenCall) -> list[int]:
    """Those whom a new call pings: who must roll, or have already earned its clue."""
    return [*seen.waiting, *(being for being, answer in seen.answers.items() if answer and answer.rewarded)]


def closed(call: Call, sight: Sight) -> Reply:
    """A call that has left the game. It keeps the results that it had, and waits for nobody."""
    card = call_card(sight.call(call.among([*(answer.being for answer in call.answers), *call.passed_over])), sight)
    text = card.text if call.answers else f"{asked_for(call)}: nobody rolled"
    return card.replace(text=text if call.is_finished else f"{text} · closed", buttons=private_view_buttons())


def nudge(call: Call, url: str) -> Reply:
    """It is never edited, so its words must stay true after the roll."""
    return Reply(f"Reminder: you were asked to roll in the [call for {escape(call.trait)}]({url}).", private=False)


def reveal_line(seen: SeenCall, sight: Sight, url: str) -> Reply:
    line = f"Revealed: the [call for {escape(seen.call.trait)}]({url})"
    return Reply(f"{line} · {tally(seen, sight)}" if seen.call.revealed else f"~~{line}~~ (taken back)", private=False)


def made(call: Call) -> Reply:
    """The Overseer's private confirmation of a call, with its stakes."""
    stakes = f". Failing costs {escape(stakes_text(call.stakes))}, which the table is not told" if call.stakes else ""
    return Reply(f"You call for {asked_for(call)}{stakes}.")


def blind_results(seen: SeenCall, sight: Sight, buttons: Sequence[Button]) -> Reply:
    return call_card(seen, sight).replace(buttons=buttons, private=True, update=False, live=Live.WHOLE)


def revealed(seen: SeenCall, sight: Sight) -> Reply:
    """A revealed call in full, for when its own message can't be found or edited."""
    card = call_card(seen, sight)
    return card.replace(text=f"Revealed: {card.text}" if seen.call.revealed else card.text, update=False)


def stakes_form(call: Call, failed: Sequence[int], others: Sequence[int], sight: Sight) -> Form:
    """The form that applies stakes, with those who failed already picked.

    If they don't fit a menu, it applies to all of them.
    """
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
