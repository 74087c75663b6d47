"""Rewrites editors' own syntax as plain Markdown and HTML, keeping the line numbers."""

import re

# Control characters are removed, because the reader uses some as its own markers.
_CONTROL = re.compile("\x1b\\[[0-9;]*+m|[\x00-\x08\x0e-\x1f\x7f\ufeff]")
INVISIBLE = "\u00ad\u200b\u200c\u200d\u200e\u200f\u2060"
_MARGIN = re.compile(rf"^[\s{INVISIBLE}]++")
_ESCAPED_QUOTE = re.compile(r"\\>")
_ESCAPED_HASHES = re.compile(r"\\#(?:\\?#)*+(?= )")
_PROPERTY = re.compile(r"[^\s#>:=*][^:=]*+[:=]")

_REWRITES = [
    (re.compile(pattern), plain)
    for pattern, plain in [
        # Google Docs puts a backslash before each mark that is typed into it.
        (r"(\\\\)|\\([\[\]!<=-]|(?<=-)>|\|(?=\\\|)|(?<=\\\|\\)\|)", r"\1\2"),
        # A phone turns two hyphens into one dash.
        (r"<!(?:[–—]-?|-[–—])", "<!--—"),
        # A website's shortcodes are boxes too, apart from one that brings in another file.
        (r"\{%-? *+(?:include|render)[^{}]*+\}", ""),
        (r"\{(?:%|\{[<%])-? *+(?:end|/)\w++[^{}]*+\}\}?", "</div>"),
        (r"\{(?:%|\{[<%])-? *+(\w++)[^{}]*+\}\}?", r'<div class="\1">'),
        # The Homebrewery's boxes, page breaks and styles, and the ::: boxes of many others.
        (r"^ *+(?:\\(?:page|column)\w*+|:{1,2}|\{\{[\w,:#%-]*+\}\})$", ""),
        (r"\{\{([\w,:#%-]++) ([^{}]*+)\}\}", r'<span class="\1">\2</span>'),
        (r"""^ *+(?:\{\{(?![ <%])([^\s{}"]*+)(?!.*\}\})|:::++ *+\{?\.?([\w-]++)\}?)""", r'<div class="\1\2">'),
        (r"^ *+(?:\}\}|:::++)$", "</div>"),
        (r"\{(?:[:#.]|(?:width|height|position|top|left|margin[\w-]*+)[:=])[^{}]*+\}", ""),
        # Notion's empty emphasis, and LaTeX's spaces.
        (r"(?<= )\*{4}(?=\w)|\$\\q?quad\$ ?", ""),
        # Obsidian's icons, highlights and block ids.
        (r":[A-Z][a-z]{1,2}[A-Z]\w++: ?", ""),
        (r"(?<!=)==(?=\S)([^=]++)==(?!=)", r"\1"),
        (r"(?<![^\s>])\^[A-Za-z\d-]++$", ""),
        # A link to a file with a space in its name.
        (r"""\]\((?=[^()<>"]* )([^()<>"]+\.[A-Za-z]{2,4}(?:#[^()<>"]*+)?)(?: =\d*x\d*)?\)""", r"](<\1>)"),
    ]
]


def _unescape_marks(lines: list[str], mark: str, escaped: re.Pattern[str]) -> bool:
    """If the file has no plain `mark` at all, unescapes the escaped ones. Returns whether it did."""
    if any(line.startswith(mark) for line in lines):
        return False
    found = [(at, match) for at, line in enumerate(lines) if (match := escaped.match(line))]
    for at, match in found:
        lines[at] = match[0].replace("\\", "") + lines[at][match.end() :]
    return bool(found)


def _join_quotes(lines: list[str]) -> None:
    """Joins quoted lines across blank ones. Google Docs puts one after every line, which would end a secret callout."""
    for at in range(1, len(lines) - 1):
        if not lines[at] and lines[at - 1].startswith(">") and lines[at + 1].startswith(">"):
            lines[at] = ">"


def _normalise_front_matter(lines: list[str]) -> None:
    """Normalises front matter that follows blank lines or uses +++.

    A divider at the top of a file is not front matter.
    """
    start = next((at for at, line in enumerate(lines) if line), 0)
    if lines and (mark := lines[start]) in ("---", "+++"):
        end = next((at for at in range(start + 1, len(lines)) if lines[at] in (mark, "...")), 0)
        first = next((line for line in lines[start + 1 : end] if line and not line.startswith("#")), "")
        lines[start] = ""
        if _PROPERTY.match(first):
            lines[0] = lines[end] = "---"


def _plain_line(line: str) -> str:
    for pattern, plain in _REWRITES:
        line = pattern.sub(plain, line)
    return line.rstrip()


def _plain_indent(margin: re.Match[str]) -> str:
    return "".join("    " if each == "\t" else " " for each in margin[0] if each not in INVISIBLE)


def plain_lines(typed: list[str]) -> list[str]:
    lines = [_MARGIN.sub(_plain_indent, _CONTROL.sub("", line)).rstrip() for line in typed]
    _unescape_marks(lines, "#", _ESCAPED_HASHES)
    if _unescape_marks(lines, ">", _ESCAPED_QUOTE):
        _join_quotes(lines)
    _normalise_front_matter(lines)
    return [line and _plain_line(line) for line in lines]
