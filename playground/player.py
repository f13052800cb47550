"""The game in one tab: what the user does to the board, and the hints and scrambles for it."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

from ..graphs.pieces import Offset
from ..lab.hints import UNKNOWN, Hint
from ..rules.boards.obstacles import obstacle, step_name
from ..rules.operators import BLANK
from ..rules.support.errors import TilelogicError
from ..rules.support.text import counted, sentence
from . import gestures, jobs
from .game import Game
from .gestures import Vector
from .worker import Message
from .workers import Superseded, Worker

T = TypeVar("T")

_SLOWEST_PACE, _FASTEST_PACE = 0.5, 0.06  # seconds for each move of a solution that is watched
_WATCHING_SECONDS = 30


class Player:
    """Pieces are named by the cells where they began, so that a late event finds its piece."""

    def __init__(
        self, game: Game, worker: Worker, builder: Worker, changed: Callable[[], None]
    ) -> None:
        self.game, self._worker, self._builder, self._changed = game, worker, builder, changed
        self.hint = UNKNOWN  # all that is known of the board now, whether or not it is shown
        self.shows_hint = self.is_watching = False
        self.selected: int | None = None  # a cell
        self.news = self.refusal = self.activity = ""
        self.delay = ""  # what holds the activity up, such as compiling
        self.refusals = 0  # so that the page can tell the same one twice
        self._glanced: Game | None = None
        self._request = 0  # work for an earlier one is no longer wanted

    def show(self, game: Game, news: str = "", hint: Hint = UNKNOWN) -> None:
        if game.puzzle != self.game.puzzle:
            self._worker.supersede()
            self._builder.supersede()
        self.pause()
        self._enter(game, news, hint)

    def pause(self) -> None:
        if self.activity:
            self._worker.supersede()
        self._request += 1
        self.activity, self.is_watching = "", False

    async def move(self, number: int) -> None:
        if number in self.game.moves:
            self.pause()
            self._advance(number)
            await self._review()

    async def step_through_history(self, moves: int) -> None:
        """Undo, with a negative number, or redo."""
        if (game := self.game.at(self.game.depth + moves)).depth != self.game.depth:
            self.show(game, f"At move {game.depth}." if game.depth else "Back at the start.")
            await self._review()

    async def tap(self, piece: int | None) -> None:
        """Make the piece's move, or if it has several, offer them."""
        cell, before, self.selected = self._cell_of(piece), self.selected, None
        if cell is None or cell == before:
            return
        if not (pushes := self.game.pushes_from(cell)):
            self._refuse(obstacle(self.game.puzzle, self.game.now.board, cell))
        elif len(pushes) == 1:
            await self.move(pushes[0].move.number)
        else:
            self.pause()
            self.selected, self.refusal = cell, ""

    async def drag(self, piece: int, drag: Vector) -> None:
        if (cell := self._cell_of(piece)) is None or not any(drag):
            return
        puzzle, board = self.game.puzzle, self.game.now.board
        if push := gestures.dragged(puzzle, self.game.pushes_from(cell), drag):
            await self.move(push.move.number)
        else:
            self._refuse(obstacle(puzzle, board, cell, gestures.nearest_direction(drag)))

    async def press(self, piece: int | None, direction: Offset) -> None:
        """An arrow key moves the chosen piece, or else the only one that can go that way."""
        game, cell = self.game, self._cell_of(piece)
        into_the_blank = game.now.board.count(BLANK) == 1 and not game.puzzle.has_blocks
        if into_the_blank and all(move.blank is not None for move, _, _ in game.moves.values()):
            cell = None
        pushes = gestures.stepped(game.pushes_from(cell), direction)
        if len(numbers := {push.move.number for push in pushes}) == 1 or (
            pushes and cell is not None
        ):
            await self.move(min(numbers))
        elif pushes:
            self._refuse(f"Several pieces can move {step_name(direction)}: choose one with Tab.")
        elif (cell := self._behind_blank(direction) if cell is None else cell) is None:
            self._refuse(f"Nothing can move {step_name(direction)}.")
        else:
            self._refuse(obstacle(game.puzzle, game.now.board, cell, direction))

    async def look(self, ahead: bool = False) -> None:
        """Find out in passing whether the board is unsolvable. `ahead` readies later hints."""
        game = self._glanced = self.game
        with suppress(Superseded, TilelogicError):  # a hint would report the same error
            await self._run(jobs.glance, game.now.board)
            if ahead and game.puzzle == self.game.puzzle:
                # The first time, this takes many seconds, for which easy hints must not wait.
                await self._builder.run(jobs.warm_up, game.puzzle, game.now.board)
                await asyncio.gather(
                    self._builder.close(), self._run(jobs.warm_up, self.game.now.board)
                )

    async def give_hint(self) -> None:
        self.pause()
        self.shows_hint, self.selected, self.refusal = True, None, ""
        if not self.hint.is_exact and not self.game.is_won:
            await self._search("Looking for the best move")

    async def watch(self) -> None:
        is_final = self.hint.is_exact or (self.hint.path and not self.activity)
        self.pause()
        request, self.is_watching, self.selected, self.refusal = self._request, True, None, ""
        if not is_final:
            await self._search("Looking for the best solution")
        pace = _WATCHING_SECONDS / max(1, len(self.hint.path))
        while request == self._request and self.hint.path:
            self._advance(self.hint.path[0])
            self.shows_hint = True
            self._changed()
            await asyncio.sleep(min(_SLOWEST_PACE, max(_FASTEST_PACE, pace)))
        if request == self._request:
            self.is_watching, self.shows_hint = False, True

    async def scramble(self, depth: int | None) -> None:
        self.pause()
        like = self.game.positions[0].board
        if not (found := await self._work("Scrambling", jobs.scramble, like, depth)):
            return
        board, reached = found
        if reached == 0:
            self._refuse("No other board was found from which these rules lead to the goal.")
            return
        news = "Scrambled at random."
        if reached is not None:
            news = f"Scrambled: the goal is {counted(reached, 'move')} away."
            news += "" if reached == depth else " No farther board was found."
        self.show(Game.starting(self.game.puzzle, board), news)
        self._changed()
        await self.look()

    def _advance(self, number: int) -> None:
        hint = self.hint if self.hint.unsolvable else UNKNOWN
        if self.hint.path[:1] == (number,):
            hint = self.hint.after_first_move(self.game.moves[number][2])
        self._enter(self.game.after(number), f"Moved {self.game.name_of(number)}.", hint)

    def _enter(self, game: Game, news: str, hint: Hint) -> None:
        if self.hint.unsolvable and game.positions[0] is self.game.positions[0]:
            hint = self.hint if game.puzzle.two_way else hint
        self.game, self.news, self.hint = game, news, hint
        self.selected, self.shows_hint, self.refusal = None, False, ""

    async def _review(self) -> None:
        """Any move can change why a board is unsolvable, and one with no way back, whether."""
        if self.hint.unsolvable or (not self.game.puzzle.two_way and self.hint == UNKNOWN):
            self._changed()
            await self.look()

    async def _search(self, activity: str) -> None:
        await self._work(activity, jobs.hint, self.game.now.board, self._glanced is self.game)

    async def _work(self, activity: str, job: Callable[..., T], *arguments: object) -> T | None:
        """What the user waits for. Gives None if it fails or is no longer wanted."""
        self.activity, result = activity, None
        self._changed()
        try:
            result = await self._run(job, *arguments)
        except Superseded:
            return None
        except TilelogicError as error:
            self._refuse(sentence(str(error)))
        self.activity = ""
        return result

    async def _run(self, job: Callable[..., T], *arguments: object) -> T:
        game = self.game

        def listen(kind: Message, content: Any) -> None:
            if kind is Message.NOTE:
                self.delay = content
            elif kind is Message.SO_FAR and game is self.game:
                self.hint, self.delay = self.hint.joined(content), ""
            self._changed()

        try:
            return await self._worker.run(job, game.puzzle, *arguments, listener=listen)
        finally:
            self.delay = ""

    def _cell_of(self, piece: int | None) -> int | None:
        board, origins = self.game.now[:2]
        cell = origins.index(piece) if piece in origins else None
        return None if cell is None or board[cell] == BLANK else cell

    def _behind_blank(self, direction: Offset) -> int | None:
        """The piece that would enter the only blank by going this way."""
        cells, board = self.game.puzzle.cells, self.game.now.board
        if board.count(BLANK) != 1:
            return None
        row, column = cells[board.index(BLANK)]
        place = row - direction[0], column - direction[1]
        return cells.index(place) if place in cells else None

    def _refuse(self, reason: str) -> None:
        self.refusal, self.refusals = reason, self.refusals + 1
