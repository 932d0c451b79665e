#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <filesystem>

#include "capture/mirror.h"
#include "support/scratch_tree.h"

namespace tfgd::test {
namespace {

namespace fs = std::filesystem;

class MirrorTest : public testing::Test {
 protected:
  ScratchTree real_{{"stack/main.tf", "main"},
                    {"stack/.terraform/terraform.tfstate", "record"},
                    {"shared/versions.tf", "versions"},
                    {"module/main.tf", "module"},
                    {"other/data.txt", "data"}};
  ScratchTree scratch_;
  capture::Mirror mirror_{scratch_ / "tree", scratch_.path()};

  fs::path borrow_stack() {
    const fs::path copy = mirror_.borrow(real_ / "stack");
    mirror_.copy_repository(real_.path(), real_ / "stack");
    return copy;
  }
};

TEST_F(MirrorTest, RelativePathsLeadWhereTheyDidAndWritesStayInside) {
  const fs::path copy = borrow_stack();
  EXPECT_EQ(system::read_file(copy / "../other/data.txt"), "data");
  EXPECT_TRUE(mirror_.holds(copy / "../other/data.txt"));
  EXPECT_FALSE(fs::exists(copy / ".terraform"));
  EXPECT_EQ(mirror_.original_of(copy), real_ / "stack");
}

TEST_F(MirrorTest, NoLinkInACopyLeadsOut) {
  real_.link("stack/versions.tf", "../shared/versions.tf");
  real_.link("stack/module", real_ / "module");
  real_.link("stack/dangling", real_ / "other/new.txt");
  real_.link("stack/loop", "loop");
  real_.link("module/up", "..//stack");
  const fs::path copy = borrow_stack();
  for (const char* name :
       {"versions.tf", "module/main.tf", "module/up/main.tf", "dangling", "../other/new.txt"}) {
    EXPECT_TRUE(mirror_.holds(copy / name)) << name;
  }
  EXPECT_EQ(system::read_file(copy / "module/main.tf"), "module");
}

TEST_F(MirrorTest, APathThroughTheDataDirectoryDoesNotBringItIn) {
  const fs::path copy = borrow_stack();
  mirror_.copy(real_ / "stack/.terraform/terraform.tfstate", true);
  EXPECT_FALSE(fs::exists(copy / ".terraform"));
}

TEST_F(MirrorTest, EachTurnShowsItsOwnSide) {
  repository::FileView earlier(scratch_ / "overlay");
  for (const char* name : {"other/data.txt", "gone/deep/file"}) {
    earlier.replace(real_ / name);
    system::write_private_file(earlier.in_overlay(real_ / name), "earlier");
  }
  earlier.replace(real_ / "shared/versions.tf");
  mirror_.show(earlier);
  const fs::path copy = borrow_stack();
  EXPECT_EQ(system::read_file(copy / "../other/data.txt"), "earlier");
  EXPECT_EQ(system::read_file(copy / "../gone/deep/file"), "earlier");
  EXPECT_FALSE(fs::exists(copy / "../shared/versions.tf"));

  system::write_private_file(copy / "main.tf", "edited");
  mirror_.show(repository::FileView::as_they_are());
  borrow_stack();
  EXPECT_EQ(system::read_file(copy / "main.tf"), "main");
  EXPECT_EQ(system::read_file(copy / "../other/data.txt"), "data");
  EXPECT_EQ(system::read_file(copy / "../shared/versions.tf"), "versions");
  EXPECT_FALSE(fs::exists(copy / "../gone/deep/file"));
}

}  // namespace
}  // namespace tfgd::test
