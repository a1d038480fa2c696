// A model's tokens and their ids.
#pragma once

#include "runtime/text/spec.h"

namespace ingot::text {

class Vocabulary {
public:
  explicit Vocabulary(std::vector<std::pair<std::string, Id>> entries);
  Vocabulary(const Vocabulary&) = delete;
  Vocabulary& operator=(const Vocabulary&) = delete;

  /// Or no_id.
  Id find(std::string_view token) const { return slots_[locate(token, hash(token))].id; }

  /// Or null: there may be gaps between the ids.
  const std::string* token(Id id) const { return id >= 0 && id < end() ? tokens_[id] : nullptr; }

  Id count() const { return static_cast<Id>(entries_.size()); }
  /// One more than the largest id.
  Id end() const { return static_cast<Id>(tokens_.size()); }

  /// The id of the model's token for unknown text. Fails if it is missing, which many files that
  /// never need it get away with.
  Id unknown(const std::string& token) const;

private:
  struct Slot {
    std::uint32_t hash = 0;
    Id id = no_id;
  };

  static std::uint32_t hash(std::string_view token) {
    return static_cast<std::uint32_t>(std::hash<std::string_view>()(token));
  }

  /// The token's slot, or else the free one that it would take.
  std::size_t locate(std::string_view token, std::uint32_t own_hash) const {
    for (std::size_t probe = own_hash;; probe++) {
      const std::size_t index = probe & (slots_.size() - 1);
      const Slot& slot = slots_[index];
      if (slot.id == no_id || (slot.hash == own_hash && *tokens_[slot.id] == token))
        return index;
    }
  }

  std::vector<std::pair<std::string, Id>> entries_;
  std::vector<const std::string*> tokens_; ///< by id, in `entries_`
  /// Opening a tokenizer looks up three tokens for each merge, so the table is flat.
  std::vector<Slot> slots_;
};

} // namespace ingot::text
