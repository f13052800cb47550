"""What the playground stands on: hints, scrambles, reasons for illegal moves, and its workers."""

import asyncio
import itertools

import psutil
import pytest
from conftest import wait_for

from tilelogic import load_rules, solve
from tilelogic.lab.hints import UNKNOWN, Hint, hints
from tilelogic.lab.scrambles import scramble
from tilelogic.playground import gestures, jobs
from tilelogic.playground.game import Game
from tilelogic.playground.scene import scene
from tilelogic.playground.searches import Search
from tilelogic.playground.source import Source
from tilelogic.playground.tab import Opening, Tabs
from tilelogic.playground.workers import Worker
from tilelogic.rules.boards.drawing import as_typed
from tilelogic.rules.boards.fitting import check_board
from tilelogic.rules.boards.obstacles import obstacle
from tilelogic.rules.shipped import SHIPPED
from tilelogic.rules.support.errors import BoardError, LimitError
from tilelogic.rules.vocabulary import MEANINGS, VOCABULARY


def opening(name):
    source = Source.shipped(name)
    return Game.starting(puzzle := source.load(), jobs.first_board(source, puzzle, []))


@pytest.mark.parametrize("name", SHIPPED)
def test_every_move_of_a_shipped_puzzle_can_be_dragged_and_slides(name):
    game = opening(name)
    puzzle, board = game.puzzle, game.now.board
    assert game.moves and not game.is_won
    assert Source.shipped(name).read(as_typed(puzzle, board))[1] == board
    for number, (push, *_) in game.pushes.items():
        assert gestures.dragged(puzzle, game.pushes_from(push.cell), push.step) == push
        drawn = scene(game.after(number), game)
        ends = [slide["way"][-1] for slide in drawn["arrival"] if slide["id"] == push.cell]
        assert drawn["cells"][push.cell] == push.target
        assert pytest.approx(puzzle.cells[push.target]) in ends


@pytest.mark.parametrize(
    ("name", "board", "cell", "step", "reason"),
    [
        ("eight", "1 2 3 4 0 5 6 7 8", 0, None, "do not let the blank go up-left from cell e"),
        ("eight", "1 2 3 4 0 5 6 7 8", 1, (-1, 0), "Tile 2 cannot move up: there is no cell"),
        ("knight", "1 2 3 4 5 6 7 8 9 10 11 0", 0, (1, 0), "do not let the blank go up from"),
        ("odd-straight", "1 2 3 4 0 5 6 7 8", 0, None, "the rules allow that only if"),
        ("loopover", "1 2 3 4 5 6 7 8 9", 0, (1, 1), "no shift takes it there"),
        ("klotski", "BAAC/BAAC/DEEF/DGHF/I..J", 9, (1, 0), "G and H are in the way"),
        ("klotski", "BAAC/BAAC/DEEF/DGHF/I..J", 1, (-1, 0), "it would leave the board"),
        ("rush-hour", "x...../....../AA..../....../....../......", 12, (1, 0), "a 1x2 block"),
        ("rush-hour", "x...../....../AA..../....../....../......", 0, None, "it is fixed"),
    ],
)
def test_an_illegal_move_has_its_reason(name, board, cell, step, reason):
    puzzle = load_rules(name)
    assert reason in obstacle(puzzle, check_board(puzzle, board), cell, step)


@pytest.mark.parametrize("name", ["eight", "chi", "heavy", "frogs", "rush-hour"])
def test_hints_narrow_to_the_optimum_and_lead_to_a_goal(name):
    game = opening(name)
    best = solve(game.puzzle, game.now.board, "uniform-cost").cost
    found = list(hints(game.puzzle, game.now.board))
    assert all(each.lower_bound <= best <= (each.cost or best) for each in found)
    hint = found[-1]
    while hint.path:
        assert hint.is_exact and hint.cost == best - game.now.cost
        number = hint.path[0]
        hint, game = hint.after_first_move(game.moves[number][2]), game.after(number)
    assert game.is_won


def test_a_hint_goes_on_when_quick_refuses_the_board(monkeypatch):
    monkeypatch.setattr("tilelogic.lab.hints._GLANCES", [])
    hops = "+ direction('on', 9, 0, 2)\n+ direction('back', 10, 0, -2)"
    text = f"+ size(1, 17)\n{hops}\nallow(D) <= (D in ['left', 'right', 'on', 'back'])"
    puzzle, board = Source("line.dl", text).load(), (*range(1, 14), 15, 16, 14, 0)
    first, *_, last = hints(puzzle, board)
    assert first == UNKNOWN and last.is_exact and last.cost == solve(puzzle, board).cost


def test_joined_hints_keep_the_closer_of_each_bound():
    parts = UNKNOWN, Hint(7), Hint(3, 12, (1,)), Hint(5, 9, (2,))
    for first, *others in itertools.permutations(parts):
        for other in others:
            first = first.joined(other)
        assert first == Hint(7, 9, (2,))


@pytest.mark.parametrize(("name", "depth"), [("eight", 11), ("heavy", 5), ("klotski", 4)])
def test_a_scramble_is_as_far_from_the_goal_as_it_says(name, depth):
    game = opening(name)
    board, reached = scramble(game.puzzle, game.now.board, depth)
    assert 0 < reached == solve(game.puzzle, board, "breadth-first").depth <= depth
    assert sorted(map(str, board)) == sorted(map(str, game.now.board))


def test_a_block_scramble_reaches_a_depth_that_walks_miss(monkeypatch):
    monkeypatch.setattr("tilelogic.lab.scrambles._CENSUS_SECONDS", 600)
    game = opening("klotski")
    board, reached = scramble(game.puzzle, game.now.board, 80)
    assert reached == solve(game.puzzle, board, "breadth-first").depth == 80


def test_other_rules_keep_the_undone_moves_that_they_allow():
    game = Game.starting(load_rules("11d"), tuple(range(12)))
    for name in "1 left", "6 up-left":
        [game] = [game.after(n) for n in game.moves if game.name_of(n) == name]
    straight = load_rules("grid", size="3x4")
    assert game.at(0).under(game.puzzle).at(2).now == game.now
    assert [p.board for p in game.at(0).under(straight).positions] == [
        p.board for p in game.positions[:2]
    ]
    assert [p.board for p in game.under(straight).positions] == [game.now.board]


def test_every_word_has_its_meaning():
    assert set(MEANINGS) == set(VOCABULARY)


@pytest.mark.parametrize(
    ("board", "cause"),
    [("1 2 3 4 5 6 7 9 8", "If 9 stands for the blank"), ("1 2 3 4 0", "'11d' needs 12")],
)
def test_a_slip_in_a_board_is_blamed_on_the_rules_shape_only_if_it_has_no_other(board, cause):
    with pytest.raises(BoardError, match=cause):
        Source.shipped("11d").read(board)


def test_a_board_of_another_shape_keeps_the_options_that_suit_any():
    given = Source.shipped("11d").overridden(
        metric="line", h1="pattern(1 2 3, 9 10 11)", h2="zero", goal="blank-first"
    )
    source, _ = given.read("1 2 5 3 4 0 6 7 8")
    assert (source.name, source.options) == ("eight", ["--metric", "line", "--h2", "zero"])


def tabs_of(name):
    game = opening(name)
    return Tabs(Opening(Source.shipped(name), game.puzzle, game.now.board, [], [], 2**30))


def played(play):
    async def run(tab):
        try:
            await play(tab)
        finally:
            await tab.stop_work()

    asyncio.run(run(tabs_of("eight").claim("only")))


def test_an_unloaded_tab_gets_its_work_back_and_a_copy_has_its_own():
    tabs = tabs_of("eight")
    (first := tabs.claim("first")).listeners.append(print)
    assert tabs.claim("copy", "first") is not first
    first.listeners.clear()
    assert tabs.claim("unloaded", "first") is first is tabs.claim("unloaded", "unloaded")


def test_an_edit_cut_off_by_closing_takes_effect_later_and_a_vain_scramble_says_so():
    async def play(tab):
        editing = asyncio.create_task(tab.editor.edit("+ size(3, 3)\n+ allow('up')"))
        await asyncio.sleep(0)
        editing.cancel()
        await tab.stop_work()
        await tab.resume()
        game = tab.player.game
        assert len(game.moves) == 1 and tab.player.hint.unsolvable
        await tab.player.scramble(5)
        assert tab.player.game is game and "No other board" in tab.player.refusal

    played(play)


def test_a_typed_goal_goes_with_its_shape():
    async def play(tab):
        editor = tab.editor
        await editor.read_board("1 2 3/4 0 5 -> 1 0 2/3 4 5")
        assert "--goal" in editor.draft.options
        await editor.read_board("1 2 3 4/5 6 0 7")
        await editor.edit(editor.draft.text + "\n# a comment")
        assert editor.mistake is None and editor.source.options == ["--size", "2x4"]

    played(play)


def test_an_unsolvable_boards_reason_follows_its_moves():
    async def play(tab):
        player = tab.player
        await tab.editor.read_board("1 2 3 8 0 4 7 6 5")
        reasons = {player.hint.unsolvable}
        for cell in 1, 0, 3:
            await player.tap(cell)
            reasons.add(reason := player.hint.unsolvable)
            assert reason == solve(player.game.puzzle, player.game.now.board).reason
        assert len(reasons) > 1

    played(play)


@pytest.mark.parametrize(("activity", "moves"), [("", 3), ("Looking for the best move", 1)])
def test_watching_plays_the_hints_solution_unless_its_search_was_still_running(activity, moves):
    async def play(tab):
        player = tab.player
        await tab.editor.read_board("1 0 2 3 4 5 6 7 8")
        game, path = player.game, []
        for name in "4 up", "4 down", "1 right":
            path += [n for n in game.moves if game.name_of(n) == name]
            game = game.after(path[-1])
        player.hint, player.activity = Hint(1, 3, tuple(path)), activity
        await player.watch()
        assert player.game.is_won and player.game.depth == moves

    played(play)


def test_an_open_tab_has_its_workers_ready_and_one_closed_while_it_opens_has_none():
    earlier = set(psutil.Process().children())

    async def play(tab):
        await tab.resume()
        ready = set(psutil.Process().children()) - earlier
        await tab.editor.read_board("1 0 2 3 4 5 6 7 8")
        assert set(psutil.Process().children()) - earlier == ready
        await tab.stop_work()

        tab.editor.is_pending = True
        opening = asyncio.create_task(tab.resume())
        await asyncio.sleep(0)
        await tab.stop_work()
        await opening
        await asyncio.to_thread(wait_for, lambda: set(psutil.Process().children()) <= earlier)

    played(play)


def test_a_worker_that_outgrows_its_memory_is_ended_and_the_next_job_runs(tmp_path):
    hoard = "def hoard(tiles):\n    kept = b'x' * 2**28\n    while True: pass"
    (tmp_path / "mine.py").write_text(hoard)
    game, worker = opening("eight"), Worker(max_memory=2**27)

    async def search(heuristic):
        wanted = Search(Source.shipped("eight"), game.puzzle, game.now.board, "rbfs", heuristic)
        return await worker.run(jobs.search, wanted)

    async def both():
        with pytest.raises(LimitError, match="ran out of memory at the limit of 128 MB"):
            await search(f"{tmp_path / 'mine.py'}:hoard")
        assert (await search("distance")).optimal
        await worker.close()

    asyncio.run(both())
