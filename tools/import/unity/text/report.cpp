#include "tools/import/unity/text/report.h"

#include <utility>

#include <fmt/core.h>

#include "tools/import/source/names.h"

namespace footfall::unity {

std::string to_string(const Note& note) {
  std::string line;
  for (const std::string& part : {to_string(note.place), note.subject}) {
    if (!part.empty()) line += part + ": ";
  }
  return printable(line + note.text);
}

void Report::warn(Place place, std::string subject, std::string text) {
  add({NoteKind::kWarning, std::move(place), std::move(subject), std::move(text)});
}

void Report::missing(Place place, std::string subject, std::string text) {
  add({NoteKind::kMissing, std::move(place), std::move(subject), std::move(text)});
}

void Report::ignore(Place place, std::string subject, std::string text) {
  add({NoteKind::kIgnored, std::move(place), std::move(subject), std::move(text)});
}

void Report::add(Note note) {
  if (said_.insert(fmt::format("{}\n{}\n{}", note.place.file, note.subject, note.text)).second) {
    notes_.push_back(std::move(note));
  }
}

}  // namespace footfall::unity
