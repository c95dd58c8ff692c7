#include "tools/import/fbx/record.h"

#include <algorithm>
#include <bit>
#include <charconv>
#include <cstring>
#include <string>

#include <fmt/core.h>
#include <zlib.h>

#include "tools/import/source/malformed.h"
#include "tools/import/source/names.h"

namespace footfall::fbx {
namespace {

constexpr std::size_t kBestDeflation = 1032;  // The format can do no better.

template <typename Kind>
const Kind* value_as(const Record& record, std::size_t index) {
  return index < record.values.size() ? std::get_if<Kind>(&record.values[index]) : nullptr;
}

template <typename Element>
std::vector<Element> unpack(const Record& record, const Array& array) {
  if (array.count == 0) return {};
  const std::size_t size = array.count * sizeof(Element);
  // Before the memory is taken, so that a few bytes cannot ask for much.
  if (array.compressed ? size / kBestDeflation > array.bytes.size() : size != array.bytes.size())
    record.fail("has an array of the wrong size");
  std::vector<Element> elements(array.count);
  if (array.compressed) {
    uLongf written = size;
    const int status = uncompress(reinterpret_cast<Bytef*>(elements.data()), &written,
                                  reinterpret_cast<const Bytef*>(array.bytes.data()), array.bytes.size());
    if (status != Z_OK || written != size) record.fail("has compressed data that does not inflate");
  } else {
    std::memcpy(elements.data(), array.bytes.data(), array.bytes.size());
  }
  return elements;
}

/// Calls `visit` with each element, as an int64_t, a float or a double.
template <typename Visit>
void visit_text(const Record& record, const Array& array, Visit visit) {
  const auto is_separator = [](char letter) { return letter == ',' || (letter >= 0 && letter <= ' '); };
  std::uint64_t count = 0;
  auto next = array.bytes.begin();
  while ((next = std::find_if_not(next, array.bytes.end(), is_separator)) != array.bytes.end()) {
    const std::string_view word(next, std::find_if(next, array.bytes.end(), is_separator));
    next = word.end();
    if (++count > array.count) break;
    const Value value = parse_word(word);
    if (const auto* whole = std::get_if<std::int64_t>(&value)) {
      visit(*whole);
    } else if (const auto* real = std::get_if<double>(&value)) {
      visit(*real);
    } else {
      record.fail(fmt::format("holds {}, which is not a number", excerpt(word)));
    }
  }
  if (count != array.count)
    record.fail(fmt::format("does not hold the {} numbers that it declares", array.count));
}

template <typename Element, typename Convert>
std::vector<Element> decode(const Record& record, std::size_t most, Convert convert) {
  std::vector<Element> elements;
  if (record.values.empty()) return elements;
  const Array* array = value_as<Array>(record, 0);
  if (array == nullptr) record.fail("is not an array");
  if (array->count > most)
    record.fail(fmt::format("has {} elements, and the limit is {}", array->count, most));

  const auto add = [&](auto number) { elements.push_back(convert(number)); };
  switch (array->type) {
    case Array::kText: visit_text(record, *array, add); break;
    case 'i': std::ranges::for_each(unpack<std::int32_t>(record, *array), add); break;
    case 'l': std::ranges::for_each(unpack<std::int64_t>(record, *array), add); break;
    case 'f': std::ranges::for_each(unpack<float>(record, *array), add); break;
    case 'd': std::ranges::for_each(unpack<double>(record, *array), add); break;
    default: record.fail("is not an array of numbers");
  }
  return elements;
}

double checked(const Record& record, double number) {
  if (!is_plausible(number)) record.fail(fmt::format("holds the number {}", number));
  return number;
}

}  // namespace

const Record& Record::operator[](std::string_view child) const {
  static const Record absent;
  const auto found = std::ranges::find(children, child, &Record::name);
  return found == children.end() ? absent : *found;
}

std::int64_t Record::integer(std::size_t index) const {
  const auto* whole = value_as<std::int64_t>(*this, index);
  if (whole == nullptr) fail("lacks a whole number");
  return *whole;
}

double Record::number(std::size_t index) const {
  if (const auto* whole = value_as<std::int64_t>(*this, index))
    return checked(*this, static_cast<double>(*whole));
  const auto* real = value_as<double>(*this, index);
  if (real == nullptr) fail("lacks a number");
  return checked(*this, *real);
}

std::string_view Record::text(std::size_t index) const {
  const auto* string = value_as<std::string_view>(*this, index);
  if (string == nullptr) fail("lacks a name");
  return *string;
}

std::vector<std::int64_t> Record::integers(std::size_t most) const {
  return decode<std::int64_t>(*this, most, [&](auto number) -> std::int64_t {
    if constexpr (std::is_integral_v<decltype(number)>) return number;
    fail("holds a number that is not whole");
  });
}

std::vector<float> Record::floats(std::size_t most) const {
  return decode<float>(*this, most, [&](auto number) {
    return static_cast<float>(checked(*this, static_cast<double>(number)));
  });
}

std::vector<std::uint32_t> Record::words(std::size_t most) const {
  return decode<std::uint32_t>(*this, most, [](auto number) {
    if constexpr (std::is_integral_v<decltype(number)>) {
      return static_cast<std::uint32_t>(number);
    } else {
      return std::bit_cast<std::uint32_t>(static_cast<float>(number));
    }
  });
}

void Record::fail(std::string_view cause) const {
  const auto* label = value_as<std::string_view>(*this, 0);
  throw Malformed(fmt::format("the file is damaged: record {} {}; export it again",
                              excerpt(name == "P" && label != nullptr ? *label : name), cause),
                  line);
}

Value parse_word(std::string_view word) {
  const auto parses_as = [&](auto& number) {
    const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
    return error == std::errc() && end == word.data() + word.size();
  };
  if (std::int64_t whole = 0; parses_as(whole)) return whole;
  if (double real = 0.0; parses_as(real)) return real;
  return word;
}

void check_version(std::int64_t version) {
  if (version >= 7000 && version < 8000) return;
  throw Malformed(fmt::format(
      "this is FBX {}.{}, and only FBX 7 is read; export it again as FBX 2011 to 2020, or convert it with "
      "Autodesk's FBX Converter",
      version / 1000, version % 1000 / 100));
}

}  // namespace footfall::fbx
