#pragma once

#include <deque>
#include <string>
#include <utility>

#include "mock/provider.h"
#include "system/socket_server.h"

namespace tfgd::mock {

/// Serves providers, each on a unix socket, for as long as it exists.
class Server {
 public:
  /// `folder` is private to the user.
  explicit Server(Path folder) : folder_(std::move(folder)) {}

  /// Under each of the addresses.
  void serve(const Words& addresses, Provider provider);

  /// The value of TF_REATTACH_PROVIDERS with which Terraform finds them, and starts no other.
  [[nodiscard]] std::string attachments() const { return attachments_.dump(); }

 private:
  Path folder_;
  nlohmann::json attachments_ = nlohmann::json::object();
  std::deque<Provider> providers_;
  std::deque<system::SocketServer> sockets_;
};

}  // namespace tfgd::mock
