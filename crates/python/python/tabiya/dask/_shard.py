"""What a worker does in a review."""

from __future__ import annotations

import time
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import distributed

from .. import _native
from .._errors import BadGameError, EngineError, TabiyaWarning
from .._options import source_of
from .._review import EngineChoice
from .._watcher import Watcher
from ._folder import shard_path

# How often a shard asks the scheduler whether it is still wanted.
POLL_SECONDS = 1.0


@dataclass(frozen=True)
class Job:
    """What all shards of a review have in common."""

    files: list[Path]
    sizes: list[int]
    folder: Path
    shards: int
    choice: EngineChoice
    engine_name: str
    settings: Mapping[str, Any]
    options: Mapping[str, Any]
    stop_event: str


@dataclass
class Findings:
    """What the caller is told when a shard has ended."""

    bad_games: list[BadGameError] = field(default_factory=list)
    warnings: list[TabiyaWarning] = field(default_factory=list)


class StoppedError(Exception):
    """The caller has given up the run."""


class Stop:
    """Dask cannot end a task that runs, so a shard looks for the caller's sign itself."""

    def __init__(self, event: str) -> None:
        self._event = distributed.Event(event)
        self._next_poll = 0.0

    def check(self, *_: object) -> None:
        if time.monotonic() >= self._next_poll:
            self._next_poll = time.monotonic() + POLL_SECONDS
            if self._event.is_set():
                raise StoppedError


def identify(choice: EngineChoice) -> tuple[str, bool]:
    """The name of this worker's engine, and whether it is the built-in one."""
    engine = choice.find()
    return engine.ask_name(), engine.is_builtin


def review_shard(job: Job, number: int) -> Findings:
    """Dask runs this again if its worker dies. It then carries on from the shard's resume file."""
    stop = Stop(job.stop_event)
    output = shard_path(job.folder, number, job.shards)
    while not output.exists():
        stop.check()
        try:
            return write_shard(job, number, output, stop)
        except BlockingIOError:
            # A task of an earlier run, or of a worker that was taken for dead, is still at it.
            time.sleep(POLL_SECONDS)
    return Findings()


def write_shard(job: Job, number: int, output: Path, stop: Stop) -> Findings:
    if not job.folder.is_dir():
        raise FileNotFoundError(f"a worker cannot see {job.folder}, which must be a shared folder")
    for file, size in zip(job.files, job.sizes, strict=True):
        if file.stat().st_size != size:
            raise ValueError(f"a worker's {file} is not the file that the review began with")
    engine = job.choice.find()
    if (name := engine.ask_name()) != job.engine_name:
        raise EngineError(f"one worker's engine is {job.engine_name}, and another's is {name}")

    findings = Findings()
    errors = "raise" if job.options["errors"] == "raise" else findings.bad_games
    own = {"shard": f"{number}/{job.shards}", "errors": errors, "progress": stop.check}
    options = {**job.options, **own}
    settings = {"syzygy": None, **job.settings, "start_over": False, "json": False, "html": None}
    with Watcher(options, " moves", findings.warnings.append) as watcher:
        _native.review(source_of(job.files, options), str(output), engine, settings, watcher)
    return findings
