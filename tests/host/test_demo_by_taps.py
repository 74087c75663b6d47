"""The sample case on a phone, from its opening through a fight to an ending, with nothing typed."""

import re

import pytest
from playwright.async_api import expect

from bot.host.demo import demo_table
from scripts.browser import PHONE, find_chromium, open_chat

PHONE_HEIGHT = 844

needs_chromium = pytest.mark.skipif(not find_chromium(), reason="no Chromium on PATH; set CHROMIUM to its path")


class MiddlingDice:
    """Just over half of each die. Checks go both ways, and none has Fortune."""

    def roll(self, sides):
        return sides // 2 + 1


class Overseer:
    """Uses only the last message, and fails if any of that is out of view after a tap."""

    def __init__(self, chat):
        self.chat, self.screen = chat, chat.messages.last

    async def reads(self, words):
        await expect(self.screen).to_contain_text(words)
        await expect(self.screen.get_by_role("button", name=re.compile("^(Home|Case)$"))).to_be_visible()
        await expect(self.screen).to_be_in_viewport(ratio=0.995)

    async def taps(self, label, then):
        await self.chat.tap(label, self.screen)
        await self.reads(then)

    async def picks(self, label, then):
        await self.chat.pick(label, self.screen)
        await self.reads(then)

    async def comes_back(self, then):
        """After the players' taps. Their latest message has the way in, unless the screen is still last."""
        await self.chat.become("Overseer")
        await self.chat.catch_up()
        if await self.screen.get_by_role("button", name="Overseer").count():
            await self.chat.tap("Overseer", self.screen)
        await self.reads(then)


async def explore(chat, overseer):
    await overseer.reads("A case for three or four players")
    await overseer.picks("How to run it", "Players see only titles")
    await overseer.picks("What happened", "In the blizzard of 1963")
    await overseer.picks("What they must learn", "Any one source will do")
    await overseer.picks("The schoolroom", "One tall room")
    await overseer.taps("Show the table", "is here, with tea")
    await overseer.taps("Next", "is here, with tea")
    await overseer.taps("Home", "Not yet shown: The register")
    await overseer.picks("Two copybooks", "left-handed script")
    await overseer.taps("Call for it", "waiting for")
    await chat.become("Player 1")
    await chat.tap("Roll")
    await overseer.comes_back("waiting for Len")
    await overseer.taps("Roll the rest", "Two copybooks")
    await overseer.taps("Next", "Two copybooks")
    await overseer.taps("Next", "In a minute!")
    await overseer.taps("The loft", "A child's bed")
    await overseer.taps("Show the table", "who is awake")
    await overseer.taps("Home", "In a minute!")
    await overseer.taps("Threat 3", "They are at The loft")
    await overseer.picks("The red coat", "half a sugar mouse")
    await overseer.taps("Show the table", "This one is a shock")
    await overseer.taps("Call for it", "waiting for")
    await overseer.taps("Roll the rest", "2d10 Fear for")
    await overseer.taps("Apply", "This one is a shock")


async def call_the_girl_in(overseer):
    await overseer.picks("The last register", "There is one name left")
    await overseer.taps("Show the table", "Threat 8")
    await overseer.picks("Threat 8", "When she keeps silent")
    await overseer.picks("Present", "She wipes her feet")
    await overseer.taps("Show the table", "It counts them")
    await overseer.picks("The Shepherd", "What you took for a thorn tree")
    await overseer.taps("Show the table", "It has no malice")
    await overseer.picks("A fight", "It sets nine stones")
    await overseer.taps("Show the table", "pick Phase: Resolution")
    await overseer.taps("Home", "The Shepherd")
    await overseer.picks("Phase: Resolution", "is up")


async def fight(chat, overseer):
    """One Round: three Investigators and the Shepherd."""
    for _ in range(4):
        if "The Shepherd is up" in await overseer.screen.inner_text():
            await overseer.picks("The count on everyone", "waiting for")
            await overseer.taps("Roll the rest", "2d10 Fear for")
            await overseer.taps("Apply", "The Shepherd is up")
            await overseer.picks("Crook at Len Garbutt", "Round")
        else:
            [*_, player] = re.findall("Player [0-9]", await chat.messages.nth(-2).inner_text())
            await chat.become(player)
            await chat.tap("Attack")
            if await chat.messages.last.get_by_role("button", name="Reroll").count():
                await chat.tap("End my go")
            await overseer.comes_back("Round")
    await expect(chat.messages.filter(has_text=re.compile("The Shepherd .* with Crook"))).to_have_count(1)


@needs_chromium
async def test_the_sample_is_run_to_an_ending_with_the_screen_always_in_view():
    async with (
        demo_table(MiddlingDice()) as demo,
        demo.preview() as page,
        open_chat(page.url, PHONE, PHONE_HEIGHT) as chat,
    ):
        await expect(chat.messages.get_by_text("Welcome to the Veil demo")).to_be_in_viewport()
        await chat.become("Overseer")
        overseer = Overseer(chat)
        await explore(chat, overseer)
        await call_the_girl_in(overseer)
        await fight(chat, overseer)
        await overseer.picks("A fight", "On its go")
        await overseer.picks("One for one", "It feels the offered head")
        await overseer.taps("Show the table", "Due: the recap")
        await overseer.taps("Recap for the table", "Judith will go")
        await expect(chat.messages.nth(-2)).to_contain_text("The red coat")


@needs_chromium
async def test_the_same_pick_twice_running_acts_twice():
    async with demo_table() as demo, demo.preview() as page, open_chat(page.url) as chat:
        await chat.become("Overseer")
        await chat.tap("Home")
        for total in (3, 6):
            await chat.pick("Threat 3")
            [listing] = await demo.env.bot.services.directory.listings(demo.channel.guild.id)
            assert (await demo.env.bot.services.campaigns.get(listing.id)).game.threat.total == total
