"""A zip of the runnable source and the report.

Files are chosen by pattern, so no version control is needed, and source that the user has
edited or added goes in while environments, caches and results stay out.
"""

import io
import stat
import time
import zipfile
from collections.abc import Mapping
from pathlib import Path

from ...rules.shipped import BASE, SHIPPED
from ...rules.support.errors import OptionError
from .readme import END_OF_OPENING

ROOT = Path(__file__).parents[2]

_ESSENTIAL = ("README.txt", "setup.py", "pyproject.toml", "run.py", "run", "run-tests")
_PACKAGES = ("rules", "engine", "graphs", "lab", "playground", "cli", "benchmarks")
_SOURCE = (
    *_ESSENTIAL,
    *("LICENSE", "MANIFEST.in", "__init__.py", "__main__.py", "py.typed"),
    *(".gitattributes", ".gitignore", ".ci/*", ".github/workflows/*"),
    *(f"{folder}/**/*.py" for folder in _PACKAGES),
    *(f"rules/{name}.dl" for name in (BASE, *SHIPPED)),
    *(f"{folder}/*/**/*.{kind}" for folder in _PACKAGES for kind in ("html", "css", "js")),
    *("engine/anytime/weights.txt", "lab/report/**/*.typ", "benchmarks/baseline/*.c"),
    *("tests/*.py", "tests/data/**/*"),
    *("docs/*.md", "docs/*.py", "docs/images/**/*", "docs/examples/*"),
    *("docs/report-11d.pdf", "docs/report-eight.pdf"),
)


def check_checkout() -> None:
    if missing := [name for name in _ESSENTIAL if not (ROOT / name).is_file()]:
        raise OptionError(
            f"--bundle packs the source, so it needs a checkout of tilelogic, and this copy has "
            f"no {missing[0]}, as when it is installed from a wheel. Use run.py in a checkout, "
            "or leave out --bundle"
        )


def pack(report: Mapping[str, bytes], opening: str) -> bytes:
    """The zip. `report` has the report's files and its inputs, and `opening` heads the README."""
    found = {path for pattern in _SOURCE for path in ROOT.glob(pattern) if _belongs(path, pattern)}
    files = {path.relative_to(ROOT).as_posix(): path.read_bytes() for path in sorted(found)}
    # A bundle that is made from an unpacked one must not keep the older opening.
    own = files["README.txt"].replace(b"\r\n", b"\n").rpartition(END_OF_OPENING.encode())[2]
    files["README.txt"] = opening.encode() + own
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, contents in {**report, **files}.items():
            entry = zipfile.ZipInfo(name, time.localtime()[:6])
            # Scripts are told by their first line, since Windows keeps no executable bit.
            mode = 0o755 if contents.startswith(b"#!") else 0o644
            entry.create_system, entry.external_attr = 3, (stat.S_IFREG | mode) << 16  # Unix
            archive.writestr(entry, contents, zipfile.ZIP_DEFLATED)
    return packed.getvalue()


def _belongs(path: Path, pattern: str) -> bool:
    """No links, backups, or hidden files that a wildcard has caught."""
    named = pattern.split("/")
    caught = [part for part in path.relative_to(ROOT).parts if part not in named]
    litter = any(part[0] in ".#" or part[-1] == "~" or part == "__pycache__" for part in caught)
    return path.is_file() and not path.is_symlink() and not litter
