#include <string_view>

#include "server/net/call.h"

namespace footfall::net {
namespace {

constexpr std::size_t kChunkBytes = 256 << 10;

/// One GetBundle call. It has one operation in flight at a time, and deletes itself after the last.
class BundleCall {
 public:
  explicit BundleCall(const CallHost& host) : host_(host) {
    host_.service.RequestGetBundle(&context_, &request_, &writer_, &host_.queue, &host_.queue, &accepted_);
  }

 private:
  void answer() {
    await_bundle(host_);
    const auto account = host_.connections.account_of(context_.peer());
    account->credit_call();
    account->credit_message(request_.Length());
    v1::GetBundleRequest request;
    if (!grpc::SerializationTraits<v1::GetBundleRequest>::Deserialize(&request_, &request).ok()) {
      writer_.Finish({grpc::INVALID_ARGUMENT, "the message is not a footfall.v1.GetBundleRequest"},
                     &finished_);
      return;
    }
    const Status found = host_.settings.find_bundle(request.hash(), request.token(), bundle_);
    if (!found.ok()) {
      writer_.Finish({static_cast<grpc::StatusCode>(found.code), found.message}, &finished_);
      return;
    }
    unsent_ = bundle_->bytes;
    write_next();
  }

  void write_next() {
    if (unsent_.empty()) {
      writer_.Finish(grpc::Status::OK, &finished_);
      return;
    }
    v1::BundleChunk chunk;
    chunk.set_data(std::string(unsent_.substr(0, kChunkBytes)));
    unsent_.remove_prefix(chunk.data().size());
    const grpc::Slice slice(chunk.SerializeAsString());
    chunk_ = grpc::ByteBuffer(&slice, 1);
    writer_.Write(chunk_, &written_);
  }

  CountedHost host_;
  grpc::ServerContext context_;
  grpc::ServerAsyncWriter<grpc::ByteBuffer> writer_{&context_};
  grpc::ByteBuffer request_;
  grpc::ByteBuffer chunk_;
  std::shared_ptr<const Bundle> bundle_;  ///< Its room may close meanwhile.
  std::string_view unsent_;

  Completion accepted_ = [this](bool ok) { ok ? answer() : delete this; };
  Completion written_ = [this](bool ok) { ok ? write_next() : delete this; };
  Completion finished_ = [this](bool /*ok*/) { delete this; };
};

}  // namespace

void await_bundle(const CallHost& host) {
  new BundleCall(host);  // Its queue holds it.
}

}  // namespace footfall::net
