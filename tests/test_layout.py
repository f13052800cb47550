"""The shape of the code: which way imports run, and what start-up loads."""

import ast
from graphlib import TopologicalSorter
from importlib.util import resolve_name
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
LAYERS = ["rules", "engine", "graphs", "lab", "playground", "cli"]


def imports(file):
    package = ".".join(["tilelogic", *file.parent.relative_to(ROOT).parts])
    for node in ast.walk(ast.parse(file.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{module}.{alias.name}" for alias in node.names)


@pytest.mark.parametrize("layer", LAYERS)
def test_imports_run_one_way(layer):
    allowed = {*LAYERS[: LAYERS.index(layer) + 1], "__version__"}
    files = list((ROOT / layer).rglob("*.py"))
    assert len(files) > 3
    for file in files:
        for top, *rest in (name.split(".") for name in imports(file)):
            assert top != "tilelogic" or (rest and rest[0] in allowed), file


def test_only_its_command_imports_the_playground():
    files = (ROOT / "cli").glob("*.py")
    users = [file.name for file in files if "tilelogic.playground" in " ".join(imports(file))]
    assert users == ["play.py"]


def module_file(name):
    """The file behind an import, which may name a module or something in one."""
    path = ROOT.joinpath(*name.split(".")[1:])
    files = path.with_suffix(".py"), path / "__init__.py"
    return next((file for file in files if file.exists()), None) or module_file(
        name.rpartition(".")[0]
    )


@pytest.mark.parametrize("layer", LAYERS)
def test_no_modules_or_subfolders_import_each_other(layer):
    """In each folder, a subfolder counts as one module."""
    edges = [
        (file, module_file(name))
        for file in (ROOT / layer).rglob("*.py")
        for name in imports(file)
        if name.startswith(f"tilelogic.{layer}")
    ]
    assert edges
    for folder in {file.parent for file, _ in edges}:
        needs = {}
        for pair in edges:
            if all(file.is_relative_to(folder) for file in pair):
                user, used = (file.relative_to(folder).parts[0] for file in pair)
                if user != used and "__init__.py" not in (user, used):
                    needs.setdefault(user, set()).add(used)
        TopologicalSorter(needs).prepare()


def test_libraries_are_met_in_one_place():
    homes = {"pyDatalog": "rules/datalog", "numba": "engine/jit", "llvmlite": "engine/jit"}
    homes |= dict.fromkeys(("nicegui", "fastapi", "starlette", "uvicorn"), "playground")
    for layer in LAYERS:
        for file in (ROOT / layer).rglob("*.py"):
            for library in {name.split(".")[0] for name in imports(file)} & set(homes):
                assert file.parent == ROOT / homes[library], file


@pytest.mark.parametrize(("folder", "most"), [("rules", 7), ("engine", 14)])
def test_few_files_lie_loose(folder, most):
    assert 0 < len(list((ROOT / folder).glob("*.py"))) <= most


def test_the_main_job_loads_no_heavy_library_once_caches_are_warm(cli):
    board = "1 0 3 7 5 2 6 4 9 10 11 8"
    cli(stdin=board)
    listing = cli(stdin=board, env={"PYTHONPROFILEIMPORTTIME": "1"}).stderr
    loaded = {line.split("|")[-1].strip() for line in listing.splitlines()}
    assert "tilelogic.engine.solver" in loaded
    assert not loaded & {"numba", "numpy", "networkx", "matplotlib", "pyDatalog", "sympy"}
    assert not loaded & {"nicegui", "tilelogic.playground"}
