// A model's tokens and their ids.
#pragma once

#include "runtime/text/spec.h"

#include <unordered_map>

namespace ingot::text {

class Vocabulary {
public:
  explicit Vocabulary(std::vector<std::pair<std::string, Id>> entries);
  Vocabulary(const Vocabulary&) = delete;
  Vocabulary& operator=(const Vocabulary&) = delete;

  /// Or no_id.
  Id find(std::string_view token) const {
    const auto found = ids_.find(token);
    return found == ids_.end() ? no_id : found->second;
  }

  /// Or null: there may be gaps between the ids.
  const std::string* token(Id id) const { return id >= 0 && id < end() ? tokens_[id] : nullptr; }

  Id count() const { return static_cast<Id>(entries_.size()); }
  /// One more than the largest id.
  Id end() const { return static_cast<Id>(tokens_.size()); }

  /// The id of the model's token for unknown text. Fails if it is missing, which many files that
  /// never need it get away with.
  Id unknown(const std::string& token) const;

private:
  std::vector<std::pair<std::string, Id>> entries_; ///< the other members point into it
  std::vector<const std::string*> tokens_;
  std::unordered_map<std::string_view, Id> ids_;
};

} // namespace ingot::text
