"""What the browser tests of the coach and the companion share."""

from .support import PHONE, assert_accessible


def on_phone(visit, path, size=PHONE, **options):
    """With reduced motion, so that no step has to wait for tiles to land."""
    return visit(path, size, has_touch=True, reduced_motion="reduce", **options)


def press(scope, name):
    scope.get_by_role("button", name=name, exact=True).tap()


def assert_sound(page):
    """Accessible in both themes, and no wider than the screen."""
    for theme in ("dark", "light"):
        page.emulate_media(color_scheme=theme)
        assert_accessible(page)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
