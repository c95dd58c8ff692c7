// Generated messages enter a registry in the shared libprotobuf as they load, and a second copy of one aborts
// the process. A game may well have its own play.proto, or the server's. This library uses no reflection, so
// this private definition keeps its copy out.

#include <google/protobuf/generated_message_reflection.h>
#include <google/protobuf/stubs/common.h>

#if GOOGLE_PROTOBUF_VERSION < 4000000  // Later versions may register by other means.
google::protobuf::internal::AddDescriptorsRunner::AddDescriptorsRunner(const DescriptorTable* /*table*/) {}
#endif
