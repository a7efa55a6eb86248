/* Text for a terminal. */
#pragma once

enum { EXIT_BAD_INPUT = 2, EXIT_SYSTEM = 4 };

/* Gives the pointer back, or ends the program for want of memory if it is NULL. */
void *required(void *allocated);

typedef struct {
    char text[40];
} short_text;

/* 0.42 s, 3 min 20 s, 2 h 5 min */
short_text duration_text(double seconds);

/* Finishes a line that has reached `column` with the text, folded to begin at `margin`. */
void print_wrapped(const char *text, int column, int margin);
