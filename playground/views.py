"""What each panel shows of a Tab, as JSON. All of it is text, and none is markup."""

from typing import Any

from ..rules.boards.drawing import as_typed
from ..rules.puzzle import Puzzle
from ..rules.shipped import SHIPPED, description
from ..rules.support.errors import RuleError
from ..rules.support.text import counted, sentence
from ..rules.vocabulary import MEANINGS, OFFERED, STATED, signature
from .comparison import TIME_LIMITS, Run
from .player import Player
from .searches import (
    EXPLORER,
    FILES,
    RULES,
    TRACES,
    Search,
    algorithm_title,
    command,
    needs_tree,
    short_name,
)
from .tab import Tab

Json = dict[str, Any]

_SHIPPED = {name: description(name) for name in SHIPPED}
_VOCABULARY = [
    {"title": title, "words": [(word, signature(word), MEANINGS[word]) for word in words]}
    for title, words in (("A puzzle may state", STATED), ("A condition may also use", OFFERED))
]


def frame(tab: Tab) -> Json:
    editor = tab.editor
    return {
        "name": editor.draft.name,
        "description": _SHIPPED.get(editor.draft.name, ""),
        "shipped": SHIPPED,
        "own": list(editor.own),
        "mistake": editor.file_mistake and sentence(editor.file_mistake),
        "broken": editor.mistake is not None,
        "panel": tab.panel,
    }


def play(tab: Tab) -> Json:
    player, game = tab.player, tab.player.game
    is_hinting = player.shows_hint and not player.is_watching and bool(player.hint.path)
    has_costs = _has_costs(game.puzzle)
    tone, status = _status(player)
    return {
        "status": status,
        "tone": tone,
        "refusals": player.refusals,
        "activity": player.activity,
        "delay": player.delay,
        "unsolvable": player.hint.unsolvable,
        "goals": player.hint.other_goals,
        "hinted": player.hint.path[0] if is_hinting else None,
        "selected": player.selected,
        "watching": player.is_watching,
        "depth": game.depth,
        "redoable": game.depth < len(game.positions) - 1,
        "cost": game.now.cost if has_costs else None,
        "moves": [
            (number, game.name_of(number), cost if has_costs else None)
            for number, (_, _, cost) in game.moves.items()
        ],
        "mistake": tab.editor.board_mistake and sentence(tab.editor.board_mistake),
    }


def rules(tab: Tab) -> Json:
    editor, mistake = tab.editor, tab.editor.mistake
    return {
        "text": editor.draft.text,
        "edition": editor.edition,
        "loading": editor.is_pending,
        "mistake": str(mistake or ""),
        "line": mistake.line if isinstance(mistake, RuleError) else None,
        "remarks": () if mistake else tab.player.game.puzzle.remarks,
        "overrides": [(option, short_name(value)) for option, value in editor.draft.overrides],
        "vocabulary": _VOCABULARY,
    }


def search(tab: Tab) -> Json:
    comparison, exports = tab.comparison, tab.exports()
    first = comparison.runs[0].search if comparison.runs else None
    return {
        "algorithms": [(name, algorithm_title(name), on) for name, on in tab.algorithms().items()],
        "heuristics": [(name, short_name(name), on) for name, on in tab.heuristics().items()],
        "limits": TIME_LIMITS,
        "seconds": comparison.seconds,
        "chosen": len(tab.chosen_searches()),
        "running": comparison.is_running,
        "task": first and f"{first.source.name}: {as_typed(first.puzzle, first.board)}",
        "outdated": bool(first and not first.shares(exports["default"])),
        "stuck": comparison.is_stuck,
        "runs": [_run(tab, run) for run in comparison.runs],
    }


def files(tab: Tab) -> Json:
    exports, draft = tab.exports(), tab.editor.draft
    traces, default = exports.pop("traces"), exports["default"]
    if any(s.title == default.title and s.shares(default) for s in list(exports.values())[:-1]):
        del exports["default"]
    return {
        "rules": {
            "name": draft.file_name,
            "url": _address(tab, "draft", RULES),
            "command": command(["rules", "copy", draft.name]) if draft.is_shipped else "",
        },
        "traces": _download(tab, "traces", traces, TRACES),
        "searches": [
            {
                "key": key,
                "title": each.title + ("" if each.shares(default) else ", as it was run"),
                "files": [
                    _download(tab, key, each, name) | {"title": export.title}
                    for name, export in FILES.items()
                    if each.has_tree or not needs_tree(name)
                ],
            }
            for key, each in exports.items()
        ],
    }


def _download(tab: Tab, key: str, search: Search, name: str) -> Json:
    """It links to its own rule file, since the editor's text may have changed."""
    rules = {"name": search.source.name, "url": _address(tab, key, RULES)}
    return {
        "name": name,
        "url": _address(tab, key, name),
        "command": search.command(name),
        "needs": None if search.source.is_shipped else rules,
    }


def _status(player: Player) -> tuple[str, str]:
    """The line under the board, and its tone."""
    game = player.game
    if player.refusal:
        return "refusal", player.refusal
    if game.is_won:
        cost = f", at a cost of {game.now.cost}" if game.now.cost != game.depth else ""
        done = f"Solved in {counted(game.depth, 'move')}{cost}."
        return "won", done if game.depth else "This board is a goal. Scramble it to play."
    if player.selected is not None:
        return "plain", f"Choose where {game.now.board[player.selected]} goes."
    if player.shows_hint and not player.hint.unsolvable and (words := _hint(player)):
        return "hint", words
    if not game.moves:
        return "refusal", "No move is legal on this board."
    return "plain", player.news or "Click or drag a piece that has an arrow, and make the goal."


def _hint(player: Player) -> str:
    hint, game = player.hint, player.game
    if hint.cost is None:
        bound = _to_go(game.puzzle, "at least", hint.lower_bound)
        return "" if player.activity else f"No solution was found in time. A bound only: {bound}."
    if hint.is_exact:
        move, left = "Best move: {}.", sentence(_to_go(game.puzzle, "exactly", hint.cost))
    else:
        move = "Try {}, from the best solution found."
        bounds = _to_go(game.puzzle, f"between {hint.lower_bound:,} and", hint.cost)
        left = f"Bounds only: {bounds}."
    return (
        f"{player.news if player.is_watching else move.format(game.name_of(hint.path[0]))} {left}"
    )


def _to_go(puzzle: Puzzle, how: str, cost: int) -> str:
    if _has_costs(puzzle):
        return f"the cost to go is {how} {cost:,}"
    return f"{how} {counted(cost, 'move')} to go"


def _has_costs(puzzle: Puzzle) -> bool:
    return not puzzle.step_costs <= {1}


def _run(tab: Tab, run: Run) -> Json:
    result, can_explore = run.result, run.has_files and run.search.has_tree
    note = run.failure and sentence(run.failure)
    if result and result.status == "unsolvable":
        is_shown = result.reason == tab.player.hint.unsolvable
        note = "Unsolvable." if is_shown else f"Unsolvable. {result.reason}"
    elif result and not result.optimal:
        note = sentence(result.reason) if result.reason else ""
        if result.lower_bound:
            note += f" No solution costs less than {result.lower_bound:,}."
    figures = "cost", "optimal", "visited", "generated", "seconds", "engine"
    return {name: getattr(result, name, None) for name in figures} | {
        "key": run.key,
        "title": run.search.title,
        "over": run.is_over,
        "activity": run.activity,
        "note": note,
        "explorer": _address(tab, run.key, EXPLORER) if can_explore else None,
    }


def _address(tab: Tab, search: str, name: str) -> str:
    return f"/files/{tab.key}/{search}/{name}"
