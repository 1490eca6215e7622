// palpa-inject PID LIBRARY: makes the main thread of a process load the probe, and lets it go on as it was.
// A failure prints one of palpa's error codes, a colon and the reason.
#include "symbols.h"
#include <dlfcn.h>
#include <elf.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ptrace.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <sys/user.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { SAFE_POINT_SECONDS = 5, RED_ZONE = 256, SCRATCH = 8192 };
static const char ENTRY[] = "palpa_qt_injected";

typedef struct user_regs_struct Registers;
static pid_t target;
static int memory;

static int fail(const char* code, const char* reason, const char* detail) {
  fprintf(stderr, "%s: %s%s\n", code, reason, detail);
  return 1;
}

static void transfer(int request, Registers* registers) {
  struct iovec area = {registers, sizeof *registers};
  ptrace(request, target, NT_PRSTATUS, &area);
}

#if defined(__x86_64__)
#define STACK(registers) (registers).rsp
#define PLACE(registers) (registers).rip
#define RESULT(registers) (registers).rax

static long interruptedCall(const Registers* registers) { return (long)registers->orig_rax; }

static void prepareCall(Registers* registers, uintptr_t first, uintptr_t second) {
  const uintptr_t returnAddress = 0;
  registers->rsp -= sizeof returnAddress;
  if (pwrite(memory, &returnAddress, sizeof returnAddress, (off_t)registers->rsp) < 0) abort();
  registers->rdi = first;
  registers->rsi = second;
  // Or else the kernel restarts the interrupted system call, two bytes before the function.
  registers->orig_rax = (unsigned long long)-1;
  registers->rax = 0;
}
#elif defined(__aarch64__)
#define STACK(registers) (registers).sp
#define PLACE(registers) (registers).pc
#define RESULT(registers) (registers).regs[0]

// The kernel has wound an interrupted call back to its `svc` by the time of the stop.
static long interruptedCall(const Registers* registers) {
  uint32_t around[2];
  const int known = pread(memory, around, sizeof around, (off_t)registers->pc - 4) == sizeof around;
  return known && (around[0] == 0xd4000001 || around[1] == 0xd4000001) ? (long)registers->regs[8] : -1;
}

static void prepareCall(Registers* registers, uintptr_t first, uintptr_t second) {
  registers->regs[0] = first;
  registers->regs[1] = second;
  registers->regs[30] = 0;
}
#else
#error "The injector knows x86-64 and arm64."
#endif

/// A thread that waits for events holds no lock of malloc, of the loader or of Qt's event queue.
static int waitsForEvents(long call) {
#ifdef SYS_poll
  if (call == SYS_poll || call == SYS_select || call == SYS_epoll_wait) return 1;
#endif
  return call == SYS_ppoll || call == SYS_pselect6 || call == SYS_epoll_pwait || call == SYS_restart_syscall;
}

static int nextStop(void) {
  int status;
  if (waitpid(target, &status, __WALL) < 0 || !WIFSTOPPED(status)) exit(fail("app_gone", "it ended meanwhile", ""));
  return status;
}

static int stopAtSafePoint(Registers* registers) {
  for (const time_t end = time(NULL) + SAFE_POINT_SECONDS;; usleep(1000)) {
    ptrace(PTRACE_INTERRUPT, target, 0, 0);
    // A signal that comes first is the program's own.
    for (int status = nextStop(); status >> 16 != PTRACE_EVENT_STOP; status = nextStop()) {
      ptrace(PTRACE_INTERRUPT, target, 0, 0);
      ptrace(PTRACE_CONT, target, 0, WSTOPSIG(status));
    }
    transfer(PTRACE_GETREGSET, registers);
    if (waitsForEvents(interruptedCall(registers))) return 1;
    if (time(NULL) > end) return 0;
    ptrace(PTRACE_CONT, target, 0, 0);
  }
}

/// The function returns to address 0, and that fault is never delivered.
static uintptr_t call(Registers registers, uintptr_t function, uintptr_t first, uintptr_t second) {
  PLACE(registers) = function;
  prepareCall(&registers, first, second);
  transfer(PTRACE_SETREGSET, &registers);
  for (int pending = 0;;) {
    ptrace(PTRACE_CONT, target, 0, pending);
    const int status = nextStop();
    transfer(PTRACE_GETREGSET, &registers);
    pending = status >> 16 ? 0 : WSTOPSIG(status);
    if (pending == SIGSEGV && PLACE(registers) == 0) return RESULT(registers);
  }
}

static int load(Registers registers, const char* library) {
  const uintptr_t open = libcFunction(target, memory, "dlopen");
  const uintptr_t find = libcFunction(target, memory, "dlsym");
  const uintptr_t explain = libcFunction(target, memory, "dlerror");
  if (!open || !find || !explain) return fail("unsupported", "it has no dynamic loader", "");
  STACK(registers) = (STACK(registers) - RED_ZONE - SCRATCH) & ~(uintptr_t)15;
  const uintptr_t entry = STACK(registers), path = entry + sizeof ENTRY;
  if (strlen(library) >= SCRATCH / 2 || pwrite(memory, ENTRY, sizeof ENTRY, (off_t)entry) < 0 ||
      pwrite(memory, library, strlen(library) + 1, (off_t)path) < 0)
    return fail("denied", "its memory cannot be written", "");
  const uintptr_t handle = call(registers, open, path, RTLD_NOW);
  const uintptr_t start = handle ? call(registers, find, handle, entry) : 0;
  if (start) return (int)call(registers, start, 0, 0) ? 0 : fail("unsupported", "it has no QGuiApplication", "");
  char reason[512] = {0};
  if (pread(memory, reason, sizeof reason - 1, (off_t)call(registers, explain, 0, 0)) < 0) reason[0] = 0;
  return fail("missing_dependency", "it could not load the probe: ", reason);
}

int main(int count, char** arguments) {
  if (count != 3 || (target = atoi(arguments[1])) <= 0) return fail("bad_input", "usage: palpa-inject PID LIBRARY", "");
  // Ending half way would leave the target with registers that are not its own.
  sigset_t all;
  sigfillset(&all);
  sigprocmask(SIG_BLOCK, &all, NULL);
  char path[64];
  snprintf(path, sizeof path, "/proc/%d/mem", target);
  if (ptrace(PTRACE_SEIZE, target, 0, 0) != 0 || (memory = open(path, O_RDWR)) < 0)
    return fail(errno == ESRCH ? "app_gone" : "denied", strerror(errno), "");
  Registers registers;
  const int failed =
      stopAtSafePoint(&registers) ? load(registers, arguments[2]) : fail("app_hung", "its main thread never waited for events", "");
  transfer(PTRACE_SETREGSET, &registers);
  ptrace(PTRACE_DETACH, target, 0, 0);
  return failed;
}
