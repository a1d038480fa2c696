// The functions of <ingot/train.h> for trainers.
#include "runtime/train/boundary.h"
#include "runtime/train/trainer/trainer.h"

using namespace ingot::train;

struct ingot_trainer : Trainer {
  using Trainer::Trainer;

  Callback bound(ingot_train_callback callback, void* user_data) {
    if (!callback)
      return nullptr;
    return [=, this](const ingot_train_report& now) { callback(this, &now, user_data); };
  }
};

ingot_status ingot_trainer_create(ingot_context* context, const ingot_dataset* data,
                                  const ingot_train_options* options, ingot_trainer** trainer) {
  INGOT_REQUIRE(trainer);
  *trainer = nullptr;
  INGOT_REQUIRE(context);
  INGOT_REQUIRE(data);
  return guarded([&] {
    const auto given = read_options("ingot_train_options", options);
    std::map<std::string, double> settings;
    for (const ingot_setting& setting :
         read_structs("ingot_setting", given.settings, given.setting_count))
      settings[read_name(setting.name, "a setting's name")] = setting.value;
    auto created = std::make_unique<ingot_trainer>(context, *data, given, settings);
    created->after_step = created->bound(given.after_step, given.user_data);
    created->after_log = created->bound(given.after_log, given.user_data);
    *trainer = created.release();
  });
}

void ingot_trainer_destroy(ingot_trainer* trainer) { delete trainer; }

ingot_status ingot_trainer_run(ingot_trainer* trainer) {
  INGOT_REQUIRE(trainer);
  return guarded([&] { trainer->run(); });
}

void ingot_trainer_stop(ingot_trainer* trainer) {
  if (trainer)
    trainer->stop();
}

ingot_status ingot_trainer_set(ingot_trainer* trainer, const char* name, double value) {
  INGOT_REQUIRE(trainer);
  INGOT_REQUIRE(name);
  return guarded([&] { trainer->set(name, value); });
}

ingot_status ingot_trainer_report(const ingot_trainer* trainer, ingot_train_report* report) {
  INGOT_REQUIRE(trainer);
  INGOT_REQUIRE(report);
  return guarded([&] { write_struct("ingot_train_report", trainer->report(), report); });
}
