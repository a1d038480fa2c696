#include <ingot/models/language_model.h>
#include <ingot/nn/sampling.h>

namespace ingot::models {

Tensor LanguageModel::operator()(const Operand& ids) const {
  CallSite site("models::LanguageModel", ids.location());
  if (ids.tensor().rank() != 2)
    site.fail("needs ids [batch, steps], not " + ids.tensor().type_name());
  return logits(hidden(ids.tensor(), nn::Steps(ids.tensor().dim(1))));
}

void add_generation_entries(Module& module, const LanguageModel& model, std::int64_t max_context,
                            const GenerationOptions& options, Location location) {
  CallSite site("models::add_generation_entries", location);
  Dim context = module.dim("context", {.min = 1, .max = max_context, .per_context = true});
  Dim seq = module.dim("seq", {.min = 1, .max = max_context});
  nn::KVCacheOptions shape = model.cache_options();
  shape.dtype = options.cache_dtype.value_or(shape.dtype);
  if (options.max_sequences != 1)
    shape.sequences =
        module.dim("sequences", {.min = 1, .max = options.max_sequences, .per_context = true});
  nn::KVCache cache(module / "cache", context, shape);
  Variable history = (module / "cache").cache("tokens", i32, {shape.sequences * context});

  module.entry("main", [&](Entry& e) {
    e.output("logits", cast(model(e.input("input_ids", i64, {1, seq})), f32));
  });

  auto feed = [&](Entry& e, const Tensor& tokens) {
    Tensor start = cache.selected() * context + cache.length();
    nn::Steps steps = cache.extend(tokens.dim(0));
    history.assign(update_slice(history, 0, start, tokens));
    Tensor last = slice(model.hidden(expand_dims(tokens, 0), steps), 1, {tokens.dim(0) - 1});
    e.output("logits", cast(reshape(model.logits(last), {-1}), f32));
  };
  module.entry("prefill", [&](Entry& e) { feed(e, e.input("tokens", i32, {seq})); });
  module.entry("decode", [&](Entry& e) { feed(e, expand_dims(e.input("token", i32, {}), 0)); });

  module.entry("sample", [&](Entry& e) {
    Tensor logits = e.input("logits", f32, {model.vocabulary_size()});
    auto setting = [&](const char* name, DType dtype = f32) { return e.input(name, dtype, {}); };
    nn::Sampling settings{
        setting("repeat_penalty"), setting("frequency_penalty"), setting("presence_penalty"),
        setting("temperature"),    setting("top_k", i32),        setting("top_p"),
        setting("min_p")};
    Tensor key = random_fold_in(setting("seed", u64), cache.length());
    Tensor seen =
        dynamic_slice(history, 0, cache.selected() * context, as_dim(cache.length(), context));
    Tensor counts = scatter_add(zeros(f32, logits.shape()), seen, 1, 0);
    e.output("token", cast(nn::sample(logits, counts, key, settings), i32));
  });

  module.entry("rollback", [&](Entry& e) { cache.truncate(e.input("length", i64, {})); });
  module.entry("reset", [&](Entry&) { cache.truncate(0); });
  if (options.max_sequences == 1)
    return;

  module.entry("select", [&](Entry& e) { cache.select(e.input("sequence", i32, {})); });
  Dim batch = module.dim("batch", {.min = 1, .max = options.max_sequences});
  module.entry("decode_batch", [&](Entry& e) {
    Tensor tokens = e.input("tokens", i32, {batch}), chosen = e.input("sequences", i32, {batch});
    nn::Steps steps = cache.extend_each(chosen);
    history.assign(scatter(history, cast(chosen, i64) * context + steps.positions(), tokens, 0));
    Tensor logits = model.logits(model.hidden(expand_dims(tokens, 0), steps));
    e.output("logits", cast(reshape(logits, {batch, model.vocabulary_size()}), f32));
  });
}

} // namespace ingot::models
