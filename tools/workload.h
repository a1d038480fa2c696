// The work that `bench` and `report` make up for a model.
#pragma once

#include "tools/invocation.h"

namespace ingot::tools {

/// The NAME=N arguments of `flag`.
Sizes parse_sizes(const std::string& flag, const std::vector<std::string>& arguments);

/// Floats are random. Integers stay zero, which is a valid index into anything that is not empty.
runtime::Array generate_input(const ingot_tensor& type);

struct Tokens {
  std::int64_t read, written;
};

/// Those that are given, and else as many of the `usual` as fit in a language model's context.
Tokens choose_tokens(const runtime::Model& model, std::optional<std::int64_t> read,
                     std::optional<std::int64_t> written, Tokens usual);

/// Greedy generation, to be repeated. Each new token is one decoding step, and one choice of a
/// token.
class Generation {
public:
  Generation(const runtime::Model& model, const ModelOptions& folder, Tokens tokens,
             std::int64_t sequences = 1);

  void read_prompts();
  void write_tokens();

  const runtime::Context& context() { return generator_.context(); }

private:
  Tokens tokens_;
  std::int64_t sequences_;
  runtime::Weights weights_;
  runtime::Generator generator_;
  std::int32_t token_ = 0;
};

} // namespace ingot::tools
