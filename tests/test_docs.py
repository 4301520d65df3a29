"""The manual's examples run, and its links lead somewhere."""

import re
import shlex
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [*sorted(ROOT.glob("*.md")), *sorted((ROOT / "docs").glob("*.md"))]
RUMMY = Path(sysconfig.get_path("scripts"), "rummy")


def blocks(page, kind):
    return re.findall(rf"^```{kind}\n(.*?)^```", page.read_text("utf-8"), re.DOTALL | re.MULTILINE)


def pages_with(kind):
    return pytest.mark.parametrize(
        "page", [page for page in PAGES if blocks(page, kind)], ids=lambda page: page.name
    )


@pages_with("python")
def test_python_examples_run(page, tmp_path):
    script = tmp_path / "example.py"
    script.write_text("\n".join(blocks(page, "python")), "utf-8")
    run = subprocess.run([sys.executable, script], cwd=tmp_path, capture_output=True, text=True)
    assert run.returncode == 0, run.stderr


@pages_with("console")
def test_commands_print_what_is_shown(page):
    for block in blocks(page, "console"):
        for command, shown in re.findall(r"^\$ (?:uv run )?rummy (.*)\n([^$]*)", block, re.M):
            arguments = [RUMMY, *shlex.split(command)]
            run = subprocess.run(arguments, capture_output=True, encoding="utf-8")
            assert run.stdout.strip() == shown.strip(), command


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    targets = re.findall(r'(?:\]\(|src=")(?!https?:|#)([^)#"]+)', page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
