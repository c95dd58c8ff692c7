#include "tests/bench/grpc_floor.h"

#include <chrono>
#include <deque>
#include <functional>
#include <span>

#include <grpcpp/alarm.h>
#include <grpcpp/generic/async_generic_service.h>
#include <grpcpp/impl/codegen/proto_utils.h>
#include <grpcpp/security/server_credentials.h>
#include <grpcpp/server.h>
#include <grpcpp/server_builder.h>

#include "footfall/v1/play.pb.h"
#include "shared/asset/error.h"

namespace footfall {
namespace {

/// Every tag on the queue points to one of these. It is told whether its operation succeeded.
using Completion = std::function<void(bool ok)>;

grpc::ByteBuffer buffer_of(const std::string& message) {
  const grpc::Slice slice(message);
  return {&slice, 1};
}

/// One call of either method.
struct Stream {
  void play(std::span<const std::string> messages) {
    tape = messages;
    call.Read(&incoming, &input_read);
  }

  void tick() {
    if (writing || tape.empty()) return;
    writing = true;
    call.Write(buffer_of(tape.front()), &written);
    tape = tape.subspan(1);
  }

  void send_bundle(const Tapes& tapes) {
    request_read = [this, &tapes](bool /*ok*/) {
      v1::GetBundleRequest request;
      if (!grpc::SerializationTraits<v1::GetBundleRequest>::Deserialize(&incoming, &request).ok()) return;
      v1::BundleChunk chunk;
      chunk.set_data(tapes.bundles.at(request.hash()));
      call.WriteAndFinish(buffer_of(chunk.SerializeAsString()), {}, grpc::Status::OK, &written);
    };
    call.Read(&incoming, &request_read);
  }

  grpc::GenericServerContext context;
  grpc::GenericServerAsyncReaderWriter call{&context};
  grpc::ByteBuffer incoming;
  std::span<const std::string> tape;  ///< What is left of it.
  bool writing = false;

  Completion written = [this](bool ok) { writing = !ok; };
  Completion input_read = [this](bool ok) {
    if (ok) call.Read(&incoming, &input_read);
  };
  Completion request_read;
};

}  // namespace

class GrpcFloor::Loop {
 public:
  explicit Loop(const Tapes& tapes) : tapes_(tapes) {
    grpc::ServerBuilder builder;
    builder.AddListeningPort("127.0.0.1:0", grpc::InsecureServerCredentials(), &port_);
    builder.RegisterAsyncGenericService(&service_);
    queue_ = builder.AddCompletionQueue();
    server_ = builder.BuildAndStart();
    if (!server_) throw Error("the bare gRPC server would not start");
  }

  [[nodiscard]] int port() const { return port_; }

  [[noreturn]] void run() {
    await_call();
    await_tick();
    void* tag = nullptr;
    bool ok = false;
    while (queue_->Next(&tag, &ok)) (*static_cast<Completion*>(tag))(ok);
    throw Error("the bare gRPC server's queue has shut down");
  }

 private:
  void await_call() {
    Stream& stream = streams_.emplace_back();
    service_.RequestCall(&stream.context, &stream.call, queue_.get(), queue_.get(), &called_);
  }

  void await_tick() {
    next_tick_ += std::chrono::nanoseconds(std::chrono::seconds(1)) / tapes_.tick_rate;
    alarm_.Set(queue_.get(), next_tick_, &ticked_);
  }

  const Tapes& tapes_;
  int port_ = 0;
  grpc::AsyncGenericService service_;
  std::unique_ptr<grpc::ServerCompletionQueue> queue_;
  std::unique_ptr<grpc::Server> server_;
  std::deque<Stream> streams_;  ///< The last waits for a call.
  std::size_t players_ = 0;
  grpc::Alarm alarm_;
  std::chrono::system_clock::time_point next_tick_ = std::chrono::system_clock::now();

  Completion called_ = [this](bool /*ok*/) {
    Stream& stream = streams_.back();
    if (stream.context.method().ends_with("/Play")) {
      stream.play(tapes_.streams.at(players_++));
    } else {
      stream.send_bundle(tapes_);
    }
    await_call();
  };
  Completion ticked_ = [this](bool /*ok*/) {
    for (Stream& stream : streams_) stream.tick();
    await_tick();
  };
};

GrpcFloor::GrpcFloor(const Tapes& tapes) : loop_(std::make_unique<Loop>(tapes)) {}

GrpcFloor::~GrpcFloor() = default;

int GrpcFloor::port() const {
  return loop_->port();
}

void GrpcFloor::run() {
  loop_->run();
}

}  // namespace footfall
