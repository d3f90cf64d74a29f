/*
 * Stands between a tester and its solver, on Linux, and reports what the tester does not.
 *
 *   wrapper REPORT LOG ANSWER RECEIVED STACK_KILOBYTES COMMAND...
 *
 * The solver's stderr goes to the file LOG. Its stdout goes to the tester, and is copied to the file
 * ANSWER unless that is "-". What the tester sends is copied to RECEIVED. wrapped.ts describes the lines that
 * are added to REPORT. SOLVER_PRELOAD becomes the solver's LD_PRELOAD.
 */
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

static long long now_microseconds(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return time.tv_sec * 1000000LL + time.tv_nsec / 1000;
}

static int append_to(const char *path) { return open(path, O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666); }

static pid_t start(char **command, int in, int out, int log, rlim_t stack_bytes, volatile int *failure) {
  sigset_t none;
  sigemptyset(&none);
  struct rlimit stack;
  getrlimit(RLIMIT_STACK, &stack);
  stack.rlim_cur = stack_bytes < stack.rlim_max ? stack_bytes : stack.rlim_max;
  const pid_t pid = vfork();
  if (pid == 0) {
    /* A tester that kills its solver kills us, and means the solver. */
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    setrlimit(RLIMIT_STACK, &stack);
    sigprocmask(SIG_SETMASK, &none, NULL);
    dup2(in, 0), dup2(out, 1), dup2(log, 2);
    execvp(command[0], command);
    *failure = errno;
    _exit(127);
  }
  if (pid < 0) *failure = errno;
  return pid;
}

/* Passes on what is in the pipe. Closes the pipe when either the solver or the tester has finished with it. */
static void pass_on(int *pipe_end, int answer) {
  static char buffer[1 << 16];
  const ssize_t count = read(*pipe_end, buffer, sizeof buffer);
  if (count > 0 && write(answer, buffer, count) == count && write(1, buffer, count) == count) return;
  close(*pipe_end);
  *pipe_end = -1;
}

/* What the tester has sent, and the solver's pipe has not yet taken. */
static char unsent[1 << 16];
static ssize_t unsent_from, unsent_to;

/* Never waits for the solver, whose own lines must be passed on meanwhile. Closes the pipe at the end of the tester's lines. */
static void pass_in(int *pipe_end, int received) {
  if (unsent_from == unsent_to) {
    unsent_from = 0, unsent_to = read(0, unsent, sizeof unsent);
    if (unsent_to <= 0) close(*pipe_end), *pipe_end = -1, unsent_to = 0;
  }
  const ssize_t count = unsent_to > 0 ? write(*pipe_end, unsent + unsent_from, unsent_to - unsent_from) : 0;
  if (count > 0) unsent_from += count, (void)!write(received, unsent + unsent_from - count, count);
  if (count < 0 && errno == EPIPE) close(*pipe_end), *pipe_end = -1;
}

static int has_event(int file, short events) { return poll(&(struct pollfd){file, events, 0}, 1, 0) > 0; }

int main(int count, char **arguments) {
  if (count < 7) return 0;
  const int report = append_to(arguments[1]), log = append_to(arguments[2]);
  const int copies = strcmp(arguments[3], "-") != 0, answer = copies ? append_to(arguments[3]) : -1;
  const int received = append_to(arguments[4]);
  int ends[] = {-1, 1}, inward[2];
  sigset_t caught;
  sigemptyset(&caught);
  sigaddset(&caught, SIGCHLD), sigaddset(&caught, SIGTERM), sigaddset(&caught, SIGPIPE);
  sigprocmask(SIG_BLOCK, &caught, NULL);
  const int signals = signalfd(-1, &caught, SFD_CLOEXEC);
  if (report < 0 || log < 0 || signals < 0 || pipe2(inward, O_CLOEXEC) < 0 || (copies && pipe2(ends, O_CLOEXEC) < 0)) {
    perror("seedbed's wrapper");
    return 125;
  }

  const char *preload = getenv("SOLVER_PRELOAD");
  if (preload) setenv("LD_PRELOAD", preload, 1);
  fcntl(inward[1], F_SETFL, O_NONBLOCK);
  volatile int failure = 0;
  dprintf(report, "started %lld %d\n", now_microseconds(), getpid());
  const pid_t pid = start(arguments + 6, inward[0], ends[1], log, strtoull(arguments[5], NULL, 10) * 1024, &failure);
  close(inward[0]);
  if (copies) close(ends[1]);
  int status = 0, dismissed = 0;
  struct rusage usage = {0};
  for (int ended = pid < 0; !ended;) {
    const int is_full = unsent_from < unsent_to;
    struct pollfd events[] = {{.fd = signals, .events = POLLIN},
                              {.fd = ends[0], .events = POLLIN},
                              {.fd = is_full || inward[1] < 0 ? inward[1] : 0, .events = is_full ? POLLOUT : POLLIN}};
    poll(events, 3, -1);
    if (events[2].revents) pass_in(&inward[1], received);
    struct signalfd_siginfo signal;
    if (events[0].revents && read(signals, &signal, sizeof signal) > 0) {
      if (signal.ssi_signo == SIGTERM) dismissed = 1, kill(pid, SIGTERM);
      ended = wait4(pid, &status, WNOHANG, &usage) == pid;
    } else if (events[1].revents) {
      pass_on(&ends[0], answer);
    }
  }
  /* With no events asked for, poll tells only whether the tester has closed its end. */
  dismissed |= has_event(1, 0);
  const long long cpu =
      (usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) * 1000000LL + usage.ru_utime.tv_usec + usage.ru_stime.tv_usec;
  const int signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
  dprintf(report, "ended %lld %d %d %d %d %lld %ld\n", now_microseconds(), dismissed, failure, WEXITSTATUS(status),
          signal, cpu, usage.ru_maxrss);
  while (ends[0] >= 0 && has_event(ends[0], POLLIN)) pass_on(&ends[0], answer);
  return signal ? 128 + signal : WEXITSTATUS(status);
}
