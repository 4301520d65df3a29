"""Runs the client's own tests, which need Node but no browser. `npm test` runs them alone."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest


@pytest.mark.skipif(not shutil.which("node") and not os.environ.get("CI"), reason="No Node found.")
@pytest.mark.parametrize(
    "path", sorted(Path(__file__).parent.glob("*.test.js")), ids=os.path.basename
)
def test_in_node(path):
    run = subprocess.run(
        ["node", "--test", path], capture_output=True, encoding="utf-8", check=False
    )
    assert run.returncode == 0, run.stdout + run.stderr
