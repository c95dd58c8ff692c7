#include "server/net/backend_service.h"

#include <grpcpp/alarm.h>
#include <grpcpp/server_context.h>
#include <grpcpp/support/async_stream.h>
#include <spdlog/spdlog.h>

#include "server/backend/backend.h"
#include "server/net/call.h"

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

/// It lives while the backend holds it or its one operation is pending.
class BackendService::Call final : public BackendCall, public std::enable_shared_from_this<Call> {
 public:
  Call(BackendService& service, std::size_t method, grpc::ServerCompletionQueue& queue, CallCount& calls)
      : count_(calls), service_(service), method_(method), queue_(queue) {}

  /// Waits for a call of its method, and has another wait when that comes.
  void await() {
    service_.RequestAsyncBidiStreaming(
        static_cast<int>(method_), &context_, &stream_, &queue_, &queue_, then([this](bool ok) {
          if (!ok) return;
          std::make_shared<Call>(service_, method_, queue_, count_.calls)->await();
          admit();
        }));
  }

  void read(std::function<void(std::optional<std::string>)> received) override {
    stream_.Read(&buffer_, then([this, received = std::move(received)](bool ok) {
      grpc::Slice slice;
      if (!ok || !buffer_.DumpToSingleSlice(&slice).ok()) return received(std::nullopt);
      buffer_.Clear();
      account_->credit_message(slice.size());
      received(std::string(slice.begin(), slice.end()));
    }));
  }

  void write(const std::string& response, std::function<void()> written) override {
    const grpc::Slice slice(response);
    buffer_ = grpc::ByteBuffer(&slice, 1);
    stream_.Write(buffer_, then([written = std::move(written)](bool ok) {
                    if (ok) written();
                  }));
  }

  void defer(std::function<void()> task) override {
    alarm_.Set(&queue_, gpr_time_0(GPR_CLOCK_MONOTONIC), then([task = std::move(task)](bool) { task(); }));
  }

  void finish(const Status& status) override {
    stream_.Finish({static_cast<grpc::StatusCode>(status.code), shortened(status.message)},
                   then([](bool) {}));
  }

 private:
  /// The first member, so that the call counts until all else of it is destroyed.
  struct Counted {
    explicit Counted(CallCount& count) : calls(count) { calls.add(); }
    Counted(const Counted&) = delete;
    Counted& operator=(const Counted&) = delete;
    ~Counted() { calls.remove(); }

    CallCount& calls;
  };

  /// The tag for an operation that is about to start.
  Completion* then(Completion done) {
    pending_ = [self = shared_from_this(), done = std::move(done)](bool ok) {
      self->pending_ = nullptr;  // A queue runs a copy.
      done(ok);
    };
    return &pending_;
  }

  void admit() {
    account_ = service_.connections_.account_of(context_.peer());
    account_->credit_call();
    const auto found = context_.client_metadata().find("authorization");
    const bool given = found != context_.client_metadata().end();
    const Status status =
        service_.check_(given ? std::string_view(found->second.data(), found->second.size()) : "");
    if (status.ok()) return service_.backend_.serve(method_, shared_from_this());
    spdlog::warn("{} was refused {}: {}", context_.peer(), service_.paths_[method_], status.message);
    finish(status);
  }

  Counted count_;
  BackendService& service_;
  std::size_t method_;
  grpc::ServerCompletionQueue& queue_;
  grpc::ServerContext context_;
  grpc::ServerAsyncReaderWriter<grpc::ByteBuffer, grpc::ByteBuffer> stream_{&context_};
  grpc::Alarm alarm_;
  grpc::ByteBuffer buffer_;
  std::shared_ptr<ConnectionLedger::Account> account_;
  Completion pending_;
};

BackendService::BackendService(Backend& backend, const ConnectionLedger& connections, Check check)
    : backend_(backend),
      connections_(connections),
      check_(std::move(check)),
      paths_(Backend::method_paths()) {
  using grpc::internal::RpcServiceMethod;  // As generated code does. With no handler, a method is
                                           // asynchronous.
  for (const std::string& path : paths_) {
    AddMethod(new RpcServiceMethod(path.c_str(), RpcServiceMethod::BIDI_STREAMING, nullptr));
  }
}

void BackendService::listen(grpc::ServerCompletionQueue& queue, CallCount& calls) {
  for (std::size_t method = 0; method < paths_.size(); ++method) {
    std::make_shared<Call>(*this, method, queue, calls)->await();
  }
}

}  // namespace footfall::net
