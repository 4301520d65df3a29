"""The words of the notation, in lower case, with no accents and no final sigma."""

from ..errors import N_
from ..tiles import Colour


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Greek capital Υ and Β look just like Y and B.
_SPELLINGS = {
    Colour.RED: "r rd red reds κοκ κοκκινο κοκκινα κοκκινη κοκκινοσ κοκκινεσ κοκινο kokkino "
    "kokkina kokino 🔴 🟥 ❤",
    # Many sets print this colour orange.
    Colour.YELLOW: "y υ o yel ylw yellow yellows org orange oranges κιτ κιτρινο κιτρινα κιτρινη "
    "κιτρινοσ κιτρινεσ πορτοκαλι kitrino kitrina portokali 🟡 🟨 💛 🟠 🟧 🧡 🔶 🔸",
    Colour.BLACK: "k bk blk black blacks μαυ μαυρο μαυρα μαυρη μαυροσ μαυρεσ mavro mavra mauro "
    "maura ⚫ ⬛ 🖤 ◼ ◾",
    Colour.BLUE: "b β bu blu blue blues μπ μπλε γαλαζιο γαλαζια mple ble 🔵 🟦 💙 🔷 🔹",
}
COLOURS = {word: colour for colour, words in _SPELLINGS.items() for word in words.split()}

JOKERS = _words("j jkr joker wild wildcard * 🃏 🤡 τζοκερ τζ μπαλαντερ tzoker mpalanter")
PLURAL_JOKERS = _words("jokers wilds wildcards τζοκερσ")

_COUNTING = (
    "one two three four five six seven eight nine ten eleven twelve thirteen",
    "ενα δυο τρια τεσσερα πεντε εξι εφτα οχτω εννια δεκα εντεκα δωδεκα δεκατρια",
)
NUMBERS = {word: n for words in _COUNTING for n, word in enumerate(words.split(), 1)}
NUMBERS |= {"ενασ": 1, "εναν": 1, "τρεισ": 3, "επτα": 7, "οκτω": 8, "εννεα": 9, "🔟": 10}

TIMES = _words("x × χ ✖ times επι φορεσ")
TO = _words("to through thru εωσ ωσ μεχρι ~ .. ...")
AND = _words("and plus with & και κι με")
FILLERS = _words("the of in το τα τον")
ARTICLES = _words("a an ο")
"""Fillers only before a tile: by themselves they could be an ace, or the letter for orange."""
FIELDS = _words("tile color colour suit number num value rank πλακιδιο χρωμα αριθμοσ")
"""As in `Tile(color="red", number=5)`."""
MELD_LABELS = _words(
    "run runs group groups set sets meld melds sequence row σειρα σειρεσ ομοια ομαδα συνδυασμοσ"
)
HEADINGS = _words("rack hand table board tiles βαση τραπεζι πλακιδια")
"""Only at the start of a text. A second one would begin other tiles than were asked for."""

_OTHER_COLOURS = _words(
    "g gr grn green greens purple violet pink white brown grey gray πρασινο πρασινα πρασινη "
    "πρασινοσ prasino μωβ μοβ ροζ ασπρο λευκο καφε γκρι 🟢 🟩 💚 🟣 🟪 💜 ⚪ ⬜ 🤍 🟤 🟫 🤎"
)
REFUSALS = {
    "κ": N_("“{text}” could be κόκκινο or κίτρινο. Write the word, or R or Y (K is black)."),
    "μ": N_("“{text}” could be μαύρο or μπλε. Write the word, or K or B."),
    "bl": N_("“{text}” could be black or blue. Write the word, or K or B."),
} | dict.fromkeys(
    _OTHER_COLOURS,
    N_(
        "“{text}” is not red (R), yellow (Y), black (K) or blue (B). "
        "If your set has green or another colour, type it as the colour that your set lacks."
    ),
)
UNKNOWN = N_(
    "“{text}” is not a tile. The colours are red (R), yellow (Y), black (K) and blue (B), "
    "and J is a joker."
)
