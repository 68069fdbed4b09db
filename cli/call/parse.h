/* The command line, GNU style. getopt_long() would take abbreviations, which a later option could
 * break, and would read the exponent -12 as options. The parser also refuses a call whose
 * operands or outputs cannot work, whatever the files hold. */
#ifndef CALL_PARSE_H
#define CALL_PARSE_H

#include "call/call.h"

/* The index of the word that names the command, or 0 if there is none. Only common options may
 * stand before it. */
int find_command_word(int argc, char *const *argv);

/* The variant of the command that the words ask for, or else the command itself. */
const struct command *choose_variant(const struct command *command, char *const *argv);

/* Fills the arguments of a call whose `command` is set (or NULL, if there is none), skipping the
 * word that named it. Returns an exit status; free `arguments` whatever it is. */
int parse_call(struct call *call, int argc, char *const *argv, int command_word);

#endif
