/* Which source the program was built from. The build writes the definition (version.cmake). */
#pragma once

/* Twelve hexadecimal digits or more, and "-dirty" if tracked files differed from that commit. Empty
 * if the source did not say. */
extern const char sg_commit[];
