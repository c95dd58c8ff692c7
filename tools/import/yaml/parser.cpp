// Builds our own tree from yaml-cpp's events. Its nodes would hide duplicate keys, merges and stray tags.

#include <algorithm>
#include <map>
#include <sstream>

#include <fmt/core.h>
#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include "tools/import/source/limits.h"
#include "tools/import/source/names.h"
#include "tools/import/yaml/value.h"

namespace footfall::yaml {
namespace {

bool is_plain_text(std::string text) {
  std::ranges::replace_if(
      text, [](char letter) { return letter == '\n' || letter == '\t'; }, ' ');
  return printable(text) == text;
}

class TreeBuilder : public YAML::EventHandler {
 public:
  TreeBuilder(std::string_view text, std::string file) : text_(text), file_(std::move(file)) {}

  Value take_document() { return std::exchange(document_, {}); }

  [[nodiscard]] Place place_of(const YAML::Mark& mark) const {
    return {file_, mark.line + 1, mark.column + 1};
  }

  void OnDocumentStart(const YAML::Mark& /*mark*/) override { anchors_.clear(); }
  void OnDocumentEnd() override {}

  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    add({{.place = place_of(mark)}}, anchor);
  }

  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    const auto found = anchors_.find(anchor);
    if (found == anchors_.end()) fail_at(place_of(mark), "this alias is inside the value that it names");
    if (open_.size() + found->second.depth > kMaxYamlDepth) fail_too_deep(mark);
    add(found->second, YAML::NullAnchor);
  }

  void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                const std::string& value) override {
    check_tag(mark, tag);
    const Place place = first_character(mark);
    if (!is_plain_text(value)) {
      fail_at(place,
              fmt::format("{} is not UTF-8, or holds a control character; save the file as UTF-8, and in "
                          "double quotes write a backslash twice",
                          excerpt(value)));
    }
    add({.node = {Value::Kind::kScalar, value, place}, .bytes = value.size()}, anchor);
  }

  void OnSequenceStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value /*style*/) override {
    open(Value::Kind::kList, mark, tag, anchor);
  }

  void OnMapStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value /*style*/) override {
    open(Value::Kind::kMap, mark, tag, anchor);
  }

  void OnSequenceEnd() override { close(); }
  void OnMapEnd() override { close(); }

 private:
  /// A node, and its size with aliases written out.
  struct Sized {
    Value node;
    std::size_t values = 1;
    std::size_t bytes = 0;
    std::size_t depth = 1;
  };

  struct Open {
    Sized whole;
    YAML::anchor_t anchor = YAML::NullAnchor;
    std::vector<Value> children;  ///< In a mapping, keys and values by turns.
  };

  [[nodiscard]] std::string_view text_from(const YAML::Mark& mark) const {
    return text_.substr(std::min(static_cast<std::size_t>(mark.pos), text_.size()));
  }

  [[noreturn]] void fail_too_deep(const YAML::Mark& mark) const {
    fail_at(place_of(mark), fmt::format("values are nested more than {} deep", kMaxYamlDepth));
  }

  // YAML would silently read `! Grounded` as `Grounded`.
  void check_tag(const YAML::Mark& mark, const std::string& tag) const {
    if (tag == "?" || tag.starts_with("tag:yaml.org,2002:")) return;
    if (tag == "!" && !text_from(mark).starts_with('!')) return;
    fail_at(place_of(mark),
            "YAML takes a leading '!' for a tag; put the value in quotes, as in \"!Grounded\"");
  }

  /// Inside any quotes, or below the header of a block.
  [[nodiscard]] Place first_character(const YAML::Mark& mark) const {
    Place place = place_of(mark);
    const std::string_view rest = text_from(mark);
    if (rest.starts_with('"') || rest.starts_with('\'')) ++place.column;
    if (const std::size_t end = rest.starts_with('|') || rest.starts_with('>') ? rest.find('\n') : rest.npos;
        end != rest.npos) {
      const std::size_t first = std::min(rest.find_first_not_of(' ', end + 1), rest.size());
      place = {file_, place.line + 1, static_cast<int>(first - end)};
    }
    return place;
  }

  void open(Value::Kind kind, const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor) {
    check_tag(mark, tag);
    if (open_.size() >= kMaxYamlDepth) fail_too_deep(mark);
    open_.push_back({{{.kind = kind, .place = place_of(mark)}}, anchor});
  }

  void close() {
    Open closed = std::move(open_.back());
    open_.pop_back();
    if (closed.whole.node.is_map()) closed.children = paired(std::move(closed.children));
    closed.whole.node.children = std::make_shared<const std::vector<Value>>(std::move(closed.children));
    add(std::move(closed.whole), closed.anchor);
  }

  void add(Sized value, YAML::anchor_t anchor) {
    if (anchor != YAML::NullAnchor) anchors_[anchor] = value;
    if (open_.empty()) {
      document_ = std::move(value.node);
      return;
    }
    Sized& parent = open_.back().whole;
    parent.values += value.values;
    parent.bytes += value.bytes;
    parent.depth = std::max(parent.depth, value.depth + 1);
    if (parent.values > kMaxYamlValues || parent.bytes > kMaxExpandedYamlBytes) {
      parent.node.fail(fmt::format("with its aliases written out, this is over {} values or {} MiB",
                                   kMaxYamlValues, kMaxExpandedYamlBytes >> 20));
    }
    open_.back().children.push_back(std::move(value.node));
  }

  static std::vector<Value> paired(std::vector<Value> keys_and_values) {
    std::vector<Value> entries;
    std::map<std::string, int> lines;
    for (std::size_t i = 0; i + 1 < keys_and_values.size(); i += 2) {
      const Value& key = keys_and_values[i];
      if (!key.is_scalar() || key.scalar.empty())
        key.fail_expecting("a name as a key (quote 'null' to use it)");
      if (const auto [first, fresh] = lines.emplace(key.scalar, key.place.line); !fresh) {
        key.fail(fmt::format("duplicate key '{}'; the first is on line {}", key.scalar, first->second));
      }
      Value& value = entries.emplace_back(std::move(keys_and_values[i + 1]));
      value.key = key.scalar;
      value.key_place = key.place;
      if (value.is_null()) value.place = key.place;  // The parser marks whatever comes next.
    }
    return merged(std::move(entries), lines);
  }

  /// Replaces a `<<` entry by the entries of the mappings that it names, less the keys that are `taken`.
  static std::vector<Value> merged(std::vector<Value> entries, std::map<std::string, int>& taken) {
    const auto merge = std::ranges::find(entries, "<<", &Value::key);
    if (merge == entries.end()) return entries;
    std::vector<Value> inherited;
    for (const Value& source : merge->one_or_more()) {
      for (const Value& entry : source.entries()) {
        if (taken.emplace(entry.key, 0).second) inherited.push_back(entry);
      }
    }
    entries.insert(entries.erase(merge), inherited.begin(), inherited.end());
    return entries;
  }

  std::string_view text_;
  std::string file_;
  std::vector<Open> open_;
  std::map<YAML::anchor_t, Sized> anchors_;
  Value document_;
};

std::string_view mend_for(std::string_view text, const YAML::Exception& error) {
  std::string_view line = text;
  for (int passed = 0; passed < error.mark.line; ++passed) line.remove_prefix(line.find('\n') + 1);
  line = line.substr(0, line.find('\n'));
  if (line.substr(0, line.find_first_not_of(" \t")).find('\t') != line.npos)
    return "indent with spaces, not tabs";
  if (line.starts_with("```")) return "remove the Markdown fence";
  if (text.find("\xc2\xa0") != text.npos)
    return "the file has no-break spaces, so replace them with plain ones";
  if (error.msg.find("escape") != std::string::npos || error.msg.find("hex") != std::string::npos) {
    return "in double quotes a backslash is an escape, so use single quotes or forward slashes";
  }
  return "check the indentation and the brackets, and quote any value that holds ': ', '?' or a leading '!' "
         "or '@'";
}

/// YAML allows a lone carriage return to end a line, but yaml-cpp does not.
std::string with_line_feeds(std::string text) {
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == '\r' && text[i + 1] != '\n') text[i] = '\n';
  }
  return text;
}

}  // namespace

Value parse(std::string_view saved, const std::string& file) {
  if (saved.size() > kMaxYamlBytes)
    fail_at({file}, fmt::format("a YAML file is at most {} MiB", kMaxYamlBytes >> 20));
  const std::string text = with_line_feeds(std::string(saved));
  if (text.find('\0') != text.npos) fail_at({file}, "this is not a text file; save it as UTF-8");
  std::istringstream stream(text);
  TreeBuilder builder(text, file);
  try {
    YAML::Parser parser(stream);
    parser.HandleNextDocument(builder);
    Value document = builder.take_document();
    // yaml-cpp yields empty documents for ever at a stray comma, so one more at the end is all that we allow.
    for (int extra = 0; parser.HandleNextDocument(builder); ++extra) {
      const Value next = builder.take_document();
      if (extra > 0 || !next.is_null())
        next.fail("a second YAML document, or stray text, starts here; remove it");
    }
    return document;
  } catch (const YAML::Exception& error) {
    fail_at(builder.place_of(error.mark),
            fmt::format("not valid YAML: {}; {}", error.msg, mend_for(text, error)));
  }
}

}  // namespace footfall::yaml
