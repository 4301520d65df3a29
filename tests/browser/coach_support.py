"""What the browser tests of the coach, the solver page and the score pad share."""

from .support import COLOUR_RULES, PHONE, WCAG_AA, assert_accessible


def on_phone(visit, path, size=PHONE, **options):
    return visit(path, size, has_touch=True, **options)


def press(scope, name):
    scope.get_by_role("button", name=name, exact=True).tap()


def assert_sound(page):
    """Accessible in both themes, and no wider than the screen."""
    for theme, rules in (("dark", COLOUR_RULES), ("light", WCAG_AA)):
        page.emulate_media(color_scheme=theme)
        assert_accessible(page, rules)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
