"""/pause."""

import logging


def posts(table):
    sent = (r for r in table.env.http_requests if r.method == "POST" and r.path.endswith("/messages"))
    return [{key: value for key, value in request.json.items() if key != "nonce"} for request in sent]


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
    table.env.inject_error("POST", "/channels/*/messages", status=403, code=50013)
    answer = await table.ada("pause")
    assert answer.private and not answer.also and "nobody has been asked" in answer
    assert [message.id for message in table.channel.history(viewer=table.gm.actor)] == before


async def test_it_needs_no_campaign(server):
    assert (await server.ada("pause")).private
    assert "Pause" in posts(server)[0]["content"]
