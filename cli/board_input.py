"""Where boards come from: the one of `traces`, `solve` and `census`, and those of `batch`."""

import select
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from functools import cache

from ..lab.nearer_goal import nearer_goal_note
from ..rules.boards.batches import BatchLine
from ..rules.boards.files import read_files
from ..rules.boards.fitting import Fitter
from ..rules.boards.single import is_complete, read_board
from ..rules.puzzle import Board, Puzzle
from ..rules.support.errors import BoardError, OptionError
from ..rules.support.text import MAX_BYTES, read_limited
from . import options, terminal

_PASTE_SECONDS = 0.02  # pasted lines come closer together than this, and typed ones never
_MOST_CHECKED = 50  # of a batch's boards: among thousands, one is nearer another goal by chance


def add_arguments(parser: ArgumentParser) -> None:
    add_board(parser, "the board, row by row, with 0 for the blank (default: standard input)")
    options.add_puzzle(parser)
    options.add_h1_h2(parser)


def add_board(parser: ArgumentParser, explanation: str) -> None:
    parser.add_argument("tiles", nargs="*", metavar="TILES", help=explanation)
    parser.add_argument("--input", metavar="FILE", help="read the board from a file")
    parser.set_defaults(h1=None, h2=None)


def read(args: Namespace) -> tuple[Puzzle, Board]:
    puzzle, board, _ = read_with_notes(args)
    return puzzle, board


def read_if_given(args: Namespace) -> tuple[Puzzle, Board | None]:
    if args.tiles or args.input:
        return read(args)
    return options.with_h1_h2(options.puzzle_without_board(args), args), None


def read_with_notes(args: Namespace) -> tuple[Puzzle, Board, list[str]]:
    """The notes are shown at once, before any long search."""
    if args.tiles and args.input:
        raise OptionError("give the board as arguments or with --input, not both")
    notes: list[str] = []
    fitter = options.fitter(args)
    fitter.note = notes.append
    text = _text(args, fitter.given)
    if args.tiles:
        puzzle, board = options.typed_board(text, fitter, "To read it, put --input before it.")
    else:
        puzzle, board = read_board(text, fitter)
    notes = list(dict.fromkeys([*notes, *_goal_notes(fitter, puzzle, board)]))
    for note in notes:
        terminal.PROGRESS.note(note)
    return options.with_h1_h2(puzzle, args), board, notes


def read_batch(files: dict[str, str | None], args: Namespace) -> Iterator[BatchLine]:
    fitter = options.fitter(args)
    fitter.note = terminal.PROGRESS.note
    with_h1_h2 = cache(lambda puzzle: options.with_h1_h2(puzzle, args))

    def lines() -> Iterator[BatchLine]:
        checked = 0
        for line in read_files(files, fitter):
            if checked < _MOST_CHECKED and line.puzzle and line.tiles:
                checked += 1
                for note in _goal_notes(fitter, line.puzzle, line.tiles, may_search=checked == 1):
                    terminal.note(f"{line.id or f'line {line.number}'}: {note}")
                    checked = _MOST_CHECKED
            yield line._replace(puzzle=with_h1_h2(line.puzzle)) if line.puzzle else line

    return lines()


def _goal_notes(fitter: Fitter, puzzle: Puzzle, board: Board, may_search: bool = True) -> list[str]:
    note = None if fitter.has_goal else nearer_goal_note(puzzle, board, may_search)
    return [note] if note else []


def _text(args: Namespace, puzzle: Puzzle | None) -> str:
    if args.tiles and args.tiles != ["-"]:
        return " ".join(args.tiles)
    if args.input not in (None, "-"):
        return read_limited(args.input, f"the board file {args.input}", BoardError)
    if sys.stdin is None:
        return ""
    if not sys.stdin.isatty():
        return read_limited(sys.stdin.buffer, "the board on standard input", BoardError)
    return _prompt(puzzle)


def _prompt(puzzle: Puzzle | None) -> str:
    example = "" if puzzle and not puzzle.classic else ", such as 1 0 3 7 5 2 6 4 9 10 11 8"
    terminal.note(
        f"Type the board, with 0 for the blank: on one line{example},\n"
        "or row by row. A whole board or an empty line ends it."
    )
    if puzzle is None:
        terminal.note("Three rows of four can be a whole board: for more rows, type 4x4 first.")
    text = ""
    while len(text) <= MAX_BYTES:
        print("> ", end="", file=sys.stderr, flush=True)
        line = sys.stdin.readline()
        text += line
        if not line:
            return text
        if not _more_is_waiting() and (not line.strip() or is_complete(text, puzzle)):
            return text
    raise BoardError("the board on standard input is larger than the limit of 1 MB")


def _more_is_waiting() -> bool:
    """Pasted lines belong together, even if the first few make a board by themselves."""
    if sys.platform == "win32":
        import msvcrt

        return msvcrt.kbhit()
    return bool(select.select([sys.stdin], [], [], _PASTE_SECONDS)[0])
