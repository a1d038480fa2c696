// Prints how alike a sentence is to each of some others, by a BERT such as all-MiniLM-L6-v2:
//
//   ingot compile FOLDER -o out
//   similarity out "A cat sleeps." "A kitten naps." "Stocks fell."
#include <ingot/gpu.h>
#include <ingot/text.hpp>

#include <cmath>
#include <iomanip>
#include <iostream>
#include <valarray>

using namespace ingot::runtime;

static Array row(const std::vector<std::int32_t>& values) {
  return {{1, std::ssize(values)}, std::vector<std::int64_t>(values.begin(), values.end())};
}

/// The mean of the tokens' vectors, scaled to a length of 1.
static std::valarray<float> embed(Context& context, const Encoding& text) {
  const Arrays outputs = context.call("main", {{"input_ids", row(text.ids)},
                                               {"attention_mask", row(text.attention_mask)},
                                               {"token_type_ids", row(text.type_ids)}});
  const std::span<const float> vectors = outputs.at("last_hidden_state").values<float>();
  std::valarray<float> total(vectors.size() / text.ids.size());
  for (std::size_t i = 0; i < vectors.size(); i++)
    total[i % total.size()] += vectors[i];
  return total / std::sqrt((total * total).sum());
}

static void compare(const std::filesystem::path& folder, std::span<char*> sentences) {
  constexpr std::int64_t max_tokens = 256;
  ingot_gpu_enable(); // in case the model was compiled for one
  Weights weights(Model::open(folder));
  weights.load(folder / "weights.safetensors");
  Context context(weights, {.limits = {{"batch", 1}, {"seq", max_tokens}}});
  const Tokenizer tokenizer = Tokenizer::open(folder);
  auto vector_of = [&](const char* sentence) {
    return embed(context,
                 tokenizer.encode(sentence, {.plain_text = true, .max_tokens = max_tokens}));
  };
  const std::valarray<float> first = vector_of(sentences[0]);
  for (const char* other : sentences.subspan(1))
    std::cout << std::fixed << std::setprecision(3) << (first * vector_of(other)).sum() << "  "
              << other << '\n';
}

int main(int argc, char** argv) {
  try {
    if (argc < 4)
      throw ingot::Error("give the folder that `ingot compile` wrote, and two or more sentences");
    compare(argv[1], {argv + 2, argv + argc});
  } catch (const std::exception& error) {
    std::cerr << "error: " << error.what() << '\n';
    return 1;
  }
}
