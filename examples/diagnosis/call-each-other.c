// A server calls its client back before it replies, while the client still waits for that reply.
// With --fixed, the server replies first.
//
//   cc -o call-each-other call-each-other.c && ./call-each-other &
//   palpa diagnose --pid PID
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

static void tell(int socket) {
  if (write(socket, "!", 1) != 1) exit(0);
}

static void hear(int socket) {
  char message;
  if (read(socket, &message, 1) != 1) exit(0);
}

static void call(int socket) {
  tell(socket);
  hear(socket);
}

static void serve(int requests, int callbacks, int fixed) {
  for (;;) {
    hear(requests);
    if (fixed) tell(requests);
    call(callbacks);
    if (!fixed) tell(requests);
  }
}

int main(int argc, char** argv) {
  int requests[2], callbacks[2];
  if (socketpair(AF_UNIX, SOCK_STREAM, 0, requests) || socketpair(AF_UNIX, SOCK_STREAM, 0, callbacks)) return 1;
  const int isServer = fork() == 0;
  close(requests[!isServer]);
  close(callbacks[!isServer]);
  if (isServer) serve(requests[1], callbacks[1], argc > 1 && strcmp(argv[1], "--fixed") == 0);
  printf("pid %d\n", getpid());
  fflush(stdout);
  for (;;) {
    call(requests[0]);
    hear(callbacks[0]);
    tell(callbacks[0]);
    usleep(2000);
  }
}
