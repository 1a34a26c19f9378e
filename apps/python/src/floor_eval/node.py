"""Runs the bundled CLI."""

import functools
import os
import shutil
import subprocess
from collections.abc import Sequence
from pathlib import Path

from .errors import NodeNotFoundError

_CLI = Path(__file__).parent / "cli" / "dist" / "floor.js"
_OLDEST_NODE = 20
_GRACE_SECONDS = 3


@functools.cache
def _major_version(node: str) -> int:
    printed = subprocess.run([node, "--version"], capture_output=True, text=True, check=False).stdout
    major = printed.lstrip("v").split(".")[0]
    return int(major) if major.isdigit() else 0


def _find_node() -> str:
    node = shutil.which("node")
    if node is None or _major_version(node) < _OLDEST_NODE:
        found = "there is no `node` on the PATH" if node is None else f"{node} is not"
        raise NodeNotFoundError(f"Floor needs Node {_OLDEST_NODE} or later, and {found}. See nodejs.org.")
    return node


def run_cli(arguments: Sequence[str], folder: Path) -> subprocess.CompletedProcess[str]:
    """The CLI writes its reports into the folder, and names keywords in them and in its faults."""
    command = [_find_node(), str(_CLI), *arguments]
    env = {**os.environ, "FLOOR_PYTHON_FOLDER": str(folder)}
    pipe = subprocess.PIPE
    with subprocess.Popen(
        command, stdin=subprocess.DEVNULL, stdout=pipe, stderr=pipe, env=env, encoding="utf-8"
    ) as cli:
        try:
            stdout, stderr = cli.communicate()
        except BaseException:
            # A notebook interrupts only Python. Asked to end, the CLI leaves no half-written file.
            cli.terminate()
            try:
                cli.wait(_GRACE_SECONDS)
            except subprocess.TimeoutExpired:
                cli.kill()
                cli.wait()
            raise
    return subprocess.CompletedProcess(command, cli.returncode, stdout, stderr)
