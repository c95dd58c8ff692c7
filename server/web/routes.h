#pragma once

#include <map>
#include <optional>

#include "server/web/origin_policy.h"
#include "server/web/page_folder.h"
#include "server/web/web_listener.h"

namespace footfall::web {

/// Decides the reply to each request. Call it on one thread.
class Routes {
 public:
  /// Takes the meshes out of `settings`. Throws Error.
  explicit Routes(WebListener::Settings& settings);

  [[nodiscard]] Reply answer(const Request& request);

 private:
  [[nodiscard]] Reply route(const Request& request);
  [[nodiscard]] Reply fetch(const Request& request, std::string_view hash_text, bool wants_mesh) const;
  [[nodiscard]] Reply page(const Request& request);

  OriginPolicy policy_;
  std::optional<PageFolder> page_;
  std::map<BundleHash, Content> meshes_;
  BundleFinder find_bundle_;
  std::function<std::optional<TextReply>(std::string_view)> report_;
};

}  // namespace footfall::web
