#pragma once

#include <string>
#include <vector>

#include <grpcpp/impl/codegen/service_type.h>
#include <grpcpp/server_context.h>
#include <grpcpp/support/async_stream.h>
#include <grpcpp/support/byte_buffer.h>

namespace footfall::net {

using RawStream = grpc::ServerAsyncReaderWriter<grpc::ByteBuffer, grpc::ByteBuffer>;

/// A service whose methods are streams of bytes each way, as every kind of call is on the wire. Whoever
/// serves one does its own parsing, and sees it from its start: gRPC would keep a call of another kind to
/// itself until the request came, however long that took.
class RawService : public grpc::Service {
 public:
  /// Such as /footfall.v1.Game/Play.
  explicit RawService(std::vector<std::string> paths) : paths_(std::move(paths)) {
    using grpc::internal::RpcServiceMethod;  // As generated code does. With no handler, it is asynchronous.
    for (const std::string& path : paths_)
      AddMethod(new RpcServiceMethod(path.c_str(), RpcServiceMethod::BIDI_STREAMING, nullptr));
  }

  [[nodiscard]] const std::vector<std::string>& paths() const { return paths_; }

  /// `tag` completes when a call comes.
  void request(std::size_t method, grpc::ServerContext& context, RawStream& stream,
               grpc::ServerCompletionQueue& queue, void* tag) {
    RequestAsyncBidiStreaming(static_cast<int>(method), &context, &stream, &queue, &queue, tag);
  }

 private:
  std::vector<std::string> paths_;  ///< gRPC points into these.
};

}  // namespace footfall::net
