#include "runtime/text/generate/settings.h"

#include "runtime/text/failure.h"
#include "runtime/text/files.h"
#include "runtime/text/format/json.h"

#include <algorithm>
#include <cfloat>

namespace ingot::text {
namespace {

GenerationSettings read(Object file) {
  auto number = [&](const char* name, float fallback = 0) {
    const std::optional<Field> field = file.find(name);
    return field ? static_cast<float>(field->expect(Json::Kind::number).number) : fallback;
  };
  GenerationSettings settings;
  if (const auto bos = file.find("bos_token_id"))
    settings.bos = bos->count();
  if (const auto eos = file.find("eos_token_id"))
    for (const Field& id :
         eos->value().kind == Json::Kind::array ? eos->elements() : std::vector{*eos})
      settings.end_tokens.push_back(id.count());

  ingot_generate_options& options = settings.options;
  options.repeat_penalty = number("repetition_penalty");
  const bool samples = file.flag("do_sample", false);
  options.temperature = samples ? number("temperature", 1) : 0;
  // Where the file is silent, Transformers keeps 50. To this library, a top_p of 0 is none.
  options.top_k =
      static_cast<std::int32_t>(std::clamp(number("top_k", samples ? 50 : 0), 0.0F, 1e9F));
  options.top_p = std::max(number("top_p", 1), FLT_MIN);
  options.min_p = number("min_p");
  return settings;
}

} // namespace

GenerationSettings read_generation_settings(const std::string& folder) {
  if (!is_folder(folder))
    throw Failure(INGOT_NOT_FOUND, folder + ": no such folder");
  const std::string path = folder + "/generation_config.json";
  if (!exists(path))
    return {};
  const std::string text = read_text_file(path);
  return concerning(path, [&] {
    const Json json = parse_json(text);
    return read(Object(Field(json, "")));
  });
}

} // namespace ingot::text
