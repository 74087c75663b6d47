"""The screen's pages for one Investigator, one Entity or the party: Fear, Vitality and Conditions."""

from collections.abc import Sequence

from bot.features.screen import moves
from bot.features.screen.phrases import numbers, section
from bot.features.screen.steps import BACK, PARTY, Step, Verb, key, menu, one_page
from bot.features.sheets.status import status
from bot.features.sheets.views import sheet
from bot.messages.addresses import Valid
from bot.messages.fitting import clip
from bot.messages.replies import MAX_CHOICES, Button, Choice, Control, Field, Form, Menu, Reply, Style
from bot.wording.text import bold, counted, escape
from engine import limits
from engine.action.visibility import Sight
from engine.constants import CONDITIONS, ROUND_SECONDS, TURN_SECONDS
from engine.durations import UNIT_SECONDS
from engine.model.beings import Entity, Investigator

AMOUNT = Control("screen-amount", Valid.THIS_INVESTIGATION)
SHEET = Control("screen-sheet")
CONDITION = Control("screen-condition", Valid.THIS_INVESTIGATION)

_FORM_TITLE = 45

Someone = Investigator | Entity
CHANGES = {Verb.FEAR: "Add Fear", Verb.EASE: "Ease Fear", Verb.DAMAGE: "Damage", Verb.HEAL: "Heal"}
# Each is a number, and the sides of the dice if it counts dice.
_HARMS = ((1, 0), (2, 0), (3, 0), (5, 0), (10, 0), (15, 0), (20, 0), (30, 0), (1, 6), (1, 10), (2, 10), (3, 10))
_RELIEFS = ((5, 0), (10, 0), (20, 0), (50, 0), (1, 10), (2, 10))
_ROUNDS = [("Round", ROUND_SECONDS, count) for count in (1, 2, 3, 5)]
_TURNS = [("Turn", TURN_SECONDS, count) for count in (1, 2, 3)]
_LONGER = [(unit, UNIT_SECONDS[unit], 1) for unit in ("hour", "day")]


def amount_text(count: int, sides: int) -> str:
    return f"{count}d{sides}" if sides else str(count)


def _entities(sight: Sight) -> list[Entity]:
    """Whoever is up, then those in sight, then the hidden, then the defeated."""
    found = [being for being in sight.beings() if isinstance(being, Entity)]
    return sorted(found, key=lambda entity: (entity.id != sight.acting, bool(entity.out), not entity.known_to_any))


def entities_at_hand(sight: Sight) -> list[Entity]:
    """Without those that an earlier case left hidden."""
    scene = sight.scene

    def is_put_away(entity: Entity) -> bool:
        return not entity.known_to_any and entity.is_left_over(scene.investigation) and not scene.in_order(entity.id)

    return [entity for entity in _entities(sight) if not is_put_away(entity)]


def _choices(sight: Sight, party: Sequence[Investigator]) -> list[Choice]:
    here = {member.id for member in party}
    others = [each for each in sight.beings() if isinstance(each, Investigator) and not (each.out or each.id in here)]
    everyone: list[Someone] = [*party, *_entities(sight), *others]
    choices = [Step(Verb.BEING, being.id).choice(being.name, numbers(being)) for being in everyone]
    if len(party) > 1:
        choices.insert(0, Step(Verb.BEING, PARTY).choice("The party", f"All {len(party)} who are here"))
    return choices


def being_menu(sight: Sight, party: Sequence[Investigator]) -> list[Menu]:
    choices = _choices(sight, party)
    if len(choices) > MAX_CHOICES:
        choices[MAX_CHOICES - 1 :] = [Step(Verb.BEINGS).choice("Someone else…", f"All {len(choices)}, in pages")]
    return menu("An Investigator or an Entity…", choices)


def being_list(sight: Sight, party: Sequence[Investigator], page: Step) -> Reply:
    choices, turning = one_page(sorted(_choices(sight, party), key=lambda choice: choice.label.casefold()), page)
    span = f"{choices[0].label} to {choices[-1].label}" if choices else ""
    return Reply("Who?", menus=menu(span, choices), buttons=[*turning, BACK])


def _amounts(being: int, harm: Verb, relief: Verb) -> list[Choice]:
    return [
        Step(verb, being, *amount).choice(f"{CHANGES[verb]} {amount_text(*amount)}")
        for verb, amounts in ((harm, _HARMS), (relief, _RELIEFS))
        for amount in amounts
    ]


def _condition_menu(being: int, holders: Sequence[Someone]) -> list[Menu]:
    held = [name for name in CONDITIONS if any(holder.held(name) for holder in holders)]
    choices = [Step(Verb.RELIEVE, being, key(name)).choice(f"End {name}") for name in held]
    # Where there is no room to renew one that is held, it can be ended and given again.
    offered = [name for name in CONDITIONS if name not in held or len(held) + len(CONDITIONS) <= MAX_CHOICES]
    choices += [Step(Verb.DURATION, being, key(name)).choice(name) for name in offered]
    return menu("Give or end a Condition…" if held else "Give a Condition…", choices)


def _vitality_menu(being: int) -> list[Menu]:
    return menu("Damage or heal…", _amounts(being, Verb.DAMAGE, Verb.HEAL))


def investigators_page(being: int, members: Sequence[Investigator], sight: Sight) -> Reply:
    """`being` is the one member's id, or stands for the party."""
    buttons = [
        AMOUNT.button("Other amount", being),
        Step(Verb.UPGRADE, being).button("Upgrade"),
        Step(Verb.DOWNGRADE, being).button("Downgrade"),
    ]
    if being == PARTY:
        title, lines = "**The party**", section("Here", [f"{bold(each.name)} · {numbers(each)}" for each in members])
    else:
        title, *lines = status(members[0], sight)
        buttons.append(Step(Verb.SPOTLIGHT, being).button("Spotlight"))
        buttons.append(SHEET.button("Sheet", being, row=1))
    fear = menu("Add or ease Fear…", _amounts(being, Verb.FEAR, Verb.EASE))
    menus = [*fear, *_vitality_menu(being), *_condition_menu(being, members)]
    return Reply(title, "\n".join(lines), menus=menus, buttons=[*buttons, BACK._replace(row=1)])


def _staging(entity: Entity, sight: Sight) -> list[Button]:
    if not entity.hidden:
        return [Step(Verb.HIDE, entity.id).button("Hide")]
    buttons = [Step(Verb.REVEAL, entity.id).button("Reveal", Style.MAIN)]
    if sight.scene.in_order(entity.id):
        buttons.append(Step(Verb.HIDE, entity.id).button("Leave the order"))
    elif sight.scene.in_rounds and not entity.out:
        buttons.append(Step(Verb.INITIATIVE, entity.id).button("Join the order unseen"))
    return buttons


def entity_page(entity: Entity, sight: Sight) -> Reply:
    menus = [*moves.move_menu("Attack or use a power…", [entity]), *_vitality_menu(entity.id)]
    if not entity.out:
        menus += _condition_menu(entity.id, [entity])
    shown = sheet(entity, sight)
    buttons = [
        *_staging(entity, sight),
        AMOUNT.button("Other amount", entity.id),
        SHEET.button("Roll a check", entity.id),
        BACK,
    ]
    return Reply(shown.text, shown.body, menus=menus, buttons=buttons)


def duration_page(being: int, name: str, condition: str, sight: Sight) -> Reply:
    lengths = [*_ROUNDS, *_TURNS, *_LONGER] if sight.scene.in_rounds else [*_TURNS, *_LONGER, *_ROUNDS]
    give = Step(Verb.AFFLICT, being, key(condition))
    choices = [give._replace(extra=seconds * count).choice(counted(count, unit)) for unit, seconds, count in lengths]
    return Reply(
        f"**{condition}** for {escape(name)}: how long?",
        menus=menu("How long…", [give.choice("Until it is ended"), *choices]),
        buttons=[
            CONDITION.button("Other, or with a note", being, key(condition)),
            Step(Verb.BEING, being).button("Back"),
        ],
    )


def amount_form(being: int, name: str, *, entity: bool) -> Form:
    kinds = {Verb.DAMAGE: "Damage", Verb.HEAL: "Heal"} if entity else {**CHANGES, Verb.THREAT: "Threat"}
    choices = [Choice(label, verb.name) for verb, label in kinds.items()]
    fields = [
        Field("change", "What", choices[0].value, required=True, choices=choices, radio=True),
        Field("points", "How much", hint="A number, or dice such as 2d10", required=True, most=limits.REASON),
    ]
    return Form(AMOUNT.at(being), clip(name, _FORM_TITLE), fields)


def condition_form(being: int, condition: str) -> Form:
    fields = [
        Field("duration", "How long", hint="Like 4 rounds or 1d4 turns; empty for no end", most=limits.REASON),
        Field("note", "Note", hint="Shown with it, to the whole table", most=limits.REASON),
    ]
    if CONDITIONS[condition].drains:
        fields.append(Field("amount", "Vitality lost each time", hint="Empty for the house rule's", most=3))
    return Form(CONDITION.at(being, key(condition)), condition, fields)
