"""Start a language, or check the languages: python -m scripts.translations {new,check} [CODE]"""

import argparse
import re
import sys
from collections.abc import Iterator
from difflib import get_close_matches
from io import BytesIO
from pathlib import Path

from babel import Locale, UnknownLocaleError
from babel.messages import Catalog, Message
from babel.messages.plurals import get_plural
from babel.messages.pofile import PoFileError, read_po, write_po

from bot.scenes.letters import TITLE_LETTERS
from bot.screens.catalogue import COUNTS, fault_in, forms_of, plural_rule
from bot.screens.languages import FOLDER
from bot.screens.markup import length
from bot.screens.reader import EDITION

TEMPLATE = FOLDER / "messages.pot"
_MARKS = ("||", "__", "~~")

# Babel's own would hold the time, and so differ on every run.
_HEADER = """{comment}
msgid ""
msgstr ""
"Language: {code}\\n"
"Plural-Forms: {plurals}\\n"
"Content-Type: text/plain; charset=utf-8\\n"

"""
_CODE = re.compile(r"`[^`]*`")
_LIMIT = re.compile(r"[Aa]t most (\d+) characters")


def read(path: Path) -> Catalog:
    """Raises `PoFileError` for a line that the bot would skip."""
    locale = Locale.parse(path.stem) if path.suffix == ".po" else None
    with path.open("rb") as file:
        return read_po(file, locale, abort_invalid=True)


def written(messages: Catalog) -> bytes:
    """Without a header. It names files and not lines, so it changes only when the text does."""
    output = BytesIO()
    write_po(output, messages, 100, omit_header=True, include_lineno=False, ignore_obsolete=True)
    return output.getvalue()


def renewed(path: Path, template: Catalog) -> bytes:
    """A language's file with just the template's messages. One that was reworded is fuzzy."""
    locale = Locale.parse(path.stem)
    old, new = read(path) if path.exists() else Catalog(locale), Catalog(locale)
    new.mime_headers = [("Plural-Forms", old.plural_forms)]
    dropped = {
        forms_of(it.id)[0]: it
        for it in filter(_is_text, old)
        if template.get(it.id, it.context) is None and any(forms_of(it.string))
    }
    for message in filter(_is_text, template):
        entry = message.clone()
        entry.string = ("",) * old.num_plurals if message.pluralizable else ""
        kept = old.get(message.id, message.context)
        if kept is None and (alike := get_close_matches(forms_of(entry.id)[0], dropped, 1, 0.8)):
            kept = dropped[alike[0]]
        if kept is not None and kept.pluralizable == message.pluralizable:
            entry.string, entry.user_comments = kept.string, kept.user_comments
            if kept.fuzzy or (kept.context, forms_of(kept.id)) != (
                entry.context,
                forms_of(entry.id),
            ):
                entry.flags.add("fuzzy")
        new[entry.id] = entry
    comment = f"# hobbit-bot in {locale.english_name}. See docs/translating.md."
    if path.exists():
        opening = re.match(r"(#.*\n)+", path.read_text(encoding="utf-8"))
        comment = opening[0].rstrip() if opening else comment
    header = _HEADER.format(comment=comment, code=path.stem, plurals=old.plural_forms)
    return header.encode() + written(new)


def faults(path: Path, template: Catalog) -> Iterator[str]:
    """All that is wrong with a language's file, a line each."""
    try:
        messages = read(path)
        own, usual = plural_rule(messages), plural_rule(Catalog(path.stem))
    except (PoFileError, ValueError, UnknownLocaleError) as error:
        yield f"it cannot be read: {error}"
        return
    if len({(own(n), usual(n)) for n in COUNTS}) > len({*map(own, COUNTS)}):
        yield f"its plural rule is not the language's: {get_plural(path.stem).plural_forms}"
    for message in filter(_is_text, template):
        entry = messages.get(message.id, message.context)
        if entry is None or forms_of(entry.id) != forms_of(message.id):
            fault: str | None = "it is not in the file; run `make messages`"
        elif entry.fuzzy:
            fault = "it is marked fuzzy"
        else:
            fault = fault_in(entry, messages.num_plurals) or _blemish(entry, message)
        if fault:
            yield f"{forms_of(message.id)[0]!r}: {fault}"
    for entry in filter(_is_text, messages):
        if template.get(entry.id, entry.context) is None:
            yield f"{forms_of(entry.id)[0]!r}: the bot no longer says it; run `make messages`"


def _blemish(entry: Message, message: Message) -> str | None:
    """What would not stop the bot from showing an entry, but would spoil it."""
    english = forms_of(message.id)[-1]
    limits = [int(limit) for limit in _LIMIT.findall(" ".join(message.auto_comments))]
    commands = {code for code in _CODE.findall(english) if code.startswith("`/")}
    for form in forms_of(entry.string):
        if limits and length(form) > min(limits):
            return f"it is over {min(limits)} characters"
        if form.count("**") % 2 != english.count("**") % 2:
            return "a ** has no partner"
        if stray := [mark for mark in _MARKS if mark in form and mark not in english]:
            return f"it has {stray[0]}, which Discord takes for markup"
        if lost := commands - set(_CODE.findall(form)):
            return f"it lacks {min(lost)}, which is the same in every language"
        if message.context == EDITION and (odd := set(form) - TITLE_LETTERS - {"\u00a0"}):
            return f"the pictures' font has no {min(odd)!r}"
    return None


def _is_text(message: Message) -> bool:
    """The header is an entry too."""
    return bool(message.id)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("job", choices=("new", "check"))
    parser.add_argument("code", nargs="?", help="such as it, or pt_BR")
    asked, template = parser.parse_args(), read(TEMPLATE)
    paths = [FOLDER / f"{asked.code}.po"] if asked.code else sorted(FOLDER.glob("*.po"))
    if asked.job == "check":
        if asked.code and not paths[0].exists():
            parser.error(f"there is no {paths[0]}")
        found = [f"{path.name}: {fault}" for path in paths for fault in faults(path, template)]
        print("\n".join(found) or "Nothing is wrong.")
        sys.exit(bool(found))
    try:
        is_known = str(Locale.parse(asked.code or "")) == asked.code
    except (ValueError, UnknownLocaleError):
        is_known = False
    if not is_known:
        parser.error("give a language's code, such as it, or pt_BR")
    if paths[0].exists():
        parser.error(f"{paths[0]} is already there")
    paths[0].write_bytes(renewed(paths[0], template))
    print(f"Now translate {paths[0]}")


if __name__ == "__main__":
    main()
