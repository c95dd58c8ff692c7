#include "server/net/health_service.h"

#include <chrono>

namespace footfall::net {
namespace {

constexpr std::chrono::seconds kWatchPoll{1};

}  // namespace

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

grpc::Status HealthService::Check(grpc::ServerContext* /*context*/, const Request* request,
                                  Response* response) {
  *response = status_of(*request);
  if (response->status() == Response::SERVICE_UNKNOWN) return {grpc::NOT_FOUND, "there is no such service"};
  return grpc::Status::OK;
}

grpc::Status HealthService::Watch(grpc::ServerContext* context, const Request* request,
                                  grpc::ServerWriter<Response>* writer) {
  Response told = status_of(*request);
  writer->Write(told);
  for (bool goes_on = true; goes_on;) {
    goes_on = wait_a_while();
    if (context->IsCancelled()) return grpc::Status::CANCELLED;
    if (const Response now = status_of(*request); now.status() != told.status()) writer->Write(told = now);
  }
  return grpc::Status::OK;
}

bool HealthService::wait_a_while() {
  std::unique_lock lock(mutex_);
  return !changed_.wait_for(lock, kWatchPoll, [&] { return stopping_; });
}

}  // namespace footfall::net
