#include "server/net/health_service.h"

#include <chrono>

#include <grpcpp/impl/codegen/proto_utils.h>
#include <grpcpp/support/method_handler.h>

#include "server/net/limits.h"
#include "server/net/stream_call.h"

namespace footfall::net {
namespace {

constexpr std::chrono::seconds kWatchPoll{1};

}  // namespace

HealthService::HealthService(std::function<bool()> is_serving)
    : RawService({"/grpc.health.v1.Health/Check"}), is_serving_(std::move(is_serving)) {
  using grpc::internal::RpcServiceMethod;
  using Handler = grpc::internal::BidiStreamingHandler<HealthService, Request, Response>;
  AddMethod(new RpcServiceMethod("/grpc.health.v1.Health/Watch", RpcServiceMethod::BIDI_STREAMING,
                                 new Handler(&HealthService::watch, this)));
}

void HealthService::report_stopping() {
  const std::lock_guard lock(mutex_);
  stopping_ = true;
  changed_.notify_all();
}

HealthService::Response HealthService::status_of(const Request& request) {
  const bool known = services_.contains(request.service());
  const bool is_serving = is_serving_();
  const std::lock_guard lock(mutex_);
  Response response;
  response.set_status(!known                     ? Response::SERVICE_UNKNOWN
                      : stopping_ || !is_serving ? Response::NOT_SERVING
                                                 : Response::SERVING);
  return response;
}

void HealthService::serve_checks(const CallHost& host) {
  StreamCall::await(host, {*this}, [this](const std::shared_ptr<StreamCall>& call) {
    call->lose_patience_after(kCallPatience);
    call->read([this, &call = *call](const std::optional<std::string>& message) {
      Request request;
      if (!message || !request.ParseFromString(*message))
        return call.finish({StatusCode::kInvalidArgument, "the message is not a HealthCheckRequest"});
      const Response response = status_of(request);
      if (response.status() == Response::SERVICE_UNKNOWN)
        return call.finish({StatusCode::kNotFound, "there is no such service"});
      call.write(response.SerializeAsString(), [&call] { call.finish({}); });
    });
  });
}

grpc::Status HealthService::watch(grpc::ServerContext* context, WatchStream* stream) {
  Request request;
  if (!stream->Read(&request)) return {grpc::INVALID_ARGUMENT, "the message is not a HealthCheckRequest"};
  Response told = status_of(request);
  stream->Write(told);
  for (bool goes_on = true; goes_on;) {
    goes_on = wait_a_while();
    if (context->IsCancelled()) return grpc::Status::CANCELLED;
    if (const Response now = status_of(request); now.status() != told.status()) stream->Write(told = now);
  }
  return grpc::Status::OK;
}

bool HealthService::wait_a_while() {
  std::unique_lock lock(mutex_);
  return !changed_.wait_for(lock, kWatchPoll, [&] { return stopping_; });
}

}  // namespace footfall::net
