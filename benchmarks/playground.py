"""How soon the playground answers, in headless Chromium. Times are taken inside the page."""

import os
import shutil
import signal
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from typing import TYPE_CHECKING

from .harness import ROOT, Bench, Figure, Skipped, expect, rows

if TYPE_CHECKING:
    from playwright.sync_api import Browser, Page

_RUNS = 5
_SETTLING_MILLISECONDS = 2500  # as a person would take to look at a new puzzle

# The seconds from the next event of this type to the first frame in which the condition holds.
_STOPWATCH = """([type, condition]) => {
  const holds = new Function(`return ${condition}`);
  window.lap = new Promise(resolve => addEventListener(type, ({ timeStamp }) => {
    const look = () => holds() ? resolve((performance.now() - timeStamp) / 1000)
                               : requestAnimationFrame(look);
    requestAnimationFrame(look);
  }, { once: true, capture: true }));
}"""
_IS_SLIDING = "document.querySelector('#board').getAnimations({ subtree: true }).length"
_ENTER_AND_HINT = """async board => {
  const until = async holds => {
    while (!holds()) {
      if (performance.now() - began > 60_000) throw new Error(`no exact hint for ${board}`);
      await new Promise(requestAnimationFrame);
    }
  };
  const click = name =>
    [...document.querySelectorAll("button")].find(each => each.innerText === name).click();
  const tiles = text => text.replace(/Board:|[ /]/g, "").replaceAll("o", ".");
  const began = performance.now();
  click("Set");
  await until(() => tiles(document.querySelector("#board").ariaLabel) === tiles(board));
  click("Hint");
  await until(() => /Exactly|unsolvable/.test(document.querySelector("#status").textContent));
  return (performance.now() - began) / 1000;
}"""


@contextmanager
def _chromium() -> Iterator["Browser"]:
    program = shutil.which(os.environ.get("CHROMIUM", "chromium"))
    if not (program and find_spec("nicegui") and find_spec("playwright")):
        raise Skipped("needs Chromium, and the extras play and test")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@contextmanager
def _playing(bench: Bench, browser: "Browser", *words: str) -> Iterator["Page"]:
    """A new server's page, with nothing in the browser's cache, as soon as it has a board."""
    command = [sys.executable, "-m", "tilelogic", "play", "--no-browser", *words]
    env = {**os.environ, "PYTHONDONTWRITEBYTECODE": "", "TILELOGIC_CACHE": str(bench.cache)}
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, cwd=bench.folder, env=env
    ) as server:
        try:
            assert server.stdout
            page = browser.new_page()
            page.set_default_timeout(120_000)
            page.goto(server.stdout.readline().decode().strip(), wait_until="commit")
            page.wait_for_function("document.querySelector('#board .movable')")
            yield page
        finally:
            server.send_signal(signal.SIGINT)
    page.close()


def starting(bench: Bench) -> Iterator[Figure]:
    starts, ends = [], []
    with _chromium() as browser:
        for _ in range(_RUNS + 1):
            began = time.perf_counter()
            with _playing(bench, browser):
                starts.append((ready := time.perf_counter()) - began)
            ends.append(time.perf_counter() - ready)
    yield Figure.median("from the command to a playable board", starts[1:], "s", 3)
    yield Figure.median("from Ctrl-C to the server's end", ends[1:], "s", 3)


def clicking(bench: Bench) -> Iterator[Figure]:
    with _chromium() as browser:
        for title, words in ("11d", ()), ("a 20x20 board", ("--size=20x20",)):
            with _playing(bench, browser, *words) as page:
                page.wait_for_timeout(_SETTLING_MILLISECONDS)
                times = []
                for _ in range(20):
                    page.evaluate(_STOPWATCH, ["pointerup", _IS_SLIDING])
                    page.locator("#board .movable").first.click()
                    times.append(1000 * page.evaluate("lap"))
                    page.wait_for_function(f"!{_IS_SLIDING}")
            yield Figure.median(f"from a click to the tile's moving, on {title}", times, "ms", 50)


def hinting(bench: Bench) -> Iterator[Figure]:
    known = rows(ROOT / "tests" / "data" / "11d-optimal.tsv")
    boards = {row["tiles"]: row["optimal"] for row in known if row["optimal"] != "0"}
    yield _slowest_hint(bench, "11d", boards)


def hinting_blocks(bench: Bench) -> Iterator[Figure]:
    for rules, file, metric in (
        ("klotski", "klotski-40.tsv", "piece"),
        ("rush-hour", "rush-hour.tsv", "line"),
    ):
        yield _slowest_hint(bench, rules, {row["board"]: row[metric] for row in bench.data(file)})


def _slowest_hint(bench: Bench, rules: str, optima: dict[str, str]) -> Figure:
    """Timed from the entering of a board, since the search for its hint begins with that."""
    *_, last = optima
    for heuristic in "distance", "pattern":  # fills the caches
        options = f"--heuristic={heuristic}", "--engine=compiled", "--max-nodes=1"
        for algorithm in "astar", "ida-star":
            bench.tilelogic(
                "solve", last, "--rules", rules, f"--algorithm={algorithm}", *options, status=3
            )
    times = []
    with _chromium() as browser, _playing(bench, browser, "--rules", rules) as page:
        page.wait_for_timeout(_SETTLING_MILLISECONDS)
        for board, optimum in optima.items():
            page.locator("#typed").fill(board)
            times.append(page.evaluate(_ENTER_AND_HINT, board))
            status = page.locator("#status").inner_text()
            expect((f"Exactly {optimum} move" if optimum else "unsolvable") in status, True)
    return Figure(f"a hint on {rules}, the slowest of {len(times)} boards", max(times), "s", 0.3)


def editing(bench: Bench) -> Iterator[Figure]:
    with _chromium() as browser:
        for side in 3, 20:
            times, tiles = [], list(range(1, side * side))
            tiles.insert(side + 1, 0)  # so that the blank has a neighbour on every side
            words = *map(str, tiles), "--rules=grid", f"--size={side}x{side}"
            with _playing(bench, browser, *words) as page:
                page.get_by_role("textbox", name="Rules").press("ControlOrMeta+End")
                for moves, way in enumerate(("up-left", "up-right", "down-left", "down-right"), 5):
                    bench.forget("rules")
                    page.keyboard.type(f"\n+ allow('{way}'", delay=120)
                    shown = f"document.querySelectorAll('#board .movable').length === {moves}"
                    page.evaluate(_STOPWATCH, ["keydown", shown])
                    page.keyboard.type(")")
                    times.append(page.evaluate("lap"))
            work = f"from the end of typing a rule to the new moves, on {side}x{side}"
            yield Figure.median(work, times, "s", 1.5)


BENCHMARKS = [starting, clicking, hinting, hinting_blocks, editing]
