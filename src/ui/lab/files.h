/* The lab's files. A kiosk's player chooses among a few names, and never types one. */
#ifndef REDOUBT_UI_LAB_FILES_H
#define REDOUBT_UI_LAB_FILES_H

#include "ui/lab/dialog.h"

/* Each asks what it needs, and leaves a notice of how it went. */
bool lab_files_save(struct lab_seat *seat);
void lab_files_open(struct lab_seat *seat);
void lab_files_export(struct lab_seat *seat);

/* Keeps a changed map among the player's own without asking, because the terminal has gone. */
void lab_files_rescue(struct lab_seat *seat);

#endif
