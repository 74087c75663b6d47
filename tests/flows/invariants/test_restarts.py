"""Every button, menu and form outlives a restart."""

from bot.features.screen.pages import HOME, INDEX
from tests.flows.support.moments import steady_table
from tests.flows.support.tour import tour
from tests.flows.support.walker import Walk, without_ids


def apart_from_the_page(step):
    """Only memory has the page that an Overseer's screen was on, and which due beats they have been told of."""
    told = ["the screen" if f'"{HOME.name}:' in each or f'"{INDEX.name}:' in each else each for each in step.private]
    return [each for each in told if "qzxhalfbeat" not in each]


async def test_every_route_works_after_a_restart(tmp_path):
    """Each control is used again from the same moment, on a new bot with nothing in memory, and must do the same."""
    async with steady_table(tmp_path) as table:
        stops, walk, differing = await tour(table), Walk(table), []
        await table.restart()
        for moment, control, before in stops:
            moment.rewind(cold=True)
            after = await walk.press(before.person, control, before.trail[:-1])
            # With its token gone, a private message that the tap uses up must show that in the answer.
            redrawn = control.message and after.messages and after.messages[0]["id"] == control.message["id"]
            private = apart_from_the_page(after)
            same = [without_ids(str(each)) for each in ([private, private[1:]] if redrawn else [private])]
            # Whether an answer is drawn once more before it is read here is down to timing.
            redrawn_later = bool(before.overtaken) != bool(after.overtaken)
            if (
                (after.refused, after.wrote) != (False, before.wrote)
                or without_ids(str(after.public)) != without_ids(str(before.public))
                or (not redrawn_later and without_ids(str(apart_from_the_page(before))) not in same)
            ):
                differing.append(f"{before}\n{after}")
    assert not differing, "\n\n".join(differing)
