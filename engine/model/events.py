"""What can happen in an action. Events name beings by id, so that a rename or a reveal changes how history reads."""

from typing import Annotated, Literal

from engine.constants import Phase, Track
from engine.dice import Thrown
from engine.model.beings import Weapon
from engine.model.fields import EffectText, Keyword, Name, Remark, Title, Words
from engine.model.ids import BeingId, OtherId
from engine.model.kinds import Event, Seen, event, stored
from engine.model.results import Aid, Attack, Check, FearCheck


@stored
class BeingEvent(Event):
    """An event about one being. `being` is None for a roll made without a sheet."""

    being: BeingId | None


@stored
class RecordEvent(Event):
    """An event about a record that is not a being."""

    record: Keyword

    @property
    def about(self) -> str:
        return self.record


# Rolls


@event("check_rolled", Seen.BY_ALL)
class CheckRolled(Event):
    """A Reality Check, which may be an attack or First Aid."""

    check: Check
    attack: Attack | None = None
    aid: Aid | None = None


@event("resisted", Seen.BY_ALL)
class Resisted(BeingEvent):
    """Natural Resistance against a hit. `die` is 0 if secret. `raised` means that the minimum damage applied."""

    die: int
    armour: int
    resistance: int
    total: int
    multiplier: int
    base: int
    damage: int
    raised: bool = False


@event("unseen_blow", Seen.BY_ALL)
class UnseenBlow(Event):
    """All that the table learns of an attack by or on a hidden Entity. With no `damage`, it missed."""

    attacker: BeingId | None
    target: BeingId | None
    damage: int | None


@event("fear_checked", Seen.OF_INVESTIGATORS)
class FearChecked(BeingEvent):
    """A Fear Check."""

    check: FearCheck


@event("dice_rolled", Seen.BY_ALL)
class DiceRolled(Event):
    """Plain dice."""

    thrown: Thrown


@event("diced_with_death", Seen.OF_INVESTIGATORS)
class DicedWithDeath(BeingEvent):
    """The even chance that is rolled each Round at 0 Vitality."""

    survived: bool
    marks: int = 0
    fatal_marks: int = 0


@event("rerolled", Seen.OF_INVESTIGATORS)
class Rerolled(BeingEvent):
    """The favoured reroll is spent, on the check that follows."""


# Consequences


@event("points_rolled", Seen.BY_ALL)
class PointsRolled(Event):
    """The dice behind the change of Fear or Vitality that follows."""

    track: Track
    thrown: Thrown


@event("threat_applied", Seen.BY_ALL)
class ThreatApplied(Event):
    """Threat was applied, and gave `fear` to each Investigator that it reached."""

    points: int
    fear: int
    total: int
    hourly: bool
    rolled: tuple[int, ...] = ()


@event("fear_changed", Seen.OF_INVESTIGATORS)
class FearChanged(BeingEvent):
    """A change of Fear. `was` is the state before it."""

    before: int
    now: int
    was: Keyword
    state: Keyword
    how: Literal["add", "ease", "set"] = "add"


@event("threshold_crossed", Seen.OF_INVESTIGATORS)
class ThresholdCrossed(BeingEvent):
    """An Investigator enters or leaves Fight or Flight."""

    threshold: int
    lost_control: bool


@event("vitality_changed", Seen.ONCE_REVEALED)
class VitalityChanged(BeingEvent):
    """A change of Vitality. `amount` is the full damage or healing, even past the limit. Secret numbers are None."""

    how: Literal["damage", "heal", "set"]
    amount: int | None
    before: int | None
    now: int | None
    was: Keyword
    state: Keyword
    causes: tuple[Keyword, ...] = ()


@event("fate_changed", Seen.ONCE_REVEALED)
class FateChanged(BeingEvent):
    """What reaching or leaving 0 Vitality does."""

    fate: Literal["fell", "woke", "stabilised", "destabilised", "died", "revived", "defeated"]


@event("effect_gained", Seen.OF_INVESTIGATORS)
class EffectGained(BeingEvent):
    """A draw from an Effect Table, for the first entry into `state` if there is one."""

    kind: Track
    text: EffectText
    state: Keyword = ""


@event("condition_added", Seen.ONCE_REVEALED)
class ConditionAdded(BeingEvent):
    """A Condition was added. `seconds` is the time left, and `renewed` means that the being already had it."""

    condition: Keyword
    note: Remark
    loss: int | None
    seconds: int | None
    by_round: bool = False
    renewed: bool = False


@event("condition_ended", Seen.ONCE_REVEALED)
class ConditionEnded(BeingEvent):
    """A Condition is removed, or has run out."""

    condition: Keyword
    ran_out: bool


@event("still_threatened", Seen.OF_INVESTIGATORS)
class StillThreatened(BeingEvent):
    """A reminder, at the end of a Round, that a being is still Threatened."""


@event("shift_granted", Seen.OF_INVESTIGATORS)
class ShiftGranted(BeingEvent):
    """An Upgrade or a Downgrade. `now` is the shift that will apply to the next roll."""

    steps: int
    now: int


@event("restored", Seen.ONCE_REVEALED)
class Restored(BeingEvent):
    """A being's state after an undo or a redo. Numbers that are secret, or that it does not have, are None."""

    vitality: int | None
    state: Keyword
    fear: int | None


# Time


@event("phase_changed", Seen.BY_ALL)
class PhaseChanged(Event):
    """Play moves to another Phase."""

    phase: Phase


@event("time_passed", Seen.BY_ALL)
class TimePassed(Event):
    """`count` of the `asked` Turns or Rounds ended; the last of them was `number`."""

    unit: Literal["Turn", "Round"]
    count: int
    asked: int
    number: int
    clock: int
    turns_to_threat: int | None
    stopped_by: Literal["state", "mark", "counter"] | None = None


@event("initiative_rolled", Seen.BY_ALL)
class InitiativeRolled(BeingEvent):
    """A roll for a place in the order. `die` is 0 where it is a secret."""

    roll: int
    die: int


@event("go_began", Seen.BY_ALL)
class GoBegan(BeingEvent):
    """A being's go begins. `being` is None if nobody in the order can act."""

    round: int
    conditions: tuple[Keyword, ...] = ()  # the being's Conditions


@event("go_missed", Seen.ONCE_REVEALED)
class GoMissed(BeingEvent):
    """An Unconscious being's go is skipped."""


@event("spotlight_passed", Seen.OF_INVESTIGATORS)
class SpotlightPassed(BeingEvent):
    """An Investigator is given the spotlight."""


@event("call_opened", Seen.BY_ALL)
class CallOpened(Event):
    """The Overseer asks for a check."""

    call: OtherId
    trait: Keyword
    rc: int | None
    blind: bool


@event("check_taken", Seen.OF_INVESTIGATORS)
class CheckTaken(BeingEvent):
    """An earlier `roll` is taken as the answer to a call."""

    roll: OtherId


# Sheets and the campaign


@event("sheet_made", Seen.OF_INVESTIGATORS)
class SheetMade(BeingEvent):
    """A being joins the campaign."""


EditedValue = Annotated[bool | int | str | Weapon | None, Words()]


@stored
class FieldEdit:
    """One value on a sheet, old and new.

    `part` is the Skill or Ability. An added or removed item has only one value.
    """

    field: Keyword
    part: Keyword = ""
    before: EditedValue = None
    after: EditedValue = None


@event("sheet_edited", Seen.OF_INVESTIGATORS)
class SheetEdited(BeingEvent):
    """Changes to a sheet."""

    edits: tuple[FieldEdit, ...]


@event("item_given", Seen.OF_INVESTIGATORS)
class ItemGiven(BeingEvent):
    """Gear or a weapon is handed to another Investigator."""

    to: BeingId
    item: Name


@event("evidence_moved", Seen.ONCE_REVEALED)
class EvidenceMoved(RecordEvent):
    """Evidence changes hands. With no `giver` it is taken, and with no `to` it is put down."""

    giver: BeingId | None
    to: BeingId | None


@event("seat_changed", Seen.OF_INVESTIGATORS)
class SeatChanged(BeingEvent):
    """An Investigator comes into play or leaves it; or an Entity is hidden or removed."""

    seat: Literal["playing", "benched", "retired", "hidden", "removed"]


@event("entity_revealed", Seen.ONCE_REVEALED)
class EntityRevealed(BeingEvent):
    """Players learn of an Entity."""


@event("rule_changed", Seen.BY_ALL)
class RuleChanged(Event):
    """A house rule's old and new value."""

    rule: Keyword
    before: Keyword
    now: Keyword


@event("table_replaced", Seen.BY_ALL)
class TableReplaced(Event):
    """An Effect Table is replaced. With no `rows`, the starter table is back."""

    kind: Track
    rows: int


@event("investigation_begun", Seen.BY_ALL)
class InvestigationBegun(Event):
    """A new Investigation. `healed` are those who lost Effects or Conditions that the table could see."""

    title: Title
    healed: tuple[BeingId, ...] = ()


@event("investigation_ended", Seen.BY_ALL)
class InvestigationEnded(Event):
    """An ending has been shown, and the Investigation is closed."""


@event("secret_revealed", Seen.BY_ALL)
class SecretRevealed(Event):
    """A secret roll or a blind call is made public."""

    blind_call: bool


@event("thing_changed", Seen.ONCE_REVEALED)
class ThingChanged(RecordEvent):
    """A note or some other prepared thing is made, changed or removed. `noun` says what it is."""

    noun: Keyword
    title: Title
    how: Literal["made", "changed", "removed", "restored"]


@event("thing_shown", Seen.BY_ALL)
class ThingShown(Event):
    """Passages are shown to the table, or only `to` some Investigators. Other viewers see only the `to` field.

    `showing` is the id of the thing's copy of those passages, which `Sight.shown_in` reads.
    """

    record: Keyword = ""
    noun: Keyword = ""
    title: Title = ""
    to: tuple[BeingId, ...] = ()
    showing: OtherId = 0

    @property
    def about(self) -> str | None:
        return self.record or None
