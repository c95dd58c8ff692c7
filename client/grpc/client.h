#pragma once

#include "client/grpc/connection.h"

namespace footfall {
using Client = Connection;
}
