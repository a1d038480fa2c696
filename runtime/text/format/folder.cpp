#include "runtime/text/format/folder.h"

#include "runtime/text/failure.h"
#include "runtime/text/files.h"
#include "runtime/text/format/json.h"
#include "runtime/text/format/tokenizer_json.h"

namespace ingot::text {
namespace {

/// A string, or an added token's object.
std::string read_token(const std::optional<Field>& field) {
  if (!field)
    return "";
  return field->value().kind == Json::Kind::object ? Object(*field)["content"].text()
                                                   : field->text();
}

/// A string, or a list of named templates.
std::string read_chat_template(const std::optional<Field>& field) {
  if (!field)
    return "";
  if (field->value().kind != Json::Kind::array)
    return field->text();
  for (const Field& element : field->elements())
    if (Object named(element); named["name"].text() == "default")
      return named["template"].text();
  return "";
}

/// `folder` is empty, or ends with a slash.
TokenizerConfig read_config(const std::string& folder) {
  TokenizerConfig config;
  if (const std::string path = folder + "tokenizer_config.json"; exists(path)) {
    const std::string text = read_text_file(path);
    config = concerning(path, [&] {
      const Json json = parse_json(text);
      Object root(Field(json, ""));
      return TokenizerConfig{read_token(root.find("bos_token")), read_token(root.find("eos_token")),
                             read_chat_template(root.find("chat_template")), path};
    });
  }
  if (const std::string path = folder + "chat_template.jinja"; exists(path)) {
    config.chat_template = read_text_file(path);
    config.chat_template_origin = path;
  }
  return config;
}

} // namespace

TokenizerSource read_tokenizer_files(const std::string& path) {
  const std::string usual_name = "tokenizer.json";
  TokenizerSource source;
  source.origin = is_folder(path) ? path + (path.ends_with('/') ? "" : "/") + usual_name : path;
  const std::string text = read_text_file(source.origin);
  source.spec = concerning(source.origin, [&] { return read_tokenizer_json(text); });
  const std::string folder = source.origin.substr(0, source.origin.rfind('/') + 1);
  if (source.origin == folder + usual_name)
    source.config = read_config(folder);
  return source;
}

} // namespace ingot::text
