"""The pages of the manual that the site itself shows, as NAME.LANGUAGE.md in this folder."""

from functools import cache
from pathlib import Path

from markupsafe import Markup


@cache
def as_html(name: str, language: str) -> Markup:
    from markdown_it import MarkdownIt  # Few servers are ever asked, so no start waits for it.

    source = Path(__file__).with_name(f"{name}.{language}.md").read_text(encoding="utf-8")
    return Markup(MarkdownIt("commonmark", {"html": False}).render(source))
