"""A fight on the screen: an Entity's attacks and powers, their targets, and the endings once it is won."""

import zlib
from collections.abc import AsyncIterator

from bot.campaigns.cache import Campaign
from bot.dispatch.actions import act
from bot.dispatch.controls import tapped
from bot.dispatch.pipeline import Needs
from bot.dispatch.visit import Visit
from bot.features.calls.cards import draw_opened
from bot.features.screen.due import Due, due
from bot.features.screen.pages import OUTDATED, Page, ask_whom, chosen, one_page, open_button
from bot.features.screen.phrases import state_of
from bot.messages.addresses import Valid
from bot.messages.replies import MAX_CHOICES, Choice, Control, Reply, menu_of
from bot.results.replies import act_and_reply
from bot.wording.text import bold, escape
from engine.action import who
from engine.action.play import Play
from engine.action.visibility import Sight
from engine.errors import Refusal, listed
from engine.model.beings import Being, Entity, Investigator, Weapon
from engine.model.challenges import Power
from engine.model.game import Game
from engine.model.notes import Note
from engine.parsing.challenges import challenge_text
from engine.rules.beats import add_tick
from engine.rules.calls import use_power
from engine.rules.combat import AttackRequest, foes
from engine.rules.cues import used_cues
from engine.rules.links import linked
from engine.rules.weapons import BARE_HANDS

AIM = Control("screen-aim")
ATTACK = Control("screen-attack", Valid.THIS_GO)
POWER = Control("screen-power", Valid.THIS_GO)

_MAX_ENDINGS = 3


def _key(move: Weapon | Power) -> int:
    """A checksum that identifies a weapon or a power, which has no id. It changes if the move is edited."""
    return zlib.crc32(repr(move).encode())


def _weapons(entity: Entity) -> list[Weapon]:
    return [*entity.weapons] or [BARE_HANDS]


def _find_move(entity: Entity, key: int) -> Weapon | Power:
    moves: list[Weapon | Power] = [*_weapons(entity), *entity.powers]
    if found := next((move for move in moves if _key(move) == key), None):
        return found
    raise Refusal(OUTDATED)


def _name(move: Weapon | Power) -> str:
    return move.name or "Unnamed"


def _targets(entity: Entity, game: Game, sight: Sight) -> list[Investigator]:
    return [who.investigator(foe) for foe in foes(game, sight.viewer, entity)]


def _attacks(entity: Entity, weapon: Weapon, targets: list[Investigator], sight: Sight) -> list[Choice]:
    return [
        ATTACK.button(f"{_name(weapon)} at {each.name}", entity.id, _key(weapon), each.id).as_choice(
            state_of(each, sight)
        )
        for each in targets
    ]


def move_choices(entity: Entity, game: Game, sight: Sight) -> list[Choice]:
    """A choice for each move and target, or for each move if those don't fit.

    Powers are first, as an attack ends the go. Those that were used are ticked, like cues.
    """
    if entity.out:
        return []
    targets, used = _targets(entity, game, sight), used_cues(sight, entity.id)

    def name(move: Weapon | Power) -> str:
        return f"{'✓ ' if _key(move) in used else ''}{_name(move)}"

    def aim(move: Weapon | Power, label: str) -> Choice:
        return AIM.button(f"{name(move)} {label}", entity.id, _key(move), 0).as_choice()

    attacks = [each for weapon in _weapons(entity) for each in _attacks(entity, weapon, targets, sight)]
    on_all = [
        POWER.button(f"{name(power)} on everyone", entity.id, _key(power)).as_choice(challenge_text(power.challenge))
        for power in entity.powers
    ]
    on_some = [aim(power, "on some…") for power in entity.powers]
    if len(choices := [*on_all, *attacks, *on_some]) <= MAX_CHOICES:
        return choices
    return [*(aim(weapon, "at…") for weapon in _weapons(entity)), *on_some]


@due(40)
async def entity_go_due(campaign: Campaign, sight: Sight) -> AsyncIterator[Due]:
    if isinstance(entity := sight.find(Being, sight.scene.acting), Entity):
        menus = menu_of("A power, then an attack…", move_choices(entity, campaign.game, sight))
        yield Due(f"the go of {bold(entity.name)}", menus=menus, news=sight.scene.moment)


class AimPage(Page, control=AIM):
    entity: int
    move: int
    number: int
    is_question = True

    async def render(self, campaign: Campaign, sight: Sight) -> Reply:
        entity = who.entity(campaign.game, sight.viewer, self.entity)
        move, everyone = _find_move(entity, self.move), _targets(entity, campaign.game, sight)
        targets, paging = one_page(everyone, self.number, AIM, self.entity, self.move)
        if isinstance(move, Weapon):
            text = f"{bold(entity.name)} attacks with {escape(_name(move))}. Whom?"
            page = Reply(text, menus=menu_of("The target…", _attacks(entity, move, [*targets], sight)))
        else:
            text = f"{bold(entity.name)} uses {bold(move.name)} ({escape(challenge_text(move.challenge))})."
            page = ask_whom(text, POWER.button("Everyone here", self.entity, self.move), targets, sight)
        return page.replace(buttons=[*page.buttons, *paging, open_button(entity, "Back")])


@tapped(ATTACK, Needs.OVERSEER)
async def on_attack(visit: Visit, entity: int, weapon: int, target: int) -> Reply:
    def attack(play: Play) -> None:
        name = _find_move(who.entity(play.game, play.actor, entity), weapon).name
        AttackRequest(name, target, entity, ends_go=True).perform(play)

    return await act_and_reply(visit, attack)


@tapped(POWER, Needs.OVERSEER)
async def on_power(visit: Visit, entity: int, power: int) -> Reply:
    def use(play: Play) -> None:
        use_power(play, entity, _find_move(who.entity(play.game, play.actor, entity), power).name, chosen(visit))
        add_tick(play, entity, cue=power)

    return await draw_opened(visit, await act(visit, use))


@due(10)
async def won_fight(campaign: Campaign, sight: Sight) -> AsyncIterator[Due]:
    """Offers the endings that the beaten Entities' cards lead to."""
    game, scene = campaign.game, sight.scene
    if not scene.in_rounds or scene.ending is not None:
        return
    met = [each for each in game.entities() if each.known_to_any and not each.is_left_over(scene.investigation)]
    if not all(each.out for each in met):
        return
    near = (thing for entity in met for thing in linked(game, sight, entity))
    endings = {thing.id: thing for thing in near if isinstance(thing, Note) and thing.kind == "ending"}
    if buttons := [open_button(ending) for ending in endings.values()][:_MAX_ENDINGS]:
        dying = listed([bold(member.name) for member in game.party() if member.dying])
        yield Due(f"The fight is won{dying and f', but first let them help {dying}'}", buttons, news="won")
