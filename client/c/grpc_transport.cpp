#include <list>
#include <optional>
#include <utility>

#include "client/c/transport.h"
#include "client/grpc/bundle_call.h"

namespace footfall::sdk {
namespace {

class GrpcTransport final : public Transport {
 public:
  GrpcTransport(Presence& presence, Endpoint server) : presence_(presence), server_(std::move(server)) {}

  double poll(double seconds) override {
    queue_.poll(seconds);
    for (BundleCall& fetch : fetches_) fetch.check_silence();
    return CallQueue::now();
  }

  void flush() override {
    using Request = Presence::Request;
    for (Request request; (request = presence_.next_request()).kind != Request::kNone;) {
      if (request.kind == Request::kOpen) {
        open();
      } else if (request.kind == Request::kFetch) {
        fetch(request.hash, request.token);
      } else {
        if (request.kind == Request::kLeave && play_) play_->finish();
        play_.reset();
        fetches_.clear();
      }
    }
    write();
  }

 private:
  void open() {
    Call::Handlers handlers;
    handlers.on_message = [this](std::string_view bytes) { presence_.receive(bytes, CallQueue::now()); };
    handlers.on_writable = [this] { write(); };
    handlers.on_end = [this](Status status) { presence_.stream_ended(std::move(status)); };
    play_.emplace(queue_, server_, "/footfall.v1.Game/Play", std::move(handlers));
  }

  void fetch(BundleHash hash, const std::string& token) {
    fetches_.emplace_back(queue_, server_, hash, token,
                          [this, hash](const Status& status, const std::string& bytes) {
                            presence_.fetch_ended(hash, status, bytes);
                          });
  }

  /// Only one write may be in flight. What must wait for that follows as soon as it can.
  void write() {
    if (play_ && play_->writable() && presence_.next_message(outgoing_)) play_->write(outgoing_);
  }

  Presence& presence_;
  Endpoint server_;
  CallQueue queue_;
  std::optional<Call> play_;
  std::list<BundleCall> fetches_;
  std::string outgoing_;
};

}  // namespace

std::unique_ptr<Transport> make_transport(Presence& presence, const ServerAddress& server) {
  return std::make_unique<GrpcTransport>(
      presence, server.tls ? Endpoint::with_tls(server.address, server.ca_file) : Endpoint(server.address));
}

}  // namespace footfall::sdk
