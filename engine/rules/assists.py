"""Asking for First Aid or for a check with a helper, and Lending a Hand."""

from dataclasses import replace

from engine.action import who
from engine.action.entry import ActionKind
from engine.action.play import Play, action
from engine.action.requests import NameOrId, NeedsChoice, NeedsHelper, Request
from engine.constants import check_tags
from engine.errors import Refusal
from engine.model.beings import Being, Investigator
from engine.model.fields import Keyword
from engine.model.kinds import draft
from engine.rules import aid
from engine.rules.checks import check_or_answer, hand_of
from engine.rules.conditions import conditions_affecting
from engine.rules.moves import Move


@draft("hand_request")
class HandRequest(Request):
    """A check that waits for someone to Lend a Hand: `helper`, or anyone. With a `patient`, it is First Aid."""

    investigation: int
    lead: int
    helper: int | None
    trait: Keyword
    rc: int | None
    patient: int | None = None
    bonus: int = 0
    shift: int = 0

    def perform(self, play: Play) -> None:
        lend_a_hand(play, self)


@draft("aid_request")
class AidRequest(Move):
    """First Aid as it was asked for."""

    patient: NameOrId = None
    medic: NameOrId = None
    helper: NameOrId = None
    bonus: int = 0
    shift: int = 0

    def make(self, play: Play) -> None:
        first_aid(play, self)


def _checked_helper(play: Play, lead: Being, helper: Being) -> Investigator:
    """Returns the helper, or refuses if they can't help this lead."""
    if helper.id == lead.id:
        raise Refusal(f"{lead.name} can't lend themselves a hand. It takes a second Investigator.")
    second, game = who.playing(helper), play.game
    if game.place_of(lead.id) != game.place_of(second.id) and not play.actor.overseer:
        raise Refusal(f"The party is split, and {second.name} is not with {lead.name}.")
    return second


def _lead(play: Play, name: who.Who, trait: str, *doing: str) -> Investigator:
    """The Investigator who asks for help. Refuses now if their roll would be refused later."""
    lead = who.living(who.controlled(play.game, play.actor, name))
    conditions_affecting(play, lead, (*check_tags(trait), *doing))
    return lead


def _ask(play: Play, request: HandRequest, helper: who.Who) -> None:
    """Raises `NeedsHelper` to wait for a helper. If an Overseer names the helper, it rolls at once."""
    if helper is not None:
        second = _checked_helper(play, play.game.beings[request.lead], who.find(play.game, play.actor, helper))
        request = replace(request, helper=second.id)
    if helper is None or not play.actor.overseer:
        raise NeedsHelper("It waits for a hand.", request)
    lend_a_hand(play, request)


@action(ActionKind.ROLL)
def ask_for_a_hand(play: Play, trait: str, rc: int | None, name: who.Who = None, helper: who.Who = None) -> None:
    _ask(play, HandRequest(play.game.scene.investigation, _lead(play, name, trait).id, None, trait, rc), helper)


def _medic(play: Play, request: AidRequest) -> Being:
    """The being who gives First Aid. An Overseer is asked to choose, because the default would be the acting Entity."""
    game, actor = play.game, play.actor
    if request.medic is not None or not actor.overseer:
        return who.present(who.controlled(game, actor, request.medic))
    able = [member for member in game.party_at(actor.channel) if member.can_act]
    if (own := game.current(actor.user)) and not game.scene.in_rounds:
        return who.present(own)
    if not able:
        raise Refusal("Nobody here is able to give First Aid. /vitality heal restores Vitality without it.")
    raise NeedsChoice("Who gives First Aid?", request, "medic", [member.name for member in able])


@action(ActionKind.ROLL)
def first_aid(play: Play, request: AidRequest) -> None:
    named = None if request.medic is None else who.find(play.game, play.actor, request.medic)
    patient, medic = aid.find_patient(play, request.patient, named), _medic(play, request)
    if isinstance(patient, list):
        names = [member.name for member in patient]
        raise NeedsChoice("Who is the patient?", replace(request, medic=medic.id), "patient", names)
    if request.helper is None:
        aid.give_aid(play, [medic], patient.id, request.bonus, request.shift)
        return
    aid.require_together(play, patient.id, [medic])
    lead, rc = _lead(play, medic.id, aid.SKILL, "aid"), aid.aid_rc(play.game, patient)
    asked = HandRequest(play.game.scene.investigation, lead.id, None, aid.SKILL, rc, patient.id)
    _ask(play, replace(asked, bonus=request.bonus, shift=request.shift), request.helper)


@action(ActionKind.ROLL)
def lend_a_hand(play: Play, request: HandRequest) -> None:
    """Rolls a waiting check with the actor's Investigator as the helper. The lead agreed by asking."""
    game, actor = play.game, play.actor
    if not game.is_present(request.investigation):
        raise Refusal("That was asked in an earlier Investigation. Ask again with /assist.")
    lead, own = who.find(game, actor, request.lead), game.current(actor.user)
    if request.helper is None and actor.overseer and not own:
        raise Refusal("This waits for a player. To roll it at once, run /assist and name the helper.")
    helper = _checked_helper(play, lead, who.controlled(game, actor, request.helper or (own.id if own else None)))
    if request.patient is None:
        check_or_answer(play, request.trait, [hand_of(each, request.trait) for each in (lead, helper)], request.rc)
    else:
        aid.give_aid(play, [lead, helper], request.patient, request.bonus, request.shift)
