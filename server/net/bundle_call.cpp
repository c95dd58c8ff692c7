#include <array>

#include <google/protobuf/io/coded_stream.h>

#include "footfall/v1/play.pb.h"
#include "server/net/limits.h"
#include "server/net/stream_call.h"

namespace footfall::net {
namespace {

/// One in each kCallPatience is the pace of a poor mobile link.
constexpr std::size_t kChunkBytes = 128 << 10;

/// A BundleChunk, up to its data.
grpc::Slice chunk_header(std::size_t size) {
  using google::protobuf::io::CodedOutputStream;
  constexpr std::uint8_t kLengthDelimited = 2;
  std::array<std::uint8_t, 8> bytes{v1::BundleChunk::kDataFieldNumber << 3 | kLengthDelimited};
  const std::uint8_t* end =
      CodedOutputStream::WriteVarint32ToArray(static_cast<std::uint32_t>(size), &bytes[1]);
  return {bytes.data(), static_cast<std::size_t>(end - bytes.data())};
}

/// It shares the bundle, whose room may close meanwhile. A copy would let a client that reads nothing take
/// that much memory with each call.
grpc::Slice part_of(const std::shared_ptr<const Bundle>& bundle, std::size_t start, std::size_t size) {
  using Hold = std::shared_ptr<const Bundle>;
  return {const_cast<char*>(bundle->bytes.data() + start), size,
          [](void* hold) { delete static_cast<Hold*>(hold); }, new Hold(bundle)};
}

void send_from(std::size_t start, const std::shared_ptr<const Bundle>& bundle, StreamCall& call) {
  const std::size_t size = std::min(kChunkBytes, bundle->bytes.size() - start);
  if (size == 0) return call.finish({});
  call.write(std::array{chunk_header(size), part_of(bundle, start, size)},
             [&call, bundle, next = start + size] { send_from(next, bundle, call); });
}

void answer(const std::optional<std::string>& message, const BundleFinder& find_bundle, StreamCall& call) {
  v1::GetBundleRequest request;
  if (!message || !request.ParseFromString(*message))
    return call.finish({StatusCode::kInvalidArgument, "the message is not a footfall.v1.GetBundleRequest"});
  std::shared_ptr<const Bundle> bundle;
  const Status found = find_bundle(request.hash(), request.token(), bundle);
  found.ok() ? send_from(0, bundle, call) : call.finish(found);
}

}  // namespace

void serve_bundles(const CallHost& host, const Method& method) {
  StreamCall::await(host, method, [&settings = host.settings](const std::shared_ptr<StreamCall>& call) {
    call->lose_patience_after(kCallPatience);
    call->read([&settings, &call = *call](const std::optional<std::string>& message) {
      answer(message, settings.find_bundle, call);
    });
  });
}

}  // namespace footfall::net
