"""Reading a house rule's name and value."""

import re

from pydantic import ValidationError

from engine import limits
from engine.dice import normalised, refuse_range
from engine.errors import Refusal, quoted
from engine.model.house_rules import DEFAULT_RULES, RULE_NAMES, RULES, HouseRules
from engine.model.kinds import adapter


def parse_rule(name: str, text: str) -> tuple[str, object]:
    text = limits.one_line("A house rule", text, limits.REASON)
    rule, typed = RULE_NAMES.find(name), normalised(text).replace("_", " ")
    default = getattr(DEFAULT_RULES, rule)
    value: object = typed
    if typed == "default":
        value = default
    elif isinstance(default, tuple):
        value = [number for number in re.split(r"[\s,;/|]+(?:- )?|(?<=\d)-|and", typed.strip("()[].")) if number]
    else:
        refuse_range(text)
    try:
        return rule, getattr(adapter(HouseRules).validate_python({rule: value}), rule)
    except ValidationError as error:
        cause = error.errors()[0].get("ctx", {}).get("error", "")
        raise Refusal(f"{rule} can't be {quoted(text)}. It takes {RULES[rule]}. {cause}".strip()) from None
