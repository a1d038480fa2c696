// Prints what a JPEG or a PNG shows, by a ViT or a ResNet. FOLDER has the labels and the scaling:
//
//   ingot compile FOLDER -o out
//   classify-image out FOLDER photo.jpg
#include <ingot/gpu.h>
#include <ingot/runtime.hpp>
#include <nlohmann/json.hpp>
#include <stb_image.h>

#include <cmath>
#include <fstream>
#include <iomanip>
#include <iostream>
#include <numeric>

using namespace ingot::runtime;
using nlohmann::json;
namespace fs = std::filesystem;

static json read_json(const fs::path& path) {
  std::ifstream file(path);
  if (!file)
    throw ingot::Error("cannot read " + path.string());
  return json::parse(file);
}

/// The image's central square as [1, 3, side, side]. Each element averages the pixels under it.
static Array read_image(const fs::path& path, std::int64_t side, const json& scaling) {
  int width = 0, height = 0;
  const std::unique_ptr<stbi_uc, void (*)(void*)> pixels(
      stbi_load(path.c_str(), &width, &height, nullptr, 3), stbi_image_free);
  if (!pixels)
    throw ingot::Error("cannot read " + path.string() + ": " + stbi_failure_reason());
  const std::int64_t square = std::min(width, height), span = (square + side - 1) / side;
  auto first_under = [&](std::int64_t place, std::int64_t extent) {
    return ((extent - square) / 2) + (place * square / side);
  };
  Array image(ingot::f32, {1, 3, side, side});
  for (std::int64_t i = 0; i < image.size(); i++) {
    const std::int64_t channel = i / (side * side);
    const std::int64_t top = first_under(i / side % side, height),
                       left = first_under(i % side, width);
    double total = 0;
    for (std::int64_t y = top; y < top + span; y++)
      for (std::int64_t x = left; x < left + span; x++)
        total += pixels.get()[((y * width + x) * 3) + channel];
    const double mean = scaling.at("image_mean").at(channel),
                 deviation = scaling.at("image_std").at(channel);
    image.values<float>()[i] =
        static_cast<float>((total / static_cast<double>(255 * span * span) - mean) / deviation);
  }
  return image;
}

static void classify(const fs::path& compiled, const fs::path& source, const fs::path& photo) {
  const Model model = Model::open(compiled);
  ingot_gpu_enable(); // in case the model was compiled for one
  Weights weights(model);
  weights.load(compiled / "weights.safetensors");
  const std::int64_t side = model.entries().at(0).inputs.at(0).shape.at(3);
  const Array image = read_image(photo, side, read_json(source / "preprocessor_config.json"));
  const Arrays outputs =
      Context(weights, {.limits = {{"batch", 1}}}).call("main", {{"pixel_values", image}});

  const std::span<const float> logits = outputs.at("logits").values<float>();
  std::vector<std::size_t> order(logits.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, std::greater(), [&](std::size_t label) { return logits[label]; });
  auto weight = [&](std::size_t label) { return std::exp(logits[label] - logits[order[0]]); };
  const double total = std::transform_reduce(order.begin(), order.end(), 0.0, std::plus(), weight);
  const json labels = read_json(source / "config.json").at("id2label");
  order.resize(std::min<std::size_t>(order.size(), 5));
  for (const std::size_t label : order)
    std::cout << std::fixed << std::setprecision(3) << weight(label) / total << "  "
              << labels.at(std::to_string(label)).get<std::string>() << '\n';
}

int main(int argc, char** argv) {
  try {
    if (argc != 4)
      throw ingot::Error("give the folder that `ingot compile` wrote, its source, and an image");
    classify(argv[1], argv[2], argv[3]);
  } catch (const std::exception& error) {
    std::cerr << "error: " << error.what() << '\n';
    return 1;
  }
}
