// Reduces a Jinja chat template to the text that it can write, without running it.
#pragma once

#include <string>
#include <string_view>

namespace ingot::text {

/// In a skeleton, these stand for a message's fields and the template's variables.
inline const std::string role_mark = "{role}", content_mark = "{content}", bos_mark = "{bos_token}",
                         date_mark = "{date_string}", trim_mark = "{trim}";

struct Skeleton {
  /// The strings, fields and variables that the template writes or assigns, in order. A name that
  /// is not understood appears in braces too. Branches for tools are left out.
  std::string text;
  /// What it assigns to `date_string`.
  std::string date;
};

Skeleton reduce_template(std::string_view source);

} // namespace ingot::text
