#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <vector>

#include "tools/import/source/place.h"

namespace footfall::unity {

enum class NoteKind : std::uint8_t {
  kWarning,  ///< Something was guessed or mended.
  kMissing,  ///< Something is referred to and not there. A strict import refuses these.
  kIgnored,  ///< Something is there and does not carry over.
};

struct Note {
  NoteKind kind = NoteKind::kWarning;
  Place place;
  std::string subject;  ///< What it concerns, such as "clip 'Walk'". Empty for the whole file.
  std::string text;     ///< What happened and, where there is one, the mend.
};

/// "file:line: subject: text"
[[nodiscard]] std::string to_string(const Note& note);

/// What an import has to say, in order. A note with the same file, subject and text is kept once.
class Report {
 public:
  void warn(Place place, std::string subject, std::string text);
  void missing(Place place, std::string subject, std::string text);
  void ignore(Place place, std::string subject, std::string text);

  [[nodiscard]] const std::vector<Note>& notes() const { return notes_; }

 private:
  void add(Note note);

  std::vector<Note> notes_;
  std::set<std::string> said_;
};

}  // namespace footfall::unity
