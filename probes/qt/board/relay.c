// Runs a program on a board for as long as palpa is there: palpa-relay FOLDER PROGRAM ARGUMENTS…
// It talks to palpa in lines, and a line's first character says what it is.
//
// From palpa                                  To palpa
//   { >  a request for the probe                {     a line of the probe
//   ?    a question about /proc (procfs.h)      a     the answer to one
//        an empty line is a heartbeat           h     a heartbeat
//                                               o e   a line of the program's output or errors
//                                               r p   the probe is reached in this process, or is not for this reason
//                                               c     a line of the crash file
//                                               x s u the end: an exit code, a signal, or neither is known
#include "lines.h"
#include "procfs.h"
#include "program.h"
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { PALPA, PROBE, STDOUT, STDERR, STREAMS };
enum { HEARTBEAT_MS = 500, LONGEST_OUTPUT_LINE = 8000 };
/// How long a wrapper gets to pass on the end of its program, and how long the program's last output is waited for.
enum { WRAPPER_MS = 5000, LAST_WORDS_MS = 1000 };
/// A wrapper that exits this soon after a crash has passed that on.
enum { PASSED_ON_S = 3 };

static char folder[512], crashFile[600];
static struct sockaddr_un address = {.sun_family = AF_UNIX};
static struct Buffer toProbe;
static pid_t probed;
static volatile sig_atomic_t isOver;

static long long now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return time.tv_sec * 1000LL + time.tv_nsec / 1000000;
}

/// The alarm fires when palpa has been silent. It then keeps firing, to interrupt a write to palpa that is stuck.
static void onEnding(int number) {
  (void)number;
  isOver = 1;
  alarm(1);
}

static void cleanUp(void) {
  endProgram();
  if (*address.sun_path) unlink(address.sun_path);
  DIR* files = opendir(folder);
  for (struct dirent* entry; files && (entry = readdir(files));) unlinkat(dirfd(files), entry->d_name, 0);
  rmdir(folder);
}

/// The probe writes a file that is named after its process, with the reason in it if it could not start.
static int reachProbe(void) {
  DIR* files = opendir(folder);
  for (struct dirent* entry; files && !probed && (entry = readdir(files));)
    if (!strchr(entry->d_name, '.')) probed = atoi(entry->d_name);
  if (files) closedir(files);
  if (!probed) return -1;
  char path[600], problem[2000];
  snprintf(path, sizeof path, "%s/%d", folder, (int)probed);
  const int file = open(path, O_RDONLY);
  const ssize_t size = read(file, problem, sizeof problem);
  close(file);
  snprintf(address.sun_path, sizeof address.sun_path, "/tmp/palpa-qt-%d/%d", (int)geteuid(), (int)probed);
  const int fd = socket(AF_UNIX, SOCK_STREAM, 0);
  if (size > 0)
    say("p%.*s", (int)size, problem);
  else if (connect(fd, (struct sockaddr*)&address, sizeof address) == 0)
    return say("r%d", (int)probed), fd;
  else if (kill(probed, 0) == 0)
    say("pThe probe's socket cannot be reached: the program may have a /tmp of its own.");
  close(fd);
  return -1;
}

static void passOn(int stream, char* line, size_t size) {
  if (stream == PALPA && *line == '?')
    answerAboutProc(line + 1);
  else if (stream == PALPA && size > 0) {
    append(&toProbe, line, size);
    append(&toProbe, "\n", 1);
  } else if (stream == PROBE)
    sayLine(line, size);
  else if (stream != PALPA)
    say("%c%.*s", stream == STDOUT ? 'o' : 'e', LONGEST_OUTPUT_LINE, line);
}

static void tellEnd(const int* status) {
  struct stat facts;
  const int isCause = status && stat(crashFile, &facts) == 0 && (WIFSIGNALED(*status) || time(NULL) - facts.st_mtime <= PASSED_ON_S);
  FILE* records = isCause ? fopen(crashFile, "r") : NULL;
  for (char line[4200]; records && fgets(line, sizeof line, records);) say("c%.*s", (int)strcspn(line, "\n"), line);
  if (!status)
    say("u");
  else if (WIFSIGNALED(*status))
    say("s%d", WTERMSIG(*status));
  else
    say("x%d", WEXITSTATUS(*status));
}

static void serve(struct pollfd* fds) {
  static struct Buffer unread[STREAMS];
  const int* status = NULL;
  for (long long beatAt = 0, closedAt = 0, endedAt = 0; !isOver;) {
    if (!probed) fds[PROBE].fd = reachProbe();
    fds[PROBE].events = POLLIN | (toProbe.size ? POLLOUT : 0);
    if (poll(fds, STREAMS, endedAt ? 0 : fds[PROBE].fd < 0 ? 20 : HEARTBEAT_MS) < 0) continue;
    if (fds[PROBE].revents & POLLOUT) {
      const ssize_t sent = send(fds[PROBE].fd, toProbe.data, toProbe.size, MSG_DONTWAIT | MSG_NOSIGNAL);
      if (sent > 0) drop(&toProbe, (size_t)sent);
    }
    for (int stream = 0; stream < STREAMS; stream++) {
      if (!(fds[stream].revents & ~POLLOUT)) continue;
      if (!readLines(fds[stream].fd, &unread[stream], stream, passOn)) fds[stream].fd = -1;
      if (stream >= STDOUT && unread[stream].size > LONGEST_OUTPUT_LINE) unread[stream].size = LONGEST_OUTPUT_LINE;
    }
    if (fds[PALPA].fd < 0) return;
    if (fds[PALPA].revents && !isOver) alarm(SILENCE_S);
    if (now() - beatAt >= HEARTBEAT_MS) beatAt = now(), say("h");
    if (endedAt && (!(fds[PROBE].revents | fds[STDOUT].revents | fds[STDERR].revents) || now() - endedAt > LAST_WORDS_MS)) {
      // What the program has started may hold its output open.
      for (int stream = STDOUT; stream <= STDERR; stream++) readLines(-1, &unread[stream], stream, passOn);
      tellEnd(status);
      return;
    }
    if (!closedAt && probed && fds[PROBE].fd < 0) closedAt = now();
    if (!endedAt && ((status = statusOfProgram(probed)) || (closedAt && now() - closedAt > WRAPPER_MS))) endedAt = now();
  }
}

int main(int count, char** words) {
  int out[2], err[2];
  if (count < 3) return fputs("Usage: palpa-relay FOLDER PROGRAM ARGUMENTS...\n", stderr), 2;
  // Whatever a login script has printed ends here.
  say("\npalpa-relay");
  snprintf(folder, sizeof folder, "%s/run-XXXXXX", words[1]);
  if (!mkdtemp(folder) || pipe2(out, O_CLOEXEC) || pipe2(err, O_CLOEXEC)) return say("pThe relay cannot start: %s.", strerror(errno)), 1;
  snprintf(crashFile, sizeof crashFile, "%s/crash.txt", folder);
  setenv("PALPA_QT_ANNOUNCE", folder, 1);
  setenv("PALPA_CRASH_FILE", crashFile, 1);
  const int endings[] = {SIGALRM, SIGHUP, SIGINT, SIGPIPE, SIGTERM};
  for (size_t each = 0; each < sizeof endings / sizeof *endings; each++)
    sigaction(endings[each], &(struct sigaction){.sa_handler = onEnding}, NULL);
  alarm(SILENCE_S);
  startProgram(words + 2, out[1], err[1]);
  atexit(cleanUp);
  close(out[1]);
  close(err[1]);
  serve((struct pollfd[]){{0, POLLIN, 0}, {-1, POLLIN, 0}, {out[0], POLLIN, 0}, {err[0], POLLIN, 0}});
  return 0;
}
