"""Finds the command, runs it, and turns whatever goes wrong into a message and an exit status."""

import argparse
import gc
import re
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from .. import __version__
from ..engine import memory
from ..rules.support.errors import BoardError, LimitError, OptionError, TilelogicError, did_you_mean
from . import process, status, terminal

# Each is a module here, with add_arguments(parser) and run(args), and examples in its docstring.
COMMANDS = {
    "traces": "five searches on one board, five trace files (the default)",
    "solve": "one search, with every step drawn",
    "play": "play, edit the rules and compare searches, in a browser",
    "batch": "many boards, one a line",
    "random": "random solvable boards",
    "check": "grade trace files",
    "audit": "test a heuristic: admissible, consistent, dominant?",
    "census": "count the boards at each distance from the goal",
    "graph": "the graph of boards and moves: its parts, local minima and plateaus",
    "rules": "list, show or copy rule files",
    "tree": "figures and pictures of an exported search tree",
    "report": "run the experiments and write a PDF report",
    "cache": "list or clear the cached tables and kernels",
}

_EXAMPLES = """examples:
  tilelogic play
  echo 1 0 3 7 5 2 6 4 9 10 11 8 | tilelogic
  tilelogic solve 1 2 5 7 6 8 0 4 3 --algorithm astar --heuristic misplaced
  tilelogic solve 1 2 5 7 6 8 0 4 3 --picture tree.svg
  tilelogic rules copy eight
  tilelogic random --count 100 --seed 1 | tilelogic batch -

`tilelogic COMMAND --help` lists a command's options."""


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise OptionError(f"{message}. See {self.prog} --help.")

    def parse(self, words: list[str]) -> argparse.Namespace:
        args, unknown = self.parse_known_intermixed_args(words)
        if unknown:
            message = f"unrecognized arguments: {' '.join(unknown)}"
            if advice := did_you_mean(unknown[0].split("=")[0], self._option_string_actions):
                raise OptionError(f"{message}.{advice}")
            self.error(message)
        return args


def main(argv: Sequence[str] | None = None) -> int:
    process.tune()
    try:
        try:
            return _dispatch(list(sys.argv[1:] if argv is None else argv))
        finally:
            terminal.finish()
            gc.freeze()  # or Python would go through every object once more as it exits
    except TilelogicError as error:
        terminal.error(str(error))
        return status.GAVE_UP if isinstance(error, LimitError) else status.BAD_INPUT
    except (MemoryError, RuntimeError) as error:
        if isinstance(error, RuntimeError) and process.has_room_for_a_thread():
            raise
        terminal.error("ran out of memory")
        return status.GAVE_UP
    except ImportError as error:  # a broken install, or no address space left to map a library
        terminal.error(f"cannot load a library that this needs: {error}".splitlines()[0])
        return status.GAVE_UP if memory.address_room() < sys.maxsize else status.BAD_INPUT
    except KeyboardInterrupt as interrupt:
        process.leave_if_compiling(interrupt)
        terminal.note("Interrupted.")
        return status.INTERRUPTED
    except BrokenPipeError:  # as after `| head`: the reader has all that it wanted
        terminal.discard(sys.stdout)
        return status.DONE
    except OSError as error:
        terminal.error(f"cannot use {error.filename or 'the output'}: {error.strerror or error}")
        terminal.discard(sys.stdout)
        return status.BAD_INPUT


def _dispatch(words: list[str]) -> int:
    if words[:1] == ["help"]:
        words = [*words[1:2], "--help"]
    first = words[0].lower() if words else ""
    if first in ("-h", "--help"):
        terminal.say(_overview())
        return status.DONE
    if first == "--version":
        terminal.say(f"tilelogic {__version__}")
        return status.DONE
    if first in COMMANDS:
        return _run(first, words[1:])
    if not first.isalpha() or len(first) == 1:
        return _run("traces", words)
    return _run_unless_misspelt(words)


def _run_unless_misspelt(words: list[str]) -> int:
    """The first word is no command. It may be a tile, if the rules or the goal have names."""
    unknown, advice = f"there is no command {words[0]!r}.", did_you_mean(words[0], COMMANDS)
    if not any(word.startswith(("--rules", "--goal")) for word in words):
        raise OptionError(unknown + (advice or " See tilelogic --help."))
    try:
        return _run("traces", words)
    except (BoardError, OptionError) as error:
        if not advice:
            raise
        raise OptionError(f"{unknown}{advice} If it is a tile: {error}") from error


def _run(name: str, words: list[str]) -> int:
    command = import_module(f".{name}", __package__)
    summary, _, examples = (command.__doc__ or "").partition("\n\n")
    parser = _Parser(
        prog=f"tilelogic {name}",
        description=summary,
        epilog=examples,
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,  # or a new option could break a script that shortens an old one
    )
    command.add_arguments(parser)
    # A board such as -1,2,3 is no option; a space in front tells argparse so.
    args = parser.parse([re.sub(r"^(?=-\d+[,;])", " ", word) for word in words])
    return int(command.run(args))


def _overview() -> str:
    commands = "\n".join(f"  {name:<8}{job}" for name, job in COMMANDS.items())
    return (
        "usage: tilelogic [COMMAND] [TILES ...] [OPTIONS]\n\n"
        "Solves sliding-tile puzzles whose rules are written as logic.\n"
        "A board lists its tiles row by row, with 0 for the blank.\n\n"
        f"commands:\n{commands}\n\n{_EXAMPLES}"
    )
