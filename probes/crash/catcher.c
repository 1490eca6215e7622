// Preloaded into the programs that palpa launches. When a signal is about to kill one, it appends the crashing thread's stack to
// $PALPA_CRASH_FILE, and lets the signal go on. It stands in for the default action only: a handler of the program's own replaces
// it, and to the program it looks like SIG_DFL.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <link.h>
#include <signal.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>
#include <unwind.h>

#define EXPORT __attribute__((visibility("default")))
#define MOST_FRAMES 64

static const int FATAL[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGTRAP, SIGSYS};
static char reportPath[PATH_MAX];
/// The program's handlers that run through onWrapped.
static struct sigaction wrapped[NSIG];

static int realSigaction(int number, const struct sigaction* action, struct sigaction* old) {
  static int (*next)(int, const struct sigaction*, struct sigaction*);
  if (!next) next = dlsym(RTLD_NEXT, "sigaction");
  return next(number, action, old);
}

static int isCaught(int number) {
  for (size_t i = 0; i < sizeof FATAL / sizeof *FATAL; i++)
    if (FATAL[i] == number) return reportPath[0] != 0;
  return 0;
}

// The heap may be corrupt or locked, so nothing below allocates or uses stdio.
static void put(int file, const char* text) { (void)!write(file, text, strlen(text)); }

static void putHex(int file, uint64_t value) {
  char digits[18] = {0};
  char* start = digits + 16;
  *start = ' ';
  do *--start = "0123456789abcdef"[value & 15];
  while (value >>= 4);
  put(file, start);
}

struct Walk {
  int file, frames, pastHandler;
  uintptr_t address;
};

static int putIfInside(struct dl_phdr_info* module, size_t size, void* data) {
  (void)size;
  const struct Walk* walk = data;
  const uintptr_t offset = walk->address - module->dlpi_addr;
  for (int i = 0; i < module->dlpi_phnum; i++) {
    if (module->dlpi_phdr[i].p_type != PT_LOAD || offset - module->dlpi_phdr[i].p_vaddr >= module->dlpi_phdr[i].p_memsz) continue;
    static char program[PATH_MAX];
    if (!module->dlpi_name[0]) (void)!readlink("/proc/self/exe", program, sizeof program - 1);
    putHex(walk->file, offset);
    put(walk->file, module->dlpi_name[0] ? module->dlpi_name : program);
    return 1;
  }
  return 0;
}

static _Unwind_Reason_Code putFrame(struct _Unwind_Context* context, void* data) {
  struct Walk* walk = data;
  int interrupted = 0;
  const uintptr_t address = _Unwind_GetIPInfo(context, &interrupted);
  if (interrupted) walk->pastHandler = 1;
  if (!walk->pastHandler || (!address && !interrupted)) return _URC_NO_REASON;
  // A return address is in the line after the call.
  walk->address = interrupted ? address : address - 1;
  put(walk->file, interrupted ? "signalled " : "frame ");
  if (!dl_iterate_phdr(putIfInside, walk)) putHex(walk->file, walk->address);
  put(walk->file, "\n");
  return ++walk->frames < MOST_FRAMES ? _URC_NO_REASON : _URC_END_OF_STACK;
}

/// One record is `crash SIGNAL PID SECONDS THREAD`, and then a line `frame OFFSET MODULE` for each frame. Numbers are hexadecimal.
static void report(int number) {
  struct Walk walk = {.file = open(reportPath, O_WRONLY | O_CREAT | O_APPEND | O_NOFOLLOW | O_CLOEXEC, 0600)};
  if (walk.file < 0) return;
  char thread[17] = {0};
  prctl(PR_GET_NAME, thread);
  put(walk.file, "\ncrash ");
  putHex(walk.file, number);
  putHex(walk.file, getpid());
  putHex(walk.file, time(NULL));
  put(walk.file, thread);
  put(walk.file, "\n");
  _Unwind_Backtrace(putFrame, &walk);
  close(walk.file);
}

static void onFatal(int number, siginfo_t* info, void* context) {
  (void)info, (void)context;
  // First, so that a fault on a smashed stack ends the program too.
  realSigaction(number, &(struct sigaction){.sa_handler = SIG_DFL}, NULL);
  report(number);
  // It is blocked until this handler returns, so a core file shows the place of the fault.
  raise(number);
}

static const struct sigaction STAND_IN = {.sa_sigaction = onFatal, .sa_flags = SA_SIGINFO | SA_ONSTACK};

/// For handlers after which the kernel or abort() would restore the default action, and not the stand-in.
static void onWrapped(int number, siginfo_t* info, void* context) {
  const struct sigaction own = wrapped[number];
  const int before = errno;
  if (own.sa_flags & SA_RESETHAND) realSigaction(number, &STAND_IN, NULL);
  if (number == SIGABRT) report(number);
  errno = before;
  if (own.sa_flags & SA_SIGINFO)
    own.sa_sigaction(number, info, context);
  else
    own.sa_handler(number);
}

EXPORT int sigaction(int number, const struct sigaction* action, struct sigaction* old) {
  if (!isCaught(number)) return realSigaction(number, action, old);
  const struct sigaction wrappedBefore = wrapped[number];
  struct sigaction wrapper;
  if (action && action->sa_handler == SIG_DFL) {
    action = &STAND_IN;
  } else if (action && action->sa_handler != SIG_IGN && action->sa_sigaction != onFatal && action->sa_sigaction != onWrapped &&
             (number == SIGABRT || action->sa_flags & SA_RESETHAND)) {
    wrapper = wrapped[number] = *action;
    wrapper.sa_sigaction = onWrapped;
    wrapper.sa_flags |= SA_SIGINFO;
    action = &wrapper;
  }
  if (realSigaction(number, action, old)) return -1;
  if (old && old->sa_sigaction == onFatal) *old = (struct sigaction){.sa_handler = SIG_DFL};
  if (old && old->sa_sigaction == onWrapped) *old = wrappedBefore;
  return 0;
}

EXPORT sighandler_t signal(int number, sighandler_t handler) {
  static sighandler_t (*next)(int, sighandler_t);
  if (!next) next = dlsym(RTLD_NEXT, "signal");
  if (!isCaught(number)) return next(number, handler);
  struct sigaction old;
  return sigaction(number, &(struct sigaction){.sa_handler = handler, .sa_flags = SA_RESTART}, &old) ? SIG_ERR : old.sa_handler;
}

__attribute__((constructor)) static void start(void) {
  const char *path = getenv("PALPA_CRASH_FILE"), *owner = getenv("PALPA_CRASH_TRACER");
  if (!path || strlen(path) >= sizeof reportPath) return;
  const int before = errno;
  strcpy(reportPath, path);
  // Under Yama, this lets palpa's children read the stack of a program that hangs.
  if (owner) prctl(PR_SET_PTRACER, (unsigned long)atoi(owner));
  // A stack overflow leaves no room for a handler on the thread's own stack.
  static char spare[128 * 1024];
  stack_t stack;
  if (!sigaltstack(NULL, &stack) && stack.ss_flags & SS_DISABLE) sigaltstack(&(stack_t){.ss_sp = spare, .ss_size = sizeof spare}, NULL);
  for (size_t i = 0; i < sizeof FATAL / sizeof *FATAL; i++) {
    struct sigaction now;
    if (!realSigaction(FATAL[i], NULL, &now) && now.sa_handler == SIG_DFL) realSigaction(FATAL[i], &STAND_IN, NULL);
  }
  errno = before;
}
