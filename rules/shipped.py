"""The rule files that come with the package."""

import re
from pathlib import Path

from .support.errors import OutputError, RuleError, did_you_mean
from .support.files import AnyPath, write_text

FOLDER = Path(__file__).parent
STANDARD = ("11d", "eight", "fifteen", "twenty-four")  # a board of their shape picks these
ANY_SHAPE = "grid"
SHIPPED = (
    *(*STANDARD, ANY_SHAPE, "chi", "heavy", "knight", "ring", "torus"),
    *("two-blanks", "colours", "first-row", "odd-straight", "uphill", "frogs", "candy"),
    *("loopover", "pancake", "klotski", "rush-hour"),
)
BASE = "base"


def shipped_text(name: str) -> str:
    return (FOLDER / f"{name}.dl").read_text("utf-8")


def shipped_size(name: str) -> tuple[int, int]:
    """Read from the text, so that choosing or listing files needs none of them evaluated."""
    rows, columns = re.findall(r"\+ size\((\d+), (\d+)\)", shipped_text(name))[0]
    return int(rows), int(columns)


def description(name: str) -> str:
    """The comment that opens the file."""
    return shipped_text(name).splitlines()[0].removeprefix("# ")


def example_board(text: str) -> str | None:
    """The board in a rule file's comment `# Try: tilelogic solve --rules NAME BOARD`."""
    found = re.search(r"(?m)^# Try: tilelogic \w+ --rules \S+ (.+)$", text)
    return found[1] if found else None


def name_for_shape(rows: int, columns: int) -> str:
    return next((name for name in STANDARD if shipped_size(name) == (rows, columns)), ANY_SHAPE)


def name_hint(word: str) -> str:
    """A sentence to append to an error about a name that is not shipped."""
    return did_you_mean(word, SHIPPED) or f" The shipped ones are {', '.join(SHIPPED)}."


def copy_rules(name: str, target: AnyPath = ".") -> Path:
    """Copy shipped rules to a new file, or into a folder, and return the file."""
    if (stem := name.lower().removesuffix(".dl")) not in SHIPPED:
        raise RuleError(f"no shipped puzzle is called {name!r}.{name_hint(stem)}")
    path = Path(target)
    try:
        path = path / f"{stem}.dl" if path.is_dir() else path
        path.touch(exist_ok=False)  # claims the name, even against another process
    except FileExistsError:
        fix = f"Name another file, as in: tilelogic rules copy {stem} mine.dl"
        raise OutputError(f"{path} already exists, and was left alone. {fix}") from None
    except OSError as error:
        raise OutputError(f"cannot write {path}: {error.strerror}") from error
    try:
        write_text(path, shipped_text(stem))
    except BaseException:
        path.unlink()
        raise
    return path
