/* The virtual terminal that a console screen is shown on. While the screen has it, the kernel draws
 * no text there, passes no keys to the shell, and asks before it switches to another. A process has
 * one, since signal handlers must find it. */
#ifndef WEFT_SCREEN_CONSOLE_TERMINAL_H
#define WEFT_SCREEN_CONSOLE_TERMINAL_H

#include <weft/base.h>

/* These run with the terminal locked, mostly on a thread of its own. */
typedef struct TerminalHooks {
    void (*leave)(void *user); /* another terminal is about to be shown */
    void (*enter)(void *user); /* ours is shown again, and has lost its picture */
    void *user;
} TerminalHooks;

/* Whether the program was started on a virtual terminal, and not by a service or over SSH. */
bool weft_terminal_is_controlling(void);

/* Takes that terminal, or else the one that is shown. Where it may have neither, the screen does
 * without one, and always counts as shown. With `keep_keys` the kernel still handles the keyboard.
 */
WeftStatus weft_terminal_take(TerminalHooks hooks, bool keep_keys);

/* Ends the calls of the hooks. */
void weft_terminal_stop(void);

/* Gives the terminal back. An exit or a fatal signal does so too. */
void weft_terminal_restore(void);

bool weft_terminal_is_shown(void);

/* A switch waits while the terminal is locked. False, and not locked, if it is not shown. */
bool weft_terminal_lock(void);
void weft_terminal_unlock(void);

/* Asks for the terminal with that number, from 1. */
void weft_terminal_switch(int number);

#endif
