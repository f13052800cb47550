"""The words of a rule file, and the limits on their values."""

from collections.abc import Collection

from .puzzle import MAX_CELLS

HEURISTIC_NAMES = (
    "zero",
    "misplaced",
    "distance",
    "pattern",
    "pattern-large",
    "linear-conflict",
    "manhattan",
    "inversions",
)
# Files that are older than these names, or the aliases, may have estimates of the same names.
YOUNG_HEURISTIC_NAMES = ("chebyshev", "gaschnig", "walking-distance")
_OTHER_NAMES = {
    "zero": "null blind",
    "misplaced": "hamming hamming-distance misplaced-tiles tiles-out-of-place",
    "manhattan": "manhattan-distance city-block taxicab",
    "chebyshev": "chebyshev-distance",
    "linear-conflict": "linear-conflicts",
    "inversions": "permutation-inversions sum-of-permutation-inversions",
    "gaschnig": "max-swap n-maxswap relaxed-adjacency",
    "walking-distance": "wd",
    "pattern": "pdb pattern-database",
}
HEURISTIC_ALIASES = {alias: name for name, other in _OTHER_NAMES.items() for alias in other.split()}
VIEWPOINTS = ("blank", "tile")
METRICS = ("step", "line", "piece")
MAX_VALUE = 1_000_000  # of a cost, a factor or an estimate

# What a puzzle may state, with the names of the arguments.
STATED = {
    "size": ("Rows", "Columns"),
    "wall": ("R", "C"),
    "goal": ("Goal",),
    "direction": ("Direction", "Rank", "RowStep", "ColumnStep"),
    "allow": ("Direction",),
    "order": ("Names",),
    "forbid": ("R", "C", "Direction"),
    "move": ("R", "C", "Direction", "R2", "C2", "Cost"),
    "tile_cost": ("Tile", "Factor"),
    "fixed": ("Tile",),
    "viewpoint": ("Viewpoint",),
    "depth_limit": ("N",),
    "estimate": ("Name", "Tile", "R", "C", "Value"),
    "heuristic": ("Slot", "Name"),
    "tile": ("Tile",),
    "blank": ("Name",),
    "shift": ("Name", "R", "C", "R2", "C2"),
    "allow_shift": ("Name", "Cost"),
    "allow_block": ("Height", "Width", "Direction"),
    "metric": ("Name",),
}

# What the base offers for use in conditions.
OFFERED = {
    "row": ("R",),
    "column": ("C",),
    "cell": ("R", "C"),
    "straight": ("Direction",),
    "diagonal": ("Direction",),
    "adjacent": ("R", "C", "Direction", "R2", "C2"),
    "home": ("Tile", "R", "C"),
    "gap": ("A", "B", "Difference"),
    "block": ("Height", "Width"),
    "at": ("Tile", "R", "C"),
}

VOCABULARY = STATED | OFFERED
MEANINGS = {
    "size": "The board's rows and columns.",
    "wall": "This square is not a cell. Rows and columns count from 0.",
    "goal": "'blank-last', 'blank-first', 'snail', 'in-order', or a list of tiles.",
    "direction": "A new direction. The lowest rank is tried first.",
    "allow": "The blank may step this way, such as 'up' or 'down-left'.",
    "order": "The listed directions are tried first.",
    "forbid": "The blank never leaves this cell in that direction.",
    "move": "The blank may go from one cell to the other, at this cost.",
    "tile_cost": "Each move of this tile costs so many times more.",
    "fixed": "This tile never moves.",
    "viewpoint": "'blank' or 'tile': whose movement the directions describe.",
    "depth_limit": "The first limit for depth-first search.",
    "estimate": "A heuristic: the sum of each tile's value where it stands.",
    "heuristic": "What 'h1' or 'h2' stands for.",
    "tile": "A board may hold this tile, any number of times.",
    "blank": "Another way to type the blank.",
    "shift": "The move of this name carries what is on one cell to the other.",
    "allow_shift": "That shift is a move, at this cost.",
    "allow_block": "A block of this size may step that way.",
    "metric": "What counts as one move: 'step', 'line' or 'piece'.",
    "row": "Each row.",
    "column": "Each column.",
    "cell": "Each square that is not a wall.",
    "straight": "Up, right, down and left.",
    "diagonal": "Up-right, down-right, down-left and up-left.",
    "adjacent": "Two cells that are one step apart in this direction.",
    "home": "Where the first goal has this tile.",
    "gap": "How far apart two numbers are.",
    "block": "Each size of block that fits on the board.",
    "at": "This tile, or 0 for a blank, stands on this cell now.",
}
SEE_THE_BOARD = ("allow", "move", "forbid", "allow_shift", "goal")  # their rules may use `at`
# Files that are older than these words may have helpers of the same names.
YOUNG = ("at", "block", "blank", "metric", "allow_block", "allow_shift", "shift")
TEXT_ARGUMENTS = ("Direction", "Name", "Names", "Goal", "Viewpoint", "Slot")


def signature(predicate: str) -> str:
    return f"{predicate}({', '.join(VOCABULARY[predicate])})"


def usual_name(typed: str, estimates: Collection[str]) -> str:
    """A heuristic's one spelling. No spelling of a built-in one hides a file's own estimate."""
    word = typed.strip().lower()
    if own := next((name for name in estimates if name.lower() in (typed.lower(), word)), None):
        return own
    word = word.replace("_", "-")
    usual = HEURISTIC_ALIASES.get(word, word)
    return word if word in estimates or usual in estimates else usual


def size_fault(rows: int, columns: int) -> str | None:
    """What is wrong with a board of this size, if anything."""
    if min(rows, columns) < 1 or rows * columns < 2:
        return f"a {rows}x{columns} board has no room for a tile and the blank"
    if rows * columns > MAX_CELLS:
        return f"a {rows}x{columns} board is over the limit of {MAX_CELLS} cells"
    return None
