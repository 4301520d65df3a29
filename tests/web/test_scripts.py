"""Reading a script's imports and messages. Babel's lexer is older than the syntax that we use."""

import re

import pytest

from tilerummy.web.scripts import SCRIPTS, client_messages, first_arguments, imported

CALLS = """
import { a } from "./a.js";
const b = () => import("./b.js");
say(_("One"), ngettext("{count} tile", "{count} tiles", 2, { name: "x" }));
"""
FOUND = {
    "static_import": ["./a.js"],
    "import": ["./b.js"],
    "_": ["One"],
    "ngettext": ["{count} tile"],
}


@pytest.mark.parametrize(
    "line",
    [
        'h("input", { accept: "image/*" });',
        'const url = "http://example.test/", quote = \'"\';',
        '/** @import { A } from "./type.js" @type {import("./type.js").A} _("No") */',
        '// import "./gone.js"; _("No")',
        "const text = `it's /* ${a / 2} \"`;",
        'const text = `?${new URLSearchParams({ round: `${asked.get("round")}` })}`;',
        "const text = `import './no.js'; _(\"No\")`;",
        r"text.split(/(\S+-\S+)/).map((part) => part.replace(/[\"']\/*/g, ''));",
        "const half = width / 2, third = (a + b) / 3 / c[0];",
        "class A { #size = 1; #half() { return this.#size / 2; } }",
        "const first = a?.b ?? (c <d ? [...e] : 1_000); f ??= (_, index) => index ** 2;",
    ],
)
def test_no_syntax_hides_or_adds_a_call(line):
    assert first_arguments(f"{line}{CALLS}/* The end. */".encode()) == FOUND


@pytest.mark.parametrize(
    ("source", "found"),
    [
        ('import "./a.js";', {"static_import": ["./a.js"]}),
        ('import * as a from "../a.js";', {"static_import": ["../a.js"]}),
        ('import {\n  _,\n  ngettext,\n} from "./a.js";', {"static_import": ["./a.js"]}),
        ('export { a } from "./a.js";', {"static_import": ["./a.js"]}),
        ('(await import(\n  "./a.js"\n)).a(_("One"));', {"import": ["./a.js"], "_": ["One"]}),
        ('`${a} · ${_("One", { b })}`', {"_": ["One"]}),
        ('Array.from(a, () => _("Ένα \\"1\\""))', {"_": ['Ένα "1"']}),
        ("_(name); import(path);", {}),
    ],
)
def test_each_way_to_import_and_to_translate(source, found):
    assert first_arguments(source.encode()) == found


def test_babel_finds_every_call_in_our_scripts():
    """It would miss `_("a", { b: _("b") })`, for one. Put the inner message in a variable."""
    for path in SCRIPTS.rglob("*.js"):
        found = first_arguments(path.read_bytes())
        code = re.sub(r"/\*\*.*?\*/", "", path.read_text("utf-8"), flags=re.DOTALL)
        for name in ("_", "ngettext", "import"):
            assert found[name] == re.findall(rf'\b{name}\(\s*"([^"]*)"', code), path
        imports = re.findall(r'^(?:import|export|}) .*"(\..*\.js)";$', code, re.MULTILINE)
        assert found["static_import"] == imports, path


def test_what_loads_on_demand_has_its_messages_but_is_not_preloaded():
    assert "coach/hint-banner.js" not in imported("coach/hints.js")
    assert "Which tiles?" in client_messages("el", "coach/hints.js")
