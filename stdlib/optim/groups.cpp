#include "stdlib/optim/method.h"

namespace ingot::optim {
namespace {

using namespace detail;

class Grouped : public Method {
public:
  Grouped(const CallSite& site, const std::vector<Optimizer>& groups) {
    if (groups.empty())
      site.fail("needs an optimizer");
    for (const Optimizer& group : groups) {
      const Facts& own = of(group)->facts;
      if (own.is_parallel || own.loss_scale)
        site.fail(
            "the groups share a backward pass, so DataParallel and LossScale go around them all");
      for (const Variable& p : own.parameters) {
        if (!owners_.emplace(p.name(), members_.size()).second)
          site.fail("'" + p.name() + "' is in two groups");
        facts.parameters.push_back(p);
      }
      facts.rules.insert(facts.rules.end(), own.rules.begin(), own.rules.end());
      facts.skips_steps |= own.skips_steps;
      members_.push_back(of(group));
    }
  }

  void apply(const Step& step) const override {
    for (std::size_t member = 0; member < members_.size(); ++member) {
      Step own{.loss = step.loss, .options = step.options, .outermost = step.outermost};
      for (std::size_t i = 0; i < step.parameters.size(); ++i) {
        if (owners_.at(step.parameters[i].name()) != member)
          continue;
        own.parameters.push_back(step.parameters[i]);
        own.gradients.push_back(step.gradients[i]);
      }
      if (!own.parameters.empty())
        members_[member]->apply(own);
    }
  }

private:
  std::vector<std::shared_ptr<const Method>> members_;
  std::map<std::string, std::size_t> owners_;
};

} // namespace

Groups::Groups(const std::vector<Optimizer>& groups, Location location)
    : Optimizer(std::make_shared<Grouped>(CallSite("optim::Groups", location), groups)) {}

} // namespace ingot::optim
