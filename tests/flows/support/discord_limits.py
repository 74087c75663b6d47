"""Discord's limits, checked on every request that any flow test makes the bot send."""

from benchmarks.discord_objects import walk


def fits(text, most, least=0):
    assert least <= len((text or "").encode("utf-16-le")) // 2 <= most, f"not {least} to {most} characters: {text!r}"


def check_options(options, least, most):
    assert least <= len(options) == len({option["value"] for option in options}) <= most
    for option in options:
        fits(option["label"], 100, 1)
        fits(option.get("description"), 100)
        # Discord counts a value in code points, as a name's limit does.
        assert 1 <= len(option["value"]) <= 100


def check_components(components):
    assert len(components) <= 5
    button_rows = [row for row in components if row["type"] == 1 and row["components"][0]["type"] == 2]
    assert len(button_rows) <= 2, "a phone has room for two rows of buttons"
    ids = [part["custom_id"] for part in walk(components) if "custom_id" in part]
    assert len(ids) == len(set(ids)), f"repeated custom_id in {ids}"
    for part in walk(components):
        if "custom_id" in part:
            fits(part["custom_id"], 100, 1)
        match part.get("type"):
            case 1:
                assert 1 <= len(part["components"]) <= (5 if all(c["type"] == 2 for c in part["components"]) else 1)
            case 2:
                fits(part["label"], 80, 1)
            case 3:
                fits(part.get("placeholder"), 150)
                assert part["min_values"] <= part["max_values"] <= len(part["options"])
                check_options(part["options"], 1, 25)
            case 21:
                check_options(part["options"], 2, 10)
            case 4:
                assert len(part.get("value") or "") <= part["max_length"] <= 4000
            case 18:
                fits(part["label"], 45, 1)
                fits(part.get("description"), 100)


def check_message(message):
    fits(message.get("content"), 2000)
    embeds = message.get("embeds") or []
    total = ""
    for embed in embeds:
        parts = (embed.get("title", ""), embed.get("description", ""), embed.get("footer", {}).get("text", ""))
        for part, most in zip(parts, (256, 4096, 2048), strict=True):
            fits(part, most)
        assert not embed.get("fields")
        total += "".join(parts)
    fits(total, 6000)
    assert len(embeds) <= 10
    assert len(message.get("attachments") or []) <= 10
    check_components(message.get("components") or [])
    mentions = message.get("allowed_mentions")
    if "@" in (message.get("content") or ""):
        assert mentions is not None and not mentions.get("parse")
        assert not mentions.get("roles") or message["content"].startswith("**Pause"), "only /pause pings a role"
        assert len(mentions.get("users", [])) <= 100


def check_request(path, body):
    if not isinstance(body, dict):
        return
    if not path.endswith("/callback"):
        check_message(body)
    elif body["type"] == 8:
        assert len(body["data"]["choices"]) <= 25
        for choice in body["data"]["choices"]:
            fits(choice["name"], 100, 1)
            assert 1 <= len(choice["value"]) <= 100
    elif body["type"] == 9:
        fits(body["data"]["title"], 45, 1)
        fits(body["data"]["custom_id"], 100, 1)
        check_components(body["data"]["components"])
    elif body["type"] in (4, 7):
        check_message(body["data"])
        fits(body["data"]["content"], 2000, 1)
        assert "\n" not in body["data"]["content"], "a message's text is one line"
