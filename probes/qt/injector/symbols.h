#pragma once
#include <stdint.h>
#include <sys/types.h>

/// The address of a function of the C library in another process, or 0. `memory` is its /proc/PID/mem.
uintptr_t libcFunction(pid_t pid, int memory, const char* name);
