"""YSON text, in which parameters, internal state and columns of the type any are kept."""

import json
import math
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

MAX_DEPTH = 128

_TOKEN = re.compile(r'\s*("[^"\\]*(?:\\.[^"\\]*)*"|[%\w.+-]+|\S)', re.DOTALL)
_ESCAPE = re.compile(rb"\\(x[0-9a-fA-F]{2}|.)", re.DOTALL)
_UNSAFE = re.compile('["\\\\\x00-\x1f\x7f\udc80-\udcff]')
_ESCAPES = {'"': '\\"', "\\": "\\\\", "\n": "\\n", "\t": "\\t"}
_ESCAPED = {b"n": b"\n", b"r": b"\r", b"t": b"\t"}
_NOT_JSON = re.compile(r"[,:]|(?<![%\w])[A-Za-z]")
_AS_JSON = ((";", ","), ("=", ":"), ("#", "null"), ("%true", "true"), ("%false", "false"))
_WORDS = {"#": None, "%true": True, "%false": False, "%nan": math.nan, "%inf": math.inf, "%-inf": -math.inf}


class _Unsigned(int):
    """A number that was read as unsigned, and so is written back as such."""


@dataclass(frozen=True)
class Attributed:
    """A YSON value that has attributes: `<cluster=x>"//path"` is `Attributed("//path", {"cluster": "x"})`."""

    value: Any
    attributes: dict[str, Any]


def to_bytes(text: str) -> bytes:
    """A string holds any bytes: those that are not UTF-8 stand in it as lone surrogates."""
    return text.encode("utf-8", "surrogateescape")


def to_text(data: bytes) -> str:
    return data.decode("utf-8", "surrogateescape")


def encode(value: Any) -> bytes:
    return to_bytes(dumps(value))


def decode(data: bytes) -> Any:
    return int(data) if data.isdigit() else loads(to_text(data))


def dumps(value: Any, depth: int = 0) -> str:
    """Writes None, booleans, numbers, strings, bytes, lists, dictionaries keyed by strings, and `Attributed`."""
    if type(value) is int and 0 <= value < 2**63:
        return str(value)
    if isinstance(value, str):
        return '"' + _UNSAFE.sub(_escaped, value) + '"'
    if isinstance(value, bool):
        return "%true" if value else "%false"
    if isinstance(value, int):
        if not -(2**63) <= value < 2**64:
            raise ValueError(f"The number {value} does not fit 64 bits.")
        return f"{value:d}u" if value >= 2**63 or isinstance(value, _Unsigned) else f"{value:d}"
    if isinstance(value, float):
        return repr(float(value)) if math.isfinite(value) else f"%{value}"
    if isinstance(value, bytes):
        return dumps(to_text(value))
    if value is None:
        return "#"
    if depth >= MAX_DEPTH:
        raise ValueError(f"The value nests deeper than YSON's limit of {MAX_DEPTH} levels.")
    if isinstance(value, dict):
        return "{" + _written_entries(value, depth) + "}"
    if isinstance(value, Attributed) and not isinstance(value.value, Attributed):
        return "<" + _written_entries(value.attributes, depth) + ">" + dumps(value.value, depth)
    if isinstance(value, list | tuple):
        return "[" + ";".join([dumps(item, depth + 1) for item in value]) + "]"
    raise TypeError(f"A {type(value).__name__} cannot be stored. Use numbers, strings, lists and dictionaries.")


def _written_entries(entries: dict[Any, Any], depth: int) -> str:
    return ";".join([f"{_key(key)}={dumps(item, depth + 1)}" for key, item in entries.items()])


def _escaped(unsafe: re.Match[str]) -> str:
    return _ESCAPES.get(unsafe[0]) or f"\\x{ord(unsafe[0]) & 0xFF:02x}"


@lru_cache(4096)  # the same few keys come again and again
def _key(key: Any) -> str:
    if not isinstance(key, str) or not key:
        raise TypeError(f"The dictionary key {key!r} cannot be stored. Use strings that are not empty.")
    return dumps(key)


def loads(text: str) -> Any:
    """Reads what the engine or `dumps` has written."""
    if (plain := _as_json(text)) is not None:
        with suppress(ValueError):
            return json.loads(plain)
    tokens = iter(_TOKEN.findall(text))
    try:
        value = _value(next(tokens), tokens)
    except StopIteration:
        raise ValueError("The YSON text ends too soon.") from None
    if next(tokens, None) is not None:
        raise ValueError("The YSON text goes on after its value.")
    return value


def _as_json(text: str) -> str | None:
    """Most values differ from JSON only in their punctuation and literals, and its parser is many times quicker."""
    if "\\" in text:
        return None
    parts = text.split('"')
    outside = '"'.join(parts[::2])
    if _NOT_JSON.search(outside):
        return None
    for yson, plain in _AS_JSON:
        outside = outside.replace(yson, plain)
    parts[::2] = outside.split('"')
    return '"'.join(parts)


def _value(token: str, tokens: Iterator[str]) -> Any:
    if token[0] == '"':
        return to_text(_ESCAPE.sub(_unescaped, to_bytes(token[1:-1]))) if "\\" in token else token[1:-1]
    if token == "{":
        return _entries("}", tokens)
    if token == "[":
        return _items(tokens)
    if token == "<":
        attributes = _entries(">", tokens)
        value = _value(next(tokens), tokens)
        return Attributed(value, attributes) if attributes else value
    if token in _WORDS:
        return _WORDS[token]
    if token[0].isalpha() or token[0] == "_":
        return token
    if token.endswith("u"):
        return _Unsigned(token[:-1])
    return int(token) if token.lstrip("+-").isdigit() else float(token)


def _items(tokens: Iterator[str]) -> list[Any]:
    items = []
    while (token := next(tokens)) != "]":
        if token != ";":
            items.append(_value(token, tokens))
    return items


def _entries(end: str, tokens: Iterator[str]) -> dict[str, Any]:
    entries = {}
    while (token := next(tokens)) != end:
        if token != ";":
            if next(tokens) != "=":
                raise ValueError(f"The YSON key {token} has no value.")
            entries[_value(token, tokens)] = _value(next(tokens), tokens)
    return entries


def _unescaped(escape: re.Match[bytes]) -> bytes:
    code = escape[1]
    return bytes.fromhex(code[1:].decode()) if len(code) > 1 else _ESCAPED.get(code, code)
