#include "server/net/health_service.h"

#include <chrono>

namespace footfall::net {
namespace {

constexpr std::chrono::seconds kCancelPoll{1};

}  // namespace

void HealthService::report_stopping() {
  const std::lock_guard lock(mutex_);
  stopping_ = true;
  changed_.notify_all();
}

HealthService::Response HealthService::status_of(const Request& request) {
  const bool known = services_.contains(request.service());
  const std::lock_guard lock(mutex_);
  Response response;
  response.set_status(!known      ? Response::SERVICE_UNKNOWN
                      : stopping_ ? Response::NOT_SERVING
                                  : Response::SERVING);
  return response;
}

grpc::Status HealthService::Check(grpc::ServerContext* /*context*/, const Request* request,
                                  Response* response) {
  *response = status_of(*request);
  if (response->status() == Response::SERVICE_UNKNOWN) return {grpc::NOT_FOUND, "there is no such service"};
  return grpc::Status::OK;
}

grpc::Status HealthService::Watch(grpc::ServerContext* context, const Request* request,
                                  grpc::ServerWriter<Response>* writer) {
  const Response first = status_of(*request);
  writer->Write(first);
  for (std::unique_lock lock(mutex_); !stopping_; changed_.wait_for(lock, kCancelPoll)) {
    if (context->IsCancelled()) return grpc::Status::CANCELLED;
  }
  if (first.status() == Response::SERVING) writer->Write(status_of(*request));
  return grpc::Status::OK;
}

}  // namespace footfall::net
