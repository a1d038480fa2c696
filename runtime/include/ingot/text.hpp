// A thin C++ wrapper that owns the text library's handles and turns statuses into exceptions.
//
// A Decoder keeps its Tokenizer alive. <ingot/text.h> documents the options, and the rules for
// threads: share a Tokenizer, and give each text its own Decoder.
#pragma once

#include <ingot/runtime.hpp>
#include <ingot/text.h>

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace ingot::runtime {

struct EncodeOptions {
  bool plain_text = false;
  bool bare = false;
  bool truncate_and_pad = false;
  std::size_t max_tokens = 0;
  std::optional<std::string_view> pair = std::nullopt;
};

struct Encoding {
  std::vector<std::int32_t> ids;
  std::vector<std::int32_t> type_ids;
  std::vector<std::int32_t> attention_mask;
};

struct ChatMessage {
  std::string role;
  std::string content;
};

struct ChatOptions {
  std::optional<std::string> date = std::nullopt;
};

struct DecodeOptions {
  bool keep_special_tokens = false;
};

/// Copies share the tokenizer.
class Tokenizer {
public:
  /// A tokenizer.json, or the folder that holds it.
  static Tokenizer open(const std::filesystem::path& path) {
    ingot_tokenizer* opened = nullptr;
    check(ingot_tokenizer_open(path.c_str(), &opened));
    return Tokenizer(opened);
  }

  Encoding encode(std::string_view text, const EncodeOptions& options = {}) const {
    ingot_encode_options settings = INGOT_INIT(ingot_encode_options);
    settings.plain_text = options.plain_text;
    settings.bare = options.bare;
    settings.truncate_and_pad = options.truncate_and_pad;
    settings.max_tokens = options.max_tokens;
    if (options.pair) {
      settings.pair = options.pair->empty() ? "" : options.pair->data();
      settings.pair_bytes = options.pair->size();
    }
    ingot_encoding encoding = INGOT_INIT(ingot_encoding);
    check(ingot_encode(handle(), text.data(), text.size(), &settings, &encoding));
    return take(encoding);
  }

  /// The conversation, and the start of the assistant's reply.
  Encoding encode_chat(const std::vector<ChatMessage>& messages,
                       const ChatOptions& options = {}) const {
    std::vector<ingot_chat_message> views(messages.size(), INGOT_INIT(ingot_chat_message));
    for (std::size_t i = 0; i < messages.size(); i++) {
      views[i].role = messages[i].role.c_str();
      views[i].content = messages[i].content.data();
      views[i].content_bytes = messages[i].content.size();
    }
    ingot_chat_options settings = INGOT_INIT(ingot_chat_options);
    settings.date = options.date ? options.date->c_str() : nullptr;
    ingot_encoding encoding = INGOT_INIT(ingot_encoding);
    check(ingot_encode_chat(handle(), views.data(), static_cast<std::int32_t>(views.size()),
                            &settings, &encoding));
    return take(encoding);
  }

  std::string decode(std::span<const std::int32_t> ids, const DecodeOptions& options = {}) const;

  /// The id of a token, spelled as in the file.
  std::optional<std::int32_t> find(const std::string& token) const {
    std::int32_t id = 0;
    const ingot_status status = ingot_find_token(handle(), token.c_str(), &id);
    if (status == INGOT_NOT_FOUND)
      return std::nullopt;
    check(status);
    return id;
  }

  ingot_tokenizer_info info() const {
    ingot_tokenizer_info info = INGOT_INIT(ingot_tokenizer_info);
    check(ingot_describe_tokenizer(handle(), &info));
    return info;
  }

  const ingot_tokenizer* handle() const { return handle_.get(); }

private:
  explicit Tokenizer(ingot_tokenizer* opened) : handle_(opened, ingot_tokenizer_close) {}

  static Encoding take(ingot_encoding& from) {
    const std::unique_ptr<ingot_encoding, void (*)(ingot_encoding*)> owner(&from,
                                                                           ingot_encoding_free);
    return {.ids = {from.ids, from.ids + from.count},
            .type_ids = {from.type_ids, from.type_ids + from.count},
            .attention_mask = {from.attention_mask, from.attention_mask + from.count}};
  }

  std::shared_ptr<ingot_tokenizer> handle_;
};

/// Turns ids into text as they come. The text that it gives is valid until its next call.
class Decoder {
public:
  /// Gives the text that follows `prompt`.
  explicit Decoder(Tokenizer tokenizer, std::span<const std::int32_t> prompt = {},
                   const DecodeOptions& options = {})
      : tokenizer_(std::move(tokenizer)) {
    ingot_decode_options settings = INGOT_INIT(ingot_decode_options);
    settings.keep_special_tokens = options.keep_special_tokens;
    ingot_decoder* created = nullptr;
    check(ingot_decoder_create(tokenizer_.handle(), prompt.data(), prompt.size(), &settings,
                               &created));
    handle_.reset(created);
  }

  std::string_view push(std::int32_t id) { return push({&id, 1}); }

  std::string_view push(std::span<const std::int32_t> ids) {
    const char* text = nullptr;
    std::size_t bytes = 0;
    check(ingot_decoder_push(handle(), ids.data(), ids.size(), &text, &bytes));
    return {text, bytes};
  }

  /// The text that was held back.
  std::string_view finish() {
    const char* text = nullptr;
    std::size_t bytes = 0;
    check(ingot_decoder_finish(handle(), &text, &bytes));
    return {text, bytes};
  }

  ingot_decoder* handle() const { return handle_.get(); }

private:
  Tokenizer tokenizer_;
  std::unique_ptr<ingot_decoder, void (*)(ingot_decoder*)> handle_{nullptr, ingot_decoder_destroy};
};

inline std::string Tokenizer::decode(std::span<const std::int32_t> ids,
                                     const DecodeOptions& options) const {
  Decoder decoder(*this, {}, options);
  std::string text(decoder.push(ids));
  text += decoder.finish();
  return text;
}

struct BpeOptions {
  std::int32_t min_frequency = 0;
  std::vector<std::string> special_tokens = {};
};

/// See ingot_train_bpe().
inline void train_bpe(const std::filesystem::path& path, const std::vector<std::string_view>& texts,
                      std::int32_t vocabulary_size, const BpeOptions& options = {}) {
  std::vector<const char*> starts, special_tokens;
  std::vector<std::size_t> bytes;
  for (const std::string_view text : texts) {
    starts.push_back(text.data());
    bytes.push_back(text.size());
  }
  for (const std::string& token : options.special_tokens)
    special_tokens.push_back(token.c_str());
  ingot_bpe_options settings = INGOT_INIT(ingot_bpe_options);
  settings.min_frequency = options.min_frequency;
  settings.special_tokens = special_tokens.data();
  settings.special_token_count = static_cast<std::int32_t>(special_tokens.size());
  check(ingot_train_bpe(path.c_str(), starts.data(), bytes.data(), texts.size(), vocabulary_size,
                        &settings));
}

} // namespace ingot::runtime
