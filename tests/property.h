#pragma once

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <sstream>

namespace fleck {

// Checks a RapidCheck property, with the same cases in every run.
template <class Testable>
void ExpectProperty(const Testable& testable, int cases = 200) {
  rc::detail::TestParams params;
  params.seed = 1;
  params.maxSuccess = cases;
  const rc::detail::TestResult result =
      rc::detail::checkTestable(testable, rc::detail::TestMetadata{}, params);
  std::ostringstream text;
  rc::detail::printResultMessage(result, text);
  EXPECT_TRUE(result.is<rc::detail::SuccessResult>()) << text.str();
}

// Within a property: a number from -most to most.
inline float Within(float most) {
  return most * static_cast<float>(*rc::gen::resize(100, rc::gen::inRange(-1000, 1001))) / 1000;
}

}  // namespace fleck
