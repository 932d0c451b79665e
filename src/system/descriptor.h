#pragma once

#include <string>
#include <string_view>

namespace tfgd::system {

/// Throws an Error that says what could not be done, and the system's reason.
[[noreturn]] void throw_system_error(std::string_view what, int code);

/// Owns an open file.
class Descriptor {
 public:
  /// Takes what a system call returned. If that failed, throws an Error that starts with `what`.
  Descriptor(int number, std::string_view what);
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor();

  [[nodiscard]] int number() const { return number_; }
  void write(std::string_view bytes) const;
  /// From the current position.
  [[nodiscard]] std::string read_to_end() const;

 private:
  int number_;
  std::string what_;
};

}  // namespace tfgd::system
