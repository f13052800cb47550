"""From a name or a path to a Puzzle. Logic runs once; after that the cache answers."""

import json
import operator
import os
import re
from collections.abc import Callable, Sequence
from functools import partial
from itertools import starmap
from typing import Any

from .boards.fitting import Fitter
from .boards.goals import ALL_GOAL_NAMES
from .boards.names import parse_goal
from .boards.reading import NoBoard, Reading, Shape
from .puzzle import Move, Puzzle, Tile
from .shipped import ANY_SHAPE, BASE, SHIPPED, name_for_shape, name_hint, shipped_text
from .support import cache
from .support.arguments import public
from .support.errors import BoardError, OptionError, RuleError, did_you_mean
from .support.files import AnyPath
from .support.text import read_limited
from .vocabulary import METRICS, VIEWPOINTS, size_fault

FORMAT = 6  # raise it whenever the same text could come to mean another Puzzle

Goal = str | Sequence[Tile]


@public()
def load_rules(
    rules: AnyPath = "11d",
    *,
    size: Shape | str | None = None,
    goal: Goal | None = None,
    viewpoint: str | None = None,
    metric: str | None = None,
) -> Puzzle:
    """The puzzle that a shipped name or a rule file describes.

    `size` ("3x4" or a pair), `goal` (a name or the tiles), `viewpoint` and `metric` take the
    place of what the file states, and the rest of its logic follows them.
    """
    return rules_from_text(*read_rules(rules), size, goal, viewpoint, metric)


def rules_from_text(
    name: str,
    text: str,
    size: Shape | str | None = None,
    goal: Goal | None = None,
    viewpoint: str | None = None,
    metric: str | None = None,
) -> Puzzle:
    """`load_rules`, for a file of this name that need not exist."""
    overrides: dict[str, Sequence[object]] = {}
    if size is not None:
        overrides["size"] = parse_size(size) if isinstance(size, str) else _checked_size(size)
    wanted = None if goal is None else _parse_goal(goal)
    if wanted is not None:
        overrides["goal"] = [wanted if isinstance(wanted, str) else wanted.tiles]
    if viewpoint is not None:
        overrides["viewpoint"] = [_choice(viewpoint, VIEWPOINTS, "viewpoint")]
    if metric is not None:
        overrides["metric"] = [_choice(metric, METRICS, "metric")]
    job = {"base": shipped_text(BASE), "text": text, "overrides": overrides}
    meaning = _meaning(name, job)
    remarks = tuple(f"{name}, line {line}: {remark}" for line, remark in meaning["remarks"])
    puzzle = _puzzle({"name": name, "remarks": remarks, **meaning["puzzle"]})
    if isinstance(wanted, Reading):
        _check_goal_shape(wanted.shape, puzzle)
    return puzzle


@public()
def rules_for_shape(
    size: Shape,
    *,
    goal: Goal | None = None,
    viewpoint: str | None = None,
    metric: str | None = None,
) -> Puzzle:
    """The shipped puzzle of this shape, or else a grid with straight moves."""
    name = name_for_shape(*_checked_size(size))
    # A size that the file states anyway is no override, so both ways to load share a cache entry.
    resized = size if name == ANY_SHAPE else None
    return load_rules(name, size=resized, goal=goal, viewpoint=viewpoint, metric=metric)


def fitter_for(
    rules: AnyPath | Puzzle | None = None, size: Shape | str | None = None, **changes: Any
) -> Fitter:
    """Without `rules` or `size`, a board's shape picks its rules. `changes` are load_rules's."""
    by_shape: Callable[..., Puzzle] = partial(rules_for_shape, **changes)
    goal = changes.get("goal")
    if rules is None:
        shape = parse_size(size) if isinstance(size, str) else size
        return Fitter(None if shape is None else by_shape(shape), by_shape, by_shape, goal)
    if isinstance(rules, Puzzle):
        return Fitter(rules, by_shape)
    load = partial(load_rules, rules, size=size, **changes)
    return Fitter(load(), by_shape, lambda shape, goal: load(goal=goal), goal)


def read_rules(rules: AnyPath) -> tuple[str, str]:
    """The name and the text of shipped rules or of a file."""
    if isinstance(rules, str) and rules.lower() in SHIPPED:
        return rules.lower(), shipped_text(rules.lower())
    if not isinstance(rules, str | os.PathLike):
        raise OptionError(f"the rules must be a name or a path, not {type(rules).__name__}")
    path = os.fspath(rules)
    if not os.path.exists(path):
        raise RuleError(f"there is no rule file or shipped puzzle called {path!r}.{_hint(path)}")
    return path, read_limited(path, f"the rule file {path}", RuleError)


def parse_size(text: str) -> Shape:
    """Rows and columns from text such as "3x4"."""
    found = re.fullmatch(r"\s*([0-9]{1,99})\s*[xX\u00d7*,]\s*([0-9]{1,99})\s*", text)
    if not found:
        raise OptionError(f"a size is rows x columns, such as 3x4, not {text[:40]!r}")
    return _checked_size((int(found[1]), int(found[2])))


def _meaning(name: str, job: dict[str, Any]) -> Any:
    entry = f"rules/v{FORMAT}-{cache.fingerprint(job)}.json"
    if (stored := cache.read(entry)) is not None:
        return json.loads(bytes(stored))

    from .datalog.sandbox import evaluate

    meaning = evaluate(name, job)
    cache.write(entry, json.dumps(meaning, separators=(",", ":")).encode())
    return meaning


def _checked_size(size: Shape) -> Shape:
    try:
        rows, columns = map(operator.index, size)
    except (TypeError, ValueError):
        raise OptionError(f"a size is two whole numbers, such as (3, 4), not {size!r}") from None
    if fault := size_fault(rows, columns):
        raise OptionError(fault)
    return rows, columns


def _parse_goal(goal: Goal) -> str | Reading:
    """A goal's name, or its tiles in any of the ways to write a board."""
    if not isinstance(goal, str):
        try:
            return Reading(tuple(t if isinstance(t, str) else operator.index(t) for t in goal))
        except TypeError:
            raise OptionError("a goal is a name or a list of tiles") from None
    if (name := goal.strip().lower()) in ALL_GOAL_NAMES:
        return name
    try:
        return parse_goal(goal)
    except NoBoard:
        raise OptionError(
            f"a goal is {', '.join(ALL_GOAL_NAMES)} or the tiles with 0 for the blank, "
            f"not {goal[:60]!r}.{did_you_mean(name[:60], ALL_GOAL_NAMES)}"
        ) from None
    except BoardError as error:
        raise OptionError(f"in the goal, {error}") from None


def _check_goal_shape(shape: Shape | None, puzzle: Puzzle) -> None:
    walled = len(puzzle.cells) < puzzle.rows * puzzle.columns  # then rows may leave walls out
    if shape and shape != (puzzle.rows, puzzle.columns) and not walled:
        raise OptionError(
            f"the goal is laid out as {shape[0]} rows of {shape[1]}, "
            f"but the board has {puzzle.rows} rows of {puzzle.columns}"
        )


def _choice(given: str, known: Sequence[str], what: str) -> str:
    if (name := str(given).lower()) not in known:
        raise OptionError(f"the {what} is {', '.join(known[:-1])} or {known[-1]}, not {given!r}")
    return name


def _hint(path: str) -> str:
    for ending in (".dl", ".txt", ".dl.txt"):  # Notepad adds .txt, and Explorer hides it
        if os.path.isfile(path + ending):
            return f" Did you mean {path + ending!r}?"
    return name_hint(path)


def _puzzle(fields: dict[str, Any]) -> Puzzle:
    """JSON has only lists, and a Puzzle must be immutable."""
    frozen: dict[str, Any] = {
        "cells": tuple(map(tuple, fields["cells"])),
        "moves": tuple(tuple(Move(*move) for move in moves) for moves in fields["moves"]),
        "goals": tuple(map(tuple, fields["goals"])),
        "tile_costs": tuple(fields["tile_costs"]),
        "fixed": frozenset(fields["fixed"]),
        "estimates": tuple((key, tuple(map(tuple, table))) for key, table in fields["estimates"]),
        "blank_names": tuple(fields["blank_names"]),
    }
    if "extension" not in fields:
        return Puzzle(**fields | frozen)

    from .extended import blocks, plain, tiles

    fields = plain.rebuilt(fields, fields["stated_tiles"]) | frozen
    if "directions" in fields:
        directions = tuple(starmap(blocks.Direction, fields.pop("directions")))
        return blocks.BlockPuzzle(**fields, directions=directions)
    shifts = tuple(starmap(tiles.Shift, fields.pop("shifts")))
    return tiles.TilePuzzle(**fields, shifts=shifts)
