#include "util/build.h"

const char BUILD_VERSION[] = ISYOU_VERSION;
const char BUILD_DATADIR[] = ISYOU_DATADIR;
