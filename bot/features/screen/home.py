"""The screen's home page: what is due, where the party is, and everyone's state."""

from collections.abc import Sequence

from bot.campaigns.cache import Campaign
from bot.features.counters.views import counters_of
from bot.features.history.views import plain_line
from bot.features.notes.naming import name_of
from bot.features.screen.bookmarks import recent_choices
from bot.features.screen.calls import CALL
from bot.features.screen.due import Due, all_due
from bot.features.screen.pages import BEING, HOME, INDEX, LAST_ROW, PARTY, Page, open_button, open_choice
from bot.features.screen.phrases import state_of, when
from bot.features.screen.running import running_choices
from bot.features.screen.text import WIDTH, first_lines, height
from bot.messages.fitting import clip
from bot.messages.replies import MAX_CHOICES, Button, Choice, Menu, Reply, Tone, menu_of
from bot.results.views import UNDO, details_button
from bot.wording.halves import secrecy
from bot.wording.text import bold, escape, game_time, some, spaced, unformatted
from engine.action.masking import SeenEntry
from engine.action.places import place_of_entity
from engine.action.visibility import TABLE, Sight, Viewer
from engine.model.beings import Being, Entity, Investigator
from engine.model.counters import Counter
from engine.model.game import Game
from engine.model.notes import Note
from engine.names import DETAIL
from engine.parsing.challenges import check_text
from engine.rules.casebook import CaseThing, Whereabouts, whereabouts
from engine.rules.links import linked

_LINES, _LEAST_STATE_LINES = 17, 4
_MAX_DUE_CHOICES = 6


async def _latest_undoable(campaign: Campaign, viewer: Viewer) -> SeenEntry | None:
    latest = await campaign.latest_change(viewer)
    if latest is None or latest.erased or not campaign.game.is_present(latest.investigation):
        return None
    seen = (await campaign.sight_of([latest], viewer)).entry(latest)
    return seen if seen.events else None


def _entities_at_hand(sight: Sight) -> list[Entity]:
    """The Entities to list, those in play first. Hidden ones from an earlier case are left out."""
    scene = sight.scene
    found = [
        each
        for each in sight.records(Being)
        if isinstance(each, Entity) and (_is_in_play(each, sight) or not each.is_left_over(scene.investigation))
    ]
    return sorted(found, key=lambda each: (bool(each.out), not _is_in_play(each, sight)))


def _is_in_play(entity: Entity, sight: Sight) -> bool:
    return entity.known_to_any or sight.scene.in_order(entity.id)


def _due_lines(every: Sequence[Due]) -> list[str]:
    """A line for each due item. There is room for only one text, so the other items that have one share a line."""
    later = [each for each in every if each.text][1:]
    lines = [f"**Due:** {each.line}\n{each.text}".rstrip() for each in every if each not in later]
    more = f" ({len(later) - 1} more waiting)" if len(later) > 1 else ""
    return [*lines, *(f"**Also due:** {each.line}{more}" for each in later[:1])]


def _due_controls(every: Sequence[Due]) -> tuple[Sequence[Menu], Sequence[Button], list[Choice]]:
    """The first menu, the first row of buttons, and the other buttons as choices for Do…"""
    first, *others = [each for each in every if each.buttons] or [Due("")]
    choices = [button.as_choice(unformatted(each.line)) for each in others for button in each.buttons]
    return [menu for each in every for menu in each.menus][:1], first.buttons, choices[:_MAX_DUE_CHOICES]


def _place_lines(at: Whereabouts | None) -> list[str]:
    if at is None:
        return []
    unshown = [escape(clip(name_of(thing), WIDTH)) for thing in at.unshown]
    return [f"They are at {bold(name_of(at.place))}.", *([f"Not yet shown: {some(unshown, 5)}"] if unshown else [])]


def _state_lines(game: Game, entities: Sequence[Entity], sight: Sight) -> list[str]:
    channel = sight.viewer.channel
    party, in_play = game.party_at(channel), [each for each in entities if _is_in_play(each, sight) and not each.out]
    away = [e for e in in_play if game.is_split and place_of_entity(game, e, channel) != game.place_at(channel)]
    everyone: list[Investigator | Entity] = [*party, *(each for each in in_play if each not in away)]
    lines = [] if party else ["Nobody is in play here yet."]
    lines += [f"{bold(each.name)}{DETAIL}{state_of(each, sight)}" for each in everyone]
    others = [each for each in sight.records(Being) if isinstance(each, Investigator) and not each.out]
    apart: dict[str, Sequence[Being]] = {
        "Elsewhere": [*(each for each in others if each.in_play and each not in party), *away],
        "Benched": [each for each in others if each.seat == "benched"],
    }
    lines += [f"{label}: {some([escape(each.name) for each in group], 3)}" for label, group in apart.items() if group]
    return lines + [_counter_line(counter) for counter in counters_of(None, sight)]


def _counter_line(counter: Counter) -> str:
    return DETAIL.join(filter(None, [f"{bold(counter.name)} {counter.count}/{counter.size}", secrecy(counter)]))


def _body(every_due: Sequence[Due], at: Whereabouts | None, states: Sequence[str], room: float, sight: Sight) -> str:
    """The home page's embed.

    In a fight, or if much is due, it leaves out the place to make room for everyone's state.
    """
    due = first_lines(_due_lines(every_due), room - _LEAST_STATE_LINES)
    room -= height(due) + bool(due)
    place = "" if sight.scene.in_rounds else first_lines(_place_lines(at), room - _LEAST_STATE_LINES - 1)
    room -= height(place) + bool(place)
    return spaced(*([part] for part in (due, place, first_lines(states, room)) if part))


def _about(thing: CaseThing) -> str:
    check = f"{DETAIL}{check_text(thing.check)}" if isinstance(thing, Note) and thing.check else ""
    return f"Here, not yet shown{check}"


def _prepared_notes(sight: Sight) -> list[Note]:
    """The notes of the present case, in its file's order. The first is its opening."""
    present = sight.scene.investigation
    filed = sight.records(Note, lambda note: note.filing and note.filing.investigation == present and not note.deleted)
    return sorted(filed, key=lambda note: note.filing.position if note.filing else 0)


def _places_to_go(campaign: Campaign, sight: Sight, at: Whereabouts | None) -> list[Choice]:
    """The card that was left, the links of Entities in a fight, what is near the party, and other recent cards.

    Until a place is shown, it has every place.
    """
    recent = recent_choices(campaign, sight)
    choices = recent[:1]
    fighting = (campaign.game.beings[slot.being] for slot in sight.scene.order)
    for entity in (being for being in fighting if isinstance(being, Entity)):
        choices += [open_choice(thing, sight) for thing in linked(campaign.game, sight, entity)]
    if at:
        choices.append(open_choice(at.place, sight, "Where they are"))
        choices += [open_choice(thing, sight, _about(thing)) for thing in at.unshown]
        near = linked(campaign.game, sight, at.place)
    else:
        notes = _prepared_notes(sight)
        near = [thing for opening in notes[:1] for thing in (opening, *linked(campaign.game, sight, opening))]
        linked_ids = {thing.id for thing in near}
        near += [note for note in notes if note.kind == "place" and note.id not in linked_ids]
    return [*choices, *recent[1:], *(open_choice(thing, sight) for thing in near[:MAX_CHOICES])]


def _beings_to_open(game: Game, sight: Sight, entities: Sequence[Entity]) -> list[Choice]:
    party = game.party_at(sight.viewer.channel)
    choices = [open_choice(member, sight) for member in party]
    if len(party) > 1:
        choices.append(BEING.button("The party", PARTY).as_choice("Everyone here"))
    choices += [open_button(entity).as_choice(state_of(entity, sight)) for entity in entities]
    return choices + [open_choice(counter, sight) for counter in counters_of(None, sight)]


def _footer(sight: Sight, latest: SeenEntry | None) -> str:
    scene = sight.scene
    clock = f"{scene.phase}{DETAIL}" if scene.acting is not None else ""
    clock += f"Game time {game_time(scene.clock, exact=scene.in_rounds)}{DETAIL}Threat {sight.threat.total}"
    return f"{clock}{DETAIL}Undo: {clip(plain_line(latest), WIDTH - 8)}" if latest else clock


class HomePage(Page, control=HOME):
    async def render(self, campaign: Campaign, sight: Sight) -> Reply:
        latest = await _latest_undoable(campaign, sight.viewer)
        every_due = await all_due(campaign, sight)
        game, channel = campaign.game, sight.viewer.channel
        at, entities = whereabouts(game, sight, channel), _entities_at_hand(sight)
        due_menus, due_buttons, due_choices = _due_controls(every_due)
        room = _LINES - 2 * (len(due_menus) + bool(due_buttons))
        body = _body(every_due, at, _state_lines(game, entities, sight), room, sight)
        # Limit the places, so that there is room for the beings. The index lists everything.
        places, beings = _places_to_go(campaign, sight, at), _beings_to_open(game, sight, entities)
        places = places[: max(MAX_CHOICES - len(beings), MAX_CHOICES // 2)]
        call = CALL.button("Call for a check…").as_choice("Any Skill, or a Fear Check")
        public = Sight(game, TABLE).entry(latest.entry) if latest else None
        details = [each.as_choice("What the table was not told") for each in details_button(public)] if public else []
        last = [INDEX.button("Case", 0, 0, 0, row=LAST_ROW)]
        return Reply(
            when(sight),
            body,
            footer=_footer(sight, latest),
            tone=Tone.BAD if sight.scene.in_rounds else Tone.CALM,
            menus=[
                *due_menus,
                *menu_of("Go to…", [*places, *beings]),
                *menu_of(
                    "Do… More is due" if due_choices else "Do…", [*due_choices, call, *details, *running_choices(sight)]
                ),
            ],
            buttons=[*due_buttons, *last, *([UNDO.button("Undo", latest.entry.id, row=LAST_ROW)] if latest else [])],
        )
