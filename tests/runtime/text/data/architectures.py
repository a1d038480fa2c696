"""Small tokenizers with the pipelines of real models, trained by the `tokenizers` package."""

import json
from typing import Any

from tokenizers import AddedToken, Regex, Tokenizer, decoders, models, processors, trainers
from tokenizers import normalizers as norm
from tokenizers import pre_tokenizers as pre

Json = dict[str, Any]
SIZE = 560
BERT_TOKENS = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]"]


def as_json(tokenizer: Tokenizer) -> Json:
    return dict(json.loads(tokenizer.to_str()))


def words_with_numbers_of(digits: str) -> pre.PreTokenizer:
    regex = (
        r"(?i:'s|'t|'re|'ve|'m|'ll|'d)|[^\r\n\p{L}\p{N}]?\p{L}+|\p{N}" + digits + "|"
        r" ?[^\s\p{L}\p{N}]+[\r\n]*|\s*[\r\n]+|\s+(?!\S)|\s+"
    )
    spelling = pre.ByteLevel(add_prefix_space=False, use_regex=False)
    return pre.Sequence([pre.Split(Regex(regex), "isolated"), spelling])


def byte_level(corpus: list[str], splitter: pre.PreTokenizer, special: list[str]) -> Tokenizer:
    tokenizer = Tokenizer(models.BPE())
    tokenizer.pre_tokenizer = splitter
    tokenizer.decoder = decoders.ByteLevel()
    trainer = trainers.BpeTrainer(
        vocab_size=SIZE,
        special_tokens=special,
        initial_alphabet=pre.ByteLevel.alphabet(),
        show_progress=False,
    )
    tokenizer.train_from_iterator(corpus, trainer)
    return tokenizer


def gpt2(corpus: list[str]) -> Json:
    tokenizer = byte_level(corpus, pre.ByteLevel(add_prefix_space=False), [])
    tokenizer.add_special_tokens([AddedToken("<|endoftext|>", normalized=True, special=True)])
    tokenizer.post_processor = processors.ByteLevel(trim_offsets=False)
    result = as_json(tokenizer)
    # The real file has the older form.
    del result["model"]["type"]
    result["model"]["merges"] = [" ".join(pair) for pair in result["model"]["merges"]]
    return result


def smollm2(corpus: list[str]) -> Json:
    splitter = pre.Sequence([pre.Digits(True), pre.ByteLevel(add_prefix_space=False)])
    return as_json(byte_level(corpus, splitter, ["<|endoftext|>", "<|im_start|>", "<|im_end|>"]))


def qwen(corpus: list[str]) -> Json:
    tokenizer = byte_level(corpus, words_with_numbers_of(""), [])
    tokenizer.normalizer = norm.NFC()
    tokenizer.add_special_tokens(["<|endoftext|>", "<|im_start|>", "<|im_end|>"])
    tokenizer.add_tokens([AddedToken(text, normalized=False) for text in ("<think>", "</think>")])
    tokenizer.post_processor = processors.ByteLevel(trim_offsets=False)
    return as_json(tokenizer)


def llama3(corpus: list[str]) -> Json:
    tokenizer = byte_level(corpus, words_with_numbers_of("{1,3}"), [])
    bos = "<|begin_of_text|>"
    tokenizer.add_special_tokens([bos, "<|start_header_id|>", "<|end_header_id|>", "<|eot_id|>"])
    template = processors.TemplateProcessing(
        f"{bos} $A", f"{bos} $A {bos}:1 $B:1", [(bos, tokenizer.token_to_id(bos))]
    )
    tokenizer.post_processor = processors.Sequence([processors.ByteLevel(), template])
    result = as_json(tokenizer)
    # Without their merges, only ignore_merges reaches the last tokens.
    result["model"].update(ignore_merges=True, merges=result["model"]["merges"][:-80])
    return result


def roberta(corpus: list[str]) -> Json:
    tokenizer = byte_level(corpus, pre.ByteLevel(add_prefix_space=True), ["<s>", "</s>", "<unk>"])
    tokenizer.add_special_tokens([AddedToken("<mask>", lstrip=True, special=True)])
    tokenizer.post_processor = processors.RobertaProcessing(("</s>", 1), ("<s>", 0))
    return as_json(tokenizer)


def sentence_piece(
    corpus: list[str], normalizer: norm.Normalizer | None, splitter: pre.PreTokenizer | None
) -> Json:
    tokenizer = Tokenizer(models.BPE(unk_token="<unk>", fuse_unk=True, byte_fallback=True))
    tokenizer.pre_tokenizer = pre.Metaspace()
    special = ["<unk>", "<s>", "</s>", *(f"<0x{byte:02X}>" for byte in range(256))]
    trainer = trainers.BpeTrainer(
        vocab_size=SIZE, special_tokens=special, limit_alphabet=90, show_progress=False
    )
    tokenizer.train_from_iterator(corpus, trainer)
    tokenizer.normalizer = normalizer
    tokenizer.pre_tokenizer = splitter
    tokenizer.post_processor = processors.TemplateProcessing(
        "<s> $A", "<s> $A <s>:1 $B:1", [("<s>", 1)]
    )
    tokenizer.decoder = decoders.Sequence(
        [
            decoders.Replace("▁", " "),
            decoders.ByteFallback(),
            decoders.Fuse(),
            decoders.Strip(" ", left=1),
        ]
    )
    result = as_json(tokenizer)
    result["added_tokens"] = result["added_tokens"][:3]
    return result


def llama2(corpus: list[str]) -> Json:
    return sentence_piece(corpus, norm.Sequence([norm.Prepend("▁"), norm.Replace(" ", "▁")]), None)


def mistral(corpus: list[str]) -> Json:
    return sentence_piece(corpus, None, pre.Metaspace(prepend_scheme="first", split=False))


def word_piece(corpus: list[str], lowercase: bool) -> Tokenizer:
    tokenizer = Tokenizer(models.WordPiece(unk_token="[UNK]"))
    tokenizer.normalizer = norm.BertNormalizer(lowercase=lowercase)
    tokenizer.pre_tokenizer = pre.BertPreTokenizer()
    tokenizer.decoder = decoders.WordPiece()
    trainer = trainers.WordPieceTrainer(
        vocab_size=SIZE, special_tokens=BERT_TOKENS, limit_alphabet=170, show_progress=False
    )
    tokenizer.train_from_iterator(corpus, trainer)
    return tokenizer


def bert(corpus: list[str]) -> Json:
    tokenizer = word_piece(corpus, lowercase=False)
    tokenizer.post_processor = processors.BertProcessing(("[SEP]", 3), ("[CLS]", 2))
    return as_json(tokenizer)


def minilm(corpus: list[str]) -> Json:
    tokenizer = word_piece(corpus, lowercase=True)
    tokenizer.post_processor = processors.TemplateProcessing(
        "[CLS] $A [SEP]", "[CLS] $A [SEP] $B:1 [SEP]:1", [("[CLS]", 2), ("[SEP]", 3)]
    )
    tokenizer.enable_truncation(32)
    tokenizer.enable_padding(length=32)
    return as_json(tokenizer)


ARCHITECTURES = (gpt2, smollm2, qwen, llama3, roberta, llama2, mistral, bert, minilm)
