"""Which saved games a command means."""

import pytest
from typer.testing import CliRunner

from tilerummy.cli import launch, serve
from tilerummy.cli.main import app


@pytest.mark.parametrize(
    "before, after, meant",
    [([], [], "variable"), (["--data", "first"], [], "first")]
    + [(before, ["--data", "last"], "last") for before in ([], ["--data", "first"])],
)
def test_an_option_wins_over_its_variable_wherever_it_stands(
    before, after, meant, tmp_path, monkeypatch
):
    def run(*command):
        variables = {"TILERUMMY_DATA": "variable", "TILERUMMY_DATABASE": None}
        return CliRunner().invoke(app, [*before, *command, *after], env=variables).output

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(serve, "start_compiling", lambda: None)
    monkeypatch.setattr(launch, "launch", lambda data, **_: print(data))
    assert run("serve").strip() == meant
    assert str(tmp_path / meant / "games.sqlite") in run("admin", "status")
