"""JSON files as people save them: from bytes to a dict, or a message that says what is wrong."""

import json
import re
from typing import Any

from .fields import TWICE, BadFile, BadValue, optional, quoted, text

MAX_BYTES = 256 * 1024
MAX_DEPTH = 32
FORMATS = {"record": "savernake/1", "deck": "savernake-deck/1"}

_CUT_SHORT = "The file is cut short: it breaks off in line {}. Save or download it again."
_BRACKETS_AND_STRINGS = re.compile(r'[\[\]{}]|"(?:[^"\\]|\\.?)*+"?', re.DOTALL)
_OTHER_FILES = {
    (b"PK\x03\x04",): "a zip archive or an office document",
    (b"\x1f\x8b",): "a gzip archive",
    (b"{\\rtf",): "rich text (RTF)",
    (b"\x89PNG", b"\xff\xd8\xff", b"%PDF"): "a picture or a PDF",
    (b"<",): "a web page or XML",
}
_SLIPS = {
    "`": "this is the fence of a Markdown code block. Remove its lines.",
    "/#": "JSON has no comments. Remove this one.",
    "'‘’“”„«»": 'JSON needs plain double quotes, like "these".',
}


def read_file(data: bytes, kind: str) -> dict[str, Any]:
    """The object in a record's or a deck's file, with its keys in lower case."""
    if len(data) > MAX_BYTES:
        raise BadFile(f"The file is too large: a {kind} takes at most {MAX_BYTES // 1024} KB.")
    for marks, other in _OTHER_FILES.items():
        if data.lstrip().startswith(marks) and json.detect_encoding(data) == "utf-8":
            raise BadFile(f"This looks like {other}. A {kind} is a plain text file in JSON.")
    shape = _parsed(_decoded(data))
    if not isinstance(shape, dict):
        raise BadFile(f"A {kind} is one JSON object in {{ }}, but this file holds {quoted(shape)}.")
    _check_format(shape, kind)
    return shape


def _decoded(data: bytes) -> str:
    encoding = json.detect_encoding(data)
    try:
        # The end-of-file mark of old Windows tools, and a byte-order mark that was added twice.
        return data.decode(encoding).lstrip("\ufeff").rstrip("\x1a\0")
    except UnicodeDecodeError as error:
        line = error.object[: error.start].decode(encoding, "replace").count("\n") + 1
        if error.reason in ("unexpected end of data", "truncated data"):
            raise BadFile(_CUT_SHORT.format(line)) from None
        name = encoding.removesuffix("-sig").upper()
        raise BadFile(f"line {line}: this is not {name} text. Save the file as UTF-8.") from None


def _parsed(source: str) -> Any:
    if not source.strip():
        raise BadFile("The file is empty.")
    source = source.replace("\r\n", "\n").replace("\r", "\n")
    unclosed = _unclosed_brackets(source)
    try:
        return json.loads(source, object_pairs_hook=_object, parse_int=_integer)
    except json.JSONDecodeError as error:
        rest = source[error.pos :].rstrip()
        at_the_end = error.msg.startswith("Unterminated") or not re.search(r"[\n,\]}]", rest)
        if unclosed > 0 and at_the_end:
            raise BadFile(_CUT_SHORT.format(source.rstrip().count("\n") + 1)) from None
        raise BadFile(f"line {error.lineno}, column {error.colno}: {_slip(error)}") from None


def _unclosed_brackets(source: str) -> int:
    """Also bounds the nesting, before the parser can run out of stack."""
    depth = 0
    for token in _BRACKETS_AND_STRINGS.finditer(source):
        depth += (token[0] in "[{") - (token[0] in "]}")
        if depth > MAX_DEPTH:
            line = source.count("\n", 0, token.start()) + 1
            raise BadFile(f"line {line}: nested too deeply, by more than {MAX_DEPTH} brackets.")
    return depth


def _slip(error: json.JSONDecodeError) -> str:
    before, found = error.doc[: error.pos].rstrip(), error.doc[error.pos : error.pos + 1] or " "
    if "trailing comma" in error.msg or (before.endswith(",") and found in "]}"):
        return "JSON allows no comma before a closing bracket. Remove it."
    if error.msg == "Extra data":
        return "there is more text after the end of the JSON. Remove it."
    for marks, advice in _SLIPS.items():
        if found in marks:
            return advice
    cause = error.msg.removesuffix(" at")
    return f"this is not JSON. {cause}: found {quoted(found)}."


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """A doubled key is refused only if it is read: people repeat "//" for their notes."""
    shape: dict[str, Any] = {}
    for written, value in pairs:
        key = written.strip().lower()
        shape[key] = TWICE if key in shape else value
    return shape


def _integer(digits: str) -> int | float:
    return int(digits) if len(digits) < 20 else float(digits)  # `int` refuses thousands of digits


def _check_format(shape: dict[str, Any], kind: str) -> None:
    given = optional(shape, "format", text)
    if given is None and {"code", "detail"} <= shape.keys():
        raise BadFile(f"This is a server's refusal, {quoted(shape['code'])}, and not a {kind}.")
    if given is None and kind == "record" and ("moves" in shape or "animals" not in shape):
        raise BadValue(f'this is missing. A record has "format": "{FORMATS[kind]}".', "format")
    if given is None:  # the API serves its deck without one
        given = FORMATS["record" if "moves" in shape else "deck"]
    if (found := given.strip().lower()) == FORMATS[kind]:
        return
    family, _, version = found.partition("/")
    if kind == "record" and family == "savernake-deck":
        raise BadFile("This is a deck, not the record of a game. Check it with: savernake deck")
    if kind == "deck" and family == "savernake":
        raise BadFile("This is the record of a game, not a deck. Read it with: savernake replay")
    if FORMATS[kind].startswith(f"{family}/") and re.match(r"[2-9]|1[0-9]|1\.[1-9]", version):
        cause = f"{quoted(given)} is newer than this program reads. Upgrade Savernake."
        raise BadValue(cause, "format")
    raise BadValue(f'{quoted(given)} is not known. A {kind} has "{FORMATS[kind]}".', "format")
