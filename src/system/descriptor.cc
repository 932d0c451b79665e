#include "system/descriptor.h"

#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <system_error>

#include "base/error.h"

namespace tfgd::system {

void throw_system_error(std::string_view what, int code) {
  throw Error(fmt::format("{}: {}", what, std::generic_category().message(code)));
}

Descriptor::Descriptor(int number, std::string_view what) : number_(number) {
  if (number < 0) throw_system_error(what, errno);
  what_ = what;
}

Descriptor::~Descriptor() {
  ::close(number_);
}

void Descriptor::write(std::string_view bytes) const {
  while (!bytes.empty()) {
    const ssize_t written = ::write(number_, bytes.data(), bytes.size());
    if (written < 0) throw_system_error(what_, errno);
    bytes.remove_prefix(static_cast<std::size_t>(written));
  }
}

std::string Descriptor::read_to_end() const {
  std::string text;
  if (struct stat file{}; ::fstat(number_, &file) == 0) text.reserve(file.st_size);
  std::array<char, 16384> block{};
  while (true) {
    const ssize_t got = ::read(number_, block.data(), block.size());
    if (got < 0) throw_system_error(what_, errno);
    if (got == 0) return text;
    text.append(block.data(), static_cast<std::size_t>(got));
  }
}

}  // namespace tfgd::system
