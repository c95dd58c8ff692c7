#include "tests/support/fbx_writer.h"

#include <bit>
#include <cmath>

#include <fmt/format.h>
#include <zlib.h>

namespace footfall::fbx_writer {
namespace {

std::int64_t ticks(double seconds) {
  return std::llround(seconds * 46'186'158'000.0);
}

Record property(const std::string& name, const std::string& flags, const std::vector<Value>& values) {
  Record record{"P", {name, "", "", flags}};
  record.values.insert(record.values.end(), values.begin(), values.end());
  return record;
}

template <typename Number>
std::string raw(Number number) {
  return {reinterpret_cast<const char*>(&number), sizeof number};
}

std::string raw32(std::size_t size) {
  return raw(static_cast<std::uint32_t>(size));
}

struct BinaryWriter {
  bool modern = false;  ///< Wide offsets and compressed arrays.

  template <typename Element>
  [[nodiscard]] std::string array(char type, const std::vector<Element>& elements) const {
    std::string data;
    for (const Element element : elements) data += raw(element);
    if (modern) {
      uLongf size = compressBound(data.size());
      std::string packed(size, '\0');
      compress(reinterpret_cast<Bytef*>(packed.data()), &size, reinterpret_cast<Bytef*>(data.data()),
               data.size());
      data = packed.substr(0, size);
    }
    return type + raw32(elements.size()) + raw32(modern ? 1 : 0) + raw32(data.size()) + data;
  }

  std::string operator()(std::int64_t value) const { return 'L' + raw(value); }
  std::string operator()(double value) const { return 'D' + raw(value); }
  std::string operator()(const std::string& text) const { return 'S' + raw32(text.size()) + text; }
  std::string operator()(const ObjectName& full) const {
    return (*this)(full.name + '\0' + '\1' + full.kind);
  }
  std::string operator()(const std::vector<std::int32_t>& values) const { return array('i', values); }
  std::string operator()(const std::vector<std::int64_t>& values) const { return array('l', values); }
  std::string operator()(const std::vector<float>& values) const { return array('f', values); }
  std::string operator()(const Words& words) const { return array('f', words.bits); }

  [[nodiscard]] std::string size(std::size_t value) const {
    return modern ? raw(std::uint64_t{value}) : raw32(value);
  }

  void write(const std::vector<Record>& records, std::string& out) const {
    for (const Record& record : records) {
      std::string values;
      for (const Value& value : record.values) values += std::visit(*this, value);
      const std::size_t start = out.size();
      out += size(0) + size(record.values.size()) + size(values.size());
      out += static_cast<char>(record.name.size()) + record.name + values;
      if (!record.children.empty()) write(record.children, out);
      out.replace(start, size(0).size(), size(out.size()));
    }
    out += size(0) + size(0) + size(0) + '\0';
  }
};

struct TextWriter {
  std::string operator()(std::int64_t value) const { return fmt::to_string(value); }
  std::string operator()(double value) const { return fmt::to_string(value); }
  std::string operator()(const std::string& text) const { return '"' + text + '"'; }
  std::string operator()(const ObjectName& full) const { return (*this)(full.kind + "::" + full.name); }
  std::string operator()(const Words& words) const { return (*this)(words.bits); }

  template <typename Element>
  std::string operator()(const std::vector<Element>& values) const {
    return fmt::format("*{} {{\n\ta: {}\n}}", values.size(), fmt::join(values, ",\n"));
  }

  void write(const std::vector<Record>& records, std::string& out) const {
    for (const Record& record : records) {
      std::vector<std::string> values;
      values.reserve(record.values.size());
      for (const Value& value : record.values) values.push_back(std::visit(*this, value));
      out += fmt::format("{}: {}", record.name, fmt::join(values, ", "));
      if (!record.children.empty() || values.empty()) {
        out += " {\r\n; A comment, with: \"marks }\r\n";
        write(record.children, out);
        out += '}';
      }
      out += '\n';
    }
  }
};

}  // namespace

Record integer(const std::string& name, std::int64_t value) {
  return property(name, "", {value});
}

Record number(const std::string& name, double value, const std::string& flags) {
  return property(name, flags, {value});
}

Record triple(const std::string& name, const glm::dvec3& value) {
  return property(name, "A", {value.x, value.y, value.z});
}

Record time(const std::string& name, double seconds) {
  return integer(name, ticks(seconds));
}

Id File::object(const std::string& kind, const std::string& name, const std::string& subkind, Id owner,
                const Properties& properties) {
  objects.push_back(
      {kind, {++last_id_, ObjectName{kind, name}, subkind}, {{"Properties70", {}, properties}}});
  connect(last_id_, owner);
  return last_id_;
}

Id File::joint(const std::string& name, Id parent, const Properties& properties) {
  return object("Model", name, "LimbNode", parent, properties);
}

Id File::take(const std::string& name, double start, double end) {
  last_take_ = object("AnimationStack", name, "", 0, {time("LocalStart", start), time("LocalStop", end)});
  return layer({});
}

Id File::layer(const Properties& properties) {
  return object("AnimationLayer", "Layer", "", last_take_, properties);
}

void File::animate(Id layer, Id target, const std::string& property, const std::string& component,
                   const std::vector<Key>& keys, const std::vector<Record>& extras) {
  std::vector<std::int64_t> times;
  std::vector<float> values;
  std::vector<std::int32_t> flags;
  Words words;
  for (const Key& key : keys) {
    times.push_back(ticks(key.seconds));
    values.push_back(key.value);
    flags.push_back(key.flags);
    const auto bits = [&](int axis) { return std::bit_cast<std::int32_t>(key.data[axis]); };
    words.bits.insert(words.bits.end(), {bits(0), bits(1), key.flags == kTcb ? bits(2) : key.weights, 0});
  }

  const Id node = object("AnimationCurveNode", "", "", layer);
  connect(node, target, property);
  connect(object("AnimationCurve", "", "", 0), node, component);
  std::vector<Record>& curve = objects.back().children;
  curve = {{"KeyTime", {times}},
           {"KeyValueFloat", {values}},
           {"KeyAttrFlags", {flags}},
           {"KeyAttrDataFloat", {words}},
           {"KeyAttrRefCount", {std::vector<std::int32_t>(keys.size(), 1)}}};
  curve.insert(curve.end(), extras.begin(), extras.end());
}

void File::connect(Id part, Id owner, const std::string& property) {
  connections_.push_back(property.empty() ? Record{"C", {"OO", part, owner}}
                                          : Record{"C", {"OP", part, owner, property}});
}

std::string File::bytes(Encoding encoding) const {
  const bool modern = encoding == Encoding::kBinary7500Compressed;
  const std::int64_t version = modern ? 7500 : 7400;
  Record heading{"FBXHeaderExtension", {}, header};
  heading.children.push_back({"FBXVersion", {version}});
  const Record defaults{"PropertyTemplate", {"FbxNode"}, {{"Properties70", {}, model_template}}};
  std::vector<Record> root = {heading,
                              {"GlobalSettings", {}, {{"Properties70", {}, settings}}},
                              {"Definitions", {}, {{"ObjectType", {"Model"}, {defaults}}}},
                              {"Objects", {}, objects},
                              {"Connections", {}, connections_}};
  if (!takes.empty()) root.push_back({"Takes", {}, takes});

  std::string out;
  if (encoding == Encoding::kText) {
    out = "; FBX 7.4.0 project file\n";
    TextWriter{}.write(root, out);
  } else {
    out = std::string("Kaydara FBX Binary  \0\x1a\0", 23) + raw32(static_cast<std::size_t>(version));
    BinaryWriter{modern}.write(root, out);
  }
  return out;
}

}  // namespace footfall::fbx_writer
