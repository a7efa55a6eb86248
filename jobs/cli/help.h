/* The pages of --help and --version, on standard output. */
#pragma once

#include <sprague.h>

void help_program(void);
void help_command(const sprague_operation *operation);
void help_version(void);
