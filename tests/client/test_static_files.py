"""A folder of stylesheets is sent as one."""

import asyncio
import os

import pytest
from starlette.exceptions import HTTPException

from tilerummy.web.static_files import Static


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
    assert (first.body, first.media_type) == (b"a {}\nb {}\n", "text/css")
    assert get(files, "css/page.css", etag=first.headers["etag"]).status_code == 304

    (folder / "a.css").write_text("i {}\n")
    os.utime(folder / "a.css", (0, 0))
    assert get(files, "css/page.css", etag=first.headers["etag"]).body == b"i {}\nb {}\n"
    for path, method, status in (("css/other.css", "GET", 404), ("css/page.css", "POST", 405)):
        with pytest.raises(HTTPException, match=str(status)):
            get(files, path, method)
