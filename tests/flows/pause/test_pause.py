"""/pause."""

import logging
import sqlite3
from contextlib import closing

from tests.flows.board.test_board_access import private_channel


def posts(table):
    sent = (r for r in table.env.http_requests if r.method == "POST" and r.path.endswith("/messages"))
    return [{key: value for key, value in request.json.items() if key != "nonce"} for request in sent]


def asked_in(channel, viewer):
    return [each.content for each in channel.history(viewer=viewer.actor) if "Pause, please" in each.content]


def direct_messages(table, person):
    channel = table.env.backend.get_dm_channel(person.id)
    return [each.content for each in table.env.backend.messages.get(channel.id, {}).values()]


def everything(table):
    return [
        table.sql(f"SELECT * FROM {name}") for (name,) in table.sql("SELECT name FROM sqlite_schema WHERE type='table'")
    ]


async def test_nothing_shows_stores_or_logs_who_asked(table, caplog):
    caplog.set_level(logging.DEBUG, "bot")
    before = everything(table)
    answers = [await person("pause") for person in (table.ada, table.dev, table.gm)]
    assert all(answer.private and not answer.result.followups for answer in answers)
    first, *others = posts(table)
    assert others == [first, first] and "message_reference" not in first
    assert "Pause" in first["content"] and list(map(int, first["allowed_mentions"]["users"])) == [table.gm.id]
    assert everything(table) == before and str(table.ada.id) not in caplog.text


async def test_it_pings_the_overseers_roles(table):
    role = table.guild.create_role("Keepers")
    await table.gm("campaign overseer", who=role)
    await table.ada("pause")
    [posted] = posts(table)
    assert f"<@&{role.id}>" in posted["content"] and list(map(int, posted["allowed_mentions"]["roles"])) == [role.id]


async def test_if_it_cannot_be_posted_only_the_asker_is_told(table):
    before = [message.id for message in table.channel.history(viewer=table.gm.actor)]
    table.env.inject_error("POST", "/channels/*/messages", status=403, code=50013, times=2)
    answer = await table.ada("pause")
    assert answer.private and not answer.also and "nobody has been asked" in answer
    assert [message.id for message in table.channel.history(viewer=table.gm.actor)] == before


async def test_it_needs_no_campaign(server):
    answer = await server.ada("pause")
    assert answer.private and "No Overseer was pinged" in answer
    assert "Pause" in posts(server)[0]["content"]


async def test_where_the_bot_may_not_post_the_overseers_get_a_direct_message(table):
    gm = await private_channel(table)
    await gm("threat", points=1)
    answer = await gm("pause")
    assert "direct message" in answer and "has been asked to pause" not in answer
    [message] = direct_messages(table, table.gm)
    assert "Pause, please" in message and "Marrow Point" in message and "<" not in message


async def test_those_known_to_hold_an_overseers_role_are_pinged_by_name(table):
    role = table.guild.create_role("Keepers")
    keeper, former, idle = (table.person(name, role) for name in ("keeper", "former", "idle"))
    await table.gm("campaign overseer", who=role)
    await keeper("threat", points=1)
    await former("threat", points=1)
    table.env.backend.remove_member_role(table.guild.id, former.id, role.id)
    await table.restart()
    await idle("pause")
    [posted] = posts(table)
    assert list(map(int, posted["allowed_mentions"]["users"])) == [table.gm.id, keeper.id]


async def test_from_outside_the_campaign_it_reaches_the_askers_table_or_says_that_it_did_not(table):
    await table.gm("campaign move", scope="channel")
    lobby = table.guild.create_text_channel("lobby")
    await table.env.settle()
    assert f"asked to pause, in <#{table.channel.id}>" in await table.ada.at(lobby)("pause")
    [request] = asked_in(table.channel, table.gm)
    assert table.gm.mention in request and not asked_in(lobby, table.gm)
    assert "No Overseer was pinged" in await table.dev.at(lobby)("pause")
    assert asked_in(table.channel, table.gm) == [request]


async def test_it_goes_to_every_group_alike(table):
    cellar, attic = await table.thread("cellar"), await table.thread("attic")
    await table.gm.at(cellar)("split", who="Ada")
    await table.gm.at(attic)("split", who="Ben")
    for person in (table.ada.at(cellar), table.ben.at(attic), table.cleo):
        await person("pause")
    heard = [asked_in(channel, table.gm) for channel in (cellar, attic, table.channel)]
    assert heard == [[heard[0][0]] * 3] * 3


async def test_from_a_thread_where_nobody_plays_it_goes_to_the_table_alone(table):
    aside = await table.thread("aside")
    await table.ada.at(aside)("pause")
    assert asked_in(table.channel, table.gm) and not asked_in(aside, table.gm)


async def test_it_works_in_a_damaged_campaign(table):
    with closing(sqlite3.connect(table.path)) as connection, connection:
        [(key, body)] = connection.execute("SELECT key, body FROM records LIMIT 1")
        connection.execute("UPDATE records SET body = '{' WHERE key = ?", [key])
    await table.restart()
    assert "has been asked" in await table.ada("pause")
    with closing(sqlite3.connect(table.path)) as connection, connection:
        connection.execute("UPDATE records SET body = ? WHERE key = ?", [body, key])


async def test_help_and_begin_say_beforehand_that_the_table_cannot_be_told_here(table):
    gm, warning = await private_channel(table), "/pause can't tell the table here"
    assert warning in await gm("help") and warning not in await table.gm("help")
    begun = await gm.tap(await gm("case load"), "Begin")
    assert [each.private for each in begun.also if warning in each] == [True]
