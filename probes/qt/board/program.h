#pragma once
#include <sys/types.h>

void startProgram(char** command, int out, int err);
/// As waitpid gives it, or nothing while the program runs. `probed` is its process once that is known, which a wrapper may have left
/// behind.
const int* statusOfProgram(pid_t probed);
/// Ends all that the program has started too, in whatever session.
void endProgram(void);
