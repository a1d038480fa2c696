#include "runtime/text/generate/model.h"

#include "runtime/core/internal.h"
#include "runtime/text/failure.h"

#include <ingot/dtype.h>

#include <algorithm>
#include <utility>

namespace ingot::text {
namespace {

constexpr std::uint64_t no_revision = UINT64_MAX;

/// The runtime has one tensor type for inputs and outputs, and writes only to the latter.
template <typename T>
ingot_tensor scalar(const T& value) {
  return {.struct_size = sizeof(ingot_tensor),
          .dtype = static_cast<ingot_dtype>(dtype_of<T>()),
          .data = const_cast<T*>(&value)};
}

template <typename Range>
ingot_tensor vector(const Range& values) {
  ingot_tensor tensor = scalar(*values.data());
  tensor.rank = 1;
  tensor.shape[0] = std::ssize(values);
  return tensor;
}

[[noreturn]] void refuse(const ingot_context* context, const std::string& lack) {
  ingot_artifact_info info = INGOT_INIT(ingot_artifact_info);
  check(ingot_describe_artifact(ingot_internal_context_artifact(context), &info));
  throw Failure(INGOT_INVALID_ARGUMENT,
                "model '" + std::string(info.name) + "' is no language model: it has no " + lack);
}

std::int32_t find_entry(const ingot_context* context, const std::string& name) {
  std::int32_t entry = 0;
  if (ingot_find_entry(ingot_internal_context_artifact(context), name.c_str(), &entry) != INGOT_OK)
    refuse(context, "entry point '" + name + "'");
  return entry;
}

std::int64_t find_limit(const ingot_context* context, const std::string& name) {
  const std::int64_t limit = ingot_internal_context_limit(context, name.c_str());
  if (limit < 1)
    refuse(context, "size '" + name + "'");
  return limit;
}

} // namespace

LanguageModel::LanguageModel(ingot_context* context)
    : context_(context), prefill_(find_entry(context, "prefill")),
      decode_(find_entry(context, "decode")), sample_(find_entry(context, "sample")),
      rollback_(find_entry(context, "rollback")), capacity_(find_limit(context, "context")),
      chunk_(find_limit(context, "seq")) {
  ingot_tensor_info logits = INGOT_INIT(ingot_tensor_info);
  check(ingot_describe_output(ingot_internal_context_artifact(context), decode_, 0, &logits));
  if (logits.rank != 1 || logits.shape[0] < 1)
    refuse(context, "vector of logits");
  const std::int64_t count = ingot_internal_context_limit(context, "sequences");
  sequences_.assign(std::max<std::int64_t>(count, 1),
                    {.logits = std::vector<float>(logits.shape[0])});
  if (count < 1)
    return;
  select_ = find_entry(context, "select");
  decode_batch_ = find_entry(context, "decode_batch");
  batch_ = std::min(find_limit(context, "batch"), count);
  batch_logits_.resize(batch_ * logits.shape[0]);
}

LanguageModel::Sequence& LanguageModel::select(std::int32_t sequence) {
  if (select_ >= 0)
    call(select_, {scalar(sequence)}, {});
  return sequences_[sequence];
}

void LanguageModel::read(std::int32_t sequence, std::span<const std::int32_t> tokens) {
  if (std::ssize(tokens) > capacity_)
    throw Failure(INGOT_OUT_OF_RANGE, "the prompt has " + std::to_string(tokens.size()) +
                                          " tokens, but the context holds " +
                                          std::to_string(capacity_));
  Sequence& own = select(sequence);
  const std::uint64_t revision = ingot_internal_weights_revision(context_);
  if (std::exchange(own.revision, revision) != revision)
    own.cached.clear();
  // The last token is read again in any case, for its logits.
  const auto shared = std::ranges::mismatch(own.cached, tokens.first(tokens.size() - 1)).in1;
  const std::int64_t kept = shared - own.cached.begin();
  call(rollback_, {scalar(kept)}, {});
  own.cached.resize(kept);
  for (std::int64_t at = kept; at < std::ssize(tokens); at += chunk_)
    feed(sequence, tokens.subspan(at, std::min(chunk_, std::ssize(tokens) - at)));
}

void LanguageModel::feed(std::int32_t sequence, std::span<const std::int32_t> tokens) {
  Sequence& own = select(sequence);
  if (tokens.size() == 1)
    call(decode_, {scalar(tokens[0])}, {vector(own.logits)});
  else
    call(prefill_, {vector(tokens)}, {vector(own.logits)});
  own.cached.insert(own.cached.end(), tokens.begin(), tokens.end());
}

void LanguageModel::append(std::span<const std::int32_t> sequences,
                           std::span<const std::int32_t> tokens) {
  const std::int64_t vocabulary = std::ssize(sequences_.front().logits);
  for (std::int64_t at = 0; at < std::ssize(tokens); at += batch_) {
    const std::int64_t count = std::min(batch_, std::ssize(tokens) - at);
    if (count == 1) {
      feed(sequences[at], tokens.subspan(at, 1));
      continue;
    }
    ingot_tensor logits = vector(batch_logits_);
    logits.rank = 2;
    logits.shape[0] = count;
    logits.shape[1] = vocabulary;
    call(decode_batch_, {vector(tokens.subspan(at, count)), vector(sequences.subspan(at, count))},
         {logits});
    for (std::int64_t i = 0; i < count; i++) {
      Sequence& own = sequences_[sequences[at + i]];
      own.cached.push_back(tokens[at + i]);
      std::copy_n(batch_logits_.begin() + i * vocabulary, vocabulary, own.logits.begin());
    }
  }
}

std::int32_t LanguageModel::sample(std::int32_t sequence, const ingot_generate_options& options) {
  const Sequence& own = select(sequence);
  const float repeat_penalty = options.repeat_penalty == 0 ? 1 : options.repeat_penalty;
  const float top_p = options.top_p == 0 ? 1 : options.top_p;
  std::int32_t token = 0; // NOLINT(misc-const-correctness): the call writes it
  call(sample_,
       {vector(own.logits), scalar(repeat_penalty), scalar(options.frequency_penalty),
        scalar(options.presence_penalty), scalar(options.temperature), scalar(options.top_k),
        scalar(top_p), scalar(options.min_p), scalar(options.seed)},
       {scalar(token)});
  return token;
}

void LanguageModel::call(std::int32_t entry, std::initializer_list<ingot_tensor> inputs,
                         std::initializer_list<ingot_tensor> outputs) {
  const ingot_status status =
      ingot_call(context_, entry, inputs.begin(), static_cast<std::int32_t>(inputs.size()),
                 outputs.begin(), static_cast<std::int32_t>(outputs.size()), nullptr);
  if (status != INGOT_OK)
    for (Sequence& sequence : sequences_)
      sequence.revision = no_revision; // the next prompt then starts afresh
  check(status);
}

} // namespace ingot::text
