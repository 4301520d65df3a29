"""The files under /static. Scripts and stylesheets are sent without their comments."""

import os
import re
from functools import cache
from hashlib import sha256
from pathlib import Path

from fastapi import Response
from fastapi.staticfiles import StaticFiles
from starlette.datastructures import Headers
from starlette.staticfiles import NotModifiedResponse
from starlette.types import Scope

STATIC = Path(__file__).parent / "static"
_MEDIA_TYPES = {".css": "text/css", ".js": "text/javascript"}
# Only a comment that begins its line, which no parser is needed to find. A string that ran over
# several lines could hold the like, so a test sees that the client has none.
_COMMENT = re.compile(r"^ *(?:/\*.*?\*/|//[^\n]*)", re.DOTALL | re.MULTILINE)


class Static(StaticFiles):
    """A large stylesheet is written as a folder: /static/css/play.css is the files of css/play/,
    in the order of their names. Sent apart, each would add a request to a first visit."""

    def __init__(self, directory: Path = STATIC) -> None:
        super().__init__(directory=directory)
        folders = (path for path in (directory / "css").iterdir() if path.is_dir())
        self._folders = {Path("css", f"{folder.name}.css"): folder for folder in folders}

    async def get_response(self, path: str, scope: Scope) -> Response:
        folder = self._folders.get(Path(path))
        if not folder or scope["method"] not in ("GET", "HEAD"):
            return await super().get_response(path, scope)
        return self._source_response(sorted(folder.glob("*.css")), scope)

    def file_response(
        self,
        full_path: str | os.PathLike[str],
        stat_result: os.stat_result,
        scope: Scope,
        status_code: int = 200,
    ) -> Response:
        if Path(full_path).suffix in _MEDIA_TYPES:
            return self._source_response([Path(full_path)], scope)
        return super().file_response(full_path, stat_result, scope, status_code)

    def _source_response(self, parts: list[Path], scope: Scope) -> Response:
        text, etag = _joined(*((part, part.stat().st_mtime) for part in parts))
        response = Response(text, media_type=_MEDIA_TYPES[parts[0].suffix], headers={"etag": etag})
        if self.is_not_modified(response.headers, Headers(scope=scope)):
            return NotModifiedResponse(response.headers)
        return response


def without_comments(source: str) -> str:
    """Each line keeps its number, so that a browser's error still points into the source."""
    return _COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), source)


@cache
def _joined(*parts: tuple[Path, float]) -> tuple[str, str]:
    """The text and its ETag. Each part comes with its time, so that an edit shows at once."""
    text = "".join(without_comments(part.read_text("utf-8")) for part, _ in parts)
    return text, f'"{sha256(text.encode()).hexdigest()[:16]}"'
