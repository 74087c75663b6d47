"""How replies and forms reach Discord, by way of a command that answers with whatever a test gives it."""

import random
from types import SimpleNamespace

import pytest
from discord.ext.commands import Cog

from bot.dispatch.commands import slash
from bot.dispatch.controls import ROUTES, Route
from bot.dispatch.heavy_work import download
from bot.dispatch.pipeline import Needs
from bot.messages.outbox import Edited
from bot.messages.replies import Choice, Control, Field, File, Form, Live, Menu, Reply, Sent

SAY = Control("say")
POSTS = "/channels/*/messages"
COLOURS = [Choice("Red", "r", "As blood"), Choice("Grey", "g"), Choice("Black", "b")]
LARGE = File("map.png", random.Random(1).randbytes(100_000))


class Parrot(Cog):
    answer = visit = errand = None

    @slash(Needs.NOTHING)
    async def say(self, visit):
        """Says it"""
        if self.errand:
            self.outcome, self.errand = await self.errand, None
        return self.answer

    async def say_on_a_tap(self, visit):
        return self.answer

    async def hear(self, visit):
        self.visit = visit
        self.files = {name: await download(visit, file) for name, file in visit.uploads.items()}
        return Reply("Heard.")


@pytest.fixture
async def bot(server, monkeypatch):
    """`say` answers a command or a tap with a reply. `sent`, given to a reply, adds to `told`."""
    parrot, told = Parrot(), []
    await server.bot.add_cog(parrot)
    monkeypatch.setitem(ROUTES, (SAY.name, False), Route(parrot.say_on_a_tap, Needs.NOTHING, 0))
    monkeypatch.setitem(ROUTES, (SAY.name, True), Route(parrot.hear, Needs.NOTHING, 0))
    await server.bot.tree.sync()

    async def say(answer, tap=None):
        parrot.answer = answer
        if isinstance(answer, Form):
            return await server.gm.actor.slash(server.channel, "say")
        return await (server.gm.tap(tap, "Say") if tap else server.gm("say"))

    async def do(errand):
        """SimCord serves a token's requests only to the bot's own tasks."""
        parrot.errand = errand
        await say(Reply("Done."))
        return parrot.outcome

    async def sent(where):
        told.append(where)

    return SimpleNamespace(say=say, do=do, sent=sent, told=told, parrot=parrot, outbox=server.bot.services.outbox)


def stored(server, shown):
    return server.env.backend.get_message(server.channel.id, shown.message.id)


def where(server, shown):
    return Sent(server.channel.id, shown.message.id, shown.private)


def first_responses(server):
    return [request.json["type"] for request in server.env.http_requests if request.path.endswith("/callback")]


async def test_each_message_of_an_answer_is_reported_with_no_extra_request(server, bot):
    before = len(server.env.http_requests)
    also = [Reply("Two", private=False, sent=bot.sent), Reply("Three", sent=bot.sent)]
    shown = await bot.say(Reply("One", buttons=[SAY.button("Say")], sent=bot.sent, also=also))
    await bot.say(Reply("Four", update=True, sent=bot.sent), tap=shown)
    assert bot.told == [where(server, each) for each in (shown, *shown.also, shown)]
    assert shown.line == "Four" and len(server.env.http_requests) == before + 4


async def test_discord_py_keeps_no_view(server, bot):
    await bot.say(Reply("One", buttons=[SAY.button("Say")], private=False))
    assert not server.bot.persistent_views


async def test_a_private_message_can_be_edited_and_deleted_only_while_its_token_is_held(server, bot):
    shown = await bot.say(Reply("One", "Body", buttons=[SAY.button("Say")], sent=bot.sent))
    unkept = where(server, await bot.say(Reply("Other")))
    [sent] = bot.told
    assert await bot.do(bot.outbox.edit(sent, Reply("Unused"), 0, buttons_only=True)) is Edited.DONE
    assert shown.text == "One\nBody" and not shown.buttons
    assert await bot.do(bot.outbox.edit(sent, Reply("Two"), 0)) is Edited.DONE and shown.text == "Two"
    assert bot.outbox.has_token(sent) and not bot.outbox.has_token(unkept)
    assert await bot.do(bot.outbox.edit(unkept, Reply("Two"), 0)) is Edited.UNREACHABLE
    assert await bot.do(bot.outbox.delete(sent)) is Edited.DONE and not bot.outbox.has_token(sent)


@pytest.mark.parametrize(
    ("status", "code", "outcome"),
    [
        (403, 50001, Edited.FORBIDDEN),
        (404, 10008, Edited.GONE),
        (400, 50083, Edited.UNREACHABLE),
        (429, 0, Edited.BUSY),
        (503, 0, Edited.BUSY),
    ],
)
async def test_an_edit_goes_by_token_and_then_by_the_channel_which_may_refuse(server, bot, status, code, outcome):
    shown = await bot.say(Reply("One", private=False, sent=bot.sent, live=Live.WHOLE))
    [sent] = bot.told
    server.env.inject_error("PATCH", f"{POSTS}/*", status=status, code=code)
    assert await bot.do(bot.outbox.edit(sent, Reply("Two"), 0)) is Edited.DONE
    await server.env.advance_time(16 * 60)
    assert await bot.do(bot.outbox.edit(sent, Reply("Three"), 0)) is outcome and shown.line == "Two"
    assert await bot.do(bot.outbox.edit(sent, Reply("Four"), 0)) is Edited.DONE and shown.line == "Four"


@pytest.mark.parametrize("allowed", [True, False])
async def test_an_unprompted_reply_is_a_plain_message_or_else_gives_way_to_a_private_one(server, bot, allowed):
    if not allowed:
        server.env.inject_error("POST", POSTS, status=403, code=50013)
    plain = Reply("A pause", private=False, unprompted=True, otherwise=Reply("Post it?", private=False), sent=bot.sent)
    shown = await bot.say(Reply("Done", also=[plain]))
    public = [Sent(server.channel.id, each.id, False) for each in server.channel.history() if each.content == "A pause"]
    assert bot.told == (public or [None]) and len(public) == allowed
    assert [(each.line, each.private) for each in shown.also] == [("A pause", False) if allowed else ("Post it?", True)]


async def test_a_private_reply_is_never_posted(server, bot):
    with pytest.raises(ValueError, match="private"):
        await bot.outbox.post(server.channel.id, Reply("A secret"), 0)
    [extra] = (await bot.say(Reply("Done", also=[Reply("A secret", unprompted=True)]))).also
    assert extra.private


async def test_the_first_picture_is_the_image_and_the_named_one_the_thumbnail(server, bot):
    names = ["notes.md", "face.webp", "The Mäp.JPG", "other.png"]
    shown = await bot.say(Reply("Look", files=[File(name, b"x") for name in names], thumbnail="face.webp"))
    [embed] = stored(server, shown).embeds
    assert embed["image"]["url"].endswith("The_M_p.JPG") and embed["thumbnail"]["url"].endswith("face.webp")
    assert list(await shown.files()) == ["notes.md", "face.webp", "The_M_p.JPG", "other.png"]


async def test_buttons_stand_in_their_rows_below_the_menus(server, bot):
    rows = [1, None, 0, None, 1]
    buttons = [SAY.button(str(at), at, row=row) for at, row in enumerate(rows)]
    shown = await bot.say(Reply("Pick", buttons=buttons, menus=[Menu(SAY.at(), "Colour", COLOURS, least=0, most=25)]))
    [menu], *lines = (row["components"] for row in stored(server, shown).components)
    assert ["".join(button["label"] for button in line) for line in lines] == ["23", "014"]
    assert (menu["min_values"], menu["max_values"], menu["options"][0]["description"]) == (0, 3, "As blood")


@pytest.mark.parametrize("private", [True, False])
async def test_a_large_file_fills_in_a_deferral_for_the_same_audience(server, bot, private):
    shown = await bot.say(Reply("Look", files=[LARGE], private=private, buttons=[SAY.button("Say")]))
    assert shown.private == private and not shown.also and await shown.files() == dict([LARGE])
    await bot.say(Reply("Again", files=[LARGE], private=private, update=True), tap=shown)
    assert shown.line == "Again" and first_responses(server) == [5, 6]


async def test_a_large_file_with_pings_comes_as_a_new_message_since_an_edit_pings_nobody(server, bot):
    shown = await bot.say(Reply(f"Look, {server.ada.mention}", files=[LARGE], private=False, pings=[server.ada.id]))
    assert shown.private and await shown.public.files() == dict([LARGE])
    assert server.env.http_requests[-1].json["allowed_mentions"]["users"] == [server.ada.id]


async def test_a_reply_whose_file_is_refused_comes_without_it_and_says_so(server, bot):
    server.env.inject_error("PATCH", "/webhooks/*", status=413, code=40005)
    shown = await bot.say(Reply("Look", files=[LARGE]))
    assert shown.line == "Look" and "would not take the file" in shown and not await shown.files()


async def test_a_form_gives_back_its_text_picks_and_upload(server, bot):
    fields = [
        Field("name", "Name"),
        Field("many", "Many", choices=COLOURS, picks=3, picked=["r", "g"]),
        Field("one", "One", "g", choices=COLOURS, radio=True),
        Field("picture", "Picture", upload=True),
        Field("spare", "Spare", upload=True),
    ]
    opened = await bot.say(Form(SAY.at(), "All", fields))
    menus = [label["component"]["options"] for label in opened.modal["components"][1:3]]
    assert [[option["value"] for option in menu if option["default"]] for menu in menus] == [["r", "g"], ["g"]]
    filled = {"name": "Ada", "many": ["g", "b"], "one": "b", "picture": ("face.png", b"pixels")}
    await server.gm.actor.submit_modal(opened, filled)
    assert bot.parrot.visit.fields == {"name": "Ada", "many": "g", "one": "b"}
    assert bot.parrot.visit.picks == {"many": ["g", "b"], "one": ["b"]}
    assert bot.parrot.files == {"picture": b"pixels"}


async def test_a_form_has_a_new_id_at_each_opening(server, bot):
    form = Form(SAY.at(), "Name", [Field("name", "Name", "Ada")])
    first, second = await bot.say(form), await bot.say(form)
    assert first.modal["custom_id"] != second.modal["custom_id"]
    assert (await server.gm.actor.submit_modal(first, {"name": "Ben"})).response.content == "Heard."
