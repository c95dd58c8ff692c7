#include "tools/import/unity/text/file.h"

#include <algorithm>
#include <filesystem>
#include <string_view>
#include <utility>

#include "tools/import/source/files.h"
#include "tools/import/unity/text/parser.h"

namespace footfall::unity {
namespace {

ClassId class_of(int number) {
  constexpr int kOldAvatarMask = 1011;  // Still in projects that were begun in Unity 5 or before.
  return number == kOldAvatarMask ? ClassId::kAvatarMask : static_cast<ClassId>(number);
}

void refuse_binary(const std::string& path, std::string_view text) {
  constexpr std::size_t kHeaderBytes = 64;  // A binary header starts with sizes whose high bytes are zero.
  if (text.substr(0, kHeaderBytes).find('\0') == std::string_view::npos) return;
  fail_at({path},
          "this asset is in Unity's binary format; in Unity, set Edit > Project Settings > Editor > Asset "
          "Serialization to Force Text, which saves every asset again as text");
}

void refuse_conflict(const std::string& path, std::string_view text) {
  for (const std::string_view marker : {"<<<<<<<", ">>>>>>>"}) {
    for (std::size_t at = text.find(marker); at != std::string_view::npos; at = text.find(marker, at + 1)) {
      if (at > 0 && text[at - 1] != '\n') continue;
      fail_at({path, static_cast<int>(std::ranges::count(text.substr(0, at), '\n')) + 1},
              "this is a merge-conflict marker; finish the merge (Unity's UnityYAMLMerge can), or take one "
              "side with `git checkout --ours` or `--theirs`");
    }
  }
}

}  // namespace

File File::read(const std::string& path) {
  if (std::error_code error;
      !std::filesystem::exists(path, error) && std::filesystem::exists(path + ".meta", error))
    fail_at({path}, "its .meta is there, but the asset is not; restore it from version control");
  return {path, read_text_file(path)};
}

File::File(std::string path, std::string text) : tree_(std::make_unique<Tree>()) {
  refuse_binary(path, text);
  if (text.find('\n') == std::string::npos) std::ranges::replace(text, '\r', '\n');
  refuse_conflict(path, text);
  tree_->file = std::move(path);
  tree_->text = std::move(text);
  parse(*tree_);
  for (const Tree::Document& document : tree_->documents) {
    const Node top(tree_.get(), document.cell);
    if (document.class_id == 0 || top.empty()) continue;
    by_file_id_.emplace(document.file_id, objects_.size());
    objects_.push_back({class_of(document.class_id), document.file_id, *top.begin()});
  }
}

Node File::root() const {
  return tree_->documents.empty() ? Node() : Node(tree_.get(), tree_->documents.front().cell);
}

const Object* File::find(std::int64_t file_id) const {
  const auto found = by_file_id_.find(file_id);
  return found == by_file_id_.end() ? nullptr : &objects_[found->second];
}

const Object* File::main_object(ClassId class_id) const {
  const Object* const usual = find(static_cast<std::int64_t>(class_id) * 100'000);
  if (usual != nullptr && usual->class_id == class_id) return usual;
  const auto first = std::ranges::find(objects_, class_id, &Object::class_id);
  return first == objects_.end() ? nullptr : &*first;
}

}  // namespace footfall::unity
