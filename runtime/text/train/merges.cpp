// Each pair lists the places where it occurs, so a merge costs as much as it changes, however long
// the words are.
#include "runtime/text/train/merges.h"

#include <algorithm>
#include <queue>

namespace ingot::text {
namespace {

constexpr std::size_t none = SIZE_MAX;

/// Two ids, ordered by the left one first.
using Pair = std::uint64_t;
Pair pair_of(Id left, Id right) { return (static_cast<Pair>(left) << 32) | right; }
Id left_of(Pair pair) { return static_cast<Id>(pair >> 32); }
Id right_of(Pair pair) { return static_cast<Id>(pair & UINT32_MAX); }

class Corpus {
public:
  Corpus(const WordCounts& words, const std::unordered_map<std::string, Id>& ids) {
    for (const auto& [word, count] : words) {
      for (std::size_t start = 0, end = 0; start < word.size(); start = end) {
        next_character(word, end);
        const std::size_t place = symbols_.size();
        symbols_.push_back({ids.at(word.substr(start, end - start)), count,
                            start == 0 ? none : place - 1, end == word.size() ? none : place + 1});
      }
    }
    for (std::size_t place = 0; place < symbols_.size(); place++)
      add_pair_at(place);
    queue_grown_pairs();
  }

  std::optional<Pair> take_most_frequent(std::int64_t min_frequency) {
    while (!queue_.empty() && queue_.top().count >= min_frequency) {
      const Ranked top = queue_.top();
      queue_.pop();
      const std::int64_t count = pairs_[top.pair].count;
      if (count == top.count)
        return top.pair;
      if (count > 0 && count < top.count)
        queue_.push({count, top.pair});
    }
    return std::nullopt;
  }

  void merge(Pair pair, Id result) {
    std::vector<std::size_t> places = std::exchange(pairs_[pair].places, {});
    std::sort(places.begin(), places.end()); // of overlapping pairs, the left one merges
    for (const std::size_t place : places) {
      if (pair_at(place) != pair)
        continue;
      Symbol& left = symbols_[place];
      Symbol& right = symbols_[left.next];
      for (const std::size_t changed : {left.previous, place, left.next})
        if (const auto old = pair_at(changed))
          pairs_[*old].count -= left.weight;
      left.id = result;
      left.next = std::exchange(right.next, none);
      if (left.next != none)
        symbols_[left.next].previous = place;
      add_pair_at(left.previous);
      add_pair_at(place);
    }
    queue_grown_pairs();
  }

private:
  struct Symbol {
    Id id;
    std::int64_t weight; ///< its word's count
    std::size_t previous, next;
  };
  struct Occurrences {
    std::int64_t count = 0;
    std::vector<std::size_t> places; ///< some may since hold another pair
    bool has_grown = false;
  };
  /// A pair with the count that it had when it was queued.
  struct Ranked {
    std::int64_t count;
    Pair pair;

    bool operator<(const Ranked& other) const {
      return count != other.count ? count < other.count : pair > other.pair;
    }
  };

  std::optional<Pair> pair_at(std::size_t place) const {
    if (place == none || symbols_[place].next == none)
      return std::nullopt;
    return pair_of(symbols_[place].id, symbols_[symbols_[place].next].id);
  }

  void add_pair_at(std::size_t place) {
    const std::optional<Pair> pair = pair_at(place);
    if (!pair)
      return;
    Occurrences& occurrences = pairs_[*pair];
    occurrences.count += symbols_[place].weight;
    occurrences.places.push_back(place);
    if (!std::exchange(occurrences.has_grown, true))
      grown_.push_back(*pair);
  }

  void queue_grown_pairs() {
    for (const Pair pair : std::exchange(grown_, {})) {
      Occurrences& occurrences = pairs_[pair];
      occurrences.has_grown = false;
      if (occurrences.count > 0)
        queue_.push({occurrences.count, pair});
    }
  }

  std::vector<Symbol> symbols_;
  std::unordered_map<Pair, Occurrences> pairs_;
  std::vector<Pair> grown_;
  std::priority_queue<Ranked> queue_;
};

} // namespace

void learn_merges(const WordCounts& words, std::size_t vocabulary_size, std::int64_t min_frequency,
                  ByteLevelBpe& bpe) {
  std::unordered_map<std::string, Id> ids;
  for (const std::string& token : bpe.tokens)
    ids.emplace(token, static_cast<Id>(ids.size()));
  Corpus corpus(words, ids);
  while (bpe.tokens.size() < vocabulary_size) {
    const std::optional<Pair> pair = corpus.take_most_frequent(min_frequency);
    if (!pair)
      return;
    const auto [entry, is_new] = ids.emplace(
        bpe.tokens[left_of(*pair)] + bpe.tokens[right_of(*pair)], static_cast<Id>(ids.size()));
    if (std::cmp_less(entry->second, bpe.special_count))
      continue; // ordinary text must never turn into a special token
    if (is_new)
      bpe.tokens.push_back(entry->first);
    bpe.merges.emplace_back(left_of(*pair), right_of(*pair));
    corpus.merge(*pair, entry->second);
  }
}

} // namespace ingot::text
