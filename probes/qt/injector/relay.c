// Runs a program on a board for as long as palpa is there: palpa-relay FOLDER PROGRAM ARGUMENTS…
// Its standard input and output are joined to the probe's socket. A NUL on the input is palpa's heartbeat.
// Each line on its standard error starts with a letter: o and e for the program's output, r once the probe is reached,
// p for why it was not, x for an exit code, s for a signal, and h as its own heartbeat.
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { SILENCE_S = 15, PALPA = 0, PROBE = 1, STDOUT = 2, STDERR = 3 };

static pid_t program;
static char announcements[512], address[108];
static char pending[1 << 16];
static size_t pendingSize;

struct Output {
  char letter, line[4096];
  size_t size;
};

static time_t now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return time.tv_sec;
}

/// Also the alarm's handler: that fires when palpa has been silent, even while a write to it is stuck.
static void finish(int cause) {
  (void)cause;
  if (program > 0) kill(-program, SIGKILL);
  if (*address) unlink(address);
  rmdir(announcements);
  _exit(0);
}

static void writeAll(int fd, const char* data, size_t size) {
  for (ssize_t done; size > 0; data += done, size -= (size_t)done)
    if ((done = write(fd, data, size)) < 0) finish(0);
}

/// False at the end of the output.
static int passLines(int fd, struct Output* output) {
  char buffer[4096];
  const ssize_t count = read(fd, buffer, sizeof buffer);
  for (ssize_t at = 0; at < count; at++) {
    if (buffer[at] != '\n') output->line[output->size++] = buffer[at];
    if (buffer[at] != '\n' && output->size < sizeof output->line) continue;
    dprintf(2, "%c%.*s\n", output->letter, (int)output->size, output->line);
    output->size = 0;
  }
  return count > 0;
}

/// The probe writes a file that is named after its process, with the reason in it if it could not start.
static int reachProbe(void) {
  DIR* folder = opendir(announcements);
  int pid = 0;
  for (struct dirent* entry; folder && !pid && (entry = readdir(folder));)
    if (!strchr(entry->d_name, '.')) pid = atoi(entry->d_name);
  if (folder) closedir(folder);
  if (!pid) return -1;
  char path[600], problem[2000] = "";
  snprintf(path, sizeof path, "%s/%d", announcements, pid);
  const int file = open(path, O_RDONLY);
  const ssize_t size = read(file, problem, sizeof problem - 1);
  close(file);
  unlink(path);
  struct sockaddr_un place = {.sun_family = AF_UNIX};
  snprintf(address, sizeof address, "/tmp/palpa-qt-%d/%d", (int)geteuid(), pid);
  strcpy(place.sun_path, address);
  const int fd = socket(AF_UNIX, SOCK_STREAM, 0);
  if (size <= 0 && connect(fd, (struct sockaddr*)&place, sizeof place) == 0) return dprintf(2, "r\n"), fd;
  dprintf(2, "p%s\n", size > 0 ? problem : "The probe's socket cannot be reached.");
  finish(0);
  return -1;
}

static void start(char** command, int out[2], int err[2]) {
  if ((program = fork()) != 0) return;
  setsid();
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  dup2(open("/dev/null", O_RDONLY), 0);
  dup2(out[1], 1);
  dup2(err[1], 2);
  setenv("PALPA_QT_ANNOUNCE", announcements, 1);
  execvp(command[0], command);
  dprintf(2, "%s: %s\n", command[0], strerror(errno));
  _exit(127);
}

static void takeFromPalpa(void) {
  char buffer[4096];
  const ssize_t count = read(0, buffer, sizeof buffer);
  if (count <= 0) finish(0);
  alarm(SILENCE_S);
  for (ssize_t at = 0; at < count; at++)
    if (buffer[at]) pending[pendingSize++] = buffer[at];
}

static void serveProbe(struct pollfd* probe) {
  char buffer[1 << 16];
  if (probe->revents & POLLOUT) {
    const ssize_t sent = send(probe->fd, pending, pendingSize, MSG_DONTWAIT | MSG_NOSIGNAL);
    if (sent > 0) memmove(pending, pending + sent, pendingSize -= (size_t)sent);
  }
  if (!(probe->revents & ~POLLOUT)) return;
  const ssize_t count = read(probe->fd, buffer, sizeof buffer);
  if (count > 0)
    writeAll(1, buffer, (size_t)count);
  else
    probe->fd = -1;
}

int main(int count, char** words) {
  int out[2], err[2], status, reached = 0;
  if (count < 3) return 2;
  snprintf(announcements, sizeof announcements, "%s/start-XXXXXX", words[1]);
  if (!mkdtemp(announcements) || pipe2(out, O_CLOEXEC) || pipe2(err, O_CLOEXEC)) return dprintf(2, "p%s\n", strerror(errno)), 1;
  const int endings[] = {SIGALRM, SIGHUP, SIGINT, SIGPIPE, SIGTERM};
  for (size_t each = 0; each < sizeof endings / sizeof *endings; each++) signal(endings[each], finish);
  alarm(SILENCE_S);
  start(words + 2, out, err);
  close(out[1]);
  close(err[1]);
  struct pollfd fds[] = {{0, POLLIN, 0}, {-1, POLLIN, 0}, {out[0], POLLIN, 0}, {err[0], POLLIN, 0}};
  static struct Output outputs[] = {{.letter = 'o'}, {.letter = 'e'}};
  for (time_t beat = 0, endedAt = 0;;) {
    if (!reached) reached = (fds[PROBE].fd = reachProbe()) >= 0;
    if (fds[PROBE].fd < 0) pendingSize = 0;
    fds[PALPA].events = pendingSize + 4096 <= sizeof pending ? POLLIN : 0;
    fds[PROBE].events = POLLIN | (pendingSize ? POLLOUT : 0);
    const int ready = poll(fds, 4, endedAt ? 0 : fds[PROBE].fd < 0 ? 20 : 250);
    if (fds[PALPA].revents) fds[PALPA].events ? takeFromPalpa() : finish(0);
    if (fds[PROBE].revents) serveProbe(&fds[PROBE]);
    for (int each = STDOUT; each <= STDERR; each++)
      if (fds[each].revents && !passLines(fds[each].fd, &outputs[each - STDOUT])) fds[each].fd = -1;
    if (beat != now()) beat = now(), dprintf(2, "h\n");
    // Its last words come first.
    if (endedAt && (ready == 0 || now() > endedAt + 1)) break;
    if (!endedAt && waitpid(program, &status, WNOHANG) == program) endedAt = now();
  }
  WIFSIGNALED(status) ? dprintf(2, "s%d\n", WTERMSIG(status)) : dprintf(2, "x%d\n", WEXITSTATUS(status));
  finish(0);
}
