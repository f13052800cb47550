"""Play a puzzle, edit its rules and compare searches, in a browser.

examples:
  tilelogic play
  tilelogic play 1 2 5 7 6 8 0 4 3
  tilelogic play --rules klotski
  tilelogic play --rules mine.dl --heuristic mine.py:estimate --port 8080 --no-browser
"""

import errno
import os
import socket
import sys
import threading
import webbrowser
from argparse import ArgumentParser, Namespace
from contextlib import redirect_stdout
from importlib.util import find_spec

from ..engine import memory
from ..engine.algorithms import algorithm_named
from ..engine.heuristics import check_heuristic, heuristic_name, relocated
from ..engine.options import Options
from ..playground.jobs import first_board
from ..playground.source import Source
from ..playground.tab import Opening
from ..rules.loader import read_rules
from ..rules.puzzle import Puzzle
from ..rules.shipped import SHIPPED
from ..rules.support.errors import OptionError
from . import board_input, options, status, terminal

_HOST, _LAST_PORT = "127.0.0.1", 65535


def add_arguments(parser: ArgumentParser) -> None:
    board_input.add_board(parser, "the board to begin with (default: a few moves from the goal)")
    options.add_puzzle(parser)
    options.add_h1_h2(parser)
    add = parser.add_argument_group("the searches to compare; repeat for several").add_argument
    own = "a name, or your own FILE.py:NAME"
    add("--algorithm", action="append", default=[], metavar="NAME", help=own)
    add("--heuristic", action="append", default=[], metavar="H", help=f"{own}, or max(H, H)")
    add = parser.add_argument_group("the server").add_argument
    add("--port", type=options.count, default=0, metavar="N", help="default: a free one")
    add("--no-browser", action="store_true", help="only print the address")
    add("--max-memory", metavar="500M|4G", help="for each search (default: 3/8 of free)")


def run(args: Namespace) -> int:
    if not find_spec("nicegui"):
        raise OptionError(
            "play needs NiceGUI, which is in the extra `play`. In tilelogic's folder, install it "
            'with: python -m pip install ".[play]"'
        )
    with redirect_stdout(sys.stderr):  # a user's file may print, and the address must come first
        opening = _opening(args)
    with _listen(args.port) as listener:
        from ..playground.server import serve

        address = f"http://{_HOST}:{listener.getsockname()[1]}/"
        serve(opening, listener, lambda: _announce(address, args.no_browser))
    return status.DONE


def _opening(args: Namespace) -> Opening:
    puzzle, board = board_input.read_if_given(args)
    name, text = read_rules(args.rules or puzzle.name)
    source = Source.shipped(name) if name in SHIPPED else Source.of_file(name, text)
    source = source.overridden(
        size=args.size if args.rules else None,
        **options.changes(args),
        h1=args.h1 and _heuristic(puzzle, "h1"),
        h2=args.h2 and _heuristic(puzzle, "h2"),
    ).fitted_to(puzzle)
    puzzle = source.load()
    limit = memory.parse_bytes(args.max_memory) if args.max_memory else memory.default_limit() // 2
    return Opening(
        source,
        puzzle,
        board or first_board(source, puzzle, []),
        [_algorithm(puzzle, name) for name in args.algorithm],
        [_heuristic(puzzle, name) for name in args.heuristic],
        limit,
    )


def _algorithm(puzzle: Puzzle, name: str) -> str:
    Options(name).checked().check_algorithm(puzzle)
    return relocated(algorithm_named(name).name, os.path.abspath)


def _heuristic(puzzle: Puzzle, name: str) -> str:
    """With whole paths, so that the commands in the page work in any folder."""
    check_heuristic(puzzle, name)
    return relocated(heuristic_name(puzzle, name), os.path.abspath)


def _listen(port: int) -> socket.socket:
    if not 0 <= port <= _LAST_PORT:
        raise OptionError(f"a port is a number from 1 to {_LAST_PORT}, not {port}")
    try:
        listener = socket.create_server((_HOST, port))
    except OSError as error:
        cause = "it is in use" if error.errno == errno.EADDRINUSE else "the system refuses it"
        advice = "Choose another, or leave --port out."
        raise OptionError(f"cannot listen on port {port}: {cause}. {advice}") from error
    # Connections inherit this. Without it, a reply can wait 40 ms for the last to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _announce(address: str, no_browser: bool) -> None:
    terminal.say(address)
    terminal.note("The playground is at that address. Ctrl-C stops it.")  # and flushes it
    if not no_browser:
        threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
