#include "system/socket_server.h"

#include <sys/socket.h>
#include <sys/un.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <chrono>
#include <filesystem>
#include <memory>
#include <utility>

#include "base/error.h"

namespace tfgd::system {

std::string Peer::receive() const {
  std::array<char, 65536> block;
  const ssize_t got = ::recv(socket_.number(), block.data(), block.size(), 0);
  return {block.data(), static_cast<std::size_t>(std::max<ssize_t>(got, 0))};
}

bool Peer::send(std::string_view bytes) const {
  while (!bytes.empty()) {
    const ssize_t sent = ::send(socket_.number(), bytes.data(), bytes.size(), MSG_NOSIGNAL);
    if (sent < 0) return false;
    bytes.remove_prefix(static_cast<std::size_t>(sent));
  }
  return true;
}

void Peer::hang_up() const {
  ::shutdown(socket_.number(), SHUT_RDWR);
}

SocketServer::SocketServer(const Path& path, std::function<void(const Peer&)> talk)
    : listener_(::socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0), "cannot make a socket"),
      talk_(std::move(talk)) {
  sockaddr_un address{.sun_family = AF_UNIX};
  if (path.native().size() >= sizeof address.sun_path) {
    throw Error("$TMPDIR is too long for the path of a socket; name a shorter one");
  }
  path.native().copy(address.sun_path, path.native().size());
  std::filesystem::create_directories(path.parent_path());
  if (::bind(listener_.number(), reinterpret_cast<const sockaddr*>(&address), sizeof address) !=
      0) {
    throw_system_error(path.native(), errno);
  }
  std::filesystem::permissions(path, std::filesystem::perms::owner_all);
  if (::listen(listener_.number(), SOMAXCONN) != 0) throw_system_error(path.native(), errno);
  acceptor_ = std::thread([this] { accept_all(); });
}

SocketServer::~SocketServer() {
  ::shutdown(listener_.number(), SHUT_RDWR);
  acceptor_.join();
}

void SocketServer::accept_all() {
  std::list<Talk> talks;
  for (int socket = 0;
       (socket = ::accept4(listener_.number(), nullptr, nullptr, SOCK_CLOEXEC)) >= 0 ||
       errno == ECONNABORTED;) {
    talks.remove_if([](const Talk& talk) {
      return talk.done.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
    });
    if (socket < 0) continue;
    Talk& talk = talks.emplace_back(socket);
    talk.done = std::async(std::launch::async, [&] {
      const std::unique_ptr<const Peer, void (*)(const Peer*)> ending(
          &talk.peer, [](const Peer* peer) { peer->hang_up(); });
      talk_(talk.peer);
    });
  }
  for (const Talk& talk : talks) talk.peer.hang_up();
}

}  // namespace tfgd::system
