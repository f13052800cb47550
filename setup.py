"""The repository root is the package, so that its folders install under one name."""

import re
from pathlib import Path

from setuptools import find_packages, setup
from setuptools.command.build_py import build_py

ROOT = Path(__file__).parent
LAYERS = ["rules", "engine", "graphs", "lab", "playground", "cli"]
FOLDERS = find_packages(include=[*LAYERS, *(f"{layer}.*" for layer in LAYERS)])
DATA = ["dl", "txt", "typ", "html", "css", "js"]


class BuildWithoutScripts(build_py):
    """The scripts in the root serve a checkout, and are no part of the package."""

    def find_package_modules(self, package, package_dir):
        found = super().find_package_modules(package, package_dir)
        return [entry for entry in found if package != "tilelogic" or entry[1].startswith("__")]


setup(
    name="tilelogic",
    version=re.findall(r'__version__ = "(.+)"', (ROOT / "__init__.py").read_text("utf-8"))[0],
    description="Sliding-tile puzzles from logic rules, solved by textbook search at C speed",
    long_description=(ROOT / "README.txt").read_text("utf-8"),
    long_description_content_type="text/plain",
    license="MIT",
    python_requires=">=3.11",
    cmdclass={"build_py": BuildWithoutScripts},
    package_dir={"tilelogic": "."},
    packages=["tilelogic", *(f"tilelogic.{folder}" for folder in FOLDERS)],
    include_package_data=False,
    package_data={
        "tilelogic": ["py.typed"],
        **{
            f"tilelogic.{folder}": [f"{where}*.{kind}" for kind in DATA for where in ("", "*/")]
            for folder in FOLDERS
        },
    },
    install_requires=[
        "charset-normalizer>=3.0",
        "filelock>=3.12",
        "jinja2>=3.1",
        "matplotlib>=3.8.4",
        "networkx>=3.2",
        "numba>=0.61",
        # The last with wheels for Intel Macs. It holds llvmlite and NumPy back to match.
        "numba<0.63; sys_platform == 'darwin' and platform_machine == 'x86_64'",
        "numpy>=2.0",
        "pillow>=10.1",
        "platformdirs>=4.0",
        "psutil>=5.9.5",
        "pyDatalog==0.22.4",
        "rich>=13.7",
        "xxhash>=3.4",
    ],
    extras_require={
        "report": ["markdown-it-py>=3", "typst>=0.13.1"],
        "play": ["nicegui>=4.2,<5"],
        "cluster": ["dask[distributed]>=2024.8"],
        "test": [
            *("hypothesis>=6.100", "playwright>=1.55", "pypdf>=6", "pytest>=8", "pytest-xdist"),
            "psutil>=6",
            *("ipykernel>=6", "nbclient>=0.10", "nbformat>=5"),  # to run the example notebook
        ],
        "lint": ["mypy", "ruff", "types-psutil"],
    },
    entry_points={"console_scripts": ["tilelogic = tilelogic.cli.main:main"]},
)
