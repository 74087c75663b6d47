"""Drawing a page of the Overseer's screen from the campaign as it stands, for a tap or after anyone's action."""

from bot.campaigns.cache import Campaign
from bot.features.history.views import plain_line
from bot.features.screen import beings, home, moves, props
from bot.features.screen.steps import HOME, PARTY, Step, Verb, keyed, stamped
from bot.messages.fitting import clip
from bot.messages.replies import Card, Live, Reply
from bot.wording.narration import headline, struck_out
from bot.wording.text import escape
from engine.action import who
from engine.action.visibility import Sight, Viewer
from engine.constants import CONDITIONS
from engine.errors import Refusal
from engine.model.beings import Entity
from engine.model.game import Game
from engine.rules.combat import foes
from engine.rules.counters import find_counter
from engine.rules.stakes import Sequels, sequels

_LINE = 1_500


def name_of(game: Game, viewer: Viewer, being: int) -> str:
    return "the party" if being == PARTY else who.find(game, viewer, being).name


async def _home(campaign: Campaign, viewer: Viewer, stamp: int) -> Reply:
    shares = await campaign.journal.shares(campaign.id, [each.id for each in campaign.game.party_at(viewer.channel)])
    undo, undoes = 0, ""
    if (latest := await campaign.latest_change(viewer)) and campaign.game.is_present(latest.investigation):
        seen = (await campaign.sight_of([latest], viewer)).entry(latest)
        if seen.events and not latest.erased:
            undo, undoes = latest.id, "" if latest.id == stamp else plain_line(seen)
    party = campaign.game.party_at(viewer.channel)
    awake = (member for member in party if member.can_act and member.id in shares)
    longest = min(awake, key=lambda member: shares[member.id].last, default=None)
    game, here = campaign.game, {member.id for member in party}
    call = next((each for each in reversed(game.calls()) if not here.isdisjoint(each.beings)), None)
    owed = sequels(game, viewer, call) if call else Sequels()
    return home.home(Sight(game, viewer), home.Outlook(party, longest, undo, undoes, call, owed))


def _being_page(game: Game, sight: Sight, id: int) -> Reply:
    if id == PARTY:
        return beings.investigators_page(id, game.party_at(sight.viewer.channel), sight)
    being = who.find(game, sight.viewer, id)
    if isinstance(being, Entity):
        return beings.entity_page(being, sight)
    return beings.investigators_page(id, [who.living(being)], sight)


def _aim_page(game: Game, viewer: Viewer, page: Step) -> Reply:
    entity = who.entity(game, viewer, page.subject)
    who.present(entity)
    targets = [who.investigator(foe) for foe in foes(game, viewer, entity)]
    return moves.aim_page(entity, keyed(moves.moves_of(entity), page.detail), targets, page)


async def _page(campaign: Campaign, viewer: Viewer, page: Step, stamp: int) -> Reply:
    game, sight = campaign.game, Sight(campaign.game, viewer)
    match page.verb:
        case Verb.BEINGS:
            return beings.being_list(sight, game.party_at(viewer.channel), page)
        case Verb.BEING:
            return _being_page(game, sight, page.subject)
        case Verb.DURATION:
            name = name_of(game, viewer, page.subject)
            return beings.duration_page(page.subject, name, keyed(CONDITIONS, page.detail), sight)
        case Verb.AIM:
            return _aim_page(game, viewer, page)
        case Verb.COUNTERS:
            return props.counter_list(sight, page)
        case Verb.COUNTER:
            return props.counter_page(find_counter(game, viewer, page.subject), sight)
        case Verb.TABLES:
            return props.table_list(sight, page)
        case Verb.TIME if game.scene.phase != "Prologue":
            return home.skipping(sight)
    return await _home(campaign, viewer, stamp)


async def _outcome(campaign: Campaign, viewer: Viewer, id: int) -> str:
    try:
        entry = await campaign.entry(id)
    except Refusal:
        return ""
    seen = (await campaign.sight_of([entry], viewer)).entry(entry)
    if not seen.events:
        return ""
    return headline(seen) if entry.stands else struck_out(seen)


async def draw_screen(
    campaign: Campaign, viewer: Viewer, page: Step, stamp: int, notice: str = "", *, idle: bool = False
) -> Reply:
    """`stamp` is the id of the interaction that turned to the page, and so of its deed, unless that was `idle`."""
    line = " ".join(filter(None, [notice, "" if idle else await _outcome(campaign, viewer, stamp)]))
    try:
        reply = await _page(campaign, viewer, page, stamp)
    except Refusal as gone:
        page, line = HOME, line or escape(str(gone))
        reply = await _home(campaign, viewer, stamp)
    if line:
        reply = reply.replace(text=clip(line, _LINE), body="\n".join(filter(None, [reply.text, reply.body])))
    return stamped(reply, stamp).replace(card=ScreenCard(stamp, *page), live=Live.WHOLE)


def untrack_old_screens(campaign: Campaign, viewer: Viewer) -> None:
    """Only an Overseer's latest screen in a channel follows play. The others still work, and catch up when tapped."""
    for message, post in list(campaign.posts.items()):
        if isinstance(post.card, ScreenCard) and post.viewer == viewer:
            del campaign.posts[message]


class ScreenCard(Card, name="screen"):
    stamp: int
    verb: int
    about: int
    detail: int
    extra: int

    async def draw(self, campaign: Campaign, viewer: Viewer) -> Reply:
        return await draw_screen(campaign, viewer, Step.of(self.verb, self.about, self.detail, self.extra), self.stamp)
