#include <fmt/core.h>

#include "server/access/client_log.h"
#include "server/backend/backend.h"
#include "server/net/stream_call.h"

namespace footfall::net {

void serve_backend(const CallHost& host, const Method& method) {
  StreamCall::await(host, method,
                    [&settings = host.settings, method](const std::shared_ptr<StreamCall>& call) {
                      const Status status = settings.check_backend(call->metadata("authorization"));
                      if (status.ok()) {
                        call->account().credit_trusted_call();
                        return settings.backend->serve(method.index, call);
                      }
                      warn_of_client(fmt::format("{} was refused {}: {}", call->peer(),
                                                 method.service.paths()[method.index], status.message));
                      call->finish(status);
                    });
}

}  // namespace footfall::net
