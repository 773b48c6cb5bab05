"""The manual and the types say what the package does."""

from __future__ import annotations

import re
import shutil
from pathlib import Path
from typing import Any

import pytest

import tabiya
from samples import run_python
from tabiya._options import FILTERS

MANUAL = Path(__file__).parents[3] / "docs" / "python.md"


def test_the_examples_run(club: Path, tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    # The later ones need a site or a cluster.
    on_one_machine = MANUAL.read_text(encoding="utf-8").partition("## Downloads")[0]
    examples = re.findall(r"```python\n(.*?)```", on_one_machine, re.DOTALL)
    assert len(examples) >= 5
    assert not any("download" in example or "://" in example for example in examples)
    # A file is unpacked by what it holds, so a plain one can stand in for the dump.
    shutil.copy(club, tmp_path / "dump.pgn.zst")
    shutil.copy(club, tmp_path / "mine.pgn")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("MPLBACKEND", "agg")
    names: dict[str, Any] = {}
    exec("\n".join(examples).replace("nodes=100_000", 'nodes=1000, engine="builtin"'), names)
    assert names["blunders"]["percent"].max() > 0
    assert (tmp_path / "blunders.png").stat().st_size > 0
    assert names["report"]["games"] == 3
    assert names["planes"].shape == (names["train"].height, 12, 8, 8)
    assert names["planes"][0, 0, 1].tolist() == [1] * 8
    assert names["planes"][0, 11, 7, 4] == 1
    assert (tmp_path / "back.pgn").read_text(encoding="utf-8").count("[Event ") == 1


def test_the_manual_names_every_shared_keyword() -> None:
    named = set(re.findall(r"`(\w+)", MANUAL.read_text(encoding="utf-8")))
    assert set(FILTERS) < tabiya.Options.__annotations__.keys() <= named


def test_dask_is_imported_only_when_it_is_used() -> None:
    code = """
import sys
sys.modules["distributed"] = None
import tabiya
print(tabiya.__version__)
tabiya.dask
"""
    done = run_python(code)
    assert done.stdout == f"{tabiya.__version__}\n"
    assert done.stderr.endswith("tabiya.dask needs Dask: install tabiya[dask]\n")
