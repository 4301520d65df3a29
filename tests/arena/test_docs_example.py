import json
import re
import subprocess
import sysconfig
from pathlib import Path

PAGE = (Path(__file__).parents[2] / "docs" / "bots.md").read_text(encoding="utf-8")


def test_the_docs_take_a_programmer_from_an_empty_folder_to_the_arena(tmp_path):
    (tmp_path / "mybot.py").write_text(re.search(r"```python\n(.*?)```", PAGE, re.S)[1])
    program, *arguments = re.search(r"```sh\n(.*?)```", PAGE, re.S)[1].split()
    command = [Path(sysconfig.get_path("scripts"), program), *arguments, "--jobs", "1", "--json"]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, check=True)
    mine = json.loads(run.stdout)["players"][0]
    assert (mine["bot"], mine["forfeits"]) == ("mybot:Thrifty", 0)
    assert mine["win_rate"] > 0.5
