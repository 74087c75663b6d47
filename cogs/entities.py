"""/entity."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Annotated, Any, Literal

import discord
from discord.ext.commands import GroupCog

from bot.dispatch import suggestions as suggest
from bot.dispatch.actions import Done, act
from bot.dispatch.commands import Option, slash
from bot.dispatch.heavy_work import uploaded_pictures
from bot.dispatch.options import LIST_LENGTH, Armour, NewName, Ranks, one_being
from bot.dispatch.pipeline import Needs
from bot.dispatch.visit import Visit
from bot.features.sheets.entities import entity_list, prepared_card
from bot.files.pictures import Picture
from bot.messages.replies import Choice, Reply
from bot.results.replies import act_and_reply, announced, unprompted
from engine import limits
from engine.action import who
from engine.action.play import Play
from engine.action.visibility import TABLE, Sight
from engine.action.who import entity as find_entity
from engine.constants import MAX_VITALITY
from engine.model.beings import Entity as Monster
from engine.model.beings import Investigator
from engine.parsing.cues import finish_completed_beats
from engine.parsing.edits import parse_edit
from engine.rules import entities
from engine.rules.combat import danger
from engine.rules.sheets import SheetEdit
from engine.rules.weapons import WEAPON_NAMES


def _weapons(_: Visit, typed: str) -> Iterable[Choice]:
    """Suggests listed weapons. If none matches, it suggests the typed text, so that a tap keeps it."""
    return suggest.plain_choices(WEAPON_NAMES.beginning_with(typed) or [typed])


Which = Annotated[str, one_being("Which Entity", suggest.is_entity)]
Hidden = Annotated[str, one_being("Which Entity", lambda _, being: isinstance(being, Monster) and being.hidden)]
Dice = Annotated[str, Option("One die for all, like d8; or physical d20, senses d10. The rest are d12")]
Weapon = Annotated[
    str,
    Option("Listed ones, or its own, like Claws: medium melee; -Claws drops one", most=LIST_LENGTH, suggest=_weapons),
]
Powers = Annotated[
    str, Option("Like Dirge: Will Power 12; 2d10 Fear, Panicked 1 round; -Dirge drops one", most=LIST_LENGTH)
]
Description = Annotated[str, Option("What the table reads when it is revealed", most=limits.NOTE)]
Portrait = Annotated[discord.Attachment, Option("Shown when it is revealed, and on its sheet")]


_CLEARED: dict[str | None, dict[str, object]] = {"description": {"text": ""}, "picture": {"pictures": ()}}


async def _edit(visit: Visit, upload: discord.Attachment | None, **typed: Any) -> tuple[SheetEdit, list[Picture]]:
    pictures = await uploaded_pictures(visit, upload)
    return parse_edit(entity=True, replacing=None, pictures=[each.name for each in pictures] or None, **typed), pictures


def _card(visit: Visit, done: Done, id: int) -> Reply:
    entity = who.entity(done.game, visit.viewer, id)
    return prepared_card(entity, danger(done.game, entity), done.entry.id, Sight(done.game, visit.viewer))


class Entity(GroupCog, group_name="entity", group_description="What the Investigators hunt"):
    @slash(Needs.OVERSEER)
    async def add(
        self,
        visit: Visit,
        name: Annotated[str, Option("What it is called", most=limits.NAME)],
        dice: Dice | None = None,
        ranks: Ranks | None = None,
        weapon: Weapon | None = None,
        armour: Armour | None = None,
        vitality: Annotated[int, Option("Its Vitality when unhurt, from 1 to 100", 1, MAX_VITALITY)] = MAX_VITALITY,
        hidden: Annotated[bool, Option("Hidden from players until you reveal it; true by default")] = True,
        description: Description | None = None,
        picture: Portrait | None = None,
        powers: Powers | None = None,
    ) -> Reply:
        """make an Entity, and see how dangerous it is"""
        edit, pictures = await _edit(
            visit,
            picture,
            name=name,
            dice=dice,
            ranks=ranks,
            armour=armour,
            weapons=weapon,
            text=description,
            powers=powers,
        )
        done = await act(
            visit, lambda play: entities.add_entity(play, edit, vitality, hidden=hidden), pictures=pictures
        )
        card = _card(visit, done, done.outcome)
        return card if hidden else unprompted(announced(Sight(done.game, TABLE).entry(done.entry)), card, done.entry.id)

    @slash(Needs.OVERSEER)
    async def edit(
        self,
        visit: Visit,
        who: Which,
        name: NewName | None = None,
        dice: Annotated[str, Option("One die for all, like d8; or physical d20, senses d10")] | None = None,
        ranks: Ranks | None = None,
        weapon: Weapon | None = None,
        armour: Armour | None = None,
        vitality: Annotated[int, Option("Its Vitality, changed without telling the table", 0, MAX_VITALITY)]
        | None = None,
        description: Description | None = None,
        picture: Portrait | None = None,
        powers: Powers | None = None,
        clear: Annotated[Literal["description", "picture"], Option("Take one of these off it")] | None = None,
    ) -> Reply:
        """change an Entity, in private"""
        edit, pictures = await _edit(
            visit,
            picture,
            name=name,
            dice=dice,
            ranks=ranks,
            armour=armour,
            weapons=weapon,
            text=description,
            powers=powers,
        )
        edit = replace(edit, values={**_CLEARED.get(clear, {}), **edit.values})
        done = await act(visit, lambda play: entities.edit_entity(play, who, edit, vitality), pictures=pictures)
        return _card(visit, done, done.outcome)

    @slash(Needs.OVERSEER)
    async def reveal(self, visit: Visit, who: Hidden) -> Reply:
        """show an Entity to the table; in Rounds it joins the order"""

        def show(play: Play) -> None:
            entities.reveal_entity(play, who)
            finish_completed_beats(play, find_entity(play.game, play.actor, who).id)

        return await act_and_reply(visit, show)

    @slash(Needs.OVERSEER)
    async def hide(self, visit: Visit, who: Which) -> Reply:
        """hide an Entity again, and take it out of the order"""
        return await act_and_reply(visit, lambda play: entities.hide_entity(play, who))

    @slash(Needs.OVERSEER)
    async def remove(self, visit: Visit, who: Which) -> Reply:
        """take an Entity out of the campaign"""
        return await act_and_reply(visit, lambda play: entities.remove_entity(play, who))

    @slash()
    async def list(self, visit: Visit) -> Reply:
        """See the Entities that you know of"""
        sight = visit.sight
        return entity_list([each for each in sight.sheets() if not isinstance(each, Investigator)], sight)
