"""Renew the template of all text for players, and each language: python -m scripts.messages

Babel's own extractor reads tokens. It takes the key in `reader.text(TABLE["key"])` for a message,
and misses a call inside an f-string, so the messages are found in the syntax tree instead.
"""

import ast
import re
from collections.abc import Iterator
from pathlib import Path
from string import Formatter
from typing import NamedTuple

from babel.messages import Catalog

from bot.screens.languages import FOLDER
from bot.screens.reader import EDITION
from scripts.blanks import BLANKS
from scripts.edition_text import edition_text
from scripts.translations import TEMPLATE, read, renewed, written

ROOT = Path(__file__).parent.parent

# Each call that marks text, with how many forms of it come first, at most.
_MARKERS = {"text": 1, "plural": 2, "Phrase": 2, "locale_str": 1}
_COMMENT = re.compile(r"\s*# Translators: (.*)")
_COMMAND = "Discord shows it in its list of commands. At most 100 characters."
# Babel's would hold the time, and so differ on every run.
_HEADER = b"""# The text of hobbit-bot. `make messages` writes this file; see docs/translating.md.
msgid ""
msgstr "Content-Type: text/plain; charset=utf-8\\n"

"""


class Found(NamedTuple):
    """One use of a message."""

    forms: tuple[str, ...]
    context: str | None
    comment: str


def messages_in(source: str) -> Iterator[Found]:
    """Raises `ValueError` for text that cannot be translated, or a blank that is not filled."""
    lines = enumerate(source.splitlines(), 1)
    comments = {number + 1: found[1] for number, line in lines if (found := _COMMENT.match(line))}

    def walk(node: ast.AST, comment: str) -> Iterator[Found]:
        comment = comments.get(getattr(node, "lineno", 0), comment)
        if isinstance(node, ast.Call) and (forms := _forms(node)):
            context = [ast.literal_eval(k.value) for k in node.keywords if k.arg == "context"]
            is_command = getattr(node.func, "id", "") == "locale_str"
            said = f"{comment} {_COMMAND}".strip() if is_command else comment
            yield Found(forms, context[0] if context else None, said)
        for child in ast.iter_child_nodes(node):
            yield from walk(child, comment)

    return walk(ast.parse(source), "")


def _forms(call: ast.Call) -> tuple[str, ...]:
    marker = getattr(call.func, "attr", None) or getattr(call.func, "id", "")
    given = call.args[: _MARKERS.get(marker, 0)]
    for text in given:
        choices = (text.body, text.orelse) if isinstance(text, ast.IfExp) else ()
        if isinstance(text, ast.JoinedStr | ast.BinOp) or any(
            isinstance(c, ast.Constant) for c in choices
        ):
            raise ValueError(f"line {call.lineno}: a message must be one literal")
    forms = tuple(str(text.value) for text in given if isinstance(text, ast.Constant))
    if marker in ("text", "plural"):
        filled = {keyword.arg for keyword in call.keywords} | (
            {"n"} if marker == "plural" else set()
        )
        blanks = {name for form in forms for _, name, _, _ in Formatter().parse(form)} - {None}
        if not blanks <= filled:
            raise ValueError(f"line {call.lineno}: nothing fills {blanks - filled}")
    return forms


def _about_blanks(forms: tuple[str, ...], comment: str) -> Iterator[str]:
    for name in dict.fromkeys(re.findall(r"\{(\w+)\}", " ".join(forms))):
        if name in BLANKS and f"{{{name}}}" not in comment:
            yield f"{{{name}}} is {BLANKS[name]}."


def template() -> bytes:
    catalogue = Catalog()
    paths = (path for folder in ("bot", "cogs") for path in (ROOT / folder).rglob("*.py"))
    for name in sorted(path.relative_to(ROOT).as_posix() for path in paths):
        try:
            found = [*messages_in((ROOT / name).read_text(encoding="utf-8"))]
        except ValueError as error:
            raise ValueError(f"{name}, {error}") from None
        for forms, context, comment in found:
            catalogue.add(
                forms if len(forms) > 1 else forms[0],
                locations=[(name, 0)],
                auto_comments=[*filter(None, [comment]), *_about_blanks(forms, comment)],
                context=context,
            )
    for text, name, comment in edition_text():
        catalogue.add(text, locations=[(name, 0)], auto_comments=[comment], context=EDITION)
    return _HEADER + written(catalogue)


def main() -> None:
    TEMPLATE.write_bytes(template())
    messages = read(TEMPLATE)
    for path in FOLDER.glob("*.po"):
        path.write_bytes(renewed(path, messages))


if __name__ == "__main__":
    main()
