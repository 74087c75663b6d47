"""First Aid and Stabilising."""

from collections.abc import Sequence

from engine.action import who
from engine.action.play import Play
from engine.action.visibility import Viewer
from engine.constants import MAX_VITALITY, VITALITY_STATES, vitality_state
from engine.dice import parse_dice, throw
from engine.errors import Refusal
from engine.model.beings import Being, Investigator
from engine.model.events import CheckRolled, DiceRolled
from engine.model.game import Game
from engine.model.results import Aid, Check
from engine.rules.checks import hand_of, prepare_roll, roll_check
from engine.rules.vitality import move_vitality, stabilise

SKILL = "First Aid"


def why_no_aid(patient: Investigator, *, fighting: bool) -> str | None:
    """The reason that First Aid can't help this patient now, or None if it can."""
    name, state = patient.name, vitality_state(patient.vitality)
    if fighting:
        if patient.stabilised:
            return f"{name} is already stabilised. Healing has to wait for the Investigation Phase."
        if patient.vitality > 0:
            return (
                f"In Rounds, First Aid only Stabilises someone at 0. {name} can be healed in the Investigation Phase."
            )
    elif patient.vitality == MAX_VITALITY:
        return f"{name} is unhurt, so First Aid has nothing to restore."
    elif state in patient.treated:
        return f"First Aid has already helped {name} while {state}, and works once in each Vitality state."
    return None


def _named_or_own(game: Game, viewer: Viewer, medic: Being | None) -> Being | None:
    """The medic if one is given, or else a player's own Investigator."""
    return medic or (None if viewer.overseer else game.current(viewer.user))


def patients(game: Game, viewer: Viewer, medic: Being | None = None) -> list[Investigator]:
    """Those in the medic's place whom First Aid could help, whichever channel the command came from."""
    if game.scene.phase == "Prologue":
        return []
    medic = _named_or_own(game, viewer, medic)
    near = game.party_with(medic.id) if isinstance(medic, Investigator) else game.party_at(viewer.channel)
    return [member for member in near if not why_no_aid(member, fighting=game.is_fighting(member.id))]


def find_patient(play: Play, name: who.Who, medic: Being | None = None) -> Investigator | list[Investigator]:
    """The named patient. With no name, the only one whom First Aid could help, or a list if there are several."""
    game = play.game
    if game.scene.phase == "Prologue":
        raise Refusal(
            "First Aid does nothing in the Prologue. An Overseer can use /vitality heal, or move on with /phase."
        )
    if name is not None:
        patient = who.living(who.find(game, play.actor, name))
        if reason := why_no_aid(patient, fighting=game.is_fighting(patient.id)):
            raise Refusal(reason)
        return patient
    if hurt := patients(game, play.actor, medic):
        return hurt[0] if len(hurt) == 1 else hurt
    if any(not why_no_aid(member, fighting=game.is_fighting(member.id)) for member in game.party()):
        raise Refusal("The party is split, and nobody here needs First Aid.")
    medic = _named_or_own(game, play.actor, medic)
    if game.scene.in_rounds and (medic is None or game.is_fighting(medic.id)):
        raise Refusal("In Rounds, First Aid only Stabilises someone dying at 0, and nobody is.")
    raise Refusal("Nobody needs First Aid: each is unhurt, or has had it in their present Vitality state.")


def aid_rc(game: Game, patient: Investigator) -> int:
    return game.rules.aid_difficulties[list(VITALITY_STATES).index(vitality_state(patient.vitality))]


def require_together(play: Play, patient: int, medics: Sequence[Being]) -> None:
    """Refuses if a medic is in another group than the patient. An Overseer is never refused."""
    near = play.game.party_with(patient)
    for medic in medics:
        if isinstance(medic, Investigator) and medic.in_play and medic not in near and not play.actor.overseer:
            name = play.game.beings[patient].name
            raise Refusal(f"The party is split, and {medic.name} is not with {name}. An Overseer can change that.")


def give_aid(play: Play, medics: Sequence[Being], patient: int, bonus: int = 0, shift: int = 0) -> None:
    """Rolls First Aid and applies the result. A second medic Lends a Hand. `shift` applies to the first medic."""
    find_patient(play, patient)
    require_together(play, patient, medics)
    hands = [hand_of(medic, SKILL, shift if medic is medics[0] else 0) for medic in medics]
    rc = aid_rc(play.game, play.game.investigator(patient))
    check = roll_check(play, SKILL, [prepare_roll(play, hand, SKILL, "aid") for hand in hands], bonus, rc)
    resolve_aid(play, check, Aid(patient, stabilising=play.game.is_fighting(patient)))


def resolve_aid(play: Play, check: Check, aid: Aid) -> None:
    """Applies a First Aid roll: on a success it Stabilises or heals the patient."""
    patient = play.game.investigator(aid.patient)
    play.emit(CheckRolled(check, aid=aid))
    if not check.succeeded:
        return
    if aid.stabilising:
        stabilise(play, patient.id)
        return
    healing = check.total or 0
    if play.game.rules.aid_healing != "total":
        thrown = throw(play.dice, parse_dice(play.game.rules.aid_healing))
        play.emit(DiceRolled(thrown))
        healing = thrown.total
    play.update(patient.id, treated=(*patient.treated, vitality_state(patient.vitality)))
    move_vitality(play, patient.id, "heal", max(healing, 0), (SKILL,))
