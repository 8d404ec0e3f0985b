"""The one way for a sentence to reach a user, so that every one of them can be translated.

Write each case as a whole sentence with named placeholders, where it is used. Call `_` when the
sentence is needed, never at import.
"""

from gettext import NullTranslations

_translations = NullTranslations()


def _(message: str) -> str:
    return _translations.gettext(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    return _translations.ngettext(singular, plural, count)


def pgettext(context: str, message: str) -> str:
    """For a word too short to translate without knowing where it stands."""
    return _translations.pgettext(context, message)
