#include "frontend/import/gguf/tokenizer.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <unordered_map>

namespace ingot::gguf {
namespace {

using Json = nlohmann::json;
using Tokens = std::vector<std::string_view>;

/// Some types of token. Between the last two come the control tokens.
constexpr double normal = 1, unknown = 2, user_defined = 4;

/// No real piece comes near it, and finding a piece's merges takes the square of its length.
constexpr std::size_t max_piece_bytes = 256;
constexpr const char* visible_space = "\u2581";

std::string key(const std::string& name) { return "tokenizer.ggml." + name; }

/// How byte-level BPE cuts a text before it merges. A file gives only the name of its rules.
struct Rules {
  std::vector<std::string> names;
  std::vector<std::string> patterns; // each cuts further what the last one gave
  bool keeps_whole_words = false;
  bool adds_bos = false;
};

std::optional<Rules> find_rules(const std::string& name) {
  const std::string gpt2 =
      R"('s|'t|'re|'ve|'m|'ll|'d| ?\p{L}+| ?\p{N}+| ?[^\s\p{L}\p{N}]+|\s+(?!\S)|\s+)";
  const std::string lead = R"([^\r\n\p{L}\p{N}]?)", spaces = R"(|\s*[\r\n]+|\s+(?!\S)|\s+)";
  auto with_numbers = [&](const std::string& numbers) {
    return R"((?i:'s|'t|'re|'ve|'m|'ll|'d)|)" + lead + R"(\p{L}+|)" + numbers +
           R"(| ?[^\s\p{L}\p{N}]+[\r\n]*)" + spaces;
  };
  const std::string upper = R"([\p{Lu}\p{Lt}\p{Lm}\p{Lo}\p{M}])",
                    lower = R"([\p{Ll}\p{Lm}\p{Lo}\p{M}])";
  const std::string tekken = lead + upper + "*" + lower + "+|" + lead + upper + "+" + lower +
                             R"(*|\p{N}| ?[^\s\p{L}\p{N}]+[\r\n/]*)" + spaces;
  const Rules all[] = {
      {{"default"}, {R"([\p{P}$+<=>^~|]+)", gpt2, R"(\p{N}+)", "[0-9][0-9][0-9]"}},
      {{"gpt-2", "phi-2", "olmo"}, {gpt2}},
      {{"smollm", "starcoder", "refact", "codeshell", "exaone", "minerva-7b"}, {R"(\p{N})", gpt2}},
      {{"llama-bpe", "llama3", "llama-v3", "falcon3"}, {with_numbers(R"(\p{N}{1,3})")}, true, true},
      {{"smaug-bpe", "dbrx"}, {with_numbers(R"(\p{N}{1,3})")}},
      {{"qwen2", "deepseek-r1-qwen", "megrez"}, {with_numbers(R"(\p{N})")}},
      {{"tekken"}, {tekken}, true, true}};
  for (const Rules& rules : all)
    if (std::ranges::count(rules.names, name) > 0)
      return rules;
  return std::nullopt;
}

class TokenizerWriter {
public:
  explicit TokenizerWriter(const File& file)
      : file_(file), tokens_(file.texts(key("tokens"))),
        types_(for_each_token("token_type", normal)) {
    for (std::size_t id = 0; id < tokens_.size(); ++id)
      ids_[tokens_[id]] = id;
  }

  /// The id of a token with a role, such as "bos".
  std::optional<std::size_t> special(const std::string& role) const {
    bool has_pieces = file_.text(key("model"), "") == "llama";
    auto usual = has_pieces ? std::map<std::string, int>{{"unknown", 0}, {"bos", 1}, {"eos", 2}}
                            : std::map<std::string, int>();
    std::string name = key(role + "_token_id");
    if (tokens_.empty() || (!file_.has(name) && !usual.contains(role)))
      return std::nullopt;
    auto id = static_cast<std::size_t>(file_.count(name, usual[role], 0));
    if (id >= tokens_.size())
      file_.fail("'" + name + "' is " + std::to_string(id) + ", which is no token");
    return id;
  }

  Json byte_level(const Rules& rules) const {
    Json json = common(rules.adds_bos);
    const Json bytes{{"type", "ByteLevel"}, {"add_prefix_space", false}, {"use_regex", false}};
    Json steps = Json::array();
    for (const std::string& pattern : rules.patterns)
      steps.push_back({{"type", "Split"},
                       {"pattern", {{"Regex", pattern}}},
                       {"behavior", "Isolated"},
                       {"invert", false}});
    steps.push_back(bytes);
    json["pre_tokenizer"] = {{"type", "Sequence"}, {"pretokenizers", steps}};
    json["decoder"] = bytes;
    for (Json* step : {&json["decoder"], &json["pre_tokenizer"]["pretokenizers"].back()})
      (*step)["trim_offsets"] = true;
    json["model"]["merges"] = file_.texts(key("merges"));
    json["model"]["ignore_merges"] = rules.keeps_whole_words;
    return json;
  }

  Json sentence_pieces() const {
    Json json = common(/*adds_bos=*/true);
    auto replace = [](const char* from, const char* to) {
      return Json{{"type", "Replace"}, {"pattern", {{"String", from}}}, {"content", to}};
    };
    Json steps = Json::array({replace(" ", visible_space)});
    Json decoders{replace(visible_space, " "), {{"type", "ByteFallback"}}, {{"type", "Fuse"}}};
    if (file_.flag(key("add_space_prefix"), true)) {
      steps.push_back({{"type", "Prepend"}, {"prepend", visible_space}});
      decoders.push_back({{"type", "Strip"}, {"content", " "}, {"start", 1}, {"stop", 0}});
    }
    json["normalizer"] = {{"type", "Sequence"}, {"normalizers", steps}};
    json["decoder"] = {{"type", "Sequence"}, {"decoders", decoders}};
    json["model"].update(
        {{"merges", merges_by_score()}, {"byte_fallback", true}, {"fuse_unk", true}});
    if (std::optional<std::size_t> id = special("unknown"))
      json["model"]["unk_token"] = tokens_[*id];
    return json;
  }

  Json config() const {
    Json json = Json::object();
    for (const std::string role : {"bos", "eos"})
      if (std::optional<std::size_t> id = special(role))
        json[role + "_token"] = tokens_[*id];
    if (file_.has("tokenizer.chat_template"))
      json["chat_template"] = file_.text("tokenizer.chat_template");
    return json;
  }

  /// The model works without these, so one that makes no sense is left out with a warning.
  Json generation_config(std::vector<std::string>& warnings) const {
    Json json = Json::object();
    auto optionally = [&](const auto& add) {
      try {
        add();
      } catch (const Error& error) {
        warnings.push_back(error.what() + std::string(", so it is ignored"));
      }
    };
    if (std::optional<std::size_t> id = special("bos"))
      json["bos_token_id"] = *id;
    for (const char* role : {"eos", "eot", "eom"})
      optionally([&] {
        if (std::optional<std::size_t> id = special(role))
          json["eos_token_id"].push_back(*id);
      });
    for (auto names : {std::pair("temperature", "temp"),
                       {"top_k", "top_k"},
                       {"top_p", "top_p"},
                       {"min_p", "min_p"},
                       {"repetition_penalty", "penalty_repeat"}})
      if (std::string name = std::string("general.sampling.") + names.second; file_.has(name))
        optionally([&] { json[names.first] = file_.number(name); });
    json["do_sample"] = json.contains("temperature");
    return json;
  }

private:
  std::vector<double> for_each_token(const std::string& name, double usual) const {
    std::vector<double> values = file_.numbers(key(name));
    if (!values.empty() && values.size() != tokens_.size())
      file_.fail("'" + key(name) + "' has " + std::to_string(values.size()) + " entries for " +
                 std::to_string(tokens_.size()) + " tokens");
    values.resize(tokens_.size(), usual);
    return values;
  }

  Json common(bool adds_bos) const {
    Json json{{"version", "1.0"}, {"added_tokens", Json::array()}, {"model", {{"type", "BPE"}}}};
    Json& vocabulary = json["model"]["vocab"] = Json::object();
    for (std::size_t id = 0; id < tokens_.size(); ++id) {
      vocabulary[std::string(tokens_[id])] = id;
      if (types_[id] >= unknown && types_[id] <= user_defined && !tokens_[id].empty())
        json["added_tokens"].push_back({{"id", id},
                                        {"content", tokens_[id]},
                                        {"special", types_[id] != user_defined},
                                        {"normalized", false},
                                        {"single_word", false},
                                        {"lstrip", false},
                                        {"rstrip", false}});
    }

    Json single, pair, marks = Json::object();
    auto add_text = [&](Json& layout, const char* name) {
      auto add_mark = [&](const std::string& role, bool usually) {
        std::optional<std::size_t> id = special(role);
        if (!id || !file_.flag(key("add_" + role + "_token"), usually))
          return;
        layout.push_back({{"SpecialToken", {{"id", role}, {"type_id", 0}}}});
        marks[role] = {{"id", role}, {"ids", {*id}}, {"tokens", {tokens_[*id]}}};
      };
      add_mark("bos", adds_bos);
      layout.push_back({{"Sequence", {{"id", name}, {"type_id", 0}}}});
      add_mark("eos", false);
    };
    add_text(single, "A");
    add_text(pair, "A");
    add_text(pair, "B");
    json["post_processor"] = {{"type", "TemplateProcessing"},
                              {"single", single},
                              {"pair", pair},
                              {"special_tokens", marks}};
    return json;
  }

  /// SentencePiece joins the two neighbours that make the piece with the best score. So every way
  /// to cut a piece into two others is a merge, with that piece's rank.
  Json merges_by_score() const {
    std::vector<double> scores = for_each_token("scores", 0);
    std::vector<std::tuple<double, std::size_t, std::size_t>>
        merges; // the score, the id and the cut
    for (std::size_t id = 0; id < tokens_.size(); ++id) {
      std::string_view piece = tokens_[id];
      if (std::isnan(scores[id]) || piece.size() > max_piece_bytes)
        file_.fail("the token " + in_quotes(piece) + " has no score, or more than " +
                   std::to_string(max_piece_bytes) + " bytes");
      for (std::size_t cut = 1; types_[id] == normal && cut < piece.size(); ++cut)
        if (ids_.contains(piece.substr(0, cut)) && ids_.contains(piece.substr(cut)))
          merges.emplace_back(-scores[id], id, cut);
    }
    // Of pieces with one score, the leftmost wins, and so a run of spaces grows from its start.
    std::ranges::sort(merges, {}, [](const auto& merge) {
      return std::tuple(std::get<0>(merge), ~std::get<2>(merge), std::get<1>(merge));
    });
    Json list = Json::array();
    for (auto [score, id, cut] : merges)
      list.push_back(Json::array({tokens_[id].substr(0, cut), tokens_[id].substr(cut)}));
    return list;
  }

  const File& file_;
  Tokens tokens_;
  std::vector<double> types_;
  std::unordered_map<std::string_view, std::size_t> ids_;
};

} // namespace

void add_tokenizer(const File& file, ImportedModel& model) {
  for (const char* name : {"tokenizer.json", "tokenizer_config.json", "chat_template.jinja"})
    model.files[name] = std::nullopt;
  TokenizerWriter writer(file);
  model.files["generation_config.json"] = writer.generation_config(model.warnings).dump(2);

  std::string kind = file.text(key("model"), "none"), cutting = file.text(key("pre"), "default");
  std::optional<Rules> rules = kind == "gpt2" ? find_rules(cutting) : std::nullopt;
  auto leave_out = [&](const std::string& reason) {
    model.warnings.push_back(file.path() + ": " + reason + ", so the model takes only token ids");
  };
  if (kind == "none" || kind == "no_vocab")
    return leave_out("there is no tokenizer");
  if (!rules && kind != "llama")
    return leave_out((kind == "gpt2" ? "the pre-tokenizer " + in_quotes(cutting)
                                     : "the tokenizer " + in_quotes(kind)) +
                     " is not supported");
  try {
    std::string config = writer.config().dump(2);
    model.files["tokenizer.json"] =
        (rules ? writer.byte_level(*rules) : writer.sentence_pieces()).dump();
    model.files["tokenizer_config.json"] = config;
  } catch (const Json::type_error&) {
    leave_out("the tokenizer has text that is not UTF-8");
  }
}

} // namespace ingot::gguf
