"""Scripts and stylesheets are sent without comments, and a folder of stylesheets as one."""

import asyncio
import os

import pytest
from starlette.exceptions import HTTPException

from tilerummy.web.static_files import STATIC, Static, without_comments


def get(files, path, method="GET", etag=""):
    scope = {"type": "http", "method": method, "headers": [(b"if-none-match", etag.encode())]}
    return asyncio.run(files.get_response(os.path.normpath(path), scope))


def test_a_folder_is_one_stylesheet_that_follows_edits_to_its_parts(tmp_path):
    folder = tmp_path / "css" / "page"
    folder.mkdir(parents=True)
    (folder / "b.css").write_text("/* Last. */\nb {}\n")
    (folder / "a.css").write_text("a {}\n")
    files = Static(tmp_path)
    first = get(files, "css/page.css")
    assert (first.body, first.media_type) == (b"a {}\n\nb {}\n", "text/css")
    assert get(files, "css/page.css", etag=first.headers["etag"]).status_code == 304

    (folder / "a.css").write_text("i {}\n")
    os.utime(folder / "a.css", (0, 0))
    assert get(files, "css/page.css", etag=first.headers["etag"]).body == b"i {}\n\nb {}\n"
    for path, method, status in (("css/other.css", "GET", 404), ("css/page.css", "POST", 405)):
        with pytest.raises(HTTPException, match=str(status)):
            get(files, path, method)


def test_a_script_loses_its_comments_and_keeps_its_line_numbers(tmp_path):
    (tmp_path / "css").mkdir()
    code = 'const link = "https://a/*b*/";\n'
    (tmp_path / "a.js").write_text(f"/**\n * Why.\n */\n  // How.\n{code}/** @type {{T}} */ (x);\n")
    sent = get(Static(tmp_path), "a.js")
    assert (sent.body.decode(), sent.media_type) == (f"\n\n\n\n{code} (x);\n", "text/javascript")


def test_no_string_runs_over_lines_where_it_could_be_taken_for_a_comment():
    for path in STATIC.rglob("*.js"):
        for line in without_comments(path.read_text("utf-8")).splitlines():
            assert line.partition("/**")[0].count("`") % 2 == 0, f"{path}: {line}"
