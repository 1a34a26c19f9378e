"""Builds the CLI that the wheel holds."""

import shutil
import subprocess
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class BuildTheCli(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        node = shutil.which("node")
        if node is None:
            raise RuntimeError("Building floor-eval needs Node 20.19+, 22.13+ or 24+, and npm, on the PATH.")
        subprocess.run([node, Path(self.root, "../../tooling/scripts/floor.js"), "--version"], check=True)
