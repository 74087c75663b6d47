"""Drives the demo in Chromium as a person would. The screenshots and the browser test both use it."""

import os
import re
import shutil
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from playwright.async_api import Locator, Page, async_playwright, expect

PHONE, DESKTOP = 390, 1_100
_NEAR_THE_FOOT_PX = 20


def find_chromium() -> str | None:
    names = (os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome", "chrome")
    return next(filter(None, map(shutil.which, names)), None)


class Chat:
    def __init__(self, page: Page) -> None:
        self.page = page

    @property
    def messages(self) -> Locator:
        return self.page.locator("#channel-message-list > *")

    async def settled(self) -> None:
        await self.page.wait_for_function("() => window.simcordPreview?.ready && !window.simcordPreview.pendingAction")

    async def become(self, viewer: str) -> None:
        await self.page.locator("#viewer-picker").select_option(label=viewer)
        await self.settled()

    async def run(self, command: str, **options: str) -> None:
        """Picks a command, fills in its required options, and waits for the reply."""
        page, before = self.page, await self.messages.count()
        await page.locator("#channel-composer-input").fill(f"/{command}")
        await page.locator("#command-picker-listbox [role=option]").filter(has_text=f"/{command}").first.click()
        for name, value in options.items():
            await page.locator(f"input[data-option={name}]").fill(value)
            await self.settled()
        await page.locator("#channel-composer button[type=submit]").click()
        await expect(self.messages).not_to_have_count(before)
        await self.settled()

    @asynccontextmanager
    async def _following(self) -> AsyncIterator[None]:
        """Discord keeps a reader who is at the foot of a channel there. SimCord's page does so only at times."""
        timeline = self.page.locator("#channel-timeline")
        below = await timeline.evaluate("each => each.scrollHeight - each.scrollTop - each.clientHeight")
        yield
        await self.settled()
        if below <= _NEAR_THE_FOOT_PX:
            await timeline.evaluate("each => { each.scrollTop = each.scrollHeight }")

    async def tap(self, label: str, message: Locator | None = None) -> None:
        async with self._following():
            await (message or self.page).get_by_role("button", name=label, exact=True).last.click()

    async def catch_up(self) -> None:
        """Like Discord, the page stays where it is while an older message is in use, and offers a way down."""
        jump = self.page.get_by_role("button", name="jump to latest")
        if await jump.is_visible():
            await jump.click()
            await self.settled()

    async def pick(self, label: str, message: Locator | None = None) -> None:
        """Opens the latest menu that has a choice whose label ends with this, and picks that."""
        choice = self.page.locator(".option-label").get_by_text(re.compile(f"(^| ){re.escape(label)}$"))
        menu = (message or self.page).locator(".preview-select").filter(has=choice).last
        async with self._following():
            await menu.get_by_role("combobox").click()
            await menu.locator(choice).first.click()


@asynccontextmanager
async def open_chat(url: str, width: int = DESKTOP, height: int = 900) -> AsyncIterator[Chat]:
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=find_chromium())
        page = await browser.new_page(viewport={"width": width, "height": height}, device_scale_factor=2)
        await page.goto(url)
        chat = Chat(page)
        await chat.settled()
        yield chat
        await browser.close()
