/* What an export cannot carry. */
#ifndef IMPORT_EXPORT_LOSSES_H
#define IMPORT_EXPORT_LOSSES_H

#include "import/export.h"

/* Names the words, objects and features that the original lacks. Then imports the export, and
 * names the cells that differ, so that no loss goes unreported. */
void report_export_losses(const LevelFile *file, const Exported *exported, int layers,
                          Diagnostics *diagnostics);

#endif
