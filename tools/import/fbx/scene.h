#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include <glm/vec3.hpp>

#include "tools/import/fbx/record.h"

namespace footfall::fbx {

/// An object's named settings. One that it leaves out comes from its class's template.
class Properties {
 public:
  Properties() = default;
  explicit Properties(const Record& owner, const Properties* defaults = nullptr);

  [[nodiscard]] double number(std::string_view name, double fallback) const;
  [[nodiscard]] std::int64_t integer(std::string_view name, std::int64_t fallback) const;
  [[nodiscard]] glm::dvec3 vector(std::string_view name, double fallback = 0.0) const;

  /// An enumeration's value, below `count`. It is 0 when left out.
  [[nodiscard]] std::size_t choice(std::string_view name, std::size_t count) const;

  /// Whether an artist added it.
  [[nodiscard]] bool is_custom(std::string_view name) const;

 private:
  [[nodiscard]] const Record* find(std::string_view name) const;

  std::map<std::string_view, const Record*> own_;
  const Properties* defaults_ = nullptr;
};

struct Object;

/// One end of a connection.
struct Link {
  const Object* object = nullptr;
  std::string_view property;  ///< Of the owner; empty when the part belongs to it as a whole.
};

struct Object {
  const Record* record = nullptr;
  std::string_view kind;     ///< Model, AnimationCurve, Deformer, ...
  std::string_view subkind;  ///< LimbNode, Mesh, Skin, ...
  std::string name;
  Properties properties;
  std::vector<Link> parts;   ///< What is connected to it, in the file's order.
  std::vector<Link> owners;  ///< What it is connected to.
};

/// The graph of a file's objects. It refers to the records that it is made from.
class Scene {
 public:
  explicit Scene(const Record& root);
  Scene(const Scene&) = delete;
  Scene& operator=(const Scene&) = delete;

  /// In the file's order.
  [[nodiscard]] std::vector<const Object*> all(std::string_view kind) const;

 private:
  void connect(const Record& connections, const std::map<std::int64_t, std::size_t>& by_id);

  std::map<std::string_view, Properties> templates_;
  std::vector<Object> objects_;
};

}  // namespace footfall::fbx
