// Byte-pair encoding: starts from a word's characters, and merges neighbours in the order of the
// merges. A heap over a linked list makes that O(n log n) in the word's length.
#include "runtime/text/failure.h"
#include "runtime/text/pipeline/merge_table.h"
#include "runtime/text/pipeline/model.h"

#include <algorithm>
#include <array>

namespace ingot::text {
namespace {

constexpr std::int32_t none = -1;

struct Symbol {
  Id id; ///< no_id once it has merged into the one before
  std::int32_t previous;
  std::int32_t next;
};

struct Candidate {
  std::uint32_t rank;
  std::int32_t position;
  Id result;

  /// The heap's top is the earliest merge, at the leftmost place.
  bool operator<(const Candidate& other) const {
    return rank != other.rank ? rank > other.rank : position > other.position;
  }
};

struct Workspace {
  std::vector<Symbol> symbols;
  std::vector<Candidate> heap;
  std::string affixed;

  void append(Id id) {
    const auto position = static_cast<std::int32_t>(symbols.size());
    if (position > 0)
      symbols.back().next = position;
    symbols.push_back({id, position - 1, none});
  }
};

class Bpe final : public Model {
public:
  Bpe(spec::Bpe options, const Vocabulary& vocabulary)
      : options_(std::move(options)), vocabulary_(vocabulary), merges_(options_.merges.size()) {
    std::uint32_t rank = 0;
    for (const auto& [left, right] : std::exchange(options_.merges, {}))
      add_merge(left, right, rank++);
    for (char32_t character = 0; character < common_characters_.size(); character++) {
      std::string token;
      append_character(token, character);
      common_characters_[character] = vocabulary.find(token);
    }
    constexpr std::string_view digits = "0123456789ABCDEF";
    for (std::size_t byte = 0; byte < bytes_.size(); byte++)
      bytes_[byte] =
          vocabulary.find(std::string{'<', '0', 'x', digits[byte / 16], digits[byte % 16], '>'});
  }

  WordEncoder word_encoder() const override {
    return [this, work = Workspace()](std::string_view word, Ids& ids) mutable {
      if (const Id whole = options_.ignore_merges ? vocabulary_.find(word) : no_id;
          whole != no_id) {
        ids.push_back(whole);
        return;
      }
      spell(word, work);
      merge(work.symbols, work.heap);
      for (const Symbol& symbol : work.symbols)
        if (symbol.id != no_id)
          ids.push_back(symbol.id);
    };
  }

private:
  void add_merge(const std::string& left, const std::string& right, std::uint32_t rank) {
    const auto id_of = [&](const std::string& token) {
      const Id id = vocabulary_.find(token);
      if (id == no_id)
        throw Failure(INGOT_BAD_FILE, "the merge of " + in_quotes(left) + " and " +
                                          in_quotes(right) + " needs the token " +
                                          in_quotes(token) + ", which is not in the vocabulary");
      return id;
    };
    const std::size_t prefix = std::min(options_.continuing_prefix.size(), right.size());
    merges_.insert({id_of(left), id_of(right), id_of(left + right.substr(prefix)), rank});
  }

  /// One symbol for each character, or what stands in for it.
  void spell(std::string_view word, Workspace& work) const {
    if (word.size() > INT32_MAX / 2)
      throw Failure(INGOT_OUT_OF_RANGE, "the text has a word of more than 1 GiB");
    const bool has_affixes =
        !options_.continuing_prefix.empty() || !options_.end_of_word_suffix.empty();
    work.symbols.clear();
    // As in the `tokenizers` package, an unknown token waits for the next character that has a
    // token of its own, and so follows any fallback bytes in between.
    Id unknown = no_id;
    for (std::size_t start = 0, end = 0; start < word.size(); start = end) {
      const char32_t character = next_character(word, end);
      std::string_view token = word.substr(start, end - start);
      if (has_affixes)
        token = work.affixed.assign(start > 0 ? options_.continuing_prefix : "")
                    .append(token)
                    .append(end == word.size() ? options_.end_of_word_suffix : "");
      const Id id = !has_affixes && character < common_characters_.size()
                        ? common_characters_[character]
                        : vocabulary_.find(token);
      if (id != no_id) {
        if (unknown != no_id)
          work.append(std::exchange(unknown, no_id));
        work.append(id);
      } else if (options_.byte_fallback && has_byte_tokens(token)) {
        for (const unsigned char byte : token)
          work.append(bytes_[byte]);
      } else if (options_.unknown_token) {
        if (unknown != no_id && !options_.fuse_unknown)
          work.append(unknown);
        unknown = vocabulary_.unknown(*options_.unknown_token);
      }
    }
    if (unknown != no_id)
      work.append(unknown);
  }

  bool has_byte_tokens(std::string_view text) const {
    return std::all_of(text.begin(), text.end(),
                       [&](unsigned char byte) { return bytes_[byte] != no_id; });
  }

  void merge(std::vector<Symbol>& symbols, std::vector<Candidate>& heap) const {
    const auto consider = [&](std::int32_t position) {
      if (position == none || symbols[position].next == none)
        return;
      const auto& found = merges_.find(symbols[position].id, symbols[symbols[position].next].id);
      if (found.result == no_id)
        return;
      heap.push_back({found.rank, position, found.result});
      std::push_heap(heap.begin(), heap.end());
    };
    for (std::size_t position = 0; position < symbols.size(); position++)
      consider(static_cast<std::int32_t>(position));

    while (!heap.empty()) {
      std::pop_heap(heap.begin(), heap.end());
      const Candidate best = heap.back();
      heap.pop_back();
      Symbol& left = symbols[best.position];
      if (left.id == no_id || left.next == none)
        continue;
      Symbol& right = symbols[left.next];
      if (merges_.find(left.id, right.id).result != best.result)
        continue; // one of the two has merged with another since
      left.id = best.result;
      left.next = right.next;
      right.id = no_id;
      if (left.next != none)
        symbols[left.next].previous = best.position;
      consider(left.previous);
      consider(best.position);
    }
  }

  spec::Bpe options_;
  const Vocabulary& vocabulary_;
  MergeTable merges_;
  std::array<Id, 512> common_characters_{}; ///< covers the byte-level alphabet
  std::array<Id, 256> bytes_{};
};

} // namespace

std::unique_ptr<Model> make_model(spec::Bpe bpe, const Vocabulary& vocabulary) {
  return std::make_unique<Bpe>(std::move(bpe), vocabulary);
}

} // namespace ingot::text
