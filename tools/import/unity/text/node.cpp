#include "tools/import/unity/text/node.h"

#include <charconv>

#include <fmt/core.h>

#include "tools/import/source/malformed.h"
#include "tools/import/source/names.h"

namespace footfall::unity {
namespace {

std::string_view view(const Tree& tree, Tree::Span span) {
  return {tree.text.data() + span.offset, span.size};
}

template <typename Number>
bool parse_whole(std::string_view text, Number& value) {
  if (text.starts_with('+')) text.remove_prefix(1);
  const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  return error == std::errc() && stop == text.data() + text.size();
}

}  // namespace

Node Node::operator[](std::string_view key) const {
  for (const Node field : *this) {
    if (field.key() == key) return field;
  }
  return {};
}

Node Node::item(std::int64_t position) const {
  for (const Node member : *this) {
    if (position-- == 0) return member;
  }
  return {};
}

std::size_t Node::size() const {
  std::size_t count = 0;
  for (Iterator member = begin(); member != end(); ++member) ++count;
  return count;
}

std::string_view Node::key() const {
  return exists() ? view(*tree_, tree_->cells[cell_].key) : std::string_view();
}

std::string_view Node::text() const {
  return exists() ? view(*tree_, tree_->cells[cell_].scalar) : std::string_view();
}

std::string Node::name() const {
  return printable(text());
}

double Node::number(double fallback) const {
  double value = fallback;
  if (!text().empty() && !parse_whole(text(), value)) fail("a number");
  return value;
}

double Node::finite(double fallback) const {
  const double value = number(fallback);
  if (!text().empty() && !is_plausible(value)) fail("a number between -1e12 and 1e12");
  return value;
}

std::int64_t Node::integer(std::int64_t fallback) const {
  std::int64_t value = fallback;
  if (!text().empty() && !parse_whole(text(), value)) fail("a whole number");
  return value;
}

bool Node::flag(bool fallback) const {
  if (text() == "true" || text() == "True") return true;
  if (text() == "false" || text() == "False") return false;
  return integer(fallback ? 1 : 0) != 0;
}

Reference Node::reference() const {
  Reference reference{(*this)["fileID"].integer(), lower_case((*this)["guid"].name())};
  if (reference.is_null() || reference.guid.find_first_not_of('0') == std::string::npos) {
    reference.guid.clear();
  }
  return reference;
}

Place Node::place() const {
  return exists() ? Place{tree_->file, static_cast<int>(tree_->cells[cell_].line)} : Place{};
}

void Node::fail(std::string_view expected) const {
  fail_at(place(), fmt::format("{} is {}, and must be {}; correct it, or save the asset again in Unity",
                               key().empty() ? "an item" : printable(key()), excerpt(text()), expected));
}

}  // namespace footfall::unity
