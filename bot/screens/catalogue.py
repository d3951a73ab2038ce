"""One language's translations, from its `.po` file. Whatever is not fit to show stays English."""

import logging
from collections.abc import Iterable
from gettext import NullTranslations, c2py
from string import Formatter

from babel import Locale
from babel.messages import Catalog, Message
from babel.messages.plurals import get_plural

log = logging.getLogger(__name__)


class Catalogue(NullTranslations):
    """Holds only entries that are finished and sound, so that filling one never fails."""

    def __init__(self, locale: Locale, messages: Catalog) -> None:
        super().__init__()
        rule = get_plural(locale)
        self._form_for = c2py(rule.plural_expr)
        self._texts: dict[tuple[str | None, str], str] = {}
        self._plurals: dict[tuple[str, ...], tuple[str, ...]] = {}
        for message in messages:
            english, forms = forms_of(message.id), forms_of(message.string)
            if not message.id or message.fuzzy or not any(forms):
                continue
            if fault := fault_in(message, rule.num_plurals):
                log.warning("%s.po: %r stays English, since %s.", locale, english[0], fault)
            elif message.pluralizable:
                self._plurals[english] = forms
            else:
                self._texts[message.context, english[0]] = forms[0]

    def gettext(self, message: str) -> str:
        return self._texts.get((None, message), message)

    def pgettext(self, context: str, message: str) -> str:
        return self._texts.get((context, message), message)

    def ngettext(self, msgid1: str, msgid2: str, n: int) -> str:
        if forms := self._plurals.get((msgid1, msgid2)):
            return forms[self._form_for(abs(n))]
        return super().ngettext(msgid1, msgid2, n)


def fault_in(message: Message, plurals: int) -> str | None:
    """Why an entry cannot be shown, in a language with this many plural forms."""
    english, forms = forms_of(message.id), forms_of(message.string)
    if len(forms) != (plurals if message.pluralizable else 1):
        return f"it has {len(forms)} forms"
    if not all(form.strip() for form in forms):
        return "a translation is missing"
    known = [_blanks(form) for form in english]
    needed, allowed = set.intersection(*known), set.union(*known)
    if message.pluralizable:  # any form may give its count, or put it in words
        needed, allowed = needed - {"n"}, allowed | {"n"}
    try:
        used = [_blanks(form) for form in forms]
    except ValueError:
        return "a brace has no partner"
    if unknown := set.union(*used) - allowed:
        return f"the English has no {_listed(unknown)}"
    if lost := (needed - set.intersection(*used)) | (set.union(*known) - set.union(*used)):
        return f"it lacks {_listed(lost)}"
    return None


def forms_of(text: str | Iterable[str] | None) -> tuple[str, ...]:
    """Babel gives a plural's forms as a sequence, and any other text bare."""
    return (text,) if isinstance(text, str) else tuple(text or ("",))


def _blanks(text: str) -> set[str]:
    """As written, so that `{n:d}` or `{n!r}` is not taken for `{n}`."""
    return {
        name + (f"!{conversion}" if conversion else "") + (f":{form}" if form else "")
        for _, name, form, conversion in Formatter().parse(text)
        if name is not None
    }


def _listed(blanks: set[str]) -> str:
    return ", ".join(f"{{{name}}}" for name in sorted(blanks))
