/* What the Makefile decides. */
#ifndef UTIL_BUILD_H
#define UTIL_BUILD_H

extern const char BUILD_VERSION[];
extern const char BUILD_DATADIR[]; /* where `make install` puts shared files */

#endif
