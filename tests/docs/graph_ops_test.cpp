#include "tests/compiler/internals.h"

#include <gtest/gtest.h>

#include <fstream>
#include <regex>

namespace ingot::testing {
namespace {

TEST(Docs, ListTheOpsOfTheGraphAndWhichHaveADerivative) {
  std::ifstream page(INGOT_OPS_PAGE);
  std::string line;
  while (std::getline(page, line) && !line.starts_with("| Ops |")) {
  }
  std::set<std::string> listed, with_derivative;
  const std::regex name("`(\\w+)`");
  while (std::getline(page, line) && line.starts_with('|')) {
    const std::string names = line.substr(0, line.find('|', 1));
    for (std::sregex_iterator at(names.begin(), names.end(), name), end; at != end; ++at) {
      listed.insert("graph." + at->str(1));
      if (!line.ends_with("| none |"))
        with_derivative.insert("graph." + at->str(1));
    }
  }
  EXPECT_EQ(listed, graph_ops());
  EXPECT_EQ(with_derivative, differentiable_graph_ops());
}

} // namespace
} // namespace ingot::testing
