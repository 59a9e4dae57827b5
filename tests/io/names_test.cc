#include "io/names.h"

#include <gmock/gmock.h>

#include "io/folder_order.h"
#include "tests/property.h"
#include "tests/support.h"

namespace fleck {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using Names = std::vector<std::string>;

std::string Why(const Names& names) {
  return Refusal([&] { OrderFolder(names, {}); });
}

TEST(Names, NumberOrderIsThatOfTheNumbers) {
  ExpectProperty([](std::uint64_t a, std::uint64_t b) {
    RC_PRE(a != b);
    RC_ASSERT(InNumberOrder("img 00" + std::to_string(a) + ".tif",
                            "IMG " + std::to_string(b) + ".TIF") == (a < b));
  });
}

TEST(Names, OnlyOneSeriesInAShellsOrderIsSortedAgain) {
  EXPECT_TRUE(IsShellSorted({"a1.tif", "a10.tif", "a2.tif"}));
  EXPECT_TRUE(IsShellSorted({"a10.tif", "a1.tif", "a2.tif"}));
  EXPECT_FALSE(IsShellSorted({"a2.tif", "a10.tif", "a1.tif"}));
  EXPECT_FALSE(IsShellSorted({"a10.tif", "a2.tif"}));
  EXPECT_FALSE(IsShellSorted({"a10.tif", "a2.tif", "b1.tif"}));
}

TEST(Folder, AReferenceIsKnownByAWholeWord) {
  EXPECT_THAT(OrderFolder({"s-10.tif", "s-2.tif", "z Reference.tif"}, {}),
              ElementsAre("z Reference.tif", "s-2.tif", "s-10.tif"));
  EXPECT_THAT(OrderFolder({"ringDef.bmp", "ringRef.bmp"}, {}),
              ElementsAre("ringRef.bmp", "ringDef.bmp"));
  EXPECT_THAT(OrderFolder({"ref_2.tif", "ref_1.tif"}, {}), ElementsAre("ref_1.tif", "ref_2.tif"));
  EXPECT_THAT(Why({"a1.tif", "preform.tif"}), HasSubstr("--reference-picture"));
  EXPECT_THAT(Why({"a1.tif", "ref1.tif", "ref2.tif"}), HasSubstr("--average 2"));
}

TEST(Folder, TwoCamerasAreRefusedWithThePatternsThatPickOne) {
  const Names names = {"s-01_0.tif", "s-01_1.tif", "s-02_0.tif",
                       "s-02_1.tif", "ref_0.tif",  "ref_1.tif"};
  EXPECT_THAT(Why(names), AllOf(HasSubstr("'s-*_0.tif' (2)"), HasSubstr("'s-*_1.tif' (2)"),
                                HasSubstr("--pattern")));
  EXPECT_THAT(OrderFolder(names, {"*_1.TIF"}),
              ElementsAre("ref_1.tif", "s-01_1.tif", "s-02_1.tif"));
  EXPECT_THAT(Why({"c1_10.tif", "c1_11.tif", "c2_10.tif", "c2_11.tif"}), HasSubstr("'c2_*.tif'"));
  EXPECT_THAT(Why({"a1.tif", "a2.tif", "a1.jpg", "a2.jpg"}), HasSubstr("'a*.jpg'"));
}

TEST(Folder, AnOpenOrderIsRefusedAndAClearOneIsNot) {
  EXPECT_THAT(Why({"before.tif", "after.tif"}), HasSubstr("order open"));
  EXPECT_THAT(Why({"0N_1.tif", "900N_2.tif", "400N_3.tif"}), HasSubstr("disagree"));
  EXPECT_THAT(Why({"IMG_9998.jpg", "IMG_9999.jpg", "IMG_0001.jpg"}), HasSubstr("wrapped"));
  EXPECT_THAT(Why({"a1.tif", "a01.tif"}), HasSubstr("order open"));
  EXPECT_THAT(Why({"t0.5.tif", "t0.25.tif"}), HasSubstr("order open"));
  EXPECT_EQ(OrderFolder({"t0.0.tif", "t0.5.tif", "t1.0.tif", "t1.5.tif"}, {}).size(), 4);
  EXPECT_EQ(
      OrderFolder({"12_59_58.tif", "12_59_59.tif", "13_00_00.tif", "13_00_01.tif"}, {}).size(), 4);
  EXPECT_EQ(OrderFolder({"s2 N2 C50.tif", "s3 N2 C150.tif", "s6 N1 C50.tif"}, {}).size(), 3);
  EXPECT_THAT(OrderFolder({"before.tif", "after.tif"}, {"*"}),
              ElementsAre("after.tif", "before.tif"));
}

}  // namespace
}  // namespace fleck
