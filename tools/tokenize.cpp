#include "tools/tokenize.h"

#include "runtime/text/files.h"
#include "tools/text.h"

#include <algorithm>

namespace ingot::tools {

std::vector<std::int32_t> read_tokens(const runtime::Tokenizer& tokenizer, const std::string& path,
                                      const runtime::EncodeOptions& options) {
  const std::string given = text::read_text_file(path);
  std::string text;
  for (std::size_t i = 0; i < given.size(); i++)
    if (given[i] != '\r' || given[i + 1] != '\n')
      text += given[i];
  try {
    return tokenizer.encode(text, options).ids;
  } catch (const Error& error) {
    throw Error(path + ": " + error.what());
  }
}

void tokenize(const TokenizeOptions& options, std::ostream& out) {
  if (std::error_code error; std::filesystem::equivalent(options.text_file, options.output, error))
    throw Error("cannot write the tokens over the text itself, " + options.output);
  if (std::filesystem::path(options.tokenizer).extension() == ".gguf")
    throw Error("compile " + options.tokenizer +
                " first, and name that folder: it holds the tokenizer");
  const std::vector<std::int32_t> tokens =
      read_tokens(runtime::Tokenizer::open(options.tokenizer), options.text_file,
                  {.plain_text = !options.special_tokens});
  runtime::Array array(i32, {std::ssize(tokens)});
  std::ranges::copy(tokens, array.values<std::int32_t>().begin());
  array.save_npy(options.output);
  out << options.output << ": " << type_text(array) << '\n';
}

} // namespace ingot::tools
