#include "tools/cli/status_line.h"

#include <iostream>

#include <unistd.h>

namespace footfall {
namespace {

constexpr std::string_view kEraseLine = "\r\x1b[K";

// A line that wrapped could not be rewritten.
constexpr std::string_view kWrapOff = "\x1b[?7l";
constexpr std::string_view kWrapOn = "\x1b[?7h";

}  // namespace

StatusLine::StatusLine() : on_terminal_(isatty(STDERR_FILENO) != 0) {}

StatusLine::~StatusLine() {
  if (on_terminal_) std::cerr << kEraseLine;
}

void StatusLine::show(std::string_view text) const {
  if (on_terminal_) {
    std::cerr << kEraseLine << kWrapOff << text << kWrapOn;
  } else {
    std::cerr << text << '\n';
  }
}

}  // namespace footfall
