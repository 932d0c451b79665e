#include <gmock/gmock.h>

#include <string>

#include "source/load.h"
#include "support/bytes.h"
#include "support/judge.h"

namespace tfgd::test {
namespace {

using testing::AllOf;
using testing::Each;
using testing::Field;
using testing::IsEmpty;
using testing::Not;
using testing::StartsWith;

TEST(Unindented, DumpWithSharedNamesIsNeverGuessed) {
  const std::string& log = fixture("modules/terraform-1.15.5-destroy");
  EXPECT_THAT(diff(log, pasted(log)).findings, Each(Not(StartsWith("error ordering"))));
  EXPECT_EQ(phase_of(pasted(log), "destroy").edges, phase_of(log, "destroy").edges);
  EXPECT_THAT(damage_of(log), IsEmpty());
}

TEST(Unindented, DumpWithSeveralReadingsIsDamage) {
  const std::string text = pasted(fixture("modules/terraform-1.15.5-destroy"));
  EXPECT_THAT(source::load_log(test::unpacked(text)).damage,
              AllOf(Not(IsEmpty()),
                    Each(Field(&model::Damage::kind, model::Damage::Kind::ambiguous_graph))));
}

}  // namespace
}  // namespace tfgd::test
