#include "program.h"
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

/// A program on a framebuffer needs a moment to give the console back.
enum { STEP_US = 10000, GRACE_STEPS = 100, MOST_STEPS = 500 };

static pid_t launched;

void startProgram(char** command, int out, int err) {
  // Orphans then become children of this process, and not of init.
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  if ((launched = fork()) > 0) return;
  if (launched == 0) {
    setsid();
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    dup2(open("/dev/null", O_RDONLY | O_CLOEXEC), 0);
    dup2(out, 1);
    dup2(err, 2);
    execvp(command[0], command);
  }
  dprintf(2, "%s: %s\n", command[0], strerror(errno));
  _exit(127);
}

const int* statusOfProgram(pid_t probed) {
  static int status, isKnown;
  pid_t ended;
  for (int each; (ended = waitpid(-1, &each, WNOHANG)) > 0;) {
    if (ended == launched || ended == probed) status = each, isKnown = 1;
    if (ended == probed) return &status;
  }
  const int hasChildren = ended == 0;
  return isKnown && (probed ? kill(probed, 0) != 0 : status != 0 || !hasChildren) ? &status : NULL;
}

static pid_t parentOf(pid_t pid) {
  char path[40], stat[200] = "";
  snprintf(path, sizeof path, "/proc/%d/stat", (int)pid);
  const int file = open(path, O_RDONLY);
  const ssize_t size = read(file, stat, sizeof stat - 1);
  close(file);
  const char* afterName = size > 0 ? strrchr(stat, ')') : NULL;
  return afterName ? atoi(afterName + 3) : 0;
}

static int isDescendant(pid_t pid) {
  while ((pid = parentOf(pid)) > 1)
    if (pid == getpid()) return 1;
  return 0;
}

static void signalDescendants(int number) {
  DIR* all = opendir("/proc");
  for (struct dirent* entry; all && (entry = readdir(all));) {
    const pid_t pid = atoi(entry->d_name);
    if (pid > 1 && isDescendant(pid)) kill(pid, number), kill(pid, SIGCONT);
  }
  if (all) closedir(all);
}

void endProgram(void) {
  signalDescendants(SIGTERM);
  for (int step = 0; step < MOST_STEPS; step++) {
    pid_t ended;
    while ((ended = waitpid(-1, NULL, WNOHANG)) > 0) continue;
    if (ended < 0) return;
    if (step >= GRACE_STEPS) signalDescendants(SIGKILL);
    usleep(STEP_US);
  }
}
