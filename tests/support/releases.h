#pragma once

#include <array>

namespace tfgd::test {

/// Each has an apply log in fixtures/logs/modules.
inline constexpr std::array kReleases{"terraform-0.7.13", "terraform-0.8.4",   "terraform-0.9.2",
                                      "terraform-0.10.8", "terraform-0.11.14", "terraform-0.12.31",
                                      "terraform-0.13.7", "terraform-1.3.9",   "terraform-1.5.7",
                                      "terraform-1.9.8",  "terraform-1.15.5",  "tofu-1.9.1",
                                      "tofu-1.11.5"};

/// Each has an apply log in fixtures/logs/modules-lost too.
inline constexpr std::array kReleasesWithLoss{"terraform-0.8.4",   "terraform-0.11.14",
                                              "terraform-0.12.31", "terraform-1.9.8",
                                              "terraform-1.15.5",  "tofu-1.11.5"};

}  // namespace tfgd::test
