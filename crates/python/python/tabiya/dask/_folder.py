"""The folder of a review's shards, and the settings that it was made with."""

from __future__ import annotations

import hashlib
import json
import os
import uuid
from collections.abc import Mapping
from pathlib import Path
from typing import Any

SETTINGS = "tabiya-settings.json"
VERSION = 1
# Enough for several hundred thousand inputs.
MOST_SETTINGS_BYTES = 64 << 20


def shard_path(folder: Path, number: int, shards: int) -> Path:
    return folder / f"shard-{number:05}-of-{shards:05}.pgn"


def fingerprint(file: Path) -> str:
    """Goes by the bytes, so that an input may be moved or copied, but not changed."""
    digest = hashlib.sha256()
    with file.open("rb") as reader:
        while block := reader.read(1 << 20):
            digest.update(block)
    return digest.hexdigest()


def claim(folder: Path, settings: Mapping[str, Any]) -> None:
    """Makes sure that all shards in the folder, now and later, have these settings."""
    path = folder / SETTINGS
    text = json.dumps({"version": VERSION, **settings}, indent=2) + "\n"
    folder.mkdir(parents=True, exist_ok=True)
    if path.exists():
        compare(folder, read(path), json.loads(text))
        return
    if any(folder.glob("shard-*-of-*.pgn")):
        raise ValueError(f"{folder} has shards but no {SETTINGS}, so their settings are unknown")
    draft = folder / f"{SETTINGS}.{uuid.uuid4().hex}"
    with draft.open("w", encoding="utf-8") as writer:
        writer.write(text)
        writer.flush()
        os.fsync(writer.fileno())
    draft.replace(path)


def read(path: Path) -> dict[str, Any]:
    if path.stat().st_size > MOST_SETTINGS_BYTES:
        raise ValueError(f"{path} has over {MOST_SETTINGS_BYTES >> 20} MiB, which no run writes")
    try:
        settings = json.loads(path.read_bytes())
    except (ValueError, RecursionError) as error:
        raise ValueError(f"{path} is damaged: {error}") from None
    if not isinstance(settings, dict):
        raise ValueError(f"{path} is damaged: it holds no settings")
    if settings.get("version") != VERSION:
        raise ValueError(f"{path} is of another release; finish the review with that")
    return settings


def compare(folder: Path, old: Mapping[str, Any], new: Mapping[str, Any]) -> None:
    changes = [
        "the input files have changed"
        if name == "inputs"
        else f"{name} was {old.get(name)!r} and is now {value!r}"
        for name, value in new.items()
        if old.get(name) != value
    ]
    if changes:
        raise ValueError(
            f"{folder} was made with other settings: {'; '.join(changes)}. "
            "Use the same settings, or another folder."
        )
