"""The components and options that no architecture uses, each as a change to one that is recorded.

A change is a JSON merge patch, in which null removes a member.
"""

from collections.abc import Iterator
from typing import Any

Json = dict[str, Any]
Variation = tuple[str, str, Json]  # a name, an architecture and the change

BEHAVIORS = ("Removed", "Isolated", "MergedWithPrevious", "MergedWithNext", "Contiguous")


def of_type(kind: str, **options: object) -> Json:
    return {"type": kind, **options}


def normalizers() -> Iterator[Variation]:
    plain = ("NFC", "NFD", "NFKC", "NFKD", "Lowercase", "StripAccents")
    steps = {kind: of_type(kind) for kind in plain}
    steps["StripLeft"] = of_type("Strip", strip_left=True, strip_right=False)
    steps["StripRight"] = of_type("Strip", strip_left=False, strip_right=True)
    steps["ReplaceRegex"] = of_type("Replace", pattern={"Regex": r"\s{2,}|\d$"}, content="_")
    steps["ReplaceString"] = of_type("Replace", pattern={"String": ".."}, content="")
    for name, on in (("BertCleans", True), ("BertStripsAccents", False)):
        steps[name] = of_type(
            "BertNormalizer",
            clean_text=on,
            handle_chinese_chars=not on,
            strip_accents=not on,
            lowercase=on,
        )
    for name, step in steps.items():
        yield name, "mistral", {"normalizer": step}


def pre_tokenizers() -> Iterator[Variation]:
    def split(pattern: Json, behavior: str, invert: bool = False) -> Json:
        return of_type("Split", pattern=pattern, behavior=behavior, invert=invert)

    steps = {kind: of_type(kind) for kind in ("Whitespace", "WhitespaceSplit", "BertPreTokenizer")}
    steps["DigitRuns"] = of_type("Digits", individual_digits=False)
    steps["SplitOnString"] = split({"String": "."}, "Isolated")
    steps["SplitOnEmptyMatches"] = split({"Regex": r"\d*"}, "MergedWithNext")
    steps["SplitOnWords"] = split({"Regex": r"\b\w{,3}|\W\S"}, "Isolated")
    for behavior in BEHAVIORS:
        steps[f"Split{behavior}"] = split({"Regex": r"[\se]"}, behavior)
        steps[f"SplitInverted{behavior}"] = split({"Regex": r"[\se]"}, behavior, invert=True)
        steps[f"Punctuation{behavior}"] = of_type("Punctuation", behavior=behavior)
    # The space that this puts before each piece shows every cut in the ids.
    spelling = of_type("ByteLevel", add_prefix_space=True, trim_offsets=True, use_regex=False)
    for name, step in steps.items():
        yield name, "smollm2", {"pre_tokenizer": {"pretokenizers": [step, spelling]}}
    for scheme in ("always", "first", "never"):
        step = of_type("Metaspace", replacement="▁", prepend_scheme=scheme, split=True)
        sequence = of_type("Sequence", pretokenizers=[steps["DigitRuns"], step])
        change = {"normalizer": None, "pre_tokenizer": sequence, "decoder": {"decoders": [step]}}
        yield f"Metaspace{scheme.title()}", "llama2", change


def added_tokens() -> Iterator[Variation]:
    contents = ("<s>", "</s>", "<mask>", "[MASK]", "the", "they", "Café", "the of", "漢字")
    flags = ("single_word", "lstrip", "rstrip", "normalized", "special")
    for flag in flags:
        tokens = [
            {"id": 0, "content": content, **{name: name == flag for name in flags}}
            for content in contents
        ]
        name = flag.title().replace("_", "")
        yield f"Added{name}", "llama2", {"added_tokens": tokens}
        if flag == "normalized":
            yield "AddedLowercased", "minilm", {"added_tokens": tokens}


def models() -> Iterator[Variation]:
    yield "FusedUnknown", "llama2", {"model": {"byte_fallback": False}}
    yield "UnfusedUnknown", "llama2", {"model": {"byte_fallback": False, "fuse_unk": False}}
    yield "DroppedUnknown", "llama2", {"model": {"byte_fallback": False, "unk_token": None}}
    yield "SomeBytesMissing", "llama2", {"model": {"vocab": {"<0xF0>": None, "<0xf0>": 243}}}
    yield "MergesNotIgnored", "llama3", {"model": {"ignore_merges": False}}
    yield "ShortWordPieces", "bert", {"model": {"max_input_chars_per_word": 4}}
    affixes = {"end_of_word_suffix": "s", "max_input_chars_per_word": None}
    merges = [["t", "##h"], ["th", "##e"], ["a", "##n"]]
    yield "BpeWithAffixes", "minilm", {"model": of_type("BPE", merges=merges, **affixes)}


def outputs() -> Iterator[Variation]:
    yield "NoPostProcessor", "bert", {"post_processor": None}
    yield "NoDecoder", "bert", {"decoder": None}
    yield "NoCleanup", "bert", {"decoder": {"cleanup": False}}
    spaces = of_type("Replace", pattern={"Regex": "▁+"}, content=" ")
    strip = of_type("Strip", content=" ", start=2, stop=0)
    yield "StripEachToken", "llama2", {"decoder": {"decoders": [spaces, strip]}}
    yield "StripTheText", "llama2", {"decoder": {"decoders": [spaces, of_type("Fuse"), strip]}}
    yield "TruncateLeft", "minilm", {"truncation": {"direction": "Left", "max_length": 18}}
    for strategy in ("OnlyFirst", "OnlySecond"):
        yield f"Truncate{strategy}", "minilm", {"truncation": {"strategy": strategy}}
    padding = {"strategy": "BatchLongest", "direction": "Left", "pad_to_multiple_of": 7}
    yield "PadLeftToMultiple", "minilm", {"padding": {**padding, "pad_type_id": 2}}


def variations() -> list[Variation]:
    return [*normalizers(), *pre_tokenizers(), *added_tokens(), *models(), *outputs()]
