#include "client/grpc/call.h"

#include <chrono>
#include <deque>
#include <utility>

#include <grpcpp/create_channel.h>
#include <grpcpp/generic/generic_stub.h>
#include <grpcpp/security/credentials.h>

namespace footfall {
namespace {

/// Every tag on the queue points to one of these. It is told whether its operation succeeded.
using Completion = std::function<void(bool ok)>;

/// So that a flood cannot keep a frame from ending.
constexpr int kMostCompletionsPerPoll = 1024;

/// How long a finished call may wait for the server's answer: a tick and a slow round trip.
constexpr double kLingerSeconds = 0.5;

std::shared_ptr<grpc::Channel> open_channel(const Endpoint& server) {
  grpc::ChannelArguments arguments;
  // Channels with equal arguments would share one connection: a bundle would hold up snapshots, and a load
  // test would measure one client.
  arguments.SetInt(GRPC_ARG_USE_LOCAL_SUBCHANNEL_POOL, 1);
  arguments.SetInt(GRPC_ARG_ENABLE_RETRIES, 0);  // A stream cannot be replayed, so buffer nothing for that.
  arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);  // A web proxy in the environment is not meant for play.
  const std::shared_ptr<grpc::ChannelCredentials> credentials =
      server.tls ? grpc::SslCredentials({.pem_root_certs = server.roots})
                 : grpc::InsecureChannelCredentials();
  return grpc::CreateCustomChannel(server.address, credentials, arguments);
}

void complete(void* tag, bool ok) {
  const Completion completion = *static_cast<Completion*>(tag);  // It may destroy its owner.
  completion(ok);
}

}  // namespace

struct CallQueue::Queue {
  grpc::CompletionQueue completions;
  int pending = 0;  ///< Operations, over all calls.

  /// Calls that are running out, oldest first, each with the time at which it is cancelled.
  std::deque<std::pair<double, std::weak_ptr<grpc::ClientContext>>> lingering;

  void cancel_overdue() {
    for (; !lingering.empty(); lingering.pop_front()) {
      const std::shared_ptr<grpc::ClientContext> context = lingering.front().second.lock();
      if (!context) continue;
      if (now() < lingering.front().first) return;
      context->TryCancel();
    }
  }
};

CallQueue::CallQueue() : queue_(std::make_unique<Queue>()) {}

CallQueue::~CallQueue() {
  while (!queue_->lingering.empty()) poll(kLingerSeconds / 50.0);
  void* tag = nullptr;
  bool ok = false;
  // Cancelled calls still start their last operation, so the queue shuts down only after them.
  while (queue_->pending > 0 && queue_->completions.Next(&tag, &ok)) complete(tag, ok);
  queue_->completions.Shutdown();
  while (queue_->completions.Next(&tag, &ok)) complete(tag, ok);
}

void CallQueue::poll(double seconds) {
  const gpr_timespec at_once = gpr_time_0(GPR_CLOCK_MONOTONIC);
  const gpr_timespec wait = gpr_time_from_micros(static_cast<std::int64_t>(seconds * 1e6), GPR_TIMESPAN);
  gpr_timespec deadline = seconds > 0.0 ? gpr_time_add(gpr_now(GPR_CLOCK_MONOTONIC), wait) : at_once;
  void* tag = nullptr;
  bool ok = false;
  for (int count = 0; count < kMostCompletionsPerPoll; ++count, deadline = at_once) {
    if (queue_->completions.AsyncNext(&tag, &ok, deadline) != grpc::CompletionQueue::GOT_EVENT) break;
    complete(tag, ok);
  }
  queue_->cancel_overdue();
}

double CallQueue::now() {
  return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

/// Outlives its Call for as long as the queue holds its tags.
class Call::Stream : public std::enable_shared_from_this<Stream> {
 public:
  Stream(CallQueue::Queue& queue, Handlers handlers) : queue_(queue), handlers_(std::move(handlers)) {}

  void start(const Endpoint& server, const std::string& method) {
    stream_ = grpc::GenericStub(open_channel(server)).PrepareCall(&context_, method, &queue_.completions);
    stream_->StartCall(begin(started_));
  }

  void abandon() {
    if (!std::exchange(abandoned_, true)) context_.TryCancel();
  }

  void finish() {
    if (abandoned_ || !has_written_) return abandon();  // The server knows nothing of it.
    abandoned_ = true;
    queue_.lingering.emplace_back(CallQueue::now() + kLingerSeconds,
                                  std::shared_ptr<grpc::ClientContext>(shared_from_this(), &context_));
    if (writable_) close_sending_side();
  }

  [[nodiscard]] bool writable() const { return writable_; }

  void write(std::string_view message, bool last) {
    const grpc::Slice slice(message.data(), message.size());
    outgoing_ = grpc::ByteBuffer(&slice, 1);
    writable_ = false;
    may_write_ = !last;
    has_written_ = true;
    stream_->Write(outgoing_, last ? grpc::WriteOptions().set_last_message() : grpc::WriteOptions(),
                   begin(written_));
  }

 private:
  /// The tag for an operation that is about to start.
  void* begin(Completion& completion) {
    ++queue_.pending;
    if (pending_++ == 0) self_ = shared_from_this();
    return &completion;
  }

  /// Runs `handler`, and lets go of the stream after its last operation.
  void run(void (Stream::*handler)(bool), bool ok) {
    const std::shared_ptr<Stream> hold = shared_from_this();
    --queue_.pending;
    if (--pending_ == 0) self_.reset();
    (this->*handler)(ok);
  }

  void started(bool ok) {
    read_or_finish(ok);
    written(ok);
  }

  void written(bool ok) {
    writable_ = ok && may_write_;
    if (!writable_) return;
    if (abandoned_) return close_sending_side();
    handlers_.on_writable();
  }

  void close_sending_side() {
    writable_ = may_write_ = false;
    stream_->WritesDone(begin(written_));
  }

  void read(bool ok) {
    grpc::Slice slice;
    const bool has_message = ok && incoming_.DumpToSingleSlice(&slice).ok();
    read_or_finish(ok);
    if (has_message && !abandoned_)
      handlers_.on_message({reinterpret_cast<const char*>(slice.begin()), slice.size()});
  }

  void read_or_finish(bool open) {
    if (open) {
      stream_->Read(&incoming_, begin(read_));
      return;
    }
    writable_ = may_write_ = false;
    stream_->Finish(&status_, begin(finished_));
  }

  void finished(bool /*ok*/) {
    if (!abandoned_)
      handlers_.on_end({static_cast<StatusCode>(status_.error_code()), status_.error_message()});
  }

  CallQueue::Queue& queue_;
  Handlers handlers_;
  grpc::ClientContext context_;
  std::unique_ptr<grpc::GenericClientAsyncReaderWriter> stream_;
  grpc::ByteBuffer incoming_;
  grpc::ByteBuffer outgoing_;
  grpc::Status status_;

  Completion started_ = [this](bool ok) { run(&Stream::started, ok); };
  Completion read_ = [this](bool ok) { run(&Stream::read, ok); };
  Completion written_ = [this](bool ok) { run(&Stream::written, ok); };
  Completion finished_ = [this](bool ok) { run(&Stream::finished, ok); };

  std::shared_ptr<Stream> self_;  ///< Set while any operation is pending.
  int pending_ = 0;
  bool writable_ = false;
  bool may_write_ = true;
  bool has_written_ = false;
  bool abandoned_ = false;  ///< Its handlers are called no more.
};

Call::Call(CallQueue& queue, const Endpoint& server, const std::string& method, Handlers handlers)
    : stream_(std::make_shared<Stream>(*queue.queue_, std::move(handlers))) {
  stream_->start(server, method);
}

Call::~Call() {
  stream_->abandon();
}

void Call::finish() {
  stream_->finish();
}

bool Call::writable() const {
  return stream_->writable();
}

void Call::write(std::string_view message, bool last) {
  stream_->write(message, last);
}

}  // namespace footfall
