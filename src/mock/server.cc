#include "mock/server.h"

#include <unistd.h>

#include "mock/connection.h"

namespace tfgd::mock {

void Server::serve(const Words& addresses, Provider provider) {
  const Provider& served = providers_.emplace_back(std::move(provider));
  const Path socket = folder_ / std::to_string(sockets_.size());
  sockets_.emplace_back(socket, [&served](const system::Peer& peer) {
    Connection connection(served);
    while (peer.send(connection.take_output())) {
      const std::string bytes = peer.receive();
      if (bytes.empty() || !connection.receive(bytes)) return;
    }
  });
  for (const std::string& address : addresses) {
    // Without "Test", Terraform would kill the process when it is done.
    attachments_[address] = {{"Protocol", "grpc"},
                             {"ProtocolVersion", 6},
                             {"Pid", ::getpid()},
                             {"Test", true},
                             {"Addr", {{"Network", "unix"}, {"String", socket.native()}}}};
  }
}

}  // namespace tfgd::mock
