/* What keeps a preloaded library from taking over a program's calls to SDL. */
#ifndef WEFT_CLI_OBSTACLE_H
#define WEFT_CLI_OBSTACLE_H

/* The reason, for the user; NULL if the file shows none, as a script never does. */
const char *obstacle_in(const char *program);

#endif
