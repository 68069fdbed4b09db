/* The command tables in other languages. Each function prints, on standard output, the part of a
 * file in templates/ that depends on the commands. */
#ifndef MANUAL_FORMATS_H
#define MANUAL_FORMATS_H

void print_manual_tables(void);
void print_bash_tables(void);
void print_zsh_tables(void);

#endif
