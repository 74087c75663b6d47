"""The real process against Discord's limit on messages in a channel."""

import asyncio

from benchmarks.discord_objects import channel_id, words
from benchmarks.evening.counting import busy_table
from benchmarks.loopback import Loopback
from benchmarks.rate_limit import ChannelLimit
from tests.process.host import Host


async def test_waiting_for_a_rate_limit_is_not_a_failure(tmp_path):
    async with Host(tmp_path, guilds=3) as host:
        await host.start()
        five, seven, full = [await host.seat(1) for _ in range(3)]
        host.channel_limit = limit = ChannelLimit(seconds=5.5)
        for _ in range(limit.most):
            limit.count(str(channel_id(*full)))
        asked = {five: 5, seven: 7, full: 1}

        answers = await asyncio.gather(*(host.slash(1, "pause", at) for at, n in asked.items() for _ in range(n)))

        assert limit.refused and all("has been asked" in answer.text for answer in answers)
        posts = [each["channel_id"] for each in host.messages.standing.values() if "Pause, please" in words(each)]
        assert {at: posts.count(str(channel_id(*at))) for at in asked} == asked
        # One that was given up on and sent again would show here, though its nonce hides it from the channel.
        assert host.routes["POST channels"] == sum(asked.values()) + limit.refused
        assert "could not be posted" not in host.log


async def test_a_busy_table_stays_under_the_rate_limits(tmp_path):
    async with Loopback() as wire:
        evening, limit = await busy_table(wire, tmp_path, speed=20)
        await evening.begin()
        await evening.overseer.show("The Shepherd", "Case", "Entities")
        await evening.fight(goes=6)

    assert evening.goes == 6 and wire.routes["PATCH webhooks"] and wire.routes["DELETE webhooks"]
    assert 0 < limit.busiest < limit.most
