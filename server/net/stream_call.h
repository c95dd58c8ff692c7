#pragma once

#include <chrono>
#include <memory>
#include <span>
#include <string_view>

#include "server/backend/backend_call.h"
#include "server/net/call.h"

namespace footfall::net {

/// A call that does one thing at a time. It lives while someone holds it, or its operation is pending.
class StreamCall final : public BackendCall, public std::enable_shared_from_this<StreamCall> {
 public:
  using Serve = std::function<void(const std::shared_ptr<StreamCall>&)>;

  /// Gives `serve` each call of the method, on the queue's thread, until the server shuts down.
  static void await(const CallHost& host, const Method& method, const Serve& serve);

  explicit StreamCall(const CallHost& host) : host_(host) {}

  void read(std::function<void(std::optional<std::string>)> received) override;
  void write(const std::string& response, std::function<void()> written) override;
  void defer(std::function<void()> task) override;
  void finish(const Status& status) override;

  /// With no copy of the bytes.
  void write(std::span<const grpc::Slice> response, std::function<void()> written);

  /// Cancels the call once a whole span of this length passes in which no operation ends. It is for a call
  /// that stays on its queue's thread.
  void lose_patience_after(std::chrono::seconds patience);

  /// Empty if it has none of that name.
  [[nodiscard]] std::string_view metadata(const char* name) const;
  [[nodiscard]] std::string peer() const { return context_.peer(); }
  [[nodiscard]] ConnectionLedger::Account& account() { return *account_; }

 private:
  /// The tag for an operation that is about to start.
  Completion* then(Completion done);

  CountedHost host_;
  grpc::ServerContext context_;
  RawStream stream_{&context_};
  grpc::Alarm deferral_;
  grpc::Alarm patience_;
  grpc::ByteBuffer buffer_;
  std::shared_ptr<ConnectionLedger::Account> account_;
  Completion pending_;
  std::uint64_t operations_ended_ = 0;
};

}  // namespace footfall::net
