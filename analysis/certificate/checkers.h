/* The texts of the programs that check certificates, which share no code with the engine. The build
 * makes sg_checker_NAME of each file NAME.py in this folder. */
#pragma once

extern const char sg_checker_automata[];
