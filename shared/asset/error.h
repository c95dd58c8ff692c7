#pragma once

#include <stdexcept>

namespace footfall {

/// Bad input or a refused request. The text is for the user: it gives the place, the cause and the mend.
/// Loading and set-up throw it; a tick never does.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace footfall
