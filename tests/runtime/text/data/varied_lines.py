"""Seeded lines of the text that tokenizers disagree on."""

import random
import unicodedata

WORDS = (
    "the of and to in is that it was for on are with as they be at one have this from by hot word "
    "but what some we can out other were all there when up use your how said an each she which do "
    "not tokenizer running unbelievable international compile tensor gradient I'm don't they'll "
    "we've he'd IT'S You'Re o'clock"
)
ACCENTED = "café naïve Ångström São Việt İstanbul straße ẞ ǅ ﬁancé Œuvre ÉCOLE señor żółć ŉ"
SCRIPTS = (
    "Привет мир ΟΔΥΣΣΕΥΣ λόγος שָׁלוֹם مَرْحَبًا नमस्ते क़ि สวัสดี 한국어 안녕하세요 こんにちは "
    "ガギグ ｶﾞｷﾞ 你好世界 漢字。 中文，标点！ 𠀀𪚲 豈 Ｆｕｌｌ ㍿ ™ Ω"  # noqa: RUF001
)
EMOJI = "😀 🎉🎉 👍🏽 👨\u200d👩\u200d👧\u200d👦 🏳\ufe0f\u200d🌈 🇯🇵 ❤\ufe0f 1\ufe0f\u20e3 ☃ 𝔘"  # noqa: RUF001
CODE = (
    "for (int i = 0; i < n; ++i) {",
    "def f(x: int) -> None:",
    'print("a\\n")',
    "x->y[3] += z_1;",
    "</div>",
    "#include <vector>",
    "a&&b||!c",
    "path/to/file.txt?q=1&r=%20",
    "$5.99",
    "...",
    "##ing",
    "<0x41>",
    "`~^|",
)
NUMERALS = ("²³", "½", "Ⅷ", "①", "٣٤٥", "१२", "1,000.50", "-3e10", "0xFF", "2024-07-26")
PUNCTUATION = ".,;:!?'\"()-—…«»¿·_▁Ġ"
SPACES = (" ", "\t", "\n", "\r\n", "\r", " \n", "\xa0", "\u2003", "\u3000", "\u2028", "\x85")
CONTROLS = "\0\x01\x0b\x0c\x1b\x1c\x1f\x7f\xad\u180e\u200b\u200e\ufeff\ufffd\ue000\U0010ffff"
MARKS = "\u0300\u0301\u0308\u0323\u0327\u0345\u20dd\u3099"
ADDED = (
    "<|endoftext|> <|im_start|> <|im_end|> <|eot_id|> <|begin_of_text|> <s> </s> <unk> [CLS] [SEP] "
    "[MASK] [mask] <mask> [INST] <think> </think> <|im_ <<s>> <s><s>"
)


def fragment(rng: random.Random) -> str:
    word = rng.choice(WORDS.split())
    choices = {
        word: 30,
        word.capitalize(): 4,
        word.upper(): 2,
        rng.choice(ACCENTED.split()): 5,
        unicodedata.normalize("NFD", rng.choice((ACCENTED + " 한국어 ガ").split())): 3,
        word + "".join(rng.choices(MARKS, k=rng.randint(1, 3))): 2,
        rng.choice(SCRIPTS.split()): 8,
        rng.choice(EMOJI.split()): 4,
        rng.choice(CODE): 5,
        str(rng.randrange(10 ** rng.randint(1, 12))): 5,
        rng.choice(NUMERALS): 2,
        "".join(rng.choices(PUNCTUATION, k=rng.randint(1, 3))): 6,
        rng.choice(SPACES) * rng.randint(1, 3): 6,
        " " * rng.randint(2, 12): 3,
        rng.choice(CONTROLS): 3,
        rng.choice(ADDED.split()): 6,
    }
    return rng.choices(list(choices), list(choices.values()))[0]


def varied_lines(count: int, seed: int) -> list[str]:
    rng = random.Random(seed)
    lines = ["", " ", "\n", "\0", "a", "a" * 101, "=" * 70, " " * 40, "\ufeffhello", "가\u11a7"]
    while len(lines) < count:
        parts = [fragment(rng) + rng.choice(("", " ", " ")) for _ in range(rng.randint(1, 10))]
        lines.append("".join(parts))
    return lines
