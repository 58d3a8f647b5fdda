/* Keeps a public server's paths out of the errors and notices that its players read. */
#ifndef REDOUBT_BASE_REDACT_H
#define REDOUBT_BASE_REDACT_H

/* Switches it on for the process, or with NULL off. It borrows `root`. Start no thread first. */
void redact_set_root(const char *root);

/* Cuts each path that is absolute, or lies under the root, down to the name of its file. */
void redact_paths(char *text);

#endif
