// Two threads take two mutexes in opposite orders. With --fixed, both take them in the same order.
//
//   cc -pthread -o two-mutexes two-mutexes.c && ./two-mutexes &
//   palpa diagnose --pid PID
#include <pthread.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static pthread_mutex_t accounts = PTHREAD_MUTEX_INITIALIZER;
static pthread_mutex_t ledger = PTHREAD_MUTEX_INITIALIZER;

static void* work(void* order) {
  pthread_mutex_t** mutexes = order;
  for (;;) {
    pthread_mutex_lock(mutexes[0]);
    usleep(20000);
    pthread_mutex_lock(mutexes[1]);
    pthread_mutex_unlock(mutexes[1]);
    pthread_mutex_unlock(mutexes[0]);
  }
  return NULL;
}

int main(int argc, char** argv) {
  const int fixed = argc > 1 && strcmp(argv[1], "--fixed") == 0;
  pthread_mutex_t* forwards[] = {&accounts, &ledger};
  pthread_mutex_t* backwards[] = {&ledger, &accounts};
  pthread_t first, second;
  pthread_create(&first, NULL, work, forwards);
  pthread_create(&second, NULL, work, fixed ? forwards : backwards);
  printf("pid %d\n", getpid());
  fflush(stdout);
  return pthread_join(first, NULL);
}
