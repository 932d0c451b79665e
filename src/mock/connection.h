#pragma once

// gRPC over HTTP/2, as far as a provider needs it: each call has one request and one answer.

#include <cstdint>
#include <map>
#include <string>
#include <string_view>

#include "mock/provider.h"

struct nghttp2_session;

namespace tfgd::mock {

/// The server's end of one connection. It does no I/O.
class Connection {
 public:
  explicit Connection(const Provider& provider);
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;
  ~Connection();

  /// False if the connection is to be closed.
  bool receive(std::string_view bytes);

  /// What is ready to be sent.
  std::string take_output();

 private:
  struct Call {
    std::string path;
    std::string request;
    bool is_answered = false;
    Answer::Status status = Answer::Status::ok;
    std::string answer;  ///< With its prefix.
    std::size_t sent = 0;
  };
  struct Events;

  void respond(std::int32_t stream, Call& call, const Answer& answer);

  const Provider& provider_;
  std::map<std::int32_t, Call> calls_;  ///< By stream.
  nghttp2_session* session_ = nullptr;
};

}  // namespace tfgd::mock
