#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <set>
#include <string>

#include "grpc/health/v1/health.grpc.pb.h"

namespace footfall::net {

/// The standard health service, for the whole server and for each service by name.
/// gRPC's own starts threads that compete with our queues for every socket.
/// Reflection cannot describe it either.
class HealthService final : public grpc::health::v1::Health::Service {
 public:
  using Request = grpc::health::v1::HealthCheckRequest;
  using Response = grpc::health::v1::HealthCheckResponse;

  explicit HealthService(std::function<bool()> is_serving) : is_serving_(std::move(is_serving)) {}

  /// Call it before the server starts.
  void add(const std::string& service) { services_.insert(service); }

  /// For good. Watchers are told, and their calls end.
  void report_stopping();

  grpc::Status Check(grpc::ServerContext* context, const Request* request, Response* response) override;
  grpc::Status Watch(grpc::ServerContext* context, const Request* request,
                     grpc::ServerWriter<Response>* writer) override;

 private:
  [[nodiscard]] Response status_of(const Request& request);

  /// False if the server is stopping.
  [[nodiscard]] bool wait_a_while();

  std::function<bool()> is_serving_;
  std::set<std::string> services_{""};
  std::mutex mutex_;
  std::condition_variable changed_;
  bool stopping_ = false;
};

}  // namespace footfall::net
