#!/usr/bin/env python3
"""Fails if anything that a release offered is gone or has changed.

Usage: compatible.py PROGRAM           compare the checkout with .ci/released
       compatible.py PROGRAM --freeze  make the checkout the release to compare with
"""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

RELEASED = Path(__file__).parent / "released"
LISTINGS = Path(__file__).parent.parent / "docs" / "api"

# A signature names a type by where it is defined, which may be a private module.
PRIVATE_PATH = re.compile(r"\b(tabiya_\w+)(?:::[a-z_][a-z0-9_]*)+(?=::[A-Z])")
DECLARATION = re.compile(r"^(#\[\w+\] )?pub (mod|struct|enum|trait|type|use) ")
EXHAUSTIVE_ENUM = re.compile(r"^pub enum ([\w:]+)")
EXHAUSTIVE_STRUCT = re.compile(r"^pub struct ([\w:]+)")
OPAQUE_ITERATOR = re.compile(r"^(.* -> )impl ([\w:]+::Iterator)<Item = (.*)>((?: \+ [\w:]+)*)$")
LIFETIME = re.compile(r"<'\w+>")
# Callers see these through an `impl Trait`, though the listing does not show them.
AUTO_TRAITS = ["core::marker::Send", "core::marker::Sync", "core::marker::Unpin"]


def items(folder: Path) -> set[str]:
    lines = (line for file in folder.glob("*.txt") for line in file.read_text().splitlines())
    return {line if DECLARATION.match(line) else PRIVATE_PATH.sub(r"\1", line) for line in lines}


def members(name: str, listing: set[str]) -> set[str]:
    """The variants of an enum, or the public fields of a struct."""
    return {line for line in listing if line.startswith(f"pub {name}::")}


def has_named_iterator(line: str, listing: set[str]) -> bool:
    """Whether a function that gave an `impl Iterator` now gives a type that does as much."""
    if not (found := OPAQUE_ITERATOR.match(line)):
        return False
    head, iterator, item, bounds = found.groups()
    traits = [iterator, *bounds.split(" + ")[1:], *AUTO_TRAITS]
    plain = {LIFETIME.sub("", other) for other in listing}
    names = (other.removeprefix(head) for other in listing if other.startswith(head))
    return any(
        LIFETIME.sub("", f"pub type {name}::Item = {item}") in plain
        and all(LIFETIME.sub("", f"impl {trait} for {name}") in plain for trait in traits)
        for name in names
    )


def api_breaks() -> list[str]:
    old, new = items(RELEASED / "api"), items(LISTINGS)
    gone = (line for line in old - new if not has_named_iterator(line, new))
    breaks = [f"gone or changed: {line}" for line in gone]
    for line in old:
        # A user's `match` or struct literal names every member.
        if found := EXHAUSTIVE_ENUM.match(line) or EXHAUSTIVE_STRUCT.match(line):
            before = members(found[1], old)
            added = members(found[1], new) - before if before else set()
            breaks += [f"added to an exhaustive type: {member}" for member in added]
    return breaks


def output(*command: str) -> str:
    return subprocess.run(command, capture_output=True, check=True, text=True).stdout


def features() -> set[str]:
    """Each feature of each package, and each that is on by default."""
    metadata = json.loads(output("cargo", "metadata", "--no-deps", "--format-version=1"))
    found = set()
    for package in metadata["packages"]:
        name, own = package["name"], package["features"]
        found |= {f"{name} feature {feature}" for feature in own}
        found |= {f"{name} default {feature}" for feature in own.get("default", [])}
    return found


def flags(program: str) -> set[str]:
    """Each command, and each flag in its help."""
    commands = output(program, "--help").partition("Commands:")[2].partition("\n\n")[0]
    found = set()
    for command in set(re.findall(r"^  (\w+)", commands, re.MULTILINE)) - {"help"}:
        found.add(f"tabiya {command}")
        text = output(program, command, "--help")
        for names in re.findall(r"^ {2,6}(?:(-\w), )?(--[\w-]+)", text, re.MULTILINE):
            found |= {f"tabiya {command} {name}" for name in names if name}
    return found


def main() -> int:
    offered = features() | flags(sys.argv[1])
    if sys.argv[2:] == ["--freeze"]:
        shutil.copytree(LISTINGS, RELEASED / "api", dirs_exist_ok=True)
        (RELEASED / "offered.txt").write_text("".join(f"{line}\n" for line in sorted(offered)))
        return 0
    promised = set((RELEASED / "offered.txt").read_text().splitlines())
    breaks = api_breaks() + [f"gone: {line}" for line in promised - offered]
    for line in sorted(breaks):
        print(line, file=sys.stderr)
    return 1 if breaks else 0


if __name__ == "__main__":
    sys.exit(main())
