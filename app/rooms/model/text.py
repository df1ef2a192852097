"""Names and chat lines, made safe to store, log and show."""

import unicodedata

from .errors import InvalidRequest

MAX_NAME = 32
MAX_CHAT = 500
FORGOTTEN = "Former player"  # in place of the name of someone who asked to be forgotten

# Letters and symbols by their category, but drawn as nothing.
_BLANKS = frozenset("\u115f\u1160\u2800\u3164\uffa0")
# These reorder whatever text follows them. Right-to-left writing needs none of them.
_BIDI_CONTROLS = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


def clean_name(text: str) -> str:
    return _clean(text, "name", MAX_NAME)


def clean_chat(text: str) -> str:
    return _clean(" ".join(text.split()), "text", MAX_CHAT)


def name_key(name: str) -> str:
    """Equal for two names that a reader could not tell apart but by case."""
    folded = unicodedata.normalize("NFKC", name).casefold()
    shown = (c for c in folded if unicodedata.category(c) != "Cf" and c not in _BLANKS)
    return " ".join("".join(shown).replace("\ufe0f", "").split())


def _clean(text: str, field: str, longest: int) -> str:
    text = "".join(c for c in text if c not in _BIDI_CONTROLS).strip()
    if len(text) > longest:
        raise InvalidRequest(field, f"this is too long. Use at most {longest} characters.")
    for character in text:
        if unicodedata.category(character) in ("Cc", "Cs", "Zl", "Zp"):
            raise InvalidRequest(
                field, f"U+{ord(character):04X} is not a printable character. Leave it out."
            )
    if not any(map(_visible, text)):
        raise InvalidRequest(field, "this is blank. Type at least one visible character.")
    return text


def _visible(character: str) -> bool:
    category = unicodedata.category(character)
    return category[0] not in "ZM" and category != "Cf" and character not in _BLANKS
