#include "tools/import/unity/clips/anim_clip.h"

#include <algorithm>

#include <fmt/core.h>

#include "shared/asset/limits.h"
#include "tools/import/humanoid/muscle_clip.h"
#include "tools/import/source/names.h"
#include "tools/import/unity/clips/paths.h"

namespace footfall::unity {
namespace {

constexpr std::int64_t kAnimator = 95;  // Class ids.
constexpr std::int64_t kScript = 114;
constexpr std::int64_t kSkinnedMesh = 137;

constexpr std::int64_t kWrapLoop = 2;
constexpr std::int64_t kWrapPingPong = 4;

double last_key_time(const Node& fields) {
  double last = 0.0;
  for (const char* list :
       {"m_PositionCurves", "m_RotationCurves", "m_EulerCurves", "m_ScaleCurves", "m_FloatCurves"}) {
    for (const Node entry : fields[list]) {
      for (const Node key : keys_of(entry["curve"])) last = std::max(last, key["time"].finite());
    }
  }
  for (const Node event : fields["m_Events"]) last = std::max(last, event["time"].finite());
  return last;
}

/// A legacy clip's settings are not kept up to date.
TimeSpan read_span(const Node& fields, bool legacy) {
  const Node settings = fields["m_AnimationClipSettings"];
  TimeSpan span;
  if (legacy || !settings["m_StopTime"].exists()) {
    span.length = last_key_time(fields);
  } else {
    span.start = settings["m_StartTime"].finite();
    span.length = settings["m_StopTime"].finite() - span.start;
  }
  if (span.length < kMinClipSeconds) span.length = 0.0;
  return span;
}

template <std::size_t kSize>
void read_transform_curves(const Node& list,
                           std::array<std::vector<CurveKey>, kSize> TransformCurves::*channel,
                           const TimeSpan& span, AnimClip& clip) {
  constexpr std::string_view kComponents = "xyzw";
  for (const Node entry : list) {
    if (keys_of(entry["curve"]).empty()) continue;
    auto& curves = clip.transforms[entry["path"].name()].*channel;
    for (std::size_t i = 0; i < kSize; ++i)
      curves[i] = read_keys(entry["curve"], span, kComponents.substr(i, 1));
  }
}

void read_euler_orders(const Node& list, AnimClip& clip) {
  constexpr std::int64_t kLastOrder = 5;
  for (const Node entry : list) {
    const Node field = entry["curve"]["m_RotationOrder"];
    const auto curves = clip.transforms.find(entry["path"].name());
    if (!field.exists() || curves == clip.transforms.end()) continue;
    const std::int64_t order = field.integer();
    if (order < 0 || order > kLastOrder) {
      fail_at(field.place(),
              fmt::format("the rotation order is {}, and Unity has only 0 to 5; save the clip again", order));
    }
    curves->second.euler_order = static_cast<std::size_t>(order);
  }
}

/// A script's field may be an IK weight or a hit window, unless it is a switch or a colour.
bool is_useful_field(std::string_view property) {
  constexpr std::array<std::string_view, 4> kColours = {".r", ".g", ".b", ".a"};
  return property != "m_Enabled" && std::ranges::none_of(kColours, [&](std::string_view channel) {
           return property.ends_with(channel);
         });
}

/// Unity's blend shapes run to 100, and ours to 1.
std::vector<CurveKey> from_percent(std::vector<CurveKey> keys) {
  for (CurveKey& key : keys) {
    for (float* number : {&key.value, &key.in_slope, &key.out_slope}) *number /= 100.0f;
  }
  return keys;
}

void read_float_curve(const Node& entry, const TimeSpan& span, AnimAsset& asset) {
  constexpr std::string_view kBlendShape = "blendShape.";
  if (keys_of(entry["curve"]).empty()) return;
  const auto keys = [&] { return read_keys(entry["curve"], span); };
  const std::string property = entry["attribute"].name();
  const std::string path = entry["path"].name();
  const std::int64_t owner = entry["classID"].integer();

  if (owner == kAnimator && path.empty() && property != "m_Enabled") {
    if (is_human_curve(property)) {
      asset.clip.human[property] = keys();
    } else if (property.starts_with("MotionT.") || property.starts_with("MotionQ.")) {
      asset.clip.motion[property] = keys();
    } else {
      asset.curves.push_back({property, keys()});
    }
  } else if (owner == kSkinnedMesh && property.starts_with(kBlendShape)) {
    asset.curves.push_back({property.substr(kBlendShape.size()), from_percent(keys())});
  } else if (owner == kScript && is_useful_field(property)) {
    asset.curves.push_back({path.empty() ? property : fmt::format("{}.{}", leaf_of(path), property), keys()});
  } else {
    asset.unused.push_back(property);
  }
}

void report_oddities(const Node& fields, bool legacy, Report& report) {
  const std::string subject = fmt::format("clip '{}'", fields["m_Name"].name());
  // Unity writes the one first and the other last, and what is left of a file is often still good YAML.
  if (fields["m_ObjectHideFlags"].exists() && !fields["m_Events"].exists()) {
    report.missing(fields.place(), subject,
                   "the file is cut short, so it may lack curves and events; restore it");
  }
  if (const Node packed = fields["m_CompressedRotationCurves"]; !packed.empty()) {
    report.missing(
        packed.place(), subject,
        fmt::format("its {} compressed rotation curves cannot be read, so those joints do not turn; "
                    "untick Compressed in the Inspector's debug mode, or use the model's own clip",
                    packed.size()));
  }
  if (legacy && fields["m_WrapMode"].integer() == kWrapPingPong) {
    report.ignore(fields["m_WrapMode"].place(), subject,
                  "its wrap mode is Ping Pong; it loops forwards only");
  }
}

}  // namespace

bool AnimClip::has_muscles() const {
  return std::ranges::any_of(human, [](const auto& curve) { return !curve.first.starts_with("Root"); });
}

AnimAsset read_anim(const Node& fields, Project& project) {
  const bool legacy = fields["m_Legacy"].flag(fields["m_AnimationType"].integer() == 1);
  const TimeSpan span = read_span(fields, legacy);
  const Node settings = fields["m_AnimationClipSettings"];
  report_oddities(fields, legacy, project.report());

  AnimAsset asset{.settings = read_clip_settings(settings),
                  .events = read_events(fields["m_Events"], span, project)};
  if (legacy) {
    const std::int64_t wrap = fields["m_WrapMode"].integer();
    asset.settings.loop = wrap == kWrapLoop || wrap == kWrapPingPong;
    asset.settings.loop_pose = false;
  }
  if (settings["m_HasAdditiveReferencePose"].flag()) {
    asset.additive_reference = settings["m_AdditiveReferencePoseClip"].reference();
    asset.additive_reference_seconds = settings["m_AdditiveReferencePoseTime"].finite();
  }

  AnimClip& clip = asset.clip;
  clip.seconds = span.length;
  if (const double rate = fields["m_SampleRate"].finite(); rate > 0.0) clip.sample_rate = rate;
  read_transform_curves(fields["m_PositionCurves"], &TransformCurves::position, span, clip);
  read_transform_curves(fields["m_ScaleCurves"], &TransformCurves::scale, span, clip);
  read_transform_curves(fields["m_RotationCurves"], &TransformCurves::rotation, span, clip);
  read_transform_curves(fields["m_EulerCurves"], &TransformCurves::euler, span, clip);
  read_euler_orders(fields["m_EulerCurves"], clip);
  for (const Node entry : fields["m_FloatCurves"]) read_float_curve(entry, span, asset);
  for (const Node entry : fields["m_PPtrCurves"]) asset.unused.push_back(entry["attribute"].name());
  return asset;
}

}  // namespace footfall::unity
