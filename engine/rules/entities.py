"""Making, revealing and removing Entities."""

from engine import limits
from engine.action import who
from engine.action.entry import ActionKind
from engine.action.play import Play, action
from engine.constants import ABILITIES, ENTITY_DIE, MAX_VITALITY
from engine.errors import Refusal
from engine.model.beings import Entity
from engine.model.events import EntityRevealed, SeatChanged
from engine.rules.clock import resume_play
from engine.rules.initiative import join_if_missing, leave_order
from engine.rules.sheets import SheetEdit, add_being, apply_edit, edited
from engine.rules.showing import corrected, is_news, show
from engine.rules.vitality import move_vitality


@action(ActionKind.PREPARATION)
def add_entity(play: Play, edit: SheetEdit, vitality: int = MAX_VITALITY, *, hidden: bool = True) -> int:
    """Makes an Entity and returns its id. The edit gives its name."""
    vitality = limits.within("Vitality", vitality, 1, MAX_VITALITY)
    blank = Entity(id=play.new_id(), name="", dice=dict.fromkeys(ABILITIES, ENTITY_DIE), vitality=vitality)
    add_being(play, edited(blank.replace(prepared_vitality=vitality), edit))
    if not hidden:
        reveal_entity(play, blank.id)
    return blank.id


@action(ActionKind.PREPARATION)
def edit_entity(play: Play, name: str | int, edit: SheetEdit, vitality: int | None = None) -> int:
    """Edits an Entity in secret, and returns its id."""
    entity = who.entity(play.game, play.actor, name)
    play.keep_secret()
    changed = apply_edit(play, entity, edit)
    play.put(corrected(entity, who.entity(play.game, play.actor, entity.id)))
    if vitality is not None and vitality != entity.vitality:
        move_vitality(play, entity.id, "set", limits.within("Vitality", vitality, 0, MAX_VITALITY))
        if vitality and not entity.known_to_any and entity.vitality == entity.prepared_vitality:
            # It is unrevealed and unhurt, so this is still preparation.
            play.update(entity.id, prepared_vitality=vitality)
    elif not changed:
        raise Refusal(f"That changes nothing about {entity.name}. Give an option with a new value.")
    return entity.id


@action(ActionKind.REVEAL)
def reveal_entity(play: Play, name: str | int, to: who.Several = (), part: int | None = None) -> None:
    before = who.entity(play.game, play.actor, name)
    entity, shown = show(play, before, to, part)
    play.put(entity)
    if is_news(before, shown):
        play.emit(EntityRevealed(entity.id))
    play.emit(shown)
    if not shown.to or any(map(play.game.is_fighting, shown.to)):
        join_if_missing(play, entity.id)
    resume_play(play)


@action(ActionKind.PREPARATION)
def hide_entity(play: Play, name: str | int) -> None:
    entity = who.entity(play.game, play.actor, name)
    if not (entity.known_to_any or play.game.scene.in_order(entity.id)):
        raise Refusal(f"{entity.name} is already hidden.")
    play.put(entity.made_unknown())
    play.emit(SeatChanged(entity.id, "hidden"))
    leave_order(play, entity.id)
    resume_play(play)


@action(ActionKind.PREPARATION)
def remove_entity(play: Play, name: str | int) -> None:
    entity = who.entity(play.game, play.actor, name)
    leave_order(play, entity.id)
    play.drop(entity)
    play.emit(SeatChanged(entity.id, "removed"))
    resume_play(play)
