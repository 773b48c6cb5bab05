"""A review in shards, on a cluster."""

from __future__ import annotations

import queue
import uuid
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import distributed

from .._options import (
    Options,
    Paths,
    StrPath,
    expand,
    filters_of,
    listed,
    path_text,
    reading_of,
    whole,
)
from .._review import NO_STOCKFISH, EngineChoice, EngineOptions, limit_of
from .._watcher import Watcher, warn_at_caller
from ._files import files_of, refuse
from ._folder import claim, fingerprint, shard_path
from ._shard import Findings, Job, identify, review_shard

if TYPE_CHECKING:
    from typing_extensions import Unpack

# So many have names of one length, which sort in order.
MOST_SHARDS = 99_999
TICK_SECONDS = 0.1


def review(
    paths: Paths,
    folder: StrPath,
    *,
    shards: int,
    client: distributed.Client | None = None,
    engine: StrPath | None = None,
    nodes: int | None = None,
    depth: int | None = None,
    time: float | None = None,
    option: EngineOptions | None = None,
    engine_arg: str | Iterable[str] = (),
    engine_dir: StrPath | None = None,
    syzygy: StrPath | None = None,
    skip_reviewed: bool = False,
    **options: Unpack[Options],
) -> list[Path]:
    """Reviews games on a cluster, into one PGN file for each shard, and gives those files.

    Shard K of N has every Nth game of the input, from the Kth. Its file appears only when it is
    whole. A second run does only what is missing, and refuses a folder that was made with other
    inputs or settings. The keywords that are not listed here are those of `tabiya.review`.

    Args:
        paths: The games. The workers must see them under the same paths.
        folder: Where the shards go. The caller and all workers must share it.
        shards: How many tasks there are. A few for each thread of the cluster keep it busy.
        client: The cluster's client. The default is the current one.
        options: The keywords of `tabiya.Options`, but for `limit` and `shard`. `jobs` is the
            number of engines in each task, and is 1 by default. `progress` counts shards.
    """
    refuse(options, ["limit", "shard"], "since each shard reads alone; sample takes a part")
    whole("shards", shards, 1, MOST_SHARDS)
    given = listed(options)
    target = Path(path_text(folder)).absolute()
    inputs = expand(paths)
    files = files_of(inputs, given)
    keep_apart(inputs, files, target)
    settings = limit_of(nodes, depth, time) | {"skip_reviewed": bool(skip_reviewed)}
    if syzygy is not None:
        settings["syzygy"] = str(Path(path_text(syzygy)).absolute())
    choice = anchored(EngineChoice.of(engine, engine_arg, engine_dir, option))
    client = client or distributed.default_client()

    with Watcher(given, " shards", warn_at_caller()) as watcher:
        engine_name, is_builtin = client.submit(identify, choice, pure=False).result()
        if is_builtin and engine is None:
            watcher.note(NO_STOCKFISH)
        job = Job(
            files=files,
            sizes=[file.stat().st_size for file in files],
            folder=target,
            shards=shards,
            choice=choice,
            engine_name=engine_name,
            settings=settings,
            options=for_workers(given),
            stop_event=f"tabiya-stop-{uuid.uuid4().hex}",
        )
        claim(target, settings_of(job))
        run(client, job, watcher)
    return [shard_path(target, number, shards) for number in range(1, shards + 1)]


def keep_apart(inputs: list[str], files: list[Path], folder: Path) -> None:
    """A second run must not take the shards of the first for games to review."""
    real = folder.resolve()
    is_inside = any(real.is_relative_to(Path(path).resolve()) for path in inputs)
    has_shard = any(
        file.match("shard-*-of-*.pgn") and file.resolve().parent == real for file in files
    )
    if is_inside or has_shard:
        raise ValueError(f"{folder} is among the inputs; the shards need a folder outside them")


def for_workers(options: Mapping[str, Any]) -> dict[str, Any]:
    """The caller's list and function stay here, and Dask runs a task on each core already."""
    errors = "raise" if options.get("errors") == "raise" else "warn"
    return {**options, "errors": errors, "progress": False, "jobs": options.get("jobs") or 1}


def anchored(choice: EngineChoice) -> EngineChoice:
    """A worker has another working folder. A bare name is still looked up on each worker."""
    if choice.engine and Path(choice.engine).name != choice.engine:
        choice = replace(choice, engine=str(Path(choice.engine).absolute()))
    if choice.engine_dir:
        choice = replace(choice, engine_dir=str(Path(choice.engine_dir).absolute()))
    return choice


def settings_of(job: Job) -> Mapping[str, Any]:
    """All that the shards' bytes depend on."""
    return {
        "shards": job.shards,
        "engine": job.engine_name,
        "engine_arg": job.choice.engine_arg,
        "engine_dir": job.choice.engine_dir,
        "option": dict(job.choice.option),
        **job.settings,
        "filters": filters_of(job.options),
        **reading_of(job.options),
        "inputs": [fingerprint(file) for file in job.files],
    }


def run(client: distributed.Client, job: Job, watcher: Watcher) -> None:
    numbers = range(1, job.shards + 1)
    missing = [it for it in numbers if not shard_path(job.folder, it, job.shards).exists()]
    futures = client.map(review_shard, [job] * len(missing), missing, pure=False)
    ended: queue.SimpleQueue[distributed.Future[Findings]] = queue.SimpleQueue()
    told: set[str] = set()
    try:
        for future in futures:
            future.add_done_callback(ended.put)
        done = job.shards - len(missing)
        while done < job.shards:
            watcher.advance(done, job.shards)
            try:
                future = ended.get(timeout=TICK_SECONDS)
            except queue.Empty:
                continue
            tell(watcher, future.result(), told)
            done += 1
        watcher.advance(done, job.shards)
    except BaseException:
        if client.status == "running":
            distributed.Event(job.stop_event, client).set()
            client.cancel(futures)
        raise


def tell(watcher: Watcher, findings: Findings, told: set[str]) -> None:
    """What is wrong with a whole file or a filter, every shard finds. It is told once."""
    for error in findings.bad_games:
        if str(error) not in told:
            watcher.add(error)
    for warning in findings.warnings:
        if str(warning) not in told:
            watcher.show(warning)
    told.update(map(str, [*findings.bad_games, *findings.warnings]))
