"""What to call a device in its owner's list."""

from fastapi.requests import HTTPConnection

# In each, the first that the User-Agent mentions. Browsers also name those that they descend from.
_BROWSERS = {
    "Edg": "Edge",
    "OPR/": "Opera",
    "SamsungBrowser": "Samsung Internet",
    "Firefox": "Firefox",
    "FxiOS": "Firefox",
    "Chrome": "Chrome",
    "CriOS": "Chrome",
    "Safari": "Safari",
}
_SYSTEMS = {
    "iPhone": "iPhone",
    "iPad": "iPad",
    "Android": "Android",
    "CrOS": "Chromebook",
    "Windows": "Windows",
    "Macintosh": "Mac",
    "Linux": "Linux",
}


def device_label(connection: HTTPConnection) -> str:
    """Such as "Safari, iPhone". It is made of our own words alone, and may be empty."""
    agent = connection.headers.get("user-agent", "")
    found = (
        [name for mark, name in names.items() if mark in agent] for names in (_BROWSERS, _SYSTEMS)
    )
    return ", ".join(names[0] for names in found if names)
