"""One language's translations, from its `.po` file. Whatever is not fit to show stays English."""

import logging
from collections.abc import Callable, Iterable
from contextlib import suppress
from gettext import NullTranslations, c2py
from string import Formatter

from babel import Locale
from babel.messages import Catalog, Message

COUNTS = range(200)  # on which a plural rule is tried

log = logging.getLogger(__name__)


class Catalogue(NullTranslations):
    """Holds only entries that are finished and sound, so that filling one never fails."""

    def __init__(self, locale: Locale, messages: Catalog) -> None:
        super().__init__()
        self._form_for = plural_rule(messages)
        self._texts: dict[tuple[str | None, str], str] = {}
        self._plurals: dict[tuple[str, ...], tuple[str, ...]] = {}
        for message in messages:
            english, forms = forms_of(message.id), forms_of(message.string)
            if not message.id or message.fuzzy or not any(forms):
                continue
            if fault := fault_in(message, messages.num_plurals):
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
        with suppress(LookupError, ArithmeticError):
            return self._plurals[msgid1, msgid2][self._form_for(abs(n))]
        return super().ngettext(msgid1, msgid2, n)


def plural_rule(messages: Catalog) -> Callable[[int], int]:
    """The file's own, since Babel's differs between its releases. Raises `ValueError`."""
    rule = c2py(messages.plural_expr)
    with suppress(ArithmeticError):
        if all(rule(n) in range(messages.num_plurals) for n in COUNTS):
            return rule
    raise ValueError("its Plural-Forms header gives a form that it does not have")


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
