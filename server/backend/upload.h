#pragma once

#include <functional>
#include <memory>
#include <string>

#include "server/backend/bundle_store.h"
#include "server/backend/reply.h"

namespace footfall {

namespace v1 {
class UploadBundleRequest;
}

/// A bundle that has arrived whole, and is yet to be checked.
struct Upload {
  BundleKind kind = BundleKind::kCharacter;
  std::string name;
  std::string bytes;
  Quota::Share share;  ///< For those bytes.
};

/// Reads the rest of an UploadBundle call, and then calls `received`, or refuses it. Throws Error at once if
/// `first` is at fault. `quota` outlives the call.
void receive_upload(const v1::UploadBundleRequest& first, const Reply& reply, Quota& quota,
                    std::function<void(std::shared_ptr<const Upload>)> received);

}  // namespace footfall
