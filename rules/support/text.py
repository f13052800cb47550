"""Reading the text that users hand in, however their editor saved it."""

import codecs
import io
import math
import os
import re
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain
from typing import BinaryIO

from .errors import BoardError, TilelogicError
from .files import AnyPath

MAX_BYTES = 1 << 20
ENDLESS = 64 * MAX_BYTES  # a line this long is not going to end
SIGN_OF_WIDE = re.compile(b"^\xff\xfe|^\xfe\xff|\0[^\0]\0")  # of UTF-16 or UTF-32

_CHUNK = 1 << 16
_LEGACY = ["cp1252"]
_WIDE = ["utf_16", "utf_16_le", "utf_16_be", "utf_32", "utf_32_le", "utf_32_be"]


def read_limited(
    source: BinaryIO | AnyPath, what: str, error: type[TilelogicError] = TilelogicError
) -> str:
    """The text of a path or a binary file. `what` names it in errors: "the rule file x.dl"."""
    try:
        if isinstance(source, str | os.PathLike):
            if os.path.isdir(source):  # Windows would call this a matter of permissions
                raise error(f"cannot read {what}: it is a folder")
            with open(source, "rb") as file:
                data = file.read(MAX_BYTES + 1)
        else:
            data = source.read(MAX_BYTES + 1)
    except (OSError, ValueError) as cause:
        raise error(f"cannot read {what}: {getattr(cause, 'strerror', None) or cause}") from cause
    if len(data) > MAX_BYTES:
        raise error(f"{what} is larger than the limit of 1 MB")
    return "\n".join(read_lines(io.BytesIO(data)))


def read_lines(stream: BinaryIO) -> Iterator[str]:
    """A stream's lines as they arrive, without their ends. One past the limit is cut short."""
    read = getattr(stream, "read1", stream.read)  # read1 does not wait for a full buffer
    chunks, head, legacy = iter(partial(read, _CHUNK), b""), b"", ""
    try:
        for chunk in chunks:
            head += chunk
            if len(head) >= _CHUNK or re.search(b"[\r\n]", head[3:]):
                break
        if SIGN_OF_WIDE.search(head):
            # Only the zeros and a byte-order mark tell. Other bytes, such as a frame's, mislead.
            sample = re.sub(b"[\x02-\xfd]", b"1", head[:1024] + bytes(-len(head[:1024]) % 4))
            wide = _encoding(sample, _WIDE) or "utf_8"
            yield from _lines(codecs.iterdecode(chain([head], chunks), wide, "backslashreplace"))
            return
        # Latin-1 keeps the bytes, so each line has its own encoding, as in files that were joined.
        for line in _lines(codecs.iterdecode(chain([head], chunks), "latin_1")):
            if not line.isascii():
                data = line.encode("latin_1")
                try:
                    line = data.decode() if len(data) <= MAX_BYTES else line
                except UnicodeDecodeError:
                    legacy = legacy or _encoding(data, _LEGACY)
                    line = data.decode(legacy or "utf_8", "backslashreplace")
            yield line.removeprefix("\ufeff")
    except OSError as cause:
        raise BoardError(f"cannot read the input: {cause.strerror or cause}") from cause


def _encoding(data: bytes, known: list[str]) -> str:
    """Given every choice, the library takes "Müller;2,3,0,1" for UTF-16, and some UTF-8 amiss."""
    from charset_normalizer import from_bytes

    best = from_bytes(data, cp_isolation=known, threshold=math.inf).best()  # boards are no prose
    return best.encoding if best else ""


def _lines(texts: Iterable[str]) -> Iterator[str]:
    line, skipped, after_return = "", 0, False
    for text in texts:
        *ended, rest = re.split("\r\n|\r|\n", text.removeprefix("\n") if after_return else text)
        after_return = text.endswith("\r")
        for piece in ended:
            if not skipped:
                yield line + piece
            line, skipped = "", 0
        if skipped:
            skipped += len(rest)
        elif len(line := line + rest) > MAX_BYTES:
            yield line
            line, skipped = "", len(line)
        if skipped > ENDLESS:
            raise BoardError("a line of the input does not end, and the limit for one is 1 MB")
    if line:
        yield line


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def sentence(clause: str) -> str:
    """With a capital and a full stop."""
    return f"{clause[:1].upper()}{clause[1:]}{'' if clause.endswith(('.', '?')) else '.'}"
