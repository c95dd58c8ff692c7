#pragma once

#include <functional>
#include <memory>
#include <string_view>

#include "shared/asset/bundle.h"
#include "shared/wire/protocol.h"

namespace footfall {

/// Sets `bundle` to the character or level with this hash, if the token opens a room that has it.
/// Anything but an ok status is the refusal. Listeners call it on their own threads.
using BundleFinder =
    std::function<Status(BundleHash hash, std::string_view token, std::shared_ptr<const Bundle>& bundle)>;

}  // namespace footfall
