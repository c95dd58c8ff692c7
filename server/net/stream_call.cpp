#include "server/net/stream_call.h"

namespace footfall::net {
namespace {

/// A status may quote the request. Clients take 8 KiB of metadata, in which a byte may be spelt as three.
constexpr std::size_t kMaxStatusBytes = 2000;

std::string shortened(const std::string& message) {
  if (message.size() <= kMaxStatusBytes) return message;
  std::size_t end = kMaxStatusBytes;
  while (end > 0 && (message[end] & 0xC0) == 0x80) --end;  // Not within a character.
  return message.substr(0, end) + "...";
}

}  // namespace

void StreamCall::await(const CallHost& host, const Method& method, const Serve& serve) {
  const auto owner = std::make_shared<StreamCall>(host);
  StreamCall& call = *owner;
  method.service.request(method.index, call.context_, call.stream_, host.queue,
                         call.then([&call, method, serve](bool ok) {
                           if (!ok) return;
                           await(call.host_, method, serve);
                           call.account_ = call.host_.connections.account_of(call.peer());
                           call.account_->credit_call();
                           serve(call.shared_from_this());
                         }));
}

Completion* StreamCall::then(Completion done) {
  pending_ = [self = shared_from_this(), done = std::move(done)](bool ok) {
    self->pending_ = nullptr;  // A queue runs a copy.
    ++self->operations_ended_;
    done(ok);
  };
  return &pending_;
}

void StreamCall::read(std::function<void(std::optional<std::string>)> received) {
  stream_.Read(&buffer_, then([this, received = std::move(received)](bool ok) {
    grpc::Slice slice;
    if (!ok || !buffer_.DumpToSingleSlice(&slice).ok()) return received(std::nullopt);
    buffer_.Clear();
    account_->credit_message(slice.size());
    received(std::string(slice.begin(), slice.end()));
  }));
}

void StreamCall::write(const std::string& response, std::function<void()> written) {
  const grpc::Slice slice(response);
  write({&slice, 1}, std::move(written));
}

void StreamCall::write(std::span<const grpc::Slice> response, std::function<void()> written) {
  buffer_ = grpc::ByteBuffer(response.data(), response.size());
  stream_.Write(buffer_, then([written = std::move(written)](bool ok) {
                  if (ok) written();
                }));
}

void StreamCall::defer(std::function<void()> task) {
  deferral_.Set(&host_.queue, gpr_time_0(GPR_CLOCK_MONOTONIC),
                then([task = std::move(task)](bool) { task(); }));
}

void StreamCall::finish(const Status& status) {
  stream_.Finish({static_cast<grpc::StatusCode>(status.code), shortened(status.message)}, then([](bool) {}));
}

void StreamCall::lose_patience_after(std::chrono::seconds patience) {
  // It does not hold the call, whose end cancels the alarm. So it owns itself until the queue runs it.
  const auto ring = std::make_shared<Completion>();
  *ring = [ring, patience, weak = weak_from_this(), before = operations_ended_](bool expired) {
    *ring = nullptr;
    const std::shared_ptr<StreamCall> call = weak.lock();
    if (!expired || !call) return;
    call->operations_ended_ == before ? call->context_.TryCancel() : call->lose_patience_after(patience);
  };
  patience_.Set(&host_.queue, std::chrono::system_clock::now() + patience, ring.get());
}

std::string_view StreamCall::metadata(const char* name) const {
  const auto found = context_.client_metadata().find(name);
  if (found == context_.client_metadata().end()) return {};
  return {found->second.data(), found->second.size()};
}

}  // namespace footfall::net
