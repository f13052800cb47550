"""The rules in one tab: the text as it is typed, and the last that made a puzzle."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from ..rules.puzzle import Board
from ..rules.shipped import SHIPPED
from ..rules.support.errors import TilelogicError
from . import jobs
from .game import Game
from .player import Player
from .source import Source
from .workers import Superseded, Worker

_PAUSE_SECONDS = 0.25  # in the typing, before the text is evaluated
_BOARDS_KEPT = 5


class Editor:
    def __init__(
        self, source: Source, player: Player, worker: Worker, changed: Callable[[], None]
    ) -> None:
        self._player, self._worker, self._changed = player, worker, changed
        self.source = source  # of the puzzle in play
        self.own: dict[str, Source] = {}  # opened or edited, and kept while others are played
        self.edition = 0  # rises when the text changes by other means than typing
        self.is_pending = False  # whether the draft has yet to be tried
        self.mistake: TilelogicError | None = None
        self.board_mistake = self.file_mistake = ""
        self._boards: list[Board] = []  # a half-typed rule may refuse the board for a moment
        self._keep(source)

    async def edit(self, text: str) -> None:
        self._keep(draft := self.draft.edited(text, self.own))
        self._worker.supersede()
        self.is_pending = True
        self._changed()
        await asyncio.sleep(_PAUSE_SECONDS)
        if draft is self.draft:
            await self.load(same_board=True)

    async def override(self, option: str, value: str | None) -> None:
        self._keep(self.draft.overridden(**{option: value}))
        await self.load(same_board=True)

    async def choose(self, name: str) -> None:
        """A name is never taken for a path."""
        if name in self.own or name in SHIPPED:
            self._replace(self.own.get(name) or Source.shipped(name))
            await self.load(same_board=False)

    async def open(self, name: str, data: bytes) -> None:
        try:
            source = await self._worker.run(jobs.read_file, name, data)
        except Superseded:
            return
        except TilelogicError as error:
            self.file_mistake = str(error)
            return
        self._replace(source.beside(self.own))
        await self.load(same_board=False)

    async def read_board(self, text: str) -> None:
        self.board_mistake = ""
        try:
            source, puzzle, board = await self._worker.run(jobs.read_board, self.source, text)
        except Superseded:
            return
        except TilelogicError as error:
            self.board_mistake = str(error)
            return
        if is_new := source != self.source:
            same = source.name == self.draft.name
            self._replace(replace(self.draft, overrides=source.overrides) if same else source)
            self.mistake = self.mistake if same else None
        await self._play(source, Game.starting(puzzle, board), "The board is set.", is_new)

    async def warm_up(self) -> None:
        """So that the first edit or typed board need not wait for a process to start."""
        with suppress(Superseded, TilelogicError):  # either would report the same error
            await self._worker.run(jobs.load, self.source, [self._player.game.now.board])

    def _keep(self, draft: Source) -> None:
        self.draft, self.file_mistake = draft, ""
        if not draft.is_shipped:
            self.own[draft.name] = draft

    def _replace(self, draft: Source) -> None:
        self._keep(draft)
        self.edition += 1

    async def load(self, same_board: bool) -> None:
        self._worker.supersede()
        draft, self.is_pending = self.draft, True
        boards = [self._player.game.now.board, *self._boards] if same_board else []
        self._changed()
        try:
            puzzle, board = await self._worker.run(jobs.load, draft, boards)
        except Superseded:
            return
        except TilelogicError as error:
            self.mistake, self.is_pending = error, False
            return
        game, news = Game.starting(puzzle, board), ""
        await asyncio.to_thread(lambda: game.moves)  # a large puzzle first builds its operators
        if draft is not self.draft:
            return
        if boards[:1] == [board]:
            game = self._player.game.under(puzzle)
        elif same_board:
            self._boards = list(dict.fromkeys(boards))[:_BOARDS_KEPT]
            news = "The board did not fit these rules, so here is one that does."
        self.mistake, self.is_pending = None, False
        await self._play(draft, game, news, ahead=not same_board)

    async def _play(self, source: Source, game: Game, news: str, ahead: bool) -> None:
        self.source, self.board_mistake = source, ""
        self._player.show(game, news)
        self._changed()
        await self._player.look(ahead)
