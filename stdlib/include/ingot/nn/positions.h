// Ways to tell attention where each token stands. Positions are integers.
#pragma once

#include <ingot/nn/embedding.h>

namespace ingot::nn {

/// Adds a last axis of this even width: sin and cos of position / base^(2i / width), in turn.
Tensor sinusoidal_positions(const Operand& positions, std::int64_t width, double base = 10000,
                            DType dtype = f32);

/// A learned vector for each position.
using LearnedPositions = Embedding;

/// ALiBi's bias for attention, [heads, queries, keys]: minus each head's slope times the distance.
/// The last query stands at the last key.
Tensor alibi_bias(std::int64_t heads, const Dim& queries, const Dim& keys, DType dtype = f32,
                  Location location = Location::current());

/// Slows the long waves by `factor`, and leaves the short ones.
struct Llama3Scaling {
  double factor = 8;
  double low_freq_factor = 1;
  double high_freq_factor = 4;
  std::int64_t original_context = 8192;
};

/// From Peng et al., "YaRN: efficient context window extension of large language models" (2023).
struct YarnScaling {
  double factor = 1;
  std::int64_t original_context = 0;
  double beta_fast = 32;
  double beta_slow = 1;
  bool truncate = true;                        ///< starts and ends the blend at whole pairs
  std::optional<double> attention_factor = {}; ///< by default, 1 + 0.1 log(factor)
};

/// Slows every wave by `factor`.
struct LinearScaling {
  double factor = 1;
};

/// Slows each wave by a factor of its own, from the shortest wave on.
struct WaveScaling {
  std::vector<double> factors;
};

struct RopeOptions {
  double theta = 10000;
  /// Pairs neighbours, rather than each element of the first half with one of the second.
  bool interleaved = false;
  /// How many of the first features turn; by default, all.
  std::optional<std::int64_t> rotated = {};
  std::variant<LinearScaling, Llama3Scaling, YarnScaling, WaveScaling> scaling = LinearScaling();
};

/// Rotary positions, for `x` [..., steps, width] and `positions` that broadcast to [..., steps].
Tensor rope(const Operand& x, const Operand& positions, const RopeOptions& options = {});

} // namespace ingot::nn
