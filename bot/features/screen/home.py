"""The screen's first page: where play stands, what the table can't see, and the likeliest next steps."""

from typing import NamedTuple, get_args

from bot.features.calls.views import APPLY, SHOW_CLUE
from bot.features.counters.views import counters_of
from bot.features.screen import beings, moves
from bot.features.screen.calls import CALL
from bot.features.screen.phrases import asked, missing, numbers, section, tally, when
from bot.features.screen.steps import BACK, Step, Verb, key, menu
from bot.features.turns.buttons import CASE
from bot.messages.command_links import as_typed
from bot.messages.fitting import clip
from bot.messages.replies import MAX_CHOICES, Button, Choice, Reply, Style, Tone
from bot.wording.text import bold, counted, escape, game_time, spaced
from engine.action.visibility import SeenCall, Sight
from engine.constants import MAX_THREAT, ROUND_SECONDS, TURN_SECONDS, Phase
from engine.links import bold_words
from engine.model.beings import Entity, Investigator
from engine.model.calls import Call
from engine.model.counters import Counter
from engine.model.tables import NamedTable
from engine.rules.beats import due_beats
from engine.rules.stakes import Sequels

PHASES: tuple[Phase, ...] = get_args(Phase)
_FEELS = ("No clock", "Turns of 10 minutes", "Rounds: a fight or a chase", "Rounds: the final confrontation")
_THREATS = [Step(Verb.THREAT, 0, points).choice(f"Threat {points}") for points in range(1, MAX_THREAT + 1)]
_PHASE_STEPS = {
    phase: Step(Verb.PHASE, 0, key(phase)).choice(f"Phase: {phase}", feel)
    for phase, feel in zip(PHASES, _FEELS, strict=True)
}
_SKIPS = (1, 2, 3, 6, 12, 24, 48)
_MAX_CALLS, _MAX_FILLED, _MAX_NAMED = 3, 2, 3
_FILLED_TEXT, _LINE = 800, 100


class Outlook(NamedTuple):
    """What the first page needs besides a sight. `undo` is the latest change.

    `undoes` says what that was, unless the line above the page does.
    """

    party: list[Investigator]  # those who are here
    waited_longest: Investigator | None
    undo: int
    undoes: str
    latest_call: Call | None
    sequels: Sequels


def _open_calls(sight: Sight, outlook: Outlook) -> list[SeenCall]:
    """Newest first. A call to another part of a split party belongs on the screen there."""
    here = {member.id for member in outlook.party}
    return [seen for seen in reversed(sight.calls()) if not here.isdisjoint(seen.waiting)]


def _filled(sight: Sight) -> list[list[str]]:
    """The latest first. The whole of a long text is on its counter's page."""
    due = due_beats(sight)[::-1][:_MAX_FILLED]
    return [
        [
            f"{bold(counter.name)} {'is full' if beat.at == counter.size else f'has reached {beat.at}'}.",
            clip(as_typed(bold_words(beat.text)), _FILLED_TEXT // len(due)),
        ]
        for counter, beat in due
    ]


def _body(sight: Sight, outlook: Outlook, entities: list[Entity], calls: list[SeenCall]) -> str:
    counters, longest = counters_of(None, sight), outlook.waited_longest
    waits = [f"{asked(seen)}: {escape(clip(missing(seen, sight), _LINE))}" for seen in calls]
    away = len(outlook.party) < sum(isinstance(each, Investigator) and each.in_play for each in sight.beings())
    party = [f"{bold(member.name)} · {numbers(member)}" for member in outlook.party]
    quiet = [f"Waited longest: {bold(longest.name)}"] if longest and len(party) > 1 else []
    return spaced(
        *_filled(sight),
        section("Still to roll", waits, _MAX_CALLS),
        [*section("The party here" if away else "The party", party), *quiet] or ["Nobody is in play here yet."],
        section("Entities", [f"{bold(entity.name)} · {numbers(entity)}" for entity in entities]),
        section("Counters", [f"{bold(counter.name)} · {tally(counter)}" for counter in counters], 4),
    )


def _footer(sight: Sight, outlook: Outlook) -> str:
    scene = sight.scene
    clock = f"Game time {game_time(scene.clock, exact=scene.in_rounds)} · Threat {sight.threat.total}"
    return f"{clock} · Undo takes back: {clip(outlook.undoes, _LINE)}" if outlook.undoes else clock


def _counter_steps(sight: Sight) -> list[Choice]:
    """A few are offered by name, which saves a pick."""
    named = counters_of(None, sight)[:_MAX_NAMED]
    choices = [Step(Verb.COUNTER, each.id).choice(f"Counter: {each.name}", "Change or reveal it") for each in named]
    if len(list(sight.records(Counter))) > len(named):
        choices.append(Step(Verb.COUNTERS).choice("All counters…"))
    return choices


def _table_steps(sight: Sight) -> list[Choice]:
    tables = list(sight.records(NamedTable))
    named = [table for table in tables if not table.is_left_over(sight.scene.investigation)][:_MAX_NAMED]
    choices = [Step(Verb.ROLL_TABLE, each.id).choice(f"Roll: {each.name}", "A table, in private") for each in named]
    if len(tables) > len(named):
        choices.append(Step(Verb.TABLES).choice("All tables…"))
    return choices


def _other_steps(sight: Sight, outlook: Outlook, calls: list[SeenCall]) -> list[Choice]:
    choices = [step for phase, step in _PHASE_STEPS.items() if phase != sight.scene.phase]
    if sight.scene.phase != "Prologue":
        choices.append(Step(Verb.TIME).choice("Skip ahead…", "Several Turns or Rounds at once"))
    if longest := outlook.waited_longest:
        choices.append(Step(Verb.SPOTLIGHT, longest.id).choice(f"Spotlight: {longest.name}", "Has waited longest"))
    choices += [
        *_counter_steps(sight),
        *_table_steps(sight),
        Step(Verb.BOARD).choice("Post the board", "For the whole table"),
        Step(Verb.RECAP).choice("Recap", "In private, with the secrets"),
        Step(Verb.RECAP, 0, 1).choice("Recap for the table", "Only what they know"),
        *(
            Step(Verb.ROLL_REST, seen.call.id).choice(f"Roll the rest: {asked(seen)}", missing(seen, sight))
            for seen in calls
        ),
    ]
    return choices[:MAX_CHOICES]


def _owed(outlook: Outlook) -> list[Button]:
    """What a prepared call leads to. The call's own message has the same buttons, and Apply for any other."""
    call = outlook.latest_call
    if call and call.stakes and outlook.sequels.stakes:
        return [APPLY.button("Apply", call.id, style=Style.MAIN)]
    if call and outlook.sequels.clue:
        return [SHOW_CLUE.button("Show those who passed", call.id, style=Style.MAIN)]
    return []


def _onward(sight: Sight, outlook: Outlook, calls: list[SeenCall]) -> list[Button]:
    scene, owed = sight.scene, _owed(outlook)
    label = "Begin the Investigation" if scene.phase == "Prologue" else "Next"
    onward = Step(Verb.NEXT, scene.moment, key(scene.phase)).button(label, Style.QUIET if owed else Style.MAIN)
    if calls and not owed:
        return [onward, Step(Verb.ROLL_REST, calls[0].call.id).button("Roll the rest")]
    return [*owed, onward]


def home(sight: Sight, outlook: Outlook) -> Reply:
    calls, entities = _open_calls(sight, outlook), beings.entities_at_hand(sight)
    menus = [
        *menu("Apply Threat…", _THREATS),
        *beings.being_menu(sight, outlook.party),
        *menu("Phase, Spotlight and more…", _other_steps(sight, outlook, calls)),
    ]
    if up := next((entity for entity in entities if entity.id == sight.acting), None):
        menus = [*moves.move_menu("Its go: attack or power…", [up]), *menus]
    else:
        menus[2:2] = moves.move_menu("An Entity's attack or power…", entities)
    buttons = [*_onward(sight, outlook, calls), CALL.button("Call"), CASE.button("Case")]
    if outlook.undo:
        buttons.append(Step(Verb.UNDO, outlook.undo).button("Undo"))
    return Reply(
        when(sight),
        _body(sight, outlook, entities, calls),
        footer=_footer(sight, outlook),
        tone=Tone.BAD if sight.scene.in_rounds else Tone.CALM,
        menus=menus,
        buttons=buttons,
    )


def skipping(sight: Sight) -> Reply:
    scene = sight.scene
    unit, each = ("Round", ROUND_SECONDS) if scene.in_rounds else ("Turn", TURN_SECONDS)
    skips = [
        Step(Verb.SKIP, scene.moment, count).choice(counted(count, unit), game_time(count * each, exact=True))
        for count in _SKIPS
    ]
    return Reply(
        f"{when(sight)} · Skip how far? A skip stops early if someone gets worse or a counter fills.",
        menus=menu("Skip…", skips),
        buttons=[BACK],
    )
