"""The files under /static. A large stylesheet is written as a folder, and sent as one file."""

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
_COMMENT = re.compile(r"/\*.*?\*/\s*", re.DOTALL)


class Static(StaticFiles):
    """/static/css/play.css is the files of css/play/, in the order of their names.

    Sent apart, each part would add a request and some 800 bytes to a first visit.
    """

    def __init__(self, directory: Path = STATIC) -> None:
        super().__init__(directory=directory)
        folders = (path for path in (directory / "css").iterdir() if path.is_dir())
        self._folders = {Path("css", f"{folder.name}.css"): folder for folder in folders}

    async def get_response(self, path: str, scope: Scope) -> Response:
        folder = self._folders.get(Path(path))
        if not folder or scope["method"] not in ("GET", "HEAD"):
            return await super().get_response(path, scope)
        css, etag = _joined(*((part, part.stat().st_mtime) for part in folder.glob("*.css")))
        response = Response(css, media_type="text/css", headers={"etag": etag})
        if self.is_not_modified(response.headers, Headers(scope=scope)):
            return NotModifiedResponse(response.headers)
        return response


@cache
def _joined(*parts: tuple[Path, float]) -> tuple[str, str]:
    """The stylesheet and its ETag. Each part comes with its time, so that an edit shows at once."""
    css = "".join(_COMMENT.sub("", part.read_text("utf-8")) for part, _ in sorted(parts))
    return css, f'"{sha256(css.encode()).hexdigest()[:16]}"'
