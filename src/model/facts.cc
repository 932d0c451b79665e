#include "model/facts.h"

#include <filesystem>

namespace tfgd::model {

Place Place::within(const std::string& directory) const {
  return {(std::filesystem::path(directory) / file).lexically_normal(), line};
}

}  // namespace tfgd::model
