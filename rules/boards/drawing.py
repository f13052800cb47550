"""Boards as boxed text."""

import unicodedata
from collections.abc import Hashable, Sequence

from ..puzzle import BLANK, Puzzle, Tile

# By the arms that meet in it: 8 is up, 4 down, 2 left and 1 right.
_JOINTS = " ╶╴─╷┌┐┬╵└┘┴│├┤┼"
_ASCII_JOINTS = " ---|+++|+++|+++"


def draw(
    puzzle: Puzzle,
    texts: Sequence[str],
    ascii_only: bool = False,
    owners: Sequence[Hashable] | None = None,
) -> str:
    """A grid with one text in each cell, and walls shaded. There is no final newline.

    No line is drawn between two cells that have the same owner.
    """
    joints, shade = (_ASCII_JOINTS, "#") if ascii_only else (_JOINTS, "▒")
    width = max(map(_width, texts))
    padded = (f" {' ' * (width - _width(text))}{text} " for text in texts)
    squares = dict(zip(puzzle.cells, padded, strict=True))
    owner_of = dict(zip(puzzle.cells, owners or puzzle.cells, strict=True))
    rows, columns = range(puzzle.rows), range(puzzle.columns)

    def divided(one: tuple[int, int], other: tuple[int, int]) -> bool:
        on_board = any(row in rows and column in columns for row, column in (one, other))
        return on_board and owner_of.get(one, one) != owner_of.get(other, other)

    lines = []
    for row in range(puzzle.rows + 1):
        border = inside = ""
        for column in range(puzzle.columns + 1):
            here, left = (row, column), (row, column - 1)
            above, corner = (row - 1, column), (row - 1, column - 1)
            down, right = divided(left, here), divided(above, here)
            arms = 8 * divided(corner, above) + 4 * down + 2 * divided(corner, left) + right
            border += joints[arms] + joints[3 * right] * (width + 2)
            inside += joints[12 * down]
            inside += squares.get(here, shade * (width + 2)) if column in columns else ""
        lines += [border.rstrip(), inside]
    return "\n".join(lines[:-1])


def as_list(tiles: Sequence[Tile]) -> str:
    """As a trace has it. Names go as they are typed, without quotes."""
    return f"[{', '.join(map(str, tiles))}]"


def as_typed(puzzle: Puzzle, tiles: Sequence[Tile]) -> str:
    """On one line, row by row, in a form that reads back as the same board."""
    words = list(map(str, tiles))
    if len(puzzle.cells) < puzzle.rows * puzzle.columns or puzzle.columns == 1:
        return " ".join(words)
    rows = [words[at : at + puzzle.columns] for at in range(0, len(words), puzzle.columns)]
    if all(word == "0" or (len(word) == 1 and word.isalpha()) for word in words):
        return "/".join(map("".join, rows)).replace("0", ".")
    return " / ".join(map(" ".join, rows))


def draw_board(puzzle: Puzzle, tiles: Sequence[Tile], ascii_only: bool = False) -> str:
    """A board, with an empty square for a blank, and each block in one outline."""
    texts = ["" if tile == BLANK else str(tile) for tile in tiles]
    owners = [text or cell for cell, text in enumerate(texts)] if puzzle.has_blocks else None
    return draw(puzzle, texts, ascii_only, owners)


def _width(text: str) -> int:
    """On a terminal, where a Chinese character takes two columns and an accent none."""
    wide = sum(unicodedata.east_asian_width(character) in "WF" for character in text)
    return len(text) + wide - sum(map(bool, map(unicodedata.combining, text)))
