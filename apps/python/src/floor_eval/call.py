"""Turns a call into a command line, and what the command prints into a result or an error."""

import json
import os
import tempfile
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, Literal, TypeAlias

from .errors import FloorError, InputError, Problem, wrong_argument
from .node import run_cli
from .result import Result
from .tables import each_table, path_of

Kind: TypeAlias = Literal["arguments", "argument", "tables", "table", "values", "value", "scale", "on", "off"]
"""How a parameter reaches the CLI. `on` and `off` are switches, by their default."""

_BAD_INPUT = 2


def _flag(name: str) -> str:
    return "--" + name.rstrip("_").replace("_", "-")


def _words(name: str, kind: Kind, value: Any, folder: Path) -> list[str]:
    flag = _flag(name)
    if kind in ("on", "off"):
        if value not in (True, False):
            raise wrong_argument(name, "is either True or False")
        return [] if value == (kind == "on") else [flag if value else f"--no-{flag[2:]}"]

    if kind in ("arguments", "argument", "tables", "table"):
        groups = value if kind == "arguments" else [value]
        tables = [table for group in groups for table in each_table(group)] if kind.endswith("s") else groups
        stems = [name] if len(tables) == 1 else [f"{name}-{at + 1}" for at in range(len(tables))]
        paths = [path_of(table, folder / stem, name) for table, stem in zip(tables, stems, strict=True)]
        if kind.startswith("table"):
            return [f"{flag}={path}" for path in paths]
        return [f"./{path}" if path.startswith("-") else path for path in paths]

    if isinstance(value, str) or not isinstance(value, Iterable):
        word = str(os.fspath(value) if isinstance(value, os.PathLike) else value)
        # No shell does this for a path to write to, which would make a folder named "~".
        return [f"{flag}={Path(word).expanduser() if word.startswith(('~/', f'~{os.sep}')) else word}"]
    if kind == "value":
        raise wrong_argument(name, "takes one value")
    return (
        [f"{flag}={'-'.join(map(str, value))}"] if kind == "scale" else [f"{flag}={each}" for each in value]
    )


def _problem(fault: Mapping[str, Any], keywords: Iterable[str]) -> Problem:
    key = str(fault.get("option")).lower()
    option = next((keyword for keyword in keywords if keyword.replace("_", "") == key), None)
    place = {key: fault.get(key) for key in ("file", "row", "column")}
    return Problem(fault["code"], fault["message"], option, **place)


def call(job: str, given: Mapping[str, Any], kinds: Mapping[str, Kind]) -> Result:
    with tempfile.TemporaryDirectory(prefix="floor-") as name:
        folder = Path(name)
        words = [job, "--json", "--quiet"]
        for parameter, kind in kinds.items():
            if given[parameter] is not None:
                words += _words(parameter, kind, given[parameter], folder)
        ended = run_cli(words, folder)

        # Data from memory is then named by its parameter, and the same call gives the same result.
        prefix = f"{folder}{os.sep}"
        try:
            printed = json.loads(ended.stdout.replace(json.dumps(prefix, ensure_ascii=False)[1:-1], ""))
        except json.JSONDecodeError:
            raise FloorError(f"Floor ended with status {ended.returncode}.\n{ended.stderr}") from None
        if ended.returncode == _BAD_INPUT:
            error = printed["error"]
            raise InputError(error["message"], [_problem(fault, kinds) for fault in error["problems"]])
        if ended.returncode not in (0, 1):
            raise FloorError(ended.stderr.strip())
        html, markdown, text = (
            (folder / f"report.{form}").read_text("utf-8").replace(prefix, "")
            for form in ("html", "md", "txt")
        )
        return Result(printed, good=ended.returncode == 0, html=html, markdown=markdown, text=text)
