"""Rules as the page holds them: a text under a name, and the options that override it."""

from collections.abc import Container
from dataclasses import dataclass, replace
from itertools import chain, count
from pathlib import PurePath

from ..engine.heuristics import check_heuristic
from ..rules.boards.fitting import Fitter
from ..rules.boards.reading import parse_board, shape_for_count
from ..rules.boards.single import read_board
from ..rules.loader import fitter_for, rules_for_shape, rules_from_text
from ..rules.puzzle import Board, Puzzle
from ..rules.shipped import ANY_SHAPE, SHIPPED, STANDARD, shipped_size, shipped_text
from ..rules.support.errors import BoardError, TilelogicError


@dataclass(frozen=True)
class Source:
    name: str  # what --rules takes: a shipped name, or the file's once it is downloaded
    text: str
    overrides: tuple[tuple[str, str], ...] = ()  # such as ("size", "4x4")
    is_copy: bool = False

    @classmethod
    def shipped(cls, name: str) -> "Source":
        return cls(name, shipped_text(name))

    @classmethod
    def of_file(cls, path: str, text: str) -> "Source":
        name = PurePath(path).name.lstrip("-") or "rules.dl"
        return cls(f"{name}.dl" if name.lower() in SHIPPED else name, text)

    @property
    def is_shipped(self) -> bool:
        return self.name in SHIPPED

    @property
    def file_name(self) -> str:
        return f"{self.name}.dl" if self.is_shipped else self.name

    @property
    def options(self) -> list[str]:
        """The overrides, as the command line has them."""
        return [word for option, value in self.overrides for word in (f"--{option}", value)]

    def edited(self, text: str, taken: Container[str]) -> "Source":
        """The first edit makes a copy, so that a command never takes the original for it."""
        if self.is_copy:
            return replace(self, text=text)
        stem = f"{PurePath(self.name).stem}-edited"
        return replace(self, name=f"{stem}.dl", text=text, is_copy=True).beside(taken)

    def beside(self, taken: Container[str]) -> "Source":
        """Under a name that no other rules have."""
        path = PurePath(self.name)
        names = chain([self.name], (f"{path.stem}-{n}{path.suffix}" for n in count(2)))
        return replace(self, name=next(name for name in names if name not in taken))

    def overridden(self, **options: str | None) -> "Source":
        merged = dict(self.overrides) | options
        return replace(self, overrides=tuple((k, v) for k, v in merged.items() if v is not None))

    def load(self) -> Puzzle:
        options = dict(self.overrides)
        heuristics = {slot: options.pop(slot) for slot in ("h1", "h2") if slot in options}
        puzzle = rules_from_text(self.name, self.text, **options)
        return replace(puzzle, **heuristics) if heuristics else puzzle  # type: ignore[arg-type]

    def read(self, text: str) -> tuple["Source", Board]:
        """A typed board and its rules. As in `solve`, it may state a goal or pick them by shape."""

        def with_goal(_: object, goal: str | Board) -> Puzzle:
            return self.overridden(goal=_goal_text(goal)).load()

        try:
            puzzle, board = read_board(text, Fitter(self.load(), rules_for_shape, with_goal))
        except BoardError as error:
            if self.name not in (*STANDARD, ANY_SHAPE):
                raise
            try:
                puzzle, board = read_board(text, fitter_for())
            except BoardError as other:
                raise (other if _has_a_usual_size(text) else error) from None
            kept = {name: value for name, value in self.overrides if _suits(puzzle, name, value)}
            return Source.shipped(puzzle.name).overridden(**kept).fitted_to(puzzle), board
        return self.fitted_to(puzzle), board

    def fitted_to(self, puzzle: Puzzle) -> "Source":
        """With the size and the goal that a board gave these rules."""
        source = self
        if self.is_shipped and shipped_size(self.name) != (puzzle.rows, puzzle.columns):
            source = source.overridden(size=f"{puzzle.rows}x{puzzle.columns}")
        if source.load().shown_goals() != puzzle.shown_goals():
            source = source.overridden(goal=_goal_text(puzzle.goals[0]))
        return source


def _suits(puzzle: Puzzle, option: str, value: str) -> bool:
    """Whether an option that was given for another shape can go on to this puzzle."""
    if option in ("h1", "h2"):
        try:
            check_heuristic(puzzle, value)
        except TilelogicError:
            return False
    return option not in ("size", "goal")


def _has_a_usual_size(text: str) -> bool:
    """If so, what is wrong with it is not that other rules want more or fewer tiles."""
    try:
        return bool(shape_for_count(len(parse_board(text).tiles)))
    except BoardError:
        return False


def _goal_text(goal: str | Board) -> str:
    return goal if isinstance(goal, str) else " ".join(map(str, goal))
