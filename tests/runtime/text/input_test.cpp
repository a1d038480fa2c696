// Odd files, odd text and odd arguments.
#include "tests/runtime/text/recorded.h"

#include <future>

namespace ingot::runtime::test {
namespace {

ingot_status try_open(const std::string& path) {
  ingot_tokenizer* tokenizer = nullptr;
  const ingot_status status = ingot_tokenizer_open(path.c_str(), &tokenizer);
  EXPECT_EQ(tokenizer != nullptr, status == INGOT_OK);
  ingot_tokenizer_close(tokenizer);
  return status;
}

ingot_status try_bytes(const std::string& bytes) {
  return try_open(TemporaryFolder().write("tokenizer.json", bytes));
}

ingot_status try_patch(const std::string& patch) { return try_bytes(patched("gpt2.json", patch)); }

std::string repeated(const std::string& part, std::size_t bytes) {
  std::string text;
  while (text.size() < bytes)
    text += part;
  return text;
}

TEST(TextFile, MayHaveAByteOrderMarkAndCrlf) {
  std::string bytes = "\xEF\xBB\xBF";
  for (const char c : patched("gpt2.json", "{}"))
    bytes += c == '\n' ? "\r\n" : std::string(1, c);
  const TemporaryFolder folder;
  EXPECT_EQ(Tokenizer::open(folder.write("other name.json", bytes)).encode("the café").ids,
            small_tokenizer("gpt2").encode("the café").ids);
}

TEST(TextFile, IsRefusedWhenMissingOrDamaged) {
  const TemporaryFolder folder;
  EXPECT_FAILS(try_open(folder.path()), INGOT_NOT_FOUND, "/tokenizer.json: cannot read");
  const std::string whole = read_file(text_data("gpt2.json"));
  for (std::size_t size = 0; size + 2 < whole.size(); size += 97)
    EXPECT_FAILS(try_bytes(whole.substr(0, size)), INGOT_BAD_FILE, "truncated");
  EXPECT_FAILS(try_bytes("{\"a\xFF\": 1}"), INGOT_BAD_FILE, "not valid UTF-8 at byte 3");
  EXPECT_FAILS(try_bytes(R"({"a": "\ud800"})"), INGOT_BAD_FILE, "surrogate");
  EXPECT_FAILS(try_bytes("\xFF\xFE{"), INGOT_BAD_FILE, "UTF-16");
  EXPECT_FAILS(try_bytes(std::string(100000, '[')), INGOT_BAD_FILE, "nests more than 64");
  EXPECT_FAILS(try_bytes("[]"), INGOT_BAD_FILE, "should be an object, but is an array");
  EXPECT_FAILS(try_bytes("{}"), INGOT_BAD_FILE, R"(has no "model")");
  folder.write("tokenizer.json", whole);
  folder.write("tokenizer_config.json", "{");
  EXPECT_FAILS(try_open(folder.path()), INGOT_BAD_FILE, "tokenizer_config.json: ");
}

/// A patch that sets one part of the pipeline to a step, so many times over.
std::string sequence(const std::string& part, const std::string& list, const std::string& step,
                     std::size_t count) {
  return R"({")" + part + R"(": {"type": "Sequence", "add_prefix_space": null, "use_regex": null,
    "trim_offsets": null, ")" +
         list + R"(": [)" + repeated(step + ",", (count - 1) * (step.size() + 1)) + step + "]}}";
}

std::string replacing_a(const std::string& content) {
  return R"({"type": "Replace", "pattern": {"String": "a"}, "content": ")" + content + R"("})";
}

TEST(TextFile, IsRefusedPastTheLimitsOfAPipeline) {
  const std::string same = replacing_a("a"), text = R"({"Sequence": {"id": "A", "type_id": 0}})";
  const std::pair<std::string, const char*> cases[] = {
      {sequence("normalizer", "normalizers", same, 65), "more than 64 normalizers"},
      {sequence("decoder", "decoders", same, 65), "more than 64 decoders"},
      {sequence("pre_tokenizer", "pretokenizers", R"({"type": "Whitespace"})", 65),
       "more than 64 pre-tokenizers"},
      {sequence("pre_tokenizer", "pretokenizers", R"({"type": "ByteLevel"})", 5),
       "more than 4 ByteLevel and Metaspace"},
      {sequence("normalizer", "normalizers", replacing_a(repeated("b", 257)), 1),
       "content: a text of more than 256 bytes"},
      {sequence("post_processor", "processors",
                R"({"type": "TemplateProcessing", "special_tokens": {}, "pair": [], "single": [)" +
                    repeated(text + ",", 64 * (text.size() + 1)) + text + "]}",
                1),
       "single: a template of more than 64 parts"}};
  for (const auto& [patch, message] : cases)
    EXPECT_FAILS(try_patch(patch), INGOT_UNSUPPORTED, message);
  EXPECT_OK(try_patch(sequence("normalizer", "normalizers", same, 64)));
}

TEST(TextFile, CannotLengthenATextExponentially) {
  const auto doubling = [](const std::string& part) {
    const std::string file =
        patched("gpt2.json", sequence(part, part + "s", replacing_a("aa"), 64));
    return Tokenizer::open(TemporaryFolder().write("tokenizer.json", file));
  };
  EXPECT_ERROR(doubling("normalizer").encode("a"), "normalizers make the text more than 32 times");
  const Tokenizer tokenizer = doubling("decoder");
  EXPECT_ERROR(tokenizer.decode(tokenizer.encode("a").ids), "decoders make the text more than 32");
  EXPECT_EQ(tokenizer.decode(tokenizer.encode("b").ids), "b");
}

TEST(TextFile, IsRefusedWhenInconsistent) {
  const std::pair<const char*, const char*> cases[] = {
      {R"({"model": {"vocab": {"zzz": -1}}})", "should be a whole number"},
      {R"({"model": {"vocab": {"zzz": 2000000000}}})", R"("zzz" has the id 2000000000)"},
      {R"({"model": {"vocab": {"zzz": 0}}})", "share the id 0"},
      {R"({"model": {"merges": ["a b c"]}})", "model.merges[0] should be two tokens"},
      {R"({"model": {"merges": [["z", "~"]]}})", R"(needs the token "z~")"},
      {R"({"model": {"fuse_unk": "yes"}})", "model.fuse_unk should be true or false"},
      {R"({"post_processor": {"type": "RobertaProcessing", "use_regex": null,
           "cls": ["a", 9999], "sep": ["b", 1]}})",
       "no token has the id 9999"}};
  for (const auto& [patch, message] : cases)
    EXPECT_FAILS(try_patch(patch), INGOT_BAD_FILE, message);
}

TEST(TextFile, NamesWhatIsNotSupported) {
  const auto replacing = [](const std::string& regex) {
    return R"({"normalizer": {"type": "Replace", "content": "", "pattern": {"Regex": ")" + regex +
           R"("}}})";
  };
  const std::pair<std::string, const char*> cases[] = {
      {R"({"version": "2.0"})", R"(version: "2.0")"},
      {R"({"novelty": 1})", R"(the option "novelty")"},
      {R"({"model": {"type": "Unigram"}})", R"(model: the type "Unigram" is not supported)"},
      {R"({"model": {"dropout": 0.1}})", "model.dropout"},
      {R"({"normalizer": {"type": "Sequence", "normalizers": [{"type": "Precompiled"}]}})",
       R"(normalizer.normalizers[0]: the type "Precompiled")"},
      {R"({"pre_tokenizer": {"type": "UnicodeScripts"}})", "UnicodeScripts"},
      {R"({"pre_tokenizer": {"shout": true}})", R"(pre_tokenizer: the option "shout")"},
      {R"({"pre_tokenizer": {"type": "Punctuation", "behavior": "Doubled"}})", "Doubled"},
      {R"({"post_processor": {"type": "Magic"}})", "Magic"},
      {R"({"decoder": {"type": "CTC"}})", "CTC"},
      {replacing("(a"), "does not compile"},
      {replacing("[a-z&&b]"), "intersects"},
      {replacing("a{1,2}+"), "{n,m}+"}};
  for (const auto& [patch, message] : cases)
    EXPECT_FAILS(try_patch(patch), INGOT_UNSUPPORTED, message);
}

TEST(TextInput, MustBeUtf8) {
  const Tokenizer tokenizer = small_tokenizer("gpt2");
  for (const char* bad : {"\x80", "\xC0\xAF", "\xE0\x80\x80", "\xED\xA0\x80", "\xF4\x90\x80\x80",
                          "\xE2\x82", "\xE2\x82x", "\xFF"}) {
    EXPECT_ERROR(tokenizer.encode(std::string("é") + bad), "text is not valid UTF-8 at byte 2");
    EXPECT_ERROR(tokenizer.encode("", {.pair = bad}), "the second text is not valid UTF-8");
  }
}

TEST(TextInput, MayBeAMegabyteWithoutABreak) {
  for (const char* name : {"gpt2", "llama3", "llama2"}) {
    const Tokenizer tokenizer = small_tokenizer(name);
    for (const char* part : {"the", " ", "\n ", "7", "你"}) {
      const std::string text = repeated(part, 1 << 20);
      EXPECT_TRUE(tokenizer.decode(tokenizer.encode(text).ids) == text) << name << " " << part;
    }
  }
  EXPECT_EQ(small_tokenizer("bert").encode(repeated("the", 1 << 20)).ids.size(), 3U);
  EXPECT_NO_THROW(small_tokenizer("qwen").encode("a" + repeated("\u0301\u0323", 1 << 20)));
}

TEST(TextInput, IsTruncatedAndPaddedOnlyOnRequest) {
  const Tokenizer tokenizer = small_tokenizer("minilm");
  const std::string text = repeated("the ", 400);
  EXPECT_EQ(tokenizer.encode(text).ids.size(), 102U);
  EXPECT_EQ(tokenizer.encode(text, {.truncate_and_pad = true}).ids.size(), 32U);
  EXPECT_EQ(tokenizer.encode(text, {.max_tokens = 3}).ids, tokenizer.encode("the").ids);
  EXPECT_THAT(tokenizer.encode("the", {.truncate_and_pad = true, .max_tokens = 4}).attention_mask,
              ElementsAre(1, 1, 1, 0));
  EXPECT_ERROR(tokenizer.encode(text, {.max_tokens = 1}), "adds 2 tokens of its own");
}

TEST(TextApi, ChecksItsArguments) {
  const Tokenizer tokenizer = small_tokenizer("gpt2");
  ingot_encoding encoding = INGOT_INIT(ingot_encoding);
  EXPECT_FAILS(ingot_encode(nullptr, "", 0, nullptr, &encoding), INGOT_INVALID_ARGUMENT, "null");
  EXPECT_FAILS(ingot_encode(tokenizer.handle(), nullptr, 1, nullptr, &encoding),
               INGOT_INVALID_ARGUMENT, "the text is null");
  ingot_encoding unsized{};
  EXPECT_FAILS(ingot_encode(tokenizer.handle(), "a", 1, nullptr, &unsized), INGOT_INVALID_ARGUMENT,
               "INGOT_INIT(ingot_encoding)");
  ASSERT_OK(ingot_encode(tokenizer.handle(), nullptr, 0, nullptr, &encoding));
  EXPECT_EQ(encoding.count, 0U);
  ingot_encoding_free(&encoding);
  ingot_encoding_free(&encoding);
  ingot_encoding_free(nullptr);
  EXPECT_EQ(tokenizer.find("no such token"), std::nullopt);
}

TEST(TextApi, TakesOlderAndNewerOptions) {
  const Tokenizer tokenizer = small_tokenizer("bert");
  struct {
    ingot_encode_options known = INGOT_INIT(ingot_encode_options);
    std::int64_t newer = 1;
  } options;
  ingot_encoding encoding = INGOT_INIT(ingot_encoding);
  options.known.struct_size = sizeof options;
  EXPECT_FAILS(ingot_encode(tokenizer.handle(), "", 0, &options.known, &encoding),
               INGOT_UNSUPPORTED, "newer than this runtime");
  options.known.struct_size = offsetof(ingot_encode_options, bare);
  options.known.bare = 1;
  ASSERT_OK(ingot_encode(tokenizer.handle(), "", 0, &options.known, &encoding));
  EXPECT_EQ(encoding.count, 2U);
  ingot_encoding_free(&encoding);
}

TEST(TextApi, SharesATokenizerBetweenThreads) {
  const Tokenizer tokenizer = small_tokenizer("qwen");
  const auto encode_all = [&] {
    std::vector<Ids> all;
    for (const std::string& line : varied_lines())
      all.push_back(tokenizer.encode(line).ids);
    return all;
  };
  auto other = std::async(std::launch::async, encode_all);
  const std::vector<Ids> own = encode_all();
  EXPECT_TRUE(own == other.get());
}

} // namespace
} // namespace ingot::runtime::test
