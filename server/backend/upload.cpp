#include "server/backend/upload.h"

#include "server/backend/fields.h"

namespace footfall {
namespace {

class Receiver : public std::enable_shared_from_this<Receiver> {
 public:
  Receiver(Reply reply, Upload upload, std::size_t size,
           std::function<void(std::shared_ptr<const Upload>)> received)
      : reply_(std::move(reply)), upload_(std::move(upload)), size_(size), received_(std::move(received)) {
    upload_.bytes.reserve(size);
  }

  void add(const std::string& piece) {
    if (piece.size() > size_ - upload_.bytes.size()) {
      throw Error(fmt::format("the upload has more than the {} bytes that its size says", size_));
    }
    upload_.bytes += piece;
    reply_.call().read([self = shared_from_this()](const std::optional<std::string>& message) {
      self->reply_.attempt(
          [&] { message ? self->add(parse_request<v1::UploadBundleRequest>(message).data()) : self->end(); });
    });
  }

 private:
  void end() {
    if (upload_.bytes.size() < size_) {
      throw Error(fmt::format("the upload ended after {} of its {} bytes", upload_.bytes.size(), size_));
    }
    received_(std::make_shared<const Upload>(std::move(upload_)));
  }

  Reply reply_;
  Upload upload_;
  std::size_t size_;
  std::function<void(std::shared_ptr<const Upload>)> received_;
};

}  // namespace

void receive_upload(const v1::UploadBundleRequest& first, const Reply& reply, Quota& quota,
                    std::function<void(std::shared_ptr<const Upload>)> received) {
  Upload upload{.kind = read_kind(first.kind()), .name = first.name()};
  if (!upload.name.empty()) {
    check_name(upload.name);
  } else if (upload.kind == BundleKind::kLevel) {
    throw Error("a level needs a name, in the first message");
  }
  if (first.size() == 0) throw Error("the first message needs the size of the whole upload, in bytes");
  if (first.size() > kMaxUploadBytes) {
    throw Refusal(
        StatusCode::kResourceExhausted,
        fmt::format("the upload has {} bytes, and the most is {} MiB", first.size(), kMaxUploadBytes >> 20));
  }
  upload.share = quota.take(first.size());
  std::make_shared<Receiver>(reply, std::move(upload), first.size(), std::move(received))->add(first.data());
}

}  // namespace footfall
