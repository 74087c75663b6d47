"""Numbers up to a hundred, as dictation spells them."""

import re

_UNITS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
_TEENS = ("ten", "eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen")
_TENS = ("twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety")
_VALUES = {word: value for value, word in enumerate(("zero", *_UNITS, *_TEENS))}
_VALUES |= {word: 10 * tens for tens, word in enumerate(_TENS, 2)}
_HUNDRED = re.compile(r"\b(?:a|one) hundred\b")
_NUMBER = re.compile(rf"\b(?:({'|'.join(_TENS)})[ -]?({'|'.join(_UNITS)})|({'|'.join(_VALUES)}))\b")


def in_digits(text: str) -> str:
    """Turns number words in lower-case text into digits: twenty-five becomes 25."""
    return _NUMBER.sub(
        lambda match: str(sum(_VALUES[word] for word in match.groups() if word)), _HUNDRED.sub("100", text)
    )
