"""A build hook that puts the workflow, and the commit that it came from, in the wheel as wayfit/bundled/."""

import runpy
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

BUNDLED = [
    *("Snakefile", "config.yaml", "pyproject.toml", "examples/grid/*.csv"),
    *("workflow/**/*", "scripts/*.py", "envs/*", "reference/paper.yaml"),
]


class BundleWorkflow(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self.scratch = tempfile.TemporaryDirectory()
        if version == "editable":  # which uses the checkout's own files
            return
        root = Path(self.root)
        for pattern in BUNDLED:
            for path in filter(Path.is_file, root.glob(pattern)):
                build_data["force_include"][str(path)] = f"wayfit/bundled/{path.relative_to(root).as_posix()}"
        installation = runpy.run_path(str(root / "lib" / "wayfit" / "running" / "installation.py"))
        if commit := installation["commit"]():
            note = Path(self.scratch.name, "commit.txt")
            note.write_text(commit, encoding="utf-8")
            build_data["force_include"][str(note)] = "wayfit/bundled/commit.txt"

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self.scratch.cleanup()
