#include "server/web/routes.h"

#include <charconv>
#include <memory>
#include <utility>

#include <fmt/core.h>

#include "server/access/bearer.h"
#include "server/access/client_log.h"
#include "server/access/exposure.h"

namespace footfall::web {
namespace {

constexpr std::string_view kPlay = "/play";
constexpr std::string_view kBundles = "/bundles/";
constexpr std::string_view kMeshes = "/models/";
constexpr std::string_view kMethods = "GET, HEAD, OPTIONS";
constexpr std::size_t kHashDigits = 16;

// three.js reads a mesh's textures through blob: and data: addresses.
constexpr std::string_view kContentPolicy =
    "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; img-src 'self' blob: data:; "
    "connect-src 'self' blob: data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

constexpr std::string_view kNoPage =
    "This server was built without its page, which needs Node.js and npm. Build it again with those, or give "
    "--page a folder that holds one.\nThe rooms are at /status.";

/// A browser may keep it, but asks before each use: so a token is checked each time.
Reply content_reply(const Request& request, const Content& content) {
  Reply reply{.headers = {{"ETag", content.tag}, {"Cache-Control", "private, no-cache"}}};
  if (request.if_none_match == "*" || request.if_none_match.find(content.tag) != std::string_view::npos) {
    reply.status = 304;
  } else {
    reply.headers.emplace_back("Content-Type", content.type);
    reply.body = content.bytes;
  }
  return reply;
}

Reply with_header(Reply reply, std::string_view name, std::string_view value) {
  reply.headers.emplace_back(name, value);
  return reply;
}

Reply refusal_reply(const Status& status) {
  switch (status.code) {
    case StatusCode::kUnauthenticated:
      return with_header(text_reply(401, status.message), "WWW-Authenticate", "Bearer");
    case StatusCode::kPermissionDenied: return text_reply(403, status.message);
    case StatusCode::kNotFound: return text_reply(404, status.message);
    case StatusCode::kUnavailable: return text_reply(503, status.message);
    default: return text_reply(400, status.message);
  }
}

/// What a browser asks before another site's page may send a token.
Reply preflight_reply() {
  return {204,
          {{"Allow", std::string(kMethods)},
           {"Access-Control-Allow-Headers", "Authorization, If-None-Match"},
           {"Access-Control-Max-Age", "600"}}};
}

}  // namespace

Routes::Routes(WebListener::Settings& settings)
    : policy_(settings.web.origins, settings.tls.has_value(),
              !settings.has_keys && is_loopback_host(settings.host)),
      find_bundle_(settings.find_bundle),
      report_(settings.report) {
  if (const std::optional folder = find_page(settings.web.page)) page_.emplace(*folder);
  for (auto& [hash, bytes] : settings.web.meshes) {
    meshes_.emplace(hash, make_content("model/gltf-binary", std::move(bytes)));
  }
}

Reply Routes::answer(const Request& request) {
  const std::optional<std::string> refusal = policy_.refusal(request);
  // A page is not shown why its WebSocket was refused, so its developer must find that here.
  if (refusal && request.wants_websocket) warn_of_client("refused a WebSocket: " + *refusal);

  Reply reply = refusal ? text_reply(403, *refusal) : route(request);
  if (!refusal && !request.origin.empty()) {
    reply.headers.emplace_back("Access-Control-Allow-Origin", request.origin);
  }
  reply.headers.emplace_back("Vary", "Origin");
  reply.headers.emplace_back("Content-Security-Policy", kContentPolicy);
  reply.headers.emplace_back("Cross-Origin-Resource-Policy", "same-origin");
  reply.headers.emplace_back("Referrer-Policy", "no-referrer");
  reply.headers.emplace_back("X-Content-Type-Options", "nosniff");
  return reply;
}

Reply Routes::route(const Request& request) {
  if (request.method == "OPTIONS") return preflight_reply();
  if (request.method != "GET" && request.method != "HEAD") {
    return with_header(text_reply(405, fmt::format("only {}", kMethods)), "Allow", kMethods);
  }
  const std::string_view path = request.path;
  if (path == kPlay) {
    if (request.wants_websocket) return {Reply::kSwitchingProtocols};
    return with_header(text_reply(426, "this is a WebSocket; the page is at /"), "Upgrade", "websocket");
  }
  if (path.starts_with(kBundles)) return fetch(request, path.substr(kBundles.size()), false);
  if (path.starts_with(kMeshes)) return fetch(request, path.substr(kMeshes.size()), true);
  if (std::optional<TextReply> report = report_(path))
    return text_reply(report->status, std::move(report->text), report->type);
  return page(request);
}

Reply Routes::fetch(const Request& request, std::string_view hash_text, bool wants_mesh) const {
  BundleHash hash = 0;
  const char* begin = std::to_address(hash_text.begin());
  const char* end = begin + hash_text.size();
  if (hash_text.size() != kHashDigits || std::from_chars(begin, end, hash, 16).ptr != end) {
    return text_reply(400, fmt::format("a hash is {} hexadecimal digits", kHashDigits));
  }
  std::shared_ptr<const Bundle> bundle;
  if (const Status status = find_bundle_(hash, bearer_of(request.authorization), bundle); !status.ok()) {
    return refusal_reply(status);
  }
  if (!wants_mesh) {
    return content_reply(
        request, {"application/octet-stream", fmt::format("\"{:016x}\"", hash), {bundle, &bundle->bytes}});
  }
  const auto mesh = meshes_.find(hash);
  return mesh == meshes_.end() ? with_header({204}, "Cache-Control", "no-store")
                               : content_reply(request, mesh->second);
}

Reply Routes::page(const Request& request) {
  if (const Content* file = page_ ? page_->find(request.path) : nullptr) return content_reply(request, *file);
  if (!page_ && request.path == "/") return text_reply(404, std::string(kNoPage));
  return text_reply(404, "not found; try /, /status, /metrics, /healthz or /readyz");
}

}  // namespace footfall::web
