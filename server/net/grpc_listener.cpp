#include "server/net/grpc_listener.h"

#include <chrono>
#include <deque>
#include <thread>

#include <fmt/core.h>
#include <google/protobuf/stubs/logging.h>
#include <grpc/support/log.h>
#include <grpcpp/ext/proto_server_reflection_plugin.h>
#include <grpcpp/grpcpp.h>
#include <spdlog/spdlog.h>

#include "server/backend/backend.h"
#include "server/net/call.h"
#include "server/net/health_service.h"
#include "server/net/limits.h"
#include "server/net/tcp_acceptor.h"
#include "shared/asset/error.h"

namespace footfall {
namespace {

void prepare_grpc() {
  static std::once_flag once;
  std::call_once(once, [] {
    // What matters in gRPC's own log reaches the user as an Error or a status, in plainer words.
    gpr_set_log_function(
        [](gpr_log_func_args* entry) { spdlog::debug("gRPC: {:?}", std::string_view(entry->message)); });
    // Protobuf would write straight to standard error, from a tick, for each string that a client spoils.
    google::protobuf::SetLogHandler(
        [](google::protobuf::LogLevel level, const char*, int, const std::string& text) {
          spdlog::log(level == google::protobuf::LOGLEVEL_FATAL ? spdlog::level::err : spdlog::level::debug,
                      "Protobuf: {:?}", text);
        });
    grpc::reflection::InitProtoReflectionServerBuilderPlugin();
  });
}

/// With TLS a browser speaks HTTP/2, and gRPC takes a POST of any content type for a call. So any site's page
/// could command a server whose only guard is loopback. Each POST of a browser's has an Origin.
class PageGuard final : public grpc::AuthMetadataProcessor {
 public:
  [[nodiscard]] bool IsBlocking() const override { return false; }

  grpc::Status Process(const InputMetadata& metadata, grpc::AuthContext* /*context*/,
                       OutputMetadata* /*consumed*/, OutputMetadata* /*response*/) override {
    if (!metadata.contains("origin")) return grpc::Status::OK;
    return {grpc::PERMISSION_DENIED, "the call has an `origin`, and web pages may use only the HTTP port"};
  }
};

std::shared_ptr<grpc::ServerCredentials> credentials_for(const std::optional<TlsIdentity>& tls) {
  if (!tls) return grpc::InsecureServerCredentials();
  grpc::SslServerCredentialsOptions options;
  options.pem_key_cert_pairs.push_back({tls->private_key, tls->certificate_chain});
  std::shared_ptr<grpc::ServerCredentials> credentials = grpc::SslServerCredentials(options);
  credentials->SetAuthMetadataProcessor(std::make_shared<PageGuard>());
  return credentials;
}

void set_limits(grpc::ServerBuilder& builder) {
  constexpr int kKeepaliveMilliseconds = net::kKeepalive.count();
  builder.AddChannelArgument(GRPC_ARG_MAX_CONNECTION_IDLE_MS, int{net::kLongestIdle.count()});
  builder.AddChannelArgument(GRPC_ARG_MAX_CONCURRENT_STREAMS, net::kMaxStreamsPerConnection);
  builder.SetMaxReceiveMessageSize(static_cast<int>(kMaxClientMessageBytes));
  // gRPC inflates a message before it checks the size, so a small one could take a gigabyte.
  builder.SetCompressionAlgorithmSupportStatus(GRPC_COMPRESS_GZIP, false);
  builder.SetCompressionAlgorithmSupportStatus(GRPC_COMPRESS_DEFLATE, false);
  builder.AddChannelArgument(GRPC_ARG_ENABLE_PER_MESSAGE_DECOMPRESSION, 0);
  builder.SetResourceQuota(grpc::ResourceQuota().SetMaxThreads(net::kMaxBlockingThreads));
  builder.AddChannelArgument(GRPC_ARG_SERVER_HANDSHAKE_TIMEOUT_MS, kKeepaliveMilliseconds);
  builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_TIME_MS, kKeepaliveMilliseconds);
  builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_TIMEOUT_MS, kKeepaliveMilliseconds);
  builder.AddChannelArgument(GRPC_ARG_KEEPALIVE_PERMIT_WITHOUT_CALLS, 1);
  builder.AddChannelArgument(GRPC_ARG_HTTP2_MAX_PINGS_WITHOUT_DATA, 0);
}

void run_queue(grpc::ServerCompletionQueue& queue) {
  void* tag = nullptr;
  bool ok = false;
  while (queue.Next(&tag, &ok)) net::complete(tag, ok);
}

}  // namespace

struct GrpcListener::Parts {
  Settings settings;
  net::ConnectionLedger connections{net::kMaxUnreadBytes};
  net::RawService game{{"/footfall.v1.Game/Play", "/footfall.v1.Game/GetBundle"}};
  net::RawService backend{Backend::method_paths()};
  net::HealthService health{[this] { return settings.is_serving(); }};
  net::CallCount calls;
  std::vector<std::unique_ptr<grpc::ServerCompletionQueue>> queues;
  std::deque<net::Errands> errands;  ///< One for each queue.
  std::unique_ptr<grpc::Server> server;
  std::vector<std::thread> threads;
  std::unique_ptr<grpc::experimental::ExternalConnectionAcceptor> intake;
  std::optional<net::TcpAcceptor> acceptor;
};

GrpcListener::GrpcListener(Settings settings) : parts_(std::make_unique<Parts>()) {
  Parts& parts = *parts_;
  parts.settings = std::move(settings);
  prepare_grpc();

  parts.acceptor.emplace(parts.settings.address, parts.connections, net::kMaxConnections);

  grpc::ServerBuilder builder;
  parts.intake = builder.experimental().AddExternalConnectionAcceptor(
      grpc::ServerBuilder::experimental_type::ExternalConnectionType::FROM_FD,
      credentials_for(parts.settings.tls));
  set_limits(builder);
  if (parts.settings.accept) {
    builder.RegisterService(&parts.game);
    parts.health.add("footfall.v1.Game");
  }
  if (parts.settings.backend != nullptr) {
    builder.RegisterService(&parts.backend);
    parts.health.add("footfall.v1.Backend");
  }
  builder.RegisterService(&parts.health);
  for (int i = 0; i < parts.settings.threads; ++i) parts.queues.push_back(builder.AddCompletionQueue());

  parts.server = builder.BuildAndStart();
  if (!parts.server)
    throw Error(fmt::format("gRPC would not start on {}; -v logs why", parts.settings.address));

  for (const auto& queue : parts.queues) {
    const net::CallHost host{*queue, parts.errands.emplace_back(*queue), parts.settings, parts.calls,
                             parts.connections};
    parts.health.serve_checks(host);
    if (parts.settings.accept) {
      net::serve_play(host, {parts.game, 0});
      net::serve_bundles(host, {parts.game, 1});
    }
    if (parts.settings.backend != nullptr) {
      for (std::size_t i = 0; i < parts.backend.paths().size(); ++i)
        net::serve_backend(host, {parts.backend, i});
    }
    parts.threads.emplace_back(run_queue, std::ref(*queue));
  }
  parts.acceptor->start([&parts](int listener, int connection) {
    grpc::experimental::ExternalConnectionAcceptor::NewConnectionParameters parameters;
    parameters.listener_fd = listener;
    parameters.fd = connection;
    parts.intake->HandleNewConnection(&parameters);
  });
}

GrpcListener::~GrpcListener() {
  parts_->acceptor.reset();
  // Without a deadline, this would wait for ever on a client that has stopped reading.
  parts_->server->Shutdown(std::chrono::system_clock::now() + net::kFinishGrace);
  parts_->calls.wait_for_none();
  for (const auto& queue : parts_->queues) queue->Shutdown();
  for (std::thread& thread : parts_->threads) thread.join();
}

int GrpcListener::port() const {
  return parts_->acceptor->port();
}

void GrpcListener::report_stopping() {
  parts_->health.report_stopping();
}

}  // namespace footfall
