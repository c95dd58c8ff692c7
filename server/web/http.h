#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

// Requests and replies as the routes see them, with no Beast in sight.

namespace footfall::web {

/// A header that is absent is empty.
struct Request {
  std::string_view method;
  std::string_view path;  ///< Less any query, and not decoded.
  std::string_view host;
  std::string_view origin;
  std::string_view authorization;
  std::string_view if_none_match;
  bool wants_websocket = false;
};

/// Bytes that many replies may share.
struct Content {
  std::string_view type;
  std::string tag;  ///< The ETag, with its quotes.
  std::shared_ptr<const std::string> bytes;
};

struct Reply {
  static constexpr unsigned kSwitchingProtocols = 101;  ///< The connection becomes a Play stream.

  unsigned status = 200;
  std::vector<std::pair<std::string_view, std::string>> headers;
  std::shared_ptr<const std::string> body;  ///< Null for a status that has none.
};

[[nodiscard]] inline Reply text_reply(unsigned status, std::string text,
                                      std::string_view type = "text/plain; charset=utf-8") {
  if (!text.ends_with('\n')) text += '\n';
  return {status,
          {{"Content-Type", std::string(type)}, {"Cache-Control", "no-store"}},
          std::make_shared<const std::string>(std::move(text))};
}

}  // namespace footfall::web
