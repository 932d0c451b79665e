#include "mock/connection.h"

#include <nghttp2/nghttp2.h>

#include <array>

#include "base/limits.h"
#include "base/text.h"

namespace tfgd::mock {
namespace {

constexpr std::string_view kService = "/tfplugin6.Provider/";
constexpr std::size_t kLargestRequest = 64 * kMiB;
constexpr std::uint32_t kMostStreams = 100;

/// A byte that says whether a message is compressed, and four for its size.
constexpr std::size_t kPrefixSize = 5;

// NOLINTBEGIN(misc-const-correctness): nghttp2 copies a header, and takes it as bytes to change.
nghttp2_nv header(std::string_view name, std::string_view value) {
  const auto bytes = [](std::string_view text) {
    return reinterpret_cast<std::uint8_t*>(const_cast<char*>(text.data()));
  };
  return {bytes(name), bytes(value), name.size(), value.size(), NGHTTP2_NV_FLAG_NONE};
}
// NOLINTEND(misc-const-correctness)

std::string_view text_at(const std::uint8_t* bytes, std::size_t size) {
  return {reinterpret_cast<const char*>(bytes), size};
}

std::string prefix_for(std::size_t size) {
  std::string prefix(1, '\0');
  for (const unsigned shift : {24U, 16U, 8U, 0U}) prefix += static_cast<char>(size >> shift);
  return prefix;
}

}  // namespace

/// What nghttp2 calls.
struct Connection::Events {
  static Connection& self(void* connection) { return *static_cast<Connection*>(connection); }

  static int on_header(nghttp2_session* /*session*/, const nghttp2_frame* frame,
                       const std::uint8_t* name, std::size_t name_size, const std::uint8_t* value,
                       std::size_t value_size, std::uint8_t /*flags*/, void* connection) {
    if (text_at(name, name_size) == ":path")
      self(connection).calls_[frame->hd.stream_id].path = text_at(value, value_size);
    return 0;
  }

  static int on_data(nghttp2_session* /*session*/, std::uint8_t /*flags*/, std::int32_t stream,
                     const std::uint8_t* bytes, std::size_t size, void* connection) {
    std::string& request = self(connection).calls_[stream].request;
    request += text_at(bytes, size);
    return request.size() > kLargestRequest ? NGHTTP2_ERR_CALLBACK_FAILURE : 0;
  }

  static int on_frame(nghttp2_session* /*session*/, const nghttp2_frame* frame, void* connection) {
    const auto found = self(connection).calls_.find(frame->hd.stream_id);
    const bool is_of_call = frame->hd.type == NGHTTP2_HEADERS || frame->hd.type == NGHTTP2_DATA;
    if (!is_of_call || found == self(connection).calls_.end() || found->second.is_answered)
      return 0;
    Call& call = found->second;
    std::string_view method = call.path;
    std::string_view request = call.request;
    if (!consume(method, kService)) {  // Such a call may be a stream, and never end.
      self(connection).respond(found->first, call, {Answer::Status::unimplemented});
    } else if ((frame->hd.flags & NGHTTP2_FLAG_END_STREAM) != 0) {
      const bool is_whole = request.size() >= kPrefixSize &&
                            consume(request, prefix_for(request.size() - kPrefixSize));
      self(connection)
          .respond(found->first, call,
                   is_whole ? self(connection).provider_.answer(method, request)
                            : Answer{Answer::Status::invalid});
    }
    return 0;
  }

  static int on_close(nghttp2_session* /*session*/, std::int32_t stream, std::uint32_t /*error*/,
                      void* connection) {
    self(connection).calls_.erase(stream);
    return 0;
  }

  static ssize_t read_answer(nghttp2_session* session, std::int32_t stream, std::uint8_t* buffer,
                             std::size_t room, std::uint32_t* flags,
                             nghttp2_data_source* /*source*/, void* connection) {
    Call& call = self(connection).calls_[stream];
    const std::size_t size = call.answer.copy(reinterpret_cast<char*>(buffer), room, call.sent);
    call.sent += size;
    if (call.sent == call.answer.size()) {
      *flags |= NGHTTP2_DATA_FLAG_EOF | NGHTTP2_DATA_FLAG_NO_END_STREAM;
      const std::string status = std::to_string(static_cast<int>(call.status));
      const nghttp2_nv trailer = header("grpc-status", status);
      nghttp2_submit_trailer(session, stream, &trailer, 1);
    }
    return static_cast<ssize_t>(size);
  }
};

Connection::Connection(const Provider& provider) : provider_(provider) {
  nghttp2_session_callbacks* events = nullptr;
  if (nghttp2_session_callbacks_new(&events) != 0) throw std::bad_alloc();
  nghttp2_session_callbacks_set_on_header_callback(events, Events::on_header);
  nghttp2_session_callbacks_set_on_data_chunk_recv_callback(events, Events::on_data);
  nghttp2_session_callbacks_set_on_frame_recv_callback(events, Events::on_frame);
  nghttp2_session_callbacks_set_on_stream_close_callback(events, Events::on_close);
  const int error = nghttp2_session_server_new(&session_, events, this);
  nghttp2_session_callbacks_del(events);
  if (error != 0) throw std::bad_alloc();
  const nghttp2_settings_entry limit{NGHTTP2_SETTINGS_MAX_CONCURRENT_STREAMS, kMostStreams};
  nghttp2_submit_settings(session_, NGHTTP2_FLAG_NONE, &limit, 1);
}

Connection::~Connection() {
  nghttp2_session_del(session_);
}

void Connection::respond(std::int32_t stream, Call& call, const Answer& answer) {
  call = {.is_answered = true, .status = answer.status};
  if (answer.status == Answer::Status::ok)
    call.answer = prefix_for(answer.message.size()) + answer.message;
  const std::array headers{header(":status", "200"), header("content-type", "application/grpc")};
  const nghttp2_data_provider body{.read_callback = Events::read_answer};
  nghttp2_submit_response(session_, stream, headers.data(), headers.size(), &body);
}

bool Connection::receive(std::string_view bytes) {
  const auto* start = reinterpret_cast<const std::uint8_t*>(bytes.data());
  return nghttp2_session_mem_recv(session_, start, bytes.size()) >= 0;
}

std::string Connection::take_output() {
  std::string output;
  const std::uint8_t* bytes = nullptr;
  for (ssize_t size = 0; (size = nghttp2_session_mem_send(session_, &bytes)) > 0;) {
    output += text_at(bytes, static_cast<std::size_t>(size));
  }
  return output;
}

}  // namespace tfgd::mock
