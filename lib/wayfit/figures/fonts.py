"""Names in scripts that matplotlib's own font lacks, such as Japanese, in a font of the system's."""

from contextlib import suppress
from functools import cache

from matplotlib import font_manager, patheffects
from matplotlib.figure import Figure
from matplotlib.text import Text

_USUAL = "DejaVu Sans"


def choose_fonts(figure: Figure) -> None:
    for text in figure.findobj(Text):
        # A ligature, as in "fixed", makes a PDF embed the font twice, and hides the word from a search.
        text.set_fontfeatures(["-liga"])
        if families := [family for family in map(_family_for, text.get_text()) if family != _USUAL]:
            text.set_fontfamily([_USUAL, *dict.fromkeys(families)])
            # As outlines: matplotlib would embed an OpenType font in a PDF as if it were TrueType.
            text.set_path_effects([patheffects.Normal()])


@cache
def _family_for(character: str) -> str:
    """With no font that has it, the usual one, which draws a box."""
    if character.isascii() or character.isspace() or _has(_USUAL, character):
        return _USUAL
    return next((family for family in _system_families() if _has(family, character)), _USUAL)


def _has(family: str, character: str) -> bool:
    font = font_manager.get_font(font_manager.findfont(font_manager.FontProperties(family=[family])))
    return font.get_char_index(ord(character)) != 0


@cache
def _system_families() -> list[str]:
    """Sans serif first. matplotlib's own list lacks the fonts that were installed after it."""
    manager, paths = font_manager.fontManager, set(font_manager.findSystemFonts())
    for path in paths - {font.fname for font in manager.ttflist}:
        with suppress(OSError, RuntimeError):  # a font that cannot be scaled, or read
            manager.addfont(path)
    families = {font.name for font in manager.ttflist if font.fname in paths and font.weight == 400}
    return sorted(families, key=lambda name: ("Sans CJK JP" not in name, "Sans" not in name, name))
