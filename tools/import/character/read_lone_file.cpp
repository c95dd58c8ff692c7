// An animation file that is a character by itself: as it is, as its .meta cuts it, or on another model.

#include <algorithm>

#include <fmt/core.h>

#include "tools/import/character/read_hits.h"

namespace footfall::yaml {
namespace {

/// A .meta that cannot be read is no reason to refuse the takes.
bool follows_meta(const std::string& file, const LoadOptions& options, const Draft& draft) {
  try {
    return !options.unit && has_unity_clips(file, options.clip);
  } catch (const Error& error) {
    if (options.strict) throw;
    draft.warn(fmt::format("{}; until then the takes play whole", error.what()));
    return false;
  }
}

/// The position among the useful takes of the one that is to loop.
Index take_to_loop(const Source& source, const std::optional<std::string>& name) {
  if (!name) return 0;
  const std::vector<std::size_t> takes = source.useful_takes();
  const auto found = std::ranges::find(takes, source.take_named(*name));
  if (found == takes.end()) fail_at({source.name}, fmt::format("the take '{}' animates nothing", *name));
  return static_cast<Index>(found - takes.begin());
}

/// What a character file would say to put each take of `source` on the model.
Value retargeting(const Source& source, const LoadOptions& options) {
  const Place place{source.name};
  const auto text = [&](const std::string& key, const std::string& scalar) {
    return Value{Value::Kind::kScalar, scalar, place, key, place};
  };
  const auto mapping = [&](const std::string& key, std::vector<Value> entries) {
    return Value{Value::Kind::kMap,
                 "",
                 place,
                 key,
                 place,
                 std::make_shared<const std::vector<Value>>(std::move(entries))};
  };
  std::vector<Value> clips;
  for (const std::size_t take : source.useful_takes()) {
    const std::string& name = source.file->takes[take].name;
    std::vector<Value> keys{text("file", source.name), text("take", name)};
    if (options.unit) keys.push_back(text("unit", fmt::format("{}", *options.unit)));
    clips.push_back(mapping(name, std::move(keys)));
  }
  return mapping("",
                 {text("model", options.model.value_or(source.name)), mapping("clips", std::move(clips))});
}

void add_default_hitboxes(Draft& draft) {
  if (!draft.avatar) read_body({}, draft);
  read_hitboxes({}, draft);
}

}  // namespace

void read_lone_file(const std::string& file, const LoadOptions& options, Draft& draft) {
  if (is_unity_file(file) || follows_meta(file, options, draft)) {
    draft.unity.clip = options.clip;
    adopt(import_unity(file, draft.unity), draft);
    add_default_hitboxes(draft);
    return;
  }
  Character& character = draft.character;
  Source& source = draft.sources.open(file, options.unit);
  const Index looped = take_to_loop(source, options.clip);
  if (options.model) {
    const Value document = retargeting(source, options);
    read_model(document, draft);
    read_body(document, draft);
    read_clips(document, draft);
  } else {
    draft.model = &source;
    character.skeleton = source.file->skeleton;
    draft.body = find_body(character.skeleton);
    at({.place = {file}}, [&] { add_all_takes(draft); });
  }
  add_default_hitboxes(draft);
  Layer& layer = character.controller.layers.emplace_back(layer_of_clips(character));
  if (character.clips.empty()) {
    draft.warn(fmt::format("{}: it has no animation, so the character stands still", file));
    return;
  }
  character.clips[looped].loop = true;
  settle_loops({}, draft);
  layer.machines.front().default_state = looped;
}

}  // namespace footfall::yaml
