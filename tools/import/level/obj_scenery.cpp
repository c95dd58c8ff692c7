#include <charconv>
#include <optional>

#include <fmt/core.h>
#include <glm/gtc/matrix_transform.hpp>

#include "tools/import/level/scenery.h"
#include "tools/import/level/triangulate.h"
#include "tools/import/source/limits.h"
#include "tools/import/source/malformed.h"
#include "tools/import/source/names.h"
#include "tools/import/yaml/value.h"

namespace footfall {
namespace {

class ObjReader {
 public:
  explicit ObjReader(std::string_view text) : text_(text) {}

  Scenery read() && {
    while (next_statement()) {
      if (words_.empty()) continue;
      if (words_[0] == "v") read_vertex();
      if (words_[0] == "f") read_face();
      if (words_[0] == "o" || words_[0] == "g") start_object();
    }
    end_object();
    return std::move(scenery_);
  }

 private:
  [[noreturn]] void fail(const std::string& message) const { throw Malformed(message, line_); }

  /// Splits a line into words, with the lines that a backslash joins to it.
  bool next_statement() {
    words_.clear();
    if (text_.empty()) return false;
    while (!text_.empty()) {
      ++line_;
      const std::size_t end = std::min(text_.find_first_of("\r\n"), text_.size());
      std::string_view line = text_.substr(0, end);
      text_.remove_prefix(std::min(end + (text_.substr(end).starts_with("\r\n") ? 2 : 1), text_.size()));
      line = line.substr(0, line.find('#'));
      for (std::size_t start = 0; (start = line.find_first_not_of(" \t", start)) != std::string_view::npos;) {
        words_.push_back(line.substr(start, line.find_first_of(" \t", start) - start));
        start += words_.back().size();
      }
      if (words_.empty() || !words_.back().ends_with('\\')) break;
      words_.back().remove_suffix(1);
      if (words_.back().empty()) words_.pop_back();
    }
    return true;
  }

  [[nodiscard]] double coordinate(std::string_view word) const {
    const std::optional<double> number = yaml::parse_number(word);
    if (!number) fail(fmt::format("{} is not a number; write one such as -1.5", excerpt(word)));
    if (std::abs(*number) > kLevelExtent) {
      fail(fmt::format("{:g} is over {:g} from the origin; export the level in metres", *number,
                       kLevelExtent));
    }
    return *number;
  }

  void read_vertex() {
    if (words_.size() < 4) fail("a vertex needs three numbers, as in 'v 1 0 2'");
    const glm::dvec3 vertex{coordinate(words_[1]), coordinate(words_[2]), coordinate(words_[3])};
    scenery_.vertices.push_back(vertex);
  }

  /// From "3", "3/1" or "3//2". They count from 1, or back from the last vertex so far.
  [[nodiscard]] std::uint32_t corner(std::string_view word) const {
    const std::string_view digits = word.substr(0, word.find('/'));
    std::int64_t number = 0;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), number);
    if (error != std::errc() || end != digits.data() + digits.size()) {
      fail(fmt::format("{} is not the number of a vertex; write a face as in 'f 1 2 3'", excerpt(word)));
    }
    const auto count = static_cast<std::int64_t>(scenery_.vertices.size());
    if (number == 0 || number > count || number < -count) {
      fail(fmt::format(
          "the face has the vertex {}, but {} come before it, counted from 1; export the file again", number,
          count));
    }
    return static_cast<std::uint32_t>(number > 0 ? number - 1 : count + number);
  }

  void read_face() {
    const std::size_t count = words_.size() - 1;
    if (count < 3) fail("a face needs three vertices or more, as in 'f 1 2 3'");
    if (count > kMaxFaceCorners)
      fail(fmt::format("the face has {} corners; export the mesh as triangles", count));
    std::vector<std::uint32_t> corners;
    for (std::size_t i = 1; i <= count; ++i) corners.push_back(corner(words_[i]));
    if (is_spawn_) {
      for (const std::uint32_t index : corners) marker_.push_back(scenery_.vertices[index]);
    } else {
      triangulate(scenery_.vertices, std::move(corners), scenery_.triangles);
    }
  }

  void start_object() {
    // A group within an object that has no faces yet is part of that object.
    if (words_[0] == "g" && is_spawn_ && is_object_ && marker_.empty()) return;
    end_object();
    std::string name;
    for (std::size_t i = 1; i < words_.size(); ++i) name += words_[i];
    is_spawn_ = is_spawn_name(name);
    is_object_ = words_[0] == "o";
    first_vertex_ = scenery_.vertices.size();
  }

  /// A spawn point is at the middle of the bottom of its faces, or of its vertices if it has none.
  void end_object() {
    if (!is_spawn_) return;
    if (marker_.empty()) {
      marker_.assign(scenery_.vertices.begin() + static_cast<std::ptrdiff_t>(first_vertex_),
                     scenery_.vertices.end());
    }
    if (marker_.empty()) return;
    glm::dvec3 low = marker_[0];
    glm::dvec3 high = low;
    for (const glm::dvec3& vertex : marker_) {
      low = glm::min(low, vertex);
      high = glm::max(high, vertex);
    }
    high.y = low.y;
    scenery_.spawns.push_back(glm::translate(glm::dmat4(1.0), 0.5 * (low + high)));
    marker_.clear();
  }

  std::string_view text_;  ///< What is still to read.
  int line_ = 0;
  std::vector<std::string_view> words_;
  Scenery scenery_;

  // Of the object or group that is being read.
  bool is_spawn_ = false;
  bool is_object_ = false;
  std::size_t first_vertex_ = 0;
  std::vector<glm::dvec3> marker_;
};

}  // namespace

Scenery read_obj_scenery(std::string_view text) {
  return ObjReader(text).read();
}

}  // namespace footfall
