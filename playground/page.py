"""The NiceGUI page: it shows a Tab in panels, and passes on what the user does."""

import inspect
import json
from base64 import b64decode
from collections.abc import Callable
from pathlib import Path
from typing import Any

from nicegui import Client, app, ui
from nicegui.events import GenericEventArguments

from . import views
from .game import Game
from .scene import scene, setting
from .tab import Tab, Tabs

PANELS = Path(__file__).parent / "panels"


class Panel(ui.element):
    """A Vue component. Its props are JSON, and it emits `act` with a name and arguments."""

    def show(self, **props: object) -> None:
        for name, value in props.items():
            if self.props.get(name) != value:
                self.props[name] = value


class Frame(Panel, component=PANELS / "frame.js"): ...


class Setting(Panel, component=PANELS / "setting.js"): ...


class Play(Panel, component=PANELS / "play.js"): ...


class Rules(Panel, component=PANELS / "rules.js"): ...


class Searches(Panel, component=PANELS / "searches.js"): ...


class Files(Panel, component=PANELS / "files.js"): ...


class Page:
    """It is laid out at once, and filled when the browser has said which tab it is in."""

    def __init__(self, client: Client, tabs: Tabs) -> None:
        self._tab: Tab | None = None
        self._shown: Game | None = None
        self._client, self._tabs = client, tabs
        frame = Frame()
        with frame.add_slot("play"), Setting() as self._setting:
            self._play = Play()
        self._panels = {frame: views.frame, self._play: views.play}
        for kind, view in (Rules, views.rules), (Searches, views.search), (Files, views.files):
            with frame.add_slot(view.__name__):
                self._panels[kind()] = view
        for panel in self._panels:
            panel.on("act", self._act)
        client.on_connect(self._attach)
        client.on_delete(self._detach)

    async def _attach(self) -> None:
        if self._tab is None:  # and not a connection that has come back
            identity, earlier = str(self._client.tab_id), app.storage.tab.get("identity")
            app.storage.tab["identity"] = identity
            self._tab = tab = self._tabs.claim(identity, earlier)
            tab.listeners.append(self._refresh)
            self._refresh()
            await tab.resume()

    async def _detach(self) -> None:
        if self._tab:
            self._tab.listeners.remove(self._refresh)
            if not self._tab.listeners:  # no reload has taken this page's place
                await self._tab.stop_work()

    def _refresh(self) -> None:
        if not self._tab or self._client.is_deleted:
            return
        if (game := self._tab.player.game) is not (shown := self._shown):
            # As strings, since NiceGUI and Vue would each watch every part of a large board.
            if not shown or shown.positions[0] is not game.positions[0]:
                self._setting.show(json=json.dumps(setting(game.puzzle, game.positions[0].board)))
            self._play.show(json=json.dumps(scene(game, shown)))
            self._shown = game
        for panel, view in self._panels.items():
            if view is not views.files or self._tab.panel == "files":  # each command has the board
                panel.show(view=view(self._tab))

    async def _act(self, event: GenericEventArguments) -> None:
        if tab := self._tab:
            name, *arguments = event.args
            tab.changed()
            if inspect.isawaitable(work := _actions(tab)[name](*arguments)):
                await work
                tab.changed()


def _actions(tab: Tab) -> dict[str, Callable[..., Any]]:
    """All that a page can ask for."""
    player, editor, comparison = tab.player, tab.editor, tab.comparison
    return {
        "panel": lambda name: setattr(tab, "panel", name),
        "move": player.move,
        "tap": player.tap,
        "drag": player.drag,
        "press": lambda piece, direction: player.press(piece, tuple(direction)),
        "history": player.step_through_history,
        "hint": player.give_hint,
        "watch": player.watch,
        "pause": player.pause,
        "scramble": player.scramble,
        "board": editor.read_board,
        "choose": editor.choose,
        "open": lambda name, data: editor.open(name, b64decode(data)),
        "edit": editor.edit,
        "drop": lambda option: editor.override(option, None),
        "goal": lambda name: editor.override("goal", name),
        "algorithm": tab.choose_algorithm,
        "heuristic": tab.choose_heuristic,
        "limit": tab.choose_limit,
        "run": lambda: comparison.run(tab.chosen_searches()),
        "anytime": lambda: comparison.run([tab.anytime_search()]),
        "stop": comparison.stop,
    }
