"""An Overseer's card of an Entity, and the list of Entities."""

from collections.abc import Sequence

from bot.campaigns.cache import Campaign
from bot.features.sheets.status import status
from bot.features.sheets.views import sheet
from bot.features.showing.views import show_buttons
from bot.messages.addresses import Valid
from bot.messages.replies import Card, Choice, Control, Menu, Reply
from bot.results.views import UNDO, bare_result
from bot.wording.halves import halves
from bot.wording.text import escape, paragraphs, percent
from engine.action.visibility import SeenEntity, Sight, Viewer
from engine.model.beings import Entity
from engine.parsing.challenges import challenge_text
from engine.rules.combat import Danger, danger

USE_POWER = Control("entity-power", Valid.THIS_INVESTIGATION)


def entity_card(entity: Entity, sight: Sight) -> Reply:
    """The Overseer's private card of an Entity, with its powers and the buttons that reveal it."""
    reply = sheet(entity.replace(text=""), sight)
    powers = [Choice(power.name, power.name, challenge_text(power.challenge)) for power in entity.powers]
    return reply.replace(
        body=paragraphs([reply.body], halves(entity, sight)),
        pictures=entity.secret_pictures,
        buttons=show_buttons(entity, sight),
        menus=[Menu(USE_POWER.at(entity.id), "Use a power on the party", powers)] if powers and not entity.out else [],
        card=EntityCard(entity.id),
    )


def prepared_card(entity: Entity, danger: Danger, entry: int, sight: Sight) -> Reply:
    """The card of an Entity that `entry` made or changed, with how dangerous it is and an Undo button."""
    damage = "" if danger.mean_damage is None else f", for {danger.mean_damage:.1f} damage on average against the party"
    line = f"With {escape(danger.weapon.name)} it hits **{percent(danger.chance)}** of the time{damage}."
    reply = entity_card(entity, sight)
    reply.body = paragraphs([line], [reply.body])
    reply.buttons = [*reply.buttons, UNDO.button("Undo", entry)]
    reply.card = PreparedEntityCard(entity.id, entry)
    return reply


def entity_list(entities: Sequence[Entity | SeenEntity], sight: Sight) -> Reply:
    if not entities:
        return Reply(
            "No Entities yet. Make one with /entity add." if sight.viewer.overseer else "No Entity has shown itself."
        )
    return Reply("**Entities**", "\n".join(status(entity, sight)[0] for entity in entities))


class EntityCard(Card, name="entity-card"):
    """An Entity, for an Overseer."""

    entity: int

    async def draw(self, campaign: Campaign, viewer: Viewer) -> Reply:
        sight = Sight(campaign.game, viewer)
        entity = sight.find(Entity, self.entity)
        return entity_card(entity, sight) if entity else Reply("That Entity is no longer there.")


class PreparedEntityCard(Card, name="entity"):
    """An Entity, and the action that made or changed it."""

    entity: int
    entry: int

    async def draw(self, campaign: Campaign, viewer: Viewer) -> Reply:
        seen, entity = await campaign.seen_entry(self.entry, viewer), campaign.game.beings.get(self.entity)
        if not (seen.entry.stands and isinstance(entity, Entity)):
            return bare_result(seen)
        return prepared_card(entity, danger(campaign.game, entity), self.entry, seen.sight)
