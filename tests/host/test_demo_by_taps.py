"""The demo on a phone, from its first screen through a clue, a call, a fight and the recap, with nothing typed."""

import re

import pytest
from playwright.async_api import expect

from bot.host.demo import demo_table
from scripts.browser import PHONE, find_chromium, open_chat

PHONE_HEIGHT = 844


class HighDice:
    """One short of each die's best, which passes the clue's check and hits, and has no Fortune."""

    def roll(self, sides):
        return max(sides - 1, 1)


async def appears(chat, words):
    """In the newest message that has them, and without scrolling."""
    message = chat.messages.filter(has_text=words).last
    await expect(message).to_be_in_viewport()
    return message


async def fight_until_the_shepherds_go(chat):
    """The first player attacks, and the Overseer passes the others by."""
    [player] = re.findall("Player [0-9]", await (await appears(chat, "is up")).inner_text())
    await chat.become(player)
    await chat.tap("Attack")
    await appears(chat, "hits The Shepherd")
    await chat.tap("End my go")
    await chat.become("Overseer")
    while "The Shepherd is up" not in await chat.messages.last.inner_text():
        await chat.tap("End my go")


@pytest.mark.skipif(not find_chromium(), reason="no Chromium on PATH; set CHROMIUM to its path")
async def test_an_evening_is_played_without_typing_a_command():
    async with demo_table(HighDice()) as demo, demo.preview() as page, open_chat(page.url, PHONE, PHONE_HEIGHT) as chat:
        await expect(chat.messages.get_by_text("Welcome to the Veil demo")).to_be_in_viewport()

        await chat.become("Overseer")
        await chat.tap("Case")
        await chat.pick("The door")
        await chat.tap("Call for it")
        await appears(chat, "Vision, RC 10")
        await chat.become("Player 1")
        await chat.tap("Roll")
        await chat.become("Overseer")
        await chat.tap("Roll the rest")
        await chat.tap("Show those who passed")
        await appears(chat, "Read")

        await chat.tap("Overseer")
        await chat.pick("The Shepherd")
        await chat.tap("Reveal")
        await appears(chat, "What you took for a thorn tree")
        await chat.pick("Phase: Resolution")
        await chat.catch_up()
        await fight_until_the_shepherds_go(chat)
        await chat.tap("Overseer")
        await chat.pick("Crook")
        await chat.pick(await chat.messages.last.locator(".option-label").first.text_content())
        await appears(chat, re.compile("The Shepherd hits .* with Crook"))

        await chat.pick("Recap for the table")
        await chat.catch_up()
        recap = await appears(chat, "The story and its notes are in the file")
        await expect(recap).to_contain_text("with Crook")
        # Only those who passed were shown the clue.
        await expect(recap).not_to_contain_text("knuckle")


@pytest.mark.skipif(not find_chromium(), reason="no Chromium on PATH; set CHROMIUM to its path")
async def test_the_same_pick_twice_running_acts_twice():
    async with demo_table() as demo, demo.preview() as page, open_chat(page.url) as chat:
        await chat.become("Overseer")
        await chat.tap("Overseer")
        for total in (3, 6):
            await chat.pick("Threat 3")
            [listing] = await demo.env.bot.services.directory.listings(demo.channel.guild.id)
            assert (await demo.env.bot.services.campaigns.get(listing.id)).game.threat.total == total
