#include "tools/import/humanoid/avatar.h"
