"""Adding, reading and deleting jots."""

from bot.dispatch.actions import act, writer
from bot.dispatch.controls import submitted, tapped
from bot.dispatch.visit import Visit
from bot.features.jots import views
from bot.messages.replies import Form, Reply
from bot.wording.halves import SEEN_BY
from engine.model.jots import Jot
from engine.model.notes import VISIBILITIES, Visibility
from engine.rules.casebook import find_thing
from engine.rules.jots import delete_jot, write_jot


def _page(visit: Visit, id: int, page: int = 0) -> Reply:
    return views.jots_page(find_thing(visit.sight, id), visit.sight, page)


@tapped(views.JOT)
async def on_jot_form(visit: Visit, id: int) -> Form:
    return views.jot_form(find_thing(visit.sight, id), visit.viewer)


@submitted(views.JOT)
async def on_jotted(visit: Visit, id: int) -> Reply:
    chosen = visit.fields.get("visibility")
    visibility: Visibility = next((each for each in VISIBILITIES if each == chosen), "private")
    done = await act(visit, lambda play: write_jot(play, writer(visit), id, visit.fields.get("text", ""), visibility))
    post = visit.campaign.posts.get(visit.tapped)
    if visit.viewer.overseer:  # Their card has its jots on a later page.
        return Reply(f"The jot is saved, {SEEN_BY[done.game.all(Jot)[done.outcome].visibility]}.")
    card = await post.card.draw(visit.campaign, visit.viewer) if post and post.where.private else None
    return card.replace(update=True) if card else _page(visit, id)


@tapped(views.JOTS)
async def on_jots(visit: Visit, id: int, page: int) -> Reply:
    """Opens a page of jots: below the thing's card at first, and then in place."""
    post = visit.campaign.posts.get(visit.tapped)
    return _page(visit, id, page).replace(update=bool(page or (post and isinstance(post.card, views.JotsCard))))


@tapped(views.DELETE)
async def on_delete(visit: Visit, id: int, jot: int) -> Reply:
    find_thing(visit.sight, id)
    await act(visit, lambda play: delete_jot(play, jot))
    return _page(visit, id).replace(update=True)
