// For QNX: two processes each send to the other before they receive. With --fixed, the child receives first.
//
//   qcc -Vgcc_ntox86_64 -o qnx-send-send qnx-send-send.c
//   palpa diagnose --host board --name qnx-send-send
#include <stdio.h>
#include <string.h>
#include <sys/neutrino.h>
#include <unistd.h>

#if _NTO_VERSION < 800
typedef int rcvid_t;
#endif

static void answer(int channel) {
  char message;
  const rcvid_t sender = MsgReceive(channel, &message, 1, NULL);
  if (sender > 0) MsgReply(sender, 0, NULL, 0);
}

int main(int argc, char** argv) {
  const int fixed = argc > 1 && strcmp(argv[1], "--fixed") == 0;
  int toChild[2], toParent[2];
  if (pipe(toChild) || pipe(toParent)) return 1;
  const pid_t child = fork();
  const int channel = ChannelCreate(0);
  int otherChannel;
  if (write(child ? toChild[1] : toParent[1], &channel, sizeof channel) < 0 ||
      read(child ? toParent[0] : toChild[0], &otherChannel, sizeof otherChannel) <= 0)
    return 1;
  const int other = ConnectAttach(0, child ? child : getppid(), otherChannel, _NTO_SIDE_CHANNEL, 0);
  printf("pid %d\n", getpid());
  fflush(stdout);
  if (fixed && !child) answer(channel);
  while (MsgSend(other, "?", 1, NULL, 0) != -1) {
    answer(channel);
    sleep(1);
  }
  return 1;
}
