/* The options screen at work. Each change takes effect, and is stored, as it is made. */
#ifndef REDOUBT_APP_INTERACTIVE_OPTIONS_H
#define REDOUBT_APP_INTERACTIVE_OPTIONS_H

#include "app/interactive/ui.h"

void options_run(struct ui *ui);

#endif
