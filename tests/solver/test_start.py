"""The kernel is compiled once, says so, and does not need anywhere to write."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import tilerummy
from tilerummy.solver import COMPILING, warm_up


def python(code, **environment):
    return subprocess.run(
        [sys.executable, "-c", code],
        env=os.environ | {"LANGUAGE": "en"} | environment,
        capture_output=True,
        text=True,
        check=True,
    )


def solve_once(**environment):
    code = "from tilerummy.cli.main import app; app(['solve', '--rack', 'R1-3', '--json'])"
    result = python(code, **environment)
    assert json.loads(result.stdout)["tiles"] == 3
    return result.stderr


def test_the_command_and_the_steps_load_no_numba():
    code = """
import sys, tilerummy.cli.main
from tilerummy import Position, solver
print(len(solver.steps(Position.parse("", "R1-3"), "R1-3")), "numba" in sys.modules)
"""
    assert python(code).stdout == "1 False\n"


def test_a_warm_start_compiles_nothing():
    warm_up()
    assert COMPILING not in solve_once()


@pytest.mark.slow
def test_a_read_only_install_compiles_and_says_so(tmp_path):
    package = tmp_path / "tilerummy"
    shutil.copytree(
        Path(tilerummy.__file__).parent, package, ignore=shutil.ignore_patterns("__pycache__")
    )
    # A file in the place of each cache folder stops even root, whom permissions would not.
    blocker = package / "solver" / "kernel" / "__pycache__"
    blocker.touch()
    nowhere = dict.fromkeys(["HOME", "XDG_CACHE_HOME", "NUMBA_CACHE_DIR"], str(blocker))
    # Unoptimised code is quicker to compile.
    assert COMPILING in solve_once(PYTHONPATH=str(tmp_path), NUMBA_OPT="0", **nowhere)
    assert not list(tmp_path.rglob("*.nbi"))
