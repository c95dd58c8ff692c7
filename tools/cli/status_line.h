#pragma once

#include <string_view>

namespace footfall {

/// A line on standard error that is rewritten in place on a terminal, and repeated elsewhere.
class StatusLine {
 public:
  StatusLine();
  StatusLine(const StatusLine&) = delete;
  StatusLine& operator=(const StatusLine&) = delete;
  ~StatusLine();

  void show(std::string_view text) const;

 private:
  bool on_terminal_;
};

}  // namespace footfall
