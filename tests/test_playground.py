"""The playground in headless Chromium. The tests share a server, and each has its own tab."""

import os
import re
import subprocess
import sysconfig
import zipfile

import psutil
import pytest
import test_explorer
from conftest import Cli, processor_seconds, wait_for
from playwright.sync_api import expect
from test_explorer import MILLISECONDS

browser = test_explorer.browser

START = "1 2 5 / 3 4 0 / 6 7 8"  # three moves from the goal
KLOTSKI = "BAAC/BAAC/DEEF/DGHF/I..J"
HARD_24 = " ".join(map(str, [*range(24, 0, -1), 0]))
OWN = """print("loaded")
def guess(tiles): return 0
def forever(tiles):
    while True: pass
"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    cli = Cli(tmp_path_factory.mktemp("play"))
    (cli.folder / "mine.py").write_text(OWN)
    own = "--heuristic=mine.py:guess", "--heuristic=mine.py:forever"
    with open(errors := tmp_path_factory.mktemp("log") / "errors", "w") as log:
        process = cli.start("play", START, *own, "--no-browser", stderr=log)
    process.address, process.folder = process.stdout.readline().strip(), cli.folder
    yield process
    process.kill()
    process.wait()
    assert "Traceback" not in errors.read_text()
    assert {file.name for file in cli.folder.iterdir()} <= {"mine.py", "__pycache__"}


@pytest.fixture(scope="module")
def context(browser):
    """Shared, so that the browser compiles the scripts once."""
    made = browser.new_context(has_touch=True, viewport={"width": 1280, "height": 760})
    made.set_default_timeout(MILLISECONDS)
    return made


@pytest.fixture
def open_tab(context, server):
    """The test fails if a page has an error, or asks another host for anything."""
    complaints, own = [], (server.address, f"blob:{server.address}", "data:")

    def new():
        page = context.new_page()
        page.on("pageerror", lambda error: complaints.append(error))
        page.on("console", lambda m: "409" in m.text or complaints.append(m.text))
        page.on("request", lambda r: r.url.startswith(own) or complaints.append(r.url))
        page.goto(server.address)
        expect_board(page, START)
        return page

    yield new
    for page in context.pages:
        page.close()
    assert not complaints


@pytest.fixture
def page(open_tab):
    return open_tab()


def expect_board(page, text):
    expect(page.locator("#board")).to_have_attribute("aria-label", f"Board: {text}")


def expect_status(page, text):
    expect(page.locator("#status")).to_contain_text(text)


def expect_moves(page, *names):
    expect(page.get_by_role("group", name="Legal moves").get_by_role("button")).to_have_text(names)


def click(page, name, role="button"):
    page.get_by_role(role, name=name, exact=True).click()


def piece(page, name):
    return page.get_by_role("button", name=re.compile(f"^(Tile|Block) {name},"))


def drag(page, name, down, right):
    """By so many cells."""
    box, cell = piece(page, name).bounding_box(), page.locator("#board .cell").first.bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + right * cell["width"] / 0.9, y + down * cell["height"] / 0.9, steps=2)
    page.mouse.up()
    page.wait_for_function("!document.getAnimations().length")


def choose(page, name, board):
    page.get_by_label("Puzzle").select_option(name)
    expect_board(page, board)


def type_board(page, text):
    page.get_by_role("textbox", name="Board").fill(text)
    click(page, "Set")


def type_rules(page, text):
    page.get_by_role("textbox", name="Rules").press("ControlOrMeta+End")
    page.keyboard.insert_text(text)


def run_searches(page, *names):
    click(page, "Search", "tab")
    for chip in page.locator(".searches label.chip").all():
        if chip.locator("input").is_checked() != (chip.inner_text().strip() in names):
            chip.click()
    page.get_by_role("button", name=re.compile("^Run")).click()


def row(page, title):
    return page.locator("tbody", has=page.get_by_role("rowheader", name=title, exact=True))


def test_tiles_slide_by_mouse_touch_and_keyboard_and_say_why_not(page):
    expect_moves(page, "5 down", "8 up", "4 right")
    piece(page, 1).click()
    expect_status(page, "Tile 1 cannot move: it is not next to a blank")
    drag(page, 4, 0, -1)
    expect_status(page, "Tile 4 cannot move left: tile 3 is in the way.")
    page.evaluate("""() => {
        const { animate } = Element.prototype;
        Element.prototype.animate = function (frames, timing) {
            window.slide = frames;
            return animate.call(this, frames, timing);
        };
    }""")
    piece(page, 5).tap()
    expect_board(page, "1 2 0 / 3 4 5 / 6 7 8")
    frames = [frame["transform"] for frame in page.evaluate("slide")]
    assert frames == ["translate(2px, 0px)", "translate(2px, 1px)"]
    drag(page, 2, 0, 1)
    page.keyboard.press("ArrowRight")
    expect_status(page, "Solved in 3 moves.")
    page.keyboard.press("u")
    click(page, "Undo")
    expect_board(page, "1 2 0 / 3 4 5 / 6 7 8")
    click(page, "Redo")
    piece(page, 4).press("Enter")
    expect_board(page, "1 4 2 / 3 0 5 / 6 7 8")
    expect(piece(page, 4)).to_be_focused()
    click(page, "Restart")
    expect_board(page, START)


def test_hints_scrambles_and_typed_boards(page):
    click(page, "Hint")
    expect_status(page, "Best move: 5 down. Exactly 3 moves to go.")
    click(page, "Watch the solution")
    expect_status(page, "Solved in 3 moves.")
    click(page, "Scramble")
    expect_status(page, "the goal is 12 moves away")
    click(page, "Hint")
    expect_status(page, "Exactly 12 moves to go.")
    type_board(page, "1 1 2 3 4 5 6 7 8")
    expect(page.locator("#board-mistake")).to_contain_text("1")
    type_board(page, "[[1, 2, 3],\n [4, 5, 6],\n [8, 7, _]]")
    expect_status(page, "This board is unsolvable. The board's count of inversions")
    click(page, "Use the goal snail")
    expect(page.locator("#status")).not_to_contain_text("unsolvable")
    type_board(page, HARD_24)
    expect(page.get_by_label("Puzzle")).to_have_value("twenty-four")
    click(page, "Hint")
    expect_status(page, re.compile(r"Bounds only: between \d+ and \d+ moves to go"))


def test_blocks_and_shifts(page):
    choose(page, "klotski", KLOTSKI)
    drag(page, "A", 1, 0)
    expect_status(page, "Block A cannot move down: E is in the way.")
    drag(page, "I", 0, 2)
    expect_board(page, "BAAC/BAAC/DEEF/DGHF/..IJ")
    piece(page, "G").click()
    page.locator("#board").get_by_role("button", name="G down-left", exact=True).click()
    expect_board(page, "BAAC/BAAC/DEEF/D.HF/G.IJ")
    piece(page, "H").press("ArrowLeft")
    expect_board(page, "BAAC/BAAC/DEEF/DH.F/G.IJ")
    choose(page, "loopover", "1 5 2 / 7 9 6 / 4 8 3")
    drag(page, 2, 0, 1)
    expect_board(page, "2 1 5 / 7 9 6 / 4 8 3")
    piece(page, 9).press("ArrowUp")
    expect_board(page, "2 9 5 / 7 8 6 / 4 1 3")


def test_edits_take_effect_and_survive_a_reload_in_their_own_tab(page, open_tab, cli):
    type_rules(page, "+ allow('up-left')")
    expect_moves(page, "5 down", "8 up", "4 right", "2 down-right")
    type_rules(page, "\n+ alow('down-left')")
    expect(page.locator(".mistaken")).to_have_text("+ alow('down-left')")
    click(page, "Download", "tab")
    download(page, "eight-edited.dl", cli.folder)
    said = cli("solve", START, "--rules", "eight-edited.dl").stderr
    assert said == f"tilelogic: {page.locator('.mistake').text_content()}\n"
    click(page, "Rules has a mistake", "tab")
    piece(page, 2).click()
    expect_board(page, moved := "1 0 5 / 3 4 2 / 6 7 8")

    expect_moves(open_tab(), "5 down", "8 up", "4 right")
    page.reload()
    expect_board(page, moved)
    expect(page.locator(".mistaken")).to_have_text("+ alow('down-left')")
    click(page, "Undo")
    expect_board(page, START)
    choose(page, "frogs", "TTT.FFF")
    page.get_by_label("Puzzle").select_option("eight-edited.dl")
    expect(page.locator(".mistaken")).to_have_text("+ alow('down-left')")


def save(control, folder):
    with control.page.expect_download() as event:
        control.click()
    event.value.save_as(folder / event.value.suggested_filename)


def download(page, name, folder):
    """Saves the file, and gives the command that is shown with it."""
    button = page.get_by_role("button", name=f"Download {name}")
    command = page.locator(".download", has=button).locator("code").all_text_contents()
    save(button, folder)
    return "".join(command)


def test_searches_are_compared_explored_and_downloaded_as_their_commands_make_them(page, cli):
    type_rules(page, "+ tile_cost(5, 2)")
    expect_moves(page, "5 down, cost 2", "8 up, cost 1", "4 right, cost 1")
    run_searches(page, "Breadth-first", "A*", "misplaced", "mine.py:guess")
    expect(page.get_by_role("link")).to_have_count(3)
    click(page, "Download", "tab")
    (saved := cli.folder / "saved").mkdir()
    commands = [download(page, "traces.zip", saved)]
    zipfile.ZipFile(saved / "traces.zip").extractall(saved)
    (saved / "traces.zip").unlink()
    click(page, "Rules", "tab")
    type_rules(page, "\n+ tile_cost(8, 3)")  # the searches keep the rules that they ran on
    expect_moves(page, "5 down, cost 2", "8 up, cost 3", "4 right, cost 1")
    click(page, "Download", "tab")
    searches = page.get_by_role("combobox", name="Search")
    searches.select_option(label="A* with mine.py:guess, as it was run")
    save(page.get_by_role("link", name="eight-edited.dl").last, cli.folder)
    for name in "tree.graphml", "tree.png", "solution.gif", "explorer.html":
        page.get_by_role("combobox", name="File").select_option(name)
        commands.append(download(page, name, saved))
    path = sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"]
    for command in commands:
        subprocess.run(
            command, shell=True, check=True, cwd=cli.folder, env=cli.environment({"PATH": path})
        )
    files = list(saved.iterdir())
    assert len(files) == 9
    for file in files:
        assert file.read_bytes() == (cli.folder / file.name).read_bytes(), file.name

    click(page, "Search", "tab")
    [result] = cli.json("solve", START, "--rules=eight-edited.dl", "--heuristic=misplaced")
    figures = ["optimal 4", str(result["visited"]), str(result["generated"]), re.compile("ms")]
    expect(row(page, "A* with misplaced").locator("[data-title]")).to_have_text(figures)
    with page.context.expect_page() as opened:
        click(page, "Explore A* with misplaced", "link")
    expect(opened.value).to_have_title(re.compile("misplaced"))
    expect(opened.value.locator(".counts").first).not_to_be_empty()


def test_a_search_shows_progress_and_ends_when_stopped_or_when_its_tab_closes(page, server):
    type_board(page, HARD_24)
    expect(page.get_by_label("Puzzle")).to_have_value("twenty-four")
    click(page, "Search", "tab")
    page.get_by_label("Time for each").select_option("600")
    children = psutil.Process(server.pid).children
    earlier = set(children())  # some are other tests', and will end by themselves
    run_searches(page, "RBFS", "distance", "mine.py:forever")
    expect(row(page, "RBFS with distance")).to_contain_text("nodes visited")
    click(page, "Stop RBFS with distance")
    expect(row(page, "RBFS with distance")).to_contain_text("Stopped.")
    expect(page.get_by_role("link", name="Explore RBFS with distance")).to_be_visible()
    expect(row(page, "RBFS with mine.py:forever").locator(".busy")).to_be_visible()
    piece(page, 1).click()  # the endless heuristic holds nothing up
    expect_status(page, "Moved 1 right.")
    busy = set(children()) - earlier
    wait_for(lambda: any(processor_seconds(child) > 1 for child in busy))
    page.close()
    wait_for(lambda: not any(child.is_running() for child in busy))


def test_the_anytime_search_is_offered_when_another_gives_up(page):
    type_board(page, HARD_24)
    expect(page.get_by_label("Puzzle")).to_have_value("twenty-four")
    click(page, "Search", "tab")
    page.get_by_label("Time for each").select_option("600")
    run_searches(page, "Bidirectional")
    expect(row(page, "Bidirectional")).to_contain_text("nodes visited")
    click(page, "Stop all")
    page.get_by_label("Time for each").select_option("2")
    click(page, "Run it")
    expect(anytime := row(page, "Anytime with distance")).to_contain_text("No solution costs less")
    expect(anytime.locator("[data-title=Cost]")).to_have_text(re.compile(r"\d{3}"))
    expect(anytime.get_by_role("link")).to_have_count(0)  # it has no tree to explore
    click(page, "Download", "tab")
    page.get_by_role("combobox", name="Search").select_option(label="Anytime with distance")
    command = re.compile(r"--max-nodes \d+ --threads 1 --gif")
    expect(page.locator(".download code").last).to_have_text(command)


def test_the_page_runs_no_python_reads_no_path_and_keeps_text_as_text(page, server, tmp_path):
    (code := tmp_path / "code.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')\nh = len")
    (rules := tmp_path / "secret.dl").write_text("+ size(2, 2)")
    function, markup = f"{code.as_posix()}:h", "<img>"
    for action in (
        ["heuristic", function, True],
        ["algorithm", function, True],
        ["choose", str(rules)],
    ):
        send = "action => getElement(document.querySelector('.frame')).act(...action)"
        page.evaluate(send, action)
    run_searches(page, "A*", "zero")
    expect(page.get_by_role("link")).to_have_count(1)
    expect_board(page, START)

    text = f"+ size(1, 3)\nallow(D) <= straight(D)\n+ goal(['{markup}', '<b>{{{{1}}}}', 0])"
    file = {"name": "<i>x.dl", "mimeType": "text/plain", "buffer": text.encode("utf-16")}
    page.locator("input[type=file]").set_input_files(file)
    expect(page.locator("#board")).to_contain_text("<b>{{1}}")
    type_rules(page, f"\n+ heuristic('h1', '{function}')")
    expect(page.locator(".mistake")).to_contain_text(
        "<i>x-edited.dl, line 4: a rule file cannot name Python"
    )
    assert page.locator(".frame").locator("img, i, b:not(caption b)").count() == 0
    assert not (tmp_path / "ran").exists()


def test_a_narrow_dark_screen_has_no_sideways_scroll_and_every_control_a_name(page):
    def background():
        return page.evaluate("getComputedStyle(document.body).backgroundColor")

    light = background()
    page.emulate_media(color_scheme="dark")
    assert background() != light
    page.set_viewport_size({"width": 320, "height": 640})
    run_searches(page, "Uniform-cost")
    expect(page.get_by_role("link")).to_have_count(1)
    for tab in "Search", "Download", "Rules":
        click(page, tab, "tab")
        assert page.evaluate("document.documentElement.scrollWidth") == 320
        nameless = r"(?m)- (button|combobox|textbox|checkbox|link|img|tab)\b(?! \")"
        assert not re.findall(nameless, page.locator(".frame").aria_snapshot())
