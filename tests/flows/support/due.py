"""The Overseer's part in calls and goes, which is on their screen."""

from tests.flows.support.screen import Thumb


async def due(table, person=None):
    """The buttons of what is due, on the first page."""
    thumb = await Thumb(table, person).open()
    if "Home" in thumb.shown.buttons:
        await thumb.tap("Home")
    return [label for label in thumb.shown.buttons if label not in ("Case", "Undo", "Next")]


async def on_screen(table, path, person=None):
    """Opens the screen, and taps or picks these."""
    return await (await Thumb(table, person).open()).follow(path)


async def form_on_screen(table, label):
    return await table.gm.tap((await table.gm("screen")).screen, label)
