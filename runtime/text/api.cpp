// The functions of <ingot/text.h>.
#include "runtime/text/boundary.h"
#include "runtime/text/files.h"
#include "runtime/text/handles.h"
#include "runtime/text/train/train.h"

#include <algorithm>

using namespace ingot::text;

namespace {

std::variant<ChatFormat, Failure> recognize_chat(const TokenizerSource& source) {
  if (source.config.chat_template.empty())
    return Failure(INGOT_UNSUPPORTED,
                   source.origin + ": the tokenizer has no chat template, which would be in a "
                                   "tokenizer_config.json or a chat_template.jinja beside it");
  try {
    return concerning(source.config.chat_template_origin,
                      [&] { return recognize_chat_template(source.config); });
  } catch (const Failure& failure) {
    return failure;
  }
}

Id find_configured(const Tokenizer& pipeline, const std::string& token) {
  return token.empty() ? no_id : pipeline.find(token);
}

/// The three arrays are one allocation, which `ids` owns.
void hand_over(const Encoding& from, ingot_encoding* to) {
  ingot_encoding ours = INGOT_INIT(ingot_encoding);
  ours.count = from.ids.size();
  auto block = std::make_unique<std::int32_t[]>(3 * ours.count);
  ours.ids = block.get();
  ours.type_ids = std::ranges::copy(from.ids, ours.ids).out;
  ours.attention_mask = std::ranges::copy(from.type_ids, ours.type_ids).out;
  std::ranges::copy(from.attention_mask, ours.attention_mask);
  constexpr ingot_struct_type type = struct_type<ingot_encoding>("ingot_encoding");
  check(ingot_write_struct(&type, &ours, to));
  to->ids = block.release();
}

std::vector<ChatMessage> read_messages(const ingot_chat_message* theirs, std::int32_t count) {
  constexpr ingot_struct_type type = struct_type<ingot_chat_message>("ingot_chat_message");
  std::size_t stride = 0;
  check(ingot_check_structs(&type, theirs, count, &stride));
  std::vector<ChatMessage> messages;
  for (std::int32_t i = 0; i < count; i++) {
    const auto& message = *reinterpret_cast<const ingot_chat_message*>(
        reinterpret_cast<const char*>(theirs) + (stride * i));
    const std::string name = "message " + std::to_string(i);
    messages.push_back(
        {read_string(message.role, "the role of " + name),
         std::string(read_text(message.content, message.content_bytes, "the content of " + name))});
  }
  return messages;
}

} // namespace

ingot_tokenizer::ingot_tokenizer(TokenizerSource source)
    : pipeline(concerning(source.origin, [&] { return Tokenizer(std::move(source.spec)); })),
      bos_id(find_configured(pipeline, source.config.bos_token)),
      eos_id(find_configured(pipeline, source.config.eos_token)), chat(recognize_chat(source)) {}

ingot_status ingot_tokenizer_open(const char* path, ingot_tokenizer** tokenizer) {
  INGOT_REQUIRE(tokenizer);
  *tokenizer = nullptr;
  INGOT_REQUIRE(path);
  return guarded([&] { *tokenizer = new ingot_tokenizer(read_tokenizer_files(path)); });
}

void ingot_tokenizer_close(ingot_tokenizer* tokenizer) { delete tokenizer; }

ingot_status ingot_describe_tokenizer(const ingot_tokenizer* tokenizer,
                                      ingot_tokenizer_info* info) {
  INGOT_REQUIRE(tokenizer);
  INGOT_REQUIRE(info);
  return guarded([&] {
    const auto* chat = std::get_if<ChatFormat>(&tokenizer->chat);
    const ingot_tokenizer_info ours = {
        .vocabulary_size = tokenizer->pipeline.size(),
        .bos_id = tokenizer->bos_id,
        .eos_id = tokenizer->eos_id,
        .end_of_turn_id = chat ? tokenizer->pipeline.find(chat->end_of_turn()) : no_id};
    constexpr ingot_struct_type type =
        struct_type<ingot_tokenizer_info>("ingot_tokenizer_info", sizeof(std::uint32_t));
    check(ingot_write_struct(&type, &ours, info));
  });
}

ingot_status ingot_find_token(const ingot_tokenizer* tokenizer, const char* token, int32_t* id) {
  INGOT_REQUIRE(tokenizer);
  INGOT_REQUIRE(token);
  INGOT_REQUIRE(id);
  return guarded([&] {
    *id = tokenizer->pipeline.find(token);
    if (*id == no_id)
      throw Failure(INGOT_NOT_FOUND, "the tokenizer has no token " + in_quotes(token));
  });
}

ingot_status ingot_encode(const ingot_tokenizer* tokenizer, const char* text, size_t bytes,
                          const ingot_encode_options* options, ingot_encoding* encoding) {
  INGOT_REQUIRE(tokenizer);
  INGOT_REQUIRE(encoding);
  return guarded([&] {
    const ingot_encode_options given = read_options("ingot_encode_options", options);
    EncodeOptions settings{.plain_text = given.plain_text != 0,
                           .bare = given.bare != 0,
                           .truncate_and_pad = given.truncate_and_pad != 0,
                           .max_tokens = given.max_tokens};
    if (given.pair || given.pair_bytes > 0)
      settings.pair = read_text(given.pair, given.pair_bytes, "the second text");
    hand_over(tokenizer->pipeline.encode(read_text(text, bytes, "the text"), settings), encoding);
  });
}

void ingot_encoding_free(ingot_encoding* encoding) {
  if (!encoding)
    return;
  delete[] encoding->ids;
  *encoding = {.struct_size = encoding->struct_size};
}

ingot_status ingot_encode_chat(const ingot_tokenizer* tokenizer, const ingot_chat_message* messages,
                               int32_t count, const ingot_chat_options* options,
                               ingot_encoding* encoding) {
  INGOT_REQUIRE(tokenizer);
  INGOT_REQUIRE(encoding);
  return guarded([&] {
    if (const auto* failure = std::get_if<Failure>(&tokenizer->chat))
      throw Failure(*failure);
    std::optional<std::string> date;
    if (const char* given = read_options("ingot_chat_options", options).date)
      date = read_string(given, "the date");
    Ids ids = encode_conversation(tokenizer->pipeline, std::get<ChatFormat>(tokenizer->chat),
                                  read_messages(messages, count), date);
    hand_over(lay_out({.first = std::move(ids)}, spec::Layout(), true, std::nullopt), encoding);
  });
}

ingot_status ingot_decoder_create(const ingot_tokenizer* tokenizer, const int32_t* prompt,
                                  size_t prompt_count, const ingot_decode_options* options,
                                  ingot_decoder** decoder) {
  INGOT_REQUIRE(decoder);
  *decoder = nullptr;
  INGOT_REQUIRE(tokenizer);
  return guarded([&] {
    require_array(prompt, prompt_count, "the prompt");
    const Tokenizer& pipeline = tokenizer->pipeline;
    const bool keep = read_options("ingot_decode_options", options).keep_special_tokens != 0;
    TextStream stream = pipeline.start_decoding();
    std::string prompt_text;
    pipeline.decode({prompt, prompt_count}, keep, stream, prompt_text);
    stream.end_prompt(prompt_text);
    *decoder = new ingot_decoder{pipeline, keep, std::move(stream)};
  });
}

void ingot_decoder_destroy(ingot_decoder* decoder) { delete decoder; }

ingot_status ingot_decoder_push(ingot_decoder* decoder, const int32_t* ids, size_t count,
                                const char** text, size_t* bytes) {
  INGOT_REQUIRE(decoder);
  INGOT_REQUIRE(text);
  INGOT_REQUIRE(bytes);
  return guarded([&] {
    require_array(ids, count, "the array of ids");
    decoder->text.clear();
    decoder->pipeline.decode({ids, count}, decoder->keep_special_tokens, decoder->stream,
                             decoder->text);
    *text = decoder->text.c_str();
    *bytes = decoder->text.size();
  });
}

ingot_status ingot_decoder_finish(ingot_decoder* decoder, const char** text, size_t* bytes) {
  INGOT_REQUIRE(decoder);
  INGOT_REQUIRE(text);
  INGOT_REQUIRE(bytes);
  return guarded([&] {
    decoder->text.clear();
    std::exchange(decoder->stream, decoder->pipeline.start_decoding()).finish(decoder->text);
    *text = decoder->text.c_str();
    *bytes = decoder->text.size();
  });
}

ingot_status ingot_train_bpe(const char* path, const char* const* texts, const size_t* bytes,
                             size_t count, int32_t vocabulary_size,
                             const ingot_bpe_options* options) {
  INGOT_REQUIRE(path);
  return guarded([&] {
    const ingot_bpe_options given = read_options("ingot_bpe_options", options);
    if (given.min_frequency < 0 || given.special_token_count < 0)
      throw Failure(INGOT_INVALID_ARGUMENT, "min_frequency or special_token_count is negative");
    require_array(texts, count, "the array of texts");
    require_array(bytes, count, "the array of lengths");
    require_array(given.special_tokens, given.special_token_count, "the array of special tokens");
    std::vector<std::string_view> views(count);
    for (std::size_t i = 0; i < count; i++)
      views[i] = read_text(texts[i], bytes[i], "text " + std::to_string(i));
    std::vector<std::string> special_tokens(given.special_token_count);
    for (std::size_t i = 0; i < special_tokens.size(); i++)
      special_tokens[i] =
          read_string(given.special_tokens[i], "special token " + std::to_string(i));
    const ByteLevelBpe bpe = train_bpe(views, special_tokens, vocabulary_size, given.min_frequency);
    write_file_atomically(path, write_tokenizer_json(bpe));
  });
}
