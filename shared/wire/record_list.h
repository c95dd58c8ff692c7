#pragma once

#include <string>
#include <string_view>

#include "shared/wire/bits.h"

// A packed field of a snapshot: for each entity that is due, a flag and then any record. With no record at
// all, it is empty.

namespace footfall {

class RecordListWriter {
 public:
  /// It replaces `bytes`.
  explicit RecordListWriter(std::string& bytes) : bytes_(bytes), writer_(bytes) { bytes.clear(); }

  /// `record` is empty for an entity that has none.
  void add(BitSpan record) {
    if (!writer_.flag(!record.empty())) return;
    writer_.bits(record);
    has_record_ = true;
  }

  void finish() {
    writer_.finish();
    if (!has_record_) bytes_.clear();
  }

 private:
  std::string& bytes_;
  BitWriter writer_;
  bool has_record_ = false;
};

class RecordListReader {
 public:
  explicit RecordListReader(std::string_view bytes) : is_empty_(bytes.empty()), reader_(bytes) {}

  /// Advances the next entity's decoder. `follows` if that had the entity's last record. Returns whether
  /// there was a record.
  template <typename Decoder>
  bool read(Decoder& decoder, bool follows) {
    const bool is_present = !is_empty_ && reader_.flag();
    if (!follows) {
      reader_.require(is_present);
      decoder.read_resync(reader_);
    } else if (is_present) {
      decoder.read_update(reader_);
    } else {
      decoder.coast();
    }
    return is_present;
  }

  [[nodiscard]] bool ok() const { return reader_.ok(); }

  /// Whether only padding is left.
  [[nodiscard]] bool finish() {
    reader_.finish();
    return reader_.at_end();
  }

 private:
  bool is_empty_;
  BitReader reader_;
};

}  // namespace footfall
