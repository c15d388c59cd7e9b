"""Any text as LaTeX that prints it as typed."""

import unicodedata

_GREEK = {
    letter: unicodedata.name(letter).split()[-1].replace("LAMDA", "LAMBDA")
    for letter in "αβγδεζηθικλμνξπρστυφχψωΓΔΘΛΞΠΣΥΦΨΩ"
}
_MATHS = {
    "−": "-",
    "<": "<",
    ">": ">",
    "|": "|",
    "≈": r"\approx",
    "≤": r"\leq",
    "≥": r"\geq",
    "±": r"\pm",
    "×": r"\times",
    "²": "^2",
    "ₛ": "_s",
}
_COMMANDS = {
    **{character: f"\\{character}" for character in "#$%&_{}"},
    # In braces, these neither join into a ligature nor are taken for an argument of the \\ before them.
    **{character: f"{{{character}}}" for character in "[]*"},
    **{character: f"{character}{{}}" for character in "-,"},
    **{character: f"${code}$" for character, code in _MATHS.items()},
    **{
        letter: f"$\\{name.lower() if letter.islower() else name.title()}$" for letter, name in _GREEK.items()
    },
    **{"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"},
    **{"`": r"\textasciigrave{}", '"': r"\textquotedbl{}", "'": "'{}", "’": "'{}", "‘": "{}`{}"},
    **{"“": "{}``", "”": "''{}", "–": r"\textendash{}", "—": r"\textemdash{}"},
}
_NOT_IN_T1 = "ĦħĸĿŀŉŦŧſ"


def printable(text: str) -> str:
    """With its code point in place of each character that pdfLaTeX has no glyph for."""
    return "".join(map(_printable, unicodedata.normalize("NFC", text)))


def escape(text: str) -> str:
    return "".join(_COMMANDS.get(character, character) for character in printable(text)).replace(",{} ", ", ")


def _printable(character: str) -> str:
    if character.isspace():
        return " "
    has_glyph = " " < character <= "~" or ("¡" <= character <= "ſ" and character not in _NOT_IN_T1)
    return character if has_glyph or character in _COMMANDS else f"[U+{ord(character):04X}]"
