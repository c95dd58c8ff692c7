#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <set>
#include <string>

#include <grpcpp/support/sync_stream.h>

#include "grpc/health/v1/health.pb.h"
#include "server/net/call.h"

namespace footfall::net {

/// The standard health service, for the whole server and for each service by name.
/// gRPC's own starts threads that compete with our queues for every socket, and reflection cannot describe
/// it. A watch holds one of a few threads. A check needs none, so watchers cannot make a probe fail.
class HealthService final : public RawService {
 public:
  explicit HealthService(std::function<bool()> is_serving);

  /// Call it before the server starts,
  void add(const std::string& service) { services_.insert(service); }

  /// and this after, for each queue.
  void serve_checks(const CallHost& host);

  /// For good. Watchers are told, and their calls end.
  void report_stopping();

 private:
  using Request = grpc::health::v1::HealthCheckRequest;
  using Response = grpc::health::v1::HealthCheckResponse;
  using WatchStream = grpc::ServerReaderWriter<Response, Request>;

  [[nodiscard]] Response status_of(const Request& request);
  [[nodiscard]] grpc::Status watch(grpc::ServerContext* context, WatchStream* stream);

  /// False if the server is stopping.
  [[nodiscard]] bool wait_a_while();

  std::function<bool()> is_serving_;
  std::set<std::string> services_{""};
  std::mutex mutex_;
  std::condition_variable changed_;
  bool stopping_ = false;
};

}  // namespace footfall::net
