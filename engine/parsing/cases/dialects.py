"""Undoes what editors and websites do to a file: their own syntax, their escapes, front matter and wrapped lines."""

import re
from itertools import pairwise

# Control characters are removed, because the reader uses some as its own markers.
_CONTROL = re.compile("\x1b\\[[0-9;]*+m|[\x00-\x08\x0e-\x1f\x7f\ufeff]")
INVISIBLE = "\u00ad\u200b\u200c\u200d\u200e\u200f\u2060"
_MARGIN = re.compile(rf"^[\s{INVISIBLE}]++")
_ESCAPED_HASHES = re.compile(r"^\\#(?:\\?#)*+(?= )")
# Front matter begins with a property. Without one, its first line is only a divider.
_FRONT_MATTER = re.compile(r"\s*+(---|\+\+\+)\n(?:#.*+\n|\n)*+([^\s>:=*][^:=\n]*+[:=](?:.*+\n)+?)(?:\1|\.\.\.)$", re.M)
_PROPERTY = re.compile(r"""^(\w++) *+[:=] *+\[?(?:(["'])((?:(?!\2).)++)\2|(\w[^#\]\n]*+))""", re.MULTILINE)
_REGION = r"(?:[gd]m|overseer|keeper|secret|spoiler)s?(?:[ _-]?(?:only|notes?))?"
_COMMENT = r"(?i)(?:<![-–—]++|%%) *+(?:{}) *+(?:[-–—]++>|%%)"
# A wrapped line is about as long as a margin, and stops mid-sentence. The next must not be a list item, label or beat.
_WRAPPED = re.compile(r"""^(?=.{60,130}$).*[\w,;'’"”)*_\]–—-](?<![.!?:…].)(?<![.!?:…]..)(?<!\*\*)$""")
_OWN_LINE = re.compile(r"\s*+(?:[-*+•] |\d++[.)] |[*_]*+[Aa]t \d|\*\*[A-Z]|[A-Z][\w ]{0,24}:)")

_REWRITES = [
    (re.compile(pattern), plain)
    for pattern, plain in [
        # Google Docs puts a backslash before each mark that is typed into it.
        (r"(\\\\)|\\([\[\]!<=-]|(?<=-)>|\|(?=\\\|)|(?<=\\\|\\)\|)", r"\1\2"),
        # A pair of comments such as <!-- gm-only --> and <!-- /gm-only --> is a box.
        (_COMMENT.format(f"(?:/|end[ _-]?){_REGION}|{_REGION}[ _:-]end"), "</gm>"),
        (_COMMENT.format(f"(?:(?:begin|start)[ _-])?{_REGION}(?:[ _:-](?:begin|start))?"), "<gm>"),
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
        # Notion's task boxes, and its emphasis that crosses one end of a link.
        (r"^([ >]*+[-*+] )\[ \] ++", r"\1☐ "),
        (r"^([ >]*+[-*+] )\[[xX]\] ++", r"\1☑ "),
        (r"\[(\*{1,3})([^\[\]*]++\]\()", r"\1[\2"),
        (r"(\[[^\[\]*]++)(\*{1,3})(\]\([^()]*+\))", r"\1\3\2"),
        # Foundry's links to its own records and dice.
        (r"@\w++\[[^\[\]]*+\]\{([^{}]*+)\}|\[\[/([a-z]++ [^\[\]]*+)\]\]", r"\1\2"),
        # Notion's empty emphasis, LaTeX's spaces, and a divider that has run into the next line.
        (r"(?<= )\*{4}(?=\w)|\$\\q?quad\$ ?|^-{4,}+(?=[^\s|:])", ""),
        # Obsidian's icons, highlights and block ids.
        (r":[A-Z][a-z]{1,2}[A-Z]\w++: ?", ""),
        (r"(?<!=)==(?=\S)([^=]++)==(?!=)", r"\1"),
        (r"(?<![^\s>])\^[A-Za-z\d-]++$", ""),
        # A link in HTML, and a link to a file with a space in its name.
        (r"""(<a (?>[^<>]*?href=)"(http[^<>"]++)"(?:"[^"<]*+"|[^<>"])*+>)([^<>\[\]]++)</a>""", r"\1[\3](<\2>)</a>"),
        (r"""\]\((?=[^()<>"]* )([^()<>"]+\.[A-Za-z]{2,4}(?:#[^()<>"]*+)?)(?: =\d*x\d*)?\)""", r"](<\1>)"),
    ]
]


def _unescape_marks(lines: list[str]) -> None:
    """If a file has no plain # or > at all, the escaped ones are its marks, as typed into Google Docs."""
    if not any(line.startswith("#") for line in lines):
        lines[:] = [_ESCAPED_HASHES.sub(lambda marks: marks[0].replace("\\", ""), line) for line in lines]
    if not any(line.startswith(">") for line in lines):
        lines[:] = [line[1:] if line.startswith("\\>") else line for line in lines]
        # Google Docs also puts a blank line after every line, which would end a secret callout.
        for at in range(1, len(lines) - 1):
            if not lines[at] and lines[at - 1].startswith(">") and lines[at + 1].startswith(">"):
                lines[at] = ">"


def _plain_line(line: str) -> str:
    for pattern, plain in _REWRITES:
        line = pattern.sub(plain, line)
    return line.rstrip()


def _plain_indent(margin: re.Match[str]) -> str:
    return "".join("    " if each == "\t" else " " for each in margin[0] if each not in INVISIBLE)


def plain_markdown(typed: list[str]) -> tuple[list[str], dict[str, str]]:
    """A file's lines as plain Markdown and HTML, each in its place, and the properties of its front matter."""
    lines = [_MARGIN.sub(_plain_indent, _CONTROL.sub("", line)).rstrip() for line in typed]
    _unescape_marks(lines)
    front = _FRONT_MATTER.match("\n".join(lines))
    start, matter = (front[0].count("\n") + 1, front[2]) if front else (0, "")
    properties = {each[1].lower(): (each[3] or each[4]).strip() for each in _PROPERTY.finditer(matter)}
    return [""] * start + [line and _plain_line(line) for line in lines[start:]], properties


def unwrapped(passage: str) -> str:
    """Joins lines that were wrapped at a margin. Discord keeps every break, and a phone wraps each line again."""
    if "```" in passage:
        return passage
    lines = passage.split("\n")
    rest = (
        f" {line.lstrip()}" if _WRAPPED.match(above) and not _OWN_LINE.match(line) else f"\n{line}"
        for above, line in pairwise(lines)
    )
    return lines[0] + "".join(rest)
