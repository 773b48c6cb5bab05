"""The files that a call stands for, named so that a worker finds them."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from .._options import Paths, expand, source_of


def files_of(paths: Paths, options: Mapping[str, Any]) -> list[Path]:
    """Each file, in order. An archive counts as one. This also checks the options."""
    files: list[Path] = []
    for path in expand(paths):
        source = source_of(path, options)
        if source.bytes is None:
            raise ValueError(f"{path} is a pipe, which the workers cannot read")
        files += dict.fromkeys(on_disk(Path(name).absolute()) for name in source.paths)
    return files


def on_disk(name: Path) -> Path:
    """The name of a file in an archive goes on from the archive's own."""
    return next((folder for folder in name.parents if folder.is_file()), name)


def refuse(options: Mapping[str, Any], names: Iterable[str], why: str) -> None:
    for name in names:
        if options.get(name) is not None and options[name] is not False:
            raise ValueError(f"{name} cannot be used on a cluster, {why}")
