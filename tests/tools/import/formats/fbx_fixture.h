#pragma once

#include "tests/support/fbx_writer.h"
#include "tests/tools/import/formats/samples.h"

namespace footfall::fbx_writer {

/// Runs a test in each encoding.
class Fixture : public testing::TestWithParam<Encoding> {
 protected:
  [[nodiscard]] std::unique_ptr<SourceFile> open(const SourceOptions& options = {}) const {
    return open_bytes("test.fbx", fbx.bytes(GetParam()), options);
  }

  [[nodiscard]] std::string error() const { return open_error("test.fbx", fbx.bytes(GetParam())); }

  File fbx;
};

inline auto every_encoding() {
  return testing::Values(Encoding::kBinary7400, Encoding::kBinary7500Compressed, Encoding::kText);
}

inline std::string encoding_name(const testing::TestParamInfo<Encoding>& info) {
  return info.param == Encoding::kText         ? "Text"
         : info.param == Encoding::kBinary7400 ? "Binary"
                                               : "WideBinary";
}

}  // namespace footfall::fbx_writer
