"""What a picture can write. The screens choose its words by this, and the art its font.

The lists are the fonts' character maps, which tests/bot/art/test_canvas.py compares them with.
"""

import unicodedata

# However little room a name has, this many of its first characters are drawn.
KEPT_OF_A_NAME = 6


def _letters(spans: str) -> frozenset[str]:
    ends = ([int(end, 16) for end in span.split("-")] for span in spans.split())
    return frozenset(chr(code) for span in ends for code in range(span[0], span[-1] + 1))


LABEL_LETTERS = _letters(
    "20-7e a1-ac ae b0-ff 131 152-153 160-161 178 17d-17e 192 237 2c6-2c7 2da 2dc 2013-2014 "
    "2018-201a 201c-201e 2020-2022 2026 2030 2039-203a 2070 2074-2079 2080-2089 20ac 2122 "
)
TITLE_LETTERS = _letters(
    "20-7e a0-ac ae-17f 18e-18f 192 19d 1a0-1a1 1af-1b0 1b7 1c4-1dd 1e4-1eb 1ee-1ef 1f1-1f3 "
    "1fa-21f 228-22d 230-233 237 258-259 272 292 2b9-2bc 2be-2bf 2c6-2cc 2d8-2dd 300-304 306-30c "
    "30f 311-313 31b 323-328 32e 331 335-338 374-375 37e 384-38a 38c 38e-3a1 3a3-3cf 3d1-3d2 "
    "3d5-3d7 3f0-3f2 3f4 3f6-3f9 400-45f 462-463 46a-46b 472-475 48a-4a5 4a8-4ff 510-513 51a-51d "
    "524-529 52e-52f 58f 1e08-1e09 1e0c-1e11 1e14-1e17 1e1c-1e1d 1e20-1e21 1e24-1e25 1e2a-1e2b "
    "1e2e-1e2f 1e36-1e37 1e3a-1e3b 1e42-1e49 1e4c-1e53 1e5a-1e5b 1e5e-1e69 1e6c-1e6f 1e78-1e7b "
    "1e80-1e85 1e8e-1e93 1e97 1e9e 1ea0-1ef9 2010-2016 2018-2027 2030-203a 203d 203f-2040 "
    "2043-2044 204b 2052 205d 2070 2074-2079 2080-2089 20a1 20a3-20a4 20a6-20a7 20a9 20ab-20ae "
    "20b1-20b2 20b4-20b5 20b8-20ba 20bc-20bd 2102 210d 2113 2115-2117 2119-211a 211d 2122 2124 "
    "2126 212e 2153-2154 215b-215e 2190-2199 21a4-21a7 21b0-21b3 21bc-21cc 21d2 21d4 21f5 2200 "
    "2202-2209 220b-220c 220e-220f 2211-2213 2215-221a 221d-2230 2234-2236 223c-223d 2241 2243 "
    "2245 2248-2249 2254 2259 225c 2260-2265 226a-226b 2270-2271 2282-2289 2295 22c5 2308-230b "
    "23de-23df 25a0-25a1 25b2-25b3 25b6-25b7 25bc-25bd 25c0-25c1 25c6-25c7 25ca 26ad-26af 27c2 "
    "27e8-27e9 2983-2984 299b 299d 2a2f 2b58 2e18 2e22-2e25 2e3a-2e3b fb01-fb02 1d106-1d107 "
    "1d538-1d539 1d53b-1d53e 1d540-1d544 1d546 1d54a-1d550 "
)


def composed(text: str) -> str:
    """With accents joined to their letters, and without the controls that are never seen."""
    if text.isascii():
        return text
    seen = "".join(sign for sign in text if unicodedata.category(sign) != "Cf")
    return unicodedata.normalize("NFC", seen)


def shortest(name: str) -> str:
    """The least that a picture shows of a name."""
    return name if len(name) <= KEPT_OF_A_NAME + 1 else cut(name, KEPT_OF_A_NAME)


def cut(name: str, kept: int) -> str:
    return name[:kept].rstrip() + "…"
