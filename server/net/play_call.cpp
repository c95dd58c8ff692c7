#include <chrono>
#include <deque>
#include <optional>

#include <grpc/grpc.h>
#include <grpcpp/alarm.h>
#include <spdlog/spdlog.h>

#include "server/access/client_log.h"
#include "server/net/call.h"
#include "server/net/limits.h"
#include "server/world/limits.h"

namespace footfall::net {
namespace {

/// One Play stream. Its queue's thread and its room's thread meet here, under one mutex.
/// At most one read and one write are in flight, and nothing starts after Finish. It lives while the world
/// holds it or an operation is pending, so neither side is left with a dangling pointer.
class PlayCall final : public Peer, public std::enable_shared_from_this<PlayCall> {
 public:
  PlayCall(const CallHost& host, const Method& method) : host_(host), method_(method) {}

  ~PlayCall() override {
    if (account_) account_->credit_message(inbox_bytes_);
  }

  void start() {
    const std::lock_guard lock(mutex_);
    method_.service.request(method_.index, context_, stream_, host_.queue, begin(accepted_));
  }

  Inbox receive(std::string& message) override {
    const std::lock_guard lock(mutex_);
    if (inbox_.empty()) return end_.value_or(Inbox::kEmpty);
    message = std::move(inbox_.front());
    inbox_.pop_front();
    inbox_bytes_ -= message.size();
    account_->credit_message(message.size());
    read_next();
    return Inbox::kMessage;
  }

  void send(std::string_view message) override {
    grpc::Slice slice(message.data(), message.size());
    const std::lock_guard lock(mutex_);
    outbox_.emplace_back(&slice, 1);
    // A write makes its system call at once. On the queue's thread that is outside the tick, and wakes
    // nobody.
    if (!writing_ && outbox_.size() == 1) host_.errands.add(*begin(nudged_));
  }

  [[nodiscard]] std::size_t unsent() const override {
    const std::lock_guard lock(mutex_);
    return outbox_.size();
  }

  void close(const Status& status) override {
    log_leaving(address_, status);
    const std::lock_guard lock(mutex_);
    status_ = grpc::Status(static_cast<grpc::StatusCode>(status.code), status.message);
    grace_.Set(&host_.queue, std::chrono::system_clock::now() + kFinishGrace, begin(grace_over_));
    write_next();
  }

 private:
  /// The tag for an operation that is about to start.
  Completion* begin(Completion& completion) {
    if (pending_++ == 0) self_ = shared_from_this();
    return &completion;
  }

  /// Runs `handler` under the mutex, and lets go of the call after its last operation.
  void run(void (PlayCall::*handler)(bool), bool ok) {
    std::shared_ptr<PlayCall> last_hold;  // Declared first, so that it is dropped after the lock.
    const std::lock_guard lock(mutex_);
    (this->*handler)(ok);
    if (--pending_ == 0) last_hold = std::move(self_);
  }

  void accepted(bool ok) {
    if (!ok) return;
    serve_play(host_, method_);
    address_ = context_.peer();
    account_ = host_.connections.account_of(address_);
    account_->credit_call();
    spdlog::debug("{} connected", address_);
    read_next();
  }

  /// Reading pauses while the inbox is full, so a flood backs up to its sender.
  void read_next() {
    const bool full = inbox_.size() >= kMaxMessagesPerTick || inbox_bytes_ >= kMaxClientMessageBytes;
    if (reading_ || end_ || status_ || full) return;
    reading_ = true;
    stream_.Read(&incoming_, begin(read_));
  }

  void read(bool ok) {
    reading_ = false;
    grpc::Slice slice;
    if (!ok) {
      // A read fails alike for a half-close, a cancel and a lost connection. Only the core knows which.
      end_ = grpc_call_failed_before_recv_message(context_.c_call()) != 0 ? Inbox::kDropped : Inbox::kEnded;
    } else if (!incoming_.DumpToSingleSlice(&slice).ok()) {
      end_ = Inbox::kDropped;
    }
    if (end_) return;
    inbox_bytes_ += inbox_.emplace_back(slice.begin(), slice.end()).size();
    read_next();
  }

  void write_next() {
    if (writing_) return;
    if (!outbox_.empty()) {
      writing_ = true;
      stream_.Write(outbox_.front(), begin(written_));
    } else if (status_) {
      writing_ = true;  // For good.
      stream_.Finish(*status_, begin(finished_));
    }
  }

  void nudged(bool /*ok*/) { write_next(); }

  void written(bool ok) {
    writing_ = false;
    outbox_.pop_front();
    if (!ok) {
      if (!end_) end_ = Inbox::kDropped;
      outbox_.clear();
    }
    write_next();
  }

  void finished(bool /*ok*/) { grace_.Cancel(); }

  void grace_over(bool expired) {
    if (expired) context_.TryCancel();
  }

  CountedHost host_;
  Method method_;
  grpc::ServerContext context_;
  RawStream stream_{&context_};
  grpc::Alarm grace_;
  std::string address_;
  std::shared_ptr<ConnectionLedger::Account> account_;

  Completion accepted_ = [this](bool ok) {
    const std::shared_ptr<PlayCall> call = shared_from_this();
    run(&PlayCall::accepted, ok);
    if (ok) host_.settings.accept(call);  // Outside the mutex: it may close the call at once.
  };
  Completion read_ = [this](bool ok) { run(&PlayCall::read, ok); };
  Completion nudged_ = [this](bool ok) { run(&PlayCall::nudged, ok); };
  Completion written_ = [this](bool ok) { run(&PlayCall::written, ok); };
  Completion finished_ = [this](bool ok) { run(&PlayCall::finished, ok); };
  Completion grace_over_ = [this](bool ok) { run(&PlayCall::grace_over, ok); };

  mutable std::mutex mutex_;
  std::shared_ptr<PlayCall> self_;  ///< Set while any operation is pending.
  int pending_ = 0;
  bool reading_ = false;
  bool writing_ = false;
  std::optional<Inbox> end_;  ///< Why the client will send no more.
  std::optional<grpc::Status> status_;
  grpc::ByteBuffer incoming_;
  std::deque<std::string> inbox_;
  std::size_t inbox_bytes_ = 0;
  std::deque<grpc::ByteBuffer> outbox_;  ///< The first stays untouched until its write completes.
};

}  // namespace

void serve_play(const CallHost& host, const Method& method) {
  std::make_shared<PlayCall>(host, method)->start();
}

}  // namespace footfall::net
