#pragma once

#include <functional>
#include <future>
#include <list>
#include <string>
#include <string_view>
#include <thread>

#include "system/files.h"

namespace tfgd::system {

class Peer {
 public:
  explicit Peer(int socket) : socket_(socket, "cannot accept a connection") {}

  /// Waits for some bytes. Empty once the connection has ended.
  [[nodiscard]] std::string receive() const;
  /// False once it has.
  [[nodiscard]] bool send(std::string_view bytes) const;
  void hang_up() const;

 private:
  Descriptor socket_;
};

/// A unix socket that only its owner can connect to. Each connection gets a thread.
class SocketServer {
 public:
  /// What `talk` throws ends its connection, and nothing else.
  SocketServer(const Path& path, std::function<void(const Peer&)> talk);
  SocketServer(const SocketServer&) = delete;
  SocketServer& operator=(const SocketServer&) = delete;
  /// Ends every connection, and waits for its thread.
  ~SocketServer();

 private:
  struct Talk {
    explicit Talk(int socket) : peer(socket) {}

    Peer peer;
    std::future<void> done;
  };

  void accept_all();

  Descriptor listener_;
  std::function<void(const Peer&)> talk_;
  std::thread acceptor_;
};

}  // namespace tfgd::system
