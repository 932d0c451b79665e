#include "capture/mirror.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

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
  repository::FileView files_{scratch_ / "overlay"};

  capture::Mirror mirror() { return {scratch_ / "tree", files_, {scratch_.path()}}; }
};

TEST_F(MirrorTest, RelativePathsLeadWhereTheyDid) {
  capture::Mirror mirror = this->mirror();
  const fs::path copy = mirror.copy(real_ / "stack");
  EXPECT_EQ(system::read_file(copy / "../other/data.txt"), "data");
  EXPECT_TRUE(mirror.holds(copy / "main.tf"));
  EXPECT_FALSE(mirror.holds(copy / "../other/data.txt"));
  EXPECT_FALSE(fs::exists(copy / ".terraform"));
  EXPECT_EQ(mirror.original_of(copy), real_ / "stack");
}

TEST_F(MirrorTest, NoLinkInACopyLeadsOut) {
  real_.link("stack/versions.tf", "../shared/versions.tf");
  real_.link("stack/module", real_ / "module");
  real_.link("stack/dangling", real_ / "other/new.txt");
  real_.link("stack/loop", "loop");
  real_.link("module/up", "..//stack");
  capture::Mirror mirror = this->mirror();
  const fs::path copy = mirror.copy(real_ / "stack");
  for (const char* name :
       {"versions.tf", "module/main.tf", "module/up/main.tf", "../other/new.txt"}) {
    EXPECT_TRUE(mirror.holds(copy / name)) << name;
  }
  EXPECT_EQ(system::read_file(copy / "module/main.tf"), "module");
}

TEST_F(MirrorTest, APathThroughTheDataDirectoryDoesNotBringItIn) {
  capture::Mirror mirror = this->mirror();
  const fs::path copy = mirror.copy(real_ / "stack");
  mirror.copy_if_small(real_ / "stack/.terraform/terraform.tfstate");
  EXPECT_FALSE(fs::exists(copy / ".terraform"));
}

TEST_F(MirrorTest, ShowsReplacedFilesEvenWhereNothingIsCopied) {
  for (const char* name : {"other/data.txt", "gone/deep/file"}) {
    files_.replace(real_ / name);
    system::write_private_file(files_.in_overlay(real_ / name), "earlier");
  }
  files_.replace(real_ / "shared/versions.tf");
  const fs::path copy = mirror().copy(real_ / "stack");
  EXPECT_EQ(system::read_file(copy / "../other/data.txt"), "earlier");
  EXPECT_EQ(system::read_file(copy / "../gone/deep/file"), "earlier");
  EXPECT_FALSE(fs::exists(copy / "../shared/versions.tf"));
}

}  // namespace
}  // namespace tfgd::test
