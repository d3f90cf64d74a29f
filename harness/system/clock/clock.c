/*
 * Loaded into a solver, on Linux. It gives the solver clocks that leave out the time in which it waited for a
 * core, and that run at any speed. It records their readings and the solver's random bytes, or replays them.
 *
 * SOLVER_CLOCK_FILE names a file that all the solver's processes share with seedbed: a struct Shared, and then
 * a struct Record for each process that asks for the time or for random bytes. program-clock.ts has the same layout.
 */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/random.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <sys/times.h>
#include <time.h>
#include <unistd.h>

#include "track.h"

enum { PAGE = 1 << 16, RECORD_BYTES = 1 << 21, RECORDS = 256 };
enum { WALL, CPU, RANDOM, TRACKS };
/* The scheduler is asked only after a gap this long. A sleep of TIMER beside other threads is taken to be a timer. */
enum { GAP = 200000, TIMER = 50000000, SECOND = 1000000000 };

/* Times are in nanoseconds. seedbed sets the first four fields. */
static struct Shared {
  int64_t started_at;
  double factor;
  int64_t is_fair, replays;
  int64_t processes, waited, has_timer, records;
} *shared;

static struct Record {
  char name[32];
  int64_t monotonic_start, calendar_start, has_later_threads;
  struct Track tracks[TRACKS];
  unsigned char bytes[TRACKS][TRACK_BYTES];
} *record;

/* A process that is neither recorded nor replayed has only its starts here. */
static struct Record unshared;
static int64_t loaded_at, waited_at_load, cpu_at_load;
static int has_started, is_forked;
/*
 * A script that starts the solver, as pyenv's `python3` does, has used time in processes of its own. The CPU clocks
 * have that time, so that it is recorded, and `times` does not have it again.
 */
static struct tms launcher;
static int64_t launcher_cpu;
static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
static pthread_key_t file_key;
extern char __libc_single_threaded __attribute__((weak));
extern int Py_IsInitialized(void) __attribute__((weak));
extern int pypy_setup_home(char *, int) __attribute__((weak));

static __thread struct {
  int64_t read_at, waited_before;
  int file, is_first, is_inside, has_just_read;
} own __attribute__((tls_model("initial-exec")));

/* The function of that name which the solver would have had without us. */
#define REAL(name)                                                            \
  ({                                                                          \
    static __typeof__(name) *real;                                            \
    if (!real) *(void **)&real = dlsym(RTLD_NEXT, #name);                     \
    real;                                                                     \
  })

static inline int has_threads(void) { return !&__libc_single_threaded || !__libc_single_threaded; }
static inline int64_t nanoseconds(const struct timespec *time) { return time->tv_sec * (int64_t)SECOND + time->tv_nsec; }
static inline struct timespec as_time(int64_t count) { return (struct timespec){count / SECOND, count % SECOND}; }
static struct timeval as_timeval(int64_t count) { return (struct timeval){count / SECOND, count % SECOND / 1000}; }

static inline int64_t real_time(clockid_t clock) {
  struct timespec time;
  REAL(clock_gettime)(clock, &time);
  return nanoseconds(&time);
}

static void *mapped(size_t length, off_t offset) {
  const char *path = getenv("SOLVER_CLOCK_FILE");
  const int file = path ? open(path, O_RDWR | O_CLOEXEC) : -1;
  if (file < 0) return NULL;
  void *place = mmap(NULL, length, PROT_READ | PROT_WRITE, MAP_SHARED, file, offset);
  close(file);
  return place == MAP_FAILED ? NULL : place;
}

static void close_file(void *file) { close((intptr_t)file), own.file = -1; }

static void after_fork(void) {
  if (record) memcpy(&unshared, record, offsetof(struct Record, tracks)), record = &unshared;
  if (own.file > 0) close(own.file);
  pthread_setspecific(file_key, NULL);
  own.file = 0, is_forked = 1, launcher = (struct tms){0}, launcher_cpu = 0;
  loaded_at = real_time(CLOCK_MONOTONIC), waited_at_load = shared->waited, cpu_at_load = 0;
  mutex = (pthread_mutex_t)PTHREAD_MUTEX_INITIALIZER;
}

__attribute__((constructor)) static void start(void) {
  if (has_started++) return;
  const int error = errno;
  struct Shared *found = mapped(sizeof *found, 0);
  if (found) {
    own.is_first = 1;
    own.read_at = loaded_at = real_time(CLOCK_MONOTONIC);
    waited_at_load = found->waited, cpu_at_load = real_time(CLOCK_PROCESS_CPUTIME_ID);
    REAL(times)(&launcher);
    launcher_cpu = (launcher.tms_cutime + launcher.tms_cstime) * (SECOND / sysconf(_SC_CLK_TCK));
    __atomic_add_fetch(&found->processes, 1, __ATOMIC_RELAXED);
    pthread_key_create(&file_key, close_file);
    pthread_atfork(NULL, NULL, after_fork);
  }
  shared = found, errno = error;
}

/* The wait of a process is the longest of its threads'. It is never so long that the process had more than one core. */
static void note_waiting(int64_t now) {
  const int error = errno;
  if (own.file == 0) {
    const int file = open("/proc/thread-self/schedstat", O_RDONLY | O_CLOEXEC);
    own.file = fcntl(file, F_DUPFD_CLOEXEC, 200), own.waited_before = shared->waited;
    close(file);
    if (own.file > 0) pthread_setspecific(file_key, (void *)(intptr_t)own.file);
  }
  char text[80] = {0};
  const char *field = pread(own.file, text, sizeof text - 1, 0) > 0 ? strchr(text, ' ') : NULL;
  int64_t waited = field ? own.waited_before + atoll(field) : 0;
  if (waited > shared->waited) {
    const int64_t most = waited_at_load + now - loaded_at - (real_time(CLOCK_PROCESS_CPUTIME_ID) - cpu_at_load);
    if (waited > most) waited = most;
    if (waited > shared->waited) shared->waited = waited;
  }
  errno = error;
}

/* The solver's time since the start. */
static inline int64_t elapsed(void) {
  const int64_t now = real_time(CLOCK_MONOTONIC);
  if (now - own.read_at >= GAP && shared->is_fair) note_waiting(now);
  own.read_at = now;
  return (now - shared->started_at - shared->waited) * shared->factor;
}

__attribute__((destructor)) static void end(void) {
  if (shared) elapsed();
}

/* In a replay there is one record, for the first process that has its name. */
static void open_record(void) {
  const int error = errno;
  const int64_t place = shared->replays ? 0 : __atomic_fetch_add(&shared->records, 1, __ATOMIC_RELAXED);
  record = is_forked || place >= RECORDS ? NULL : mapped(sizeof *record, PAGE + place * RECORD_BYTES);
  const char *name = program_invocation_short_name;
  errno = error;
  if (record && shared->replays && strncmp(record->name, name, sizeof record->name - 1) == 0 && shared->records++ == 0) return;
  if (!record || shared->replays) record = &unshared;
  strncpy(record->name, name, sizeof record->name - 1);
  record->monotonic_start = shared->started_at;
  record->calendar_start = real_time(CLOCK_REALTIME) - real_time(CLOCK_MONOTONIC) + shared->started_at;
}

/* Returns 0 outside seedbed, and in a signal handler that has interrupted us. */
static inline int enter(void) {
  if (!has_started) start();
  if (!shared || own.is_inside) return 0;
  own.is_inside = 1 + has_threads();
  if (own.is_inside == 2) pthread_mutex_lock(&mutex);
  if (!record) open_record();
  return 1;
}

static inline void leave(void) {
  if (own.is_inside == 2) pthread_mutex_unlock(&mutex);
  own.is_inside = 0;
}

static inline int64_t reading(int track, int64_t truth) {
  if (record == &unshared) {
    int64_t *value = &unshared.tracks[track].value;
    return *value = truth > *value ? truth : *value;
  }
  return shared->replays ? replayed_reading(&record->tracks[track], record->bytes[track], truth)
                         : recorded_reading(&record->tracks[track], record->bytes[track], truth);
}

/*
 * Some versions of Python read the clock for every lock, so that one more import would shift a replay. As long as
 * every call of a semaphore has come right after a reading, such a reading is taken out of the record again.
 */
static enum { UNKNOWN, LOCKS_READ, LOCKS_DO_NOT_READ } locks;
static struct Track before_reading;
static const void *last_reader;

static void note_lock(void) {
  if (locks == LOCKS_DO_NOT_READ || !shared) return;
  if (locks == LOCKS_READ && own.has_just_read && enter()) {
    if (last_reader == &own) record->tracks[WALL] = before_reading;
    leave();
  }
  locks = own.has_just_read ? LOCKS_READ : LOCKS_DO_NOT_READ;
  own.has_just_read = 0;
}

static inline int is_calendar(clockid_t clock) { return clock == CLOCK_REALTIME || clock == CLOCK_REALTIME_COARSE; }
static inline int is_wall(clockid_t clock) {
  return clock == CLOCK_MONOTONIC || is_calendar(clock) || clock == CLOCK_MONOTONIC_RAW ||
         clock == CLOCK_MONOTONIC_COARSE || clock == CLOCK_BOOTTIME;
}

static inline int64_t start_of(clockid_t clock) {
  return is_calendar(clock) ? record->calendar_start : record->monotonic_start;
}

/* A CPU clock is really read each time, so that it costs what it will on the judge. */
static inline int64_t solver_time(clockid_t clock) {
  if (!enter()) return record && is_wall(clock) ? start_of(clock) + record->tracks[WALL].value : real_time(clock);
  int64_t value;
  own.has_just_read = is_wall(clock);
  if (!own.is_first && (!shared->replays || record == &unshared)) record->has_later_threads = 1;
  if (is_wall(clock) && !own.is_first && !record->has_later_threads) {
    /* The recording had no such thread, so it is a watchdog of the replay's, and must not use up readings. */
    value = start_of(clock) + record->tracks[WALL].value;
  } else if (is_wall(clock)) {
    if (locks == LOCKS_READ) before_reading = record->tracks[WALL], last_reader = &own;
    value = start_of(clock) + reading(WALL, elapsed());
    struct Track *track = &record->tracks[WALL];
    if (track->first == 0 && (!Py_IsInitialized || Py_IsInitialized())) track->first = track->value;
  } else {
    value = launcher_cpu + real_time(clock) * shared->factor;
    if (clock == CLOCK_PROCESS_CPUTIME_ID || !has_threads()) value = reading(CPU, value);
  }
  leave();
  return value;
}

int clock_gettime(clockid_t clock, struct timespec *time) {
  if (!is_wall(clock) && clock != CLOCK_PROCESS_CPUTIME_ID && clock != CLOCK_THREAD_CPUTIME_ID)
    return REAL(clock_gettime)(clock, time);
  return *time = as_time(solver_time(clock)), 0;
}

/* In PyPy only the garbage collector and the JIT ask in this way. Any other use of memory would shift a replay. */
int gettimeofday(struct timeval *time, void *zone) {
  if (pypy_setup_home) return REAL(gettimeofday)(time, zone);
  if (zone) REAL(gettimeofday)(time, zone);
  return *time = as_timeval(solver_time(CLOCK_REALTIME)), 0;
}

time_t time(time_t *place) {
  const time_t seconds = solver_time(CLOCK_REALTIME) / SECOND;
  return place ? *place = seconds : seconds;
}

int timespec_get(struct timespec *time, int base) {
  return base == TIME_UTC ? *time = as_time(solver_time(CLOCK_REALTIME)), base : 0;
}

clock_t clock(void) { return solver_time(CLOCK_PROCESS_CPUTIME_ID) / (SECOND / CLOCKS_PER_SEC); }

int getrusage(__rusage_who_t who, struct rusage *usage) {
  const int status = REAL(getrusage)(who, usage);
  if (status == 0 && who == RUSAGE_SELF && enter()) {
    struct timeval both;
    timeradd(&usage->ru_utime, &usage->ru_stime, &both);
    const int64_t used = launcher_cpu + (both.tv_sec * (int64_t)SECOND + both.tv_usec * 1000) * shared->factor;
    usage->ru_utime = as_timeval(reading(CPU, used)), usage->ru_stime = as_timeval(0);
    leave();
  }
  return status;
}

clock_t times(struct tms *used) {
  const clock_t ticks = REAL(times)(used);
  if (used) used->tms_cutime -= launcher.tms_cutime, used->tms_cstime -= launcher.tms_cstime;
  return ticks;
}

/* Waits. The solver gives them in its own time, and the system takes them in real time. */

static void note_timer(int is_set) {
  if (shared && is_set) shared->has_timer = 1;
}

static int64_t real_length(int64_t length) { return shared ? length / shared->factor : length; }

static int64_t length_until(clockid_t clock, const struct timespec *deadline) {
  if (!is_wall(clock) || !enter()) return nanoseconds(deadline) - real_time(clock);
  const int64_t now = shared->replays && record != &unshared ? record->tracks[WALL].value : elapsed();
  leave();
  return nanoseconds(deadline) - now - start_of(clock);
}

/* A deadline centuries away stands for none. */
static struct timespec real_deadline(clockid_t clock, const struct timespec *deadline) {
  if (deadline->tv_sec > 1LL << 32) return *deadline;
  const int64_t length = length_until(clock, deadline);
  return length > 1LL << 50 ? *deadline : as_time(real_time(clock) + (length > 0 ? real_length(length) : 0));
}

int clock_nanosleep(clockid_t clock, int flags, const struct timespec *time, struct timespec *left) {
  if (!shared || time->tv_sec > 1LL << 32) return REAL(clock_nanosleep)(clock, flags, time, left);
  const int64_t length = flags & TIMER_ABSTIME ? length_until(clock, time) : nanoseconds(time);
  note_timer(length >= TIMER && has_threads());
  const struct timespec real = as_time(length > 0 ? real_length(length) : 0);
  struct timespec rest;
  const int status = REAL(clock_nanosleep)(clock, 0, &real, &rest);
  if (status == EINTR && left && !(flags & TIMER_ABSTIME)) *left = as_time(nanoseconds(&rest) * shared->factor);
  return status;
}

int nanosleep(const struct timespec *length, struct timespec *left) {
  const int status = clock_nanosleep(CLOCK_MONOTONIC, 0, length, left);
  return status == 0 ? 0 : (errno = status, -1);
}

int usleep(useconds_t length) { return nanosleep(&(struct timespec){length / 1000000, length % 1000000 * 1000}, NULL); }

unsigned sleep(unsigned seconds) {
  struct timespec left = {seconds, 0};
  return nanosleep(&left, &left) == 0 ? 0 : left.tv_sec;
}

/* The call does not say which clock the condition has, but the calendar's figures are far larger. */
int pthread_cond_timedwait(pthread_cond_t *condition, pthread_mutex_t *lock, const struct timespec *deadline) {
  return pthread_cond_clockwait(condition, lock, deadline->tv_sec > SECOND ? CLOCK_REALTIME : CLOCK_MONOTONIC, deadline);
}

int pthread_cond_clockwait(pthread_cond_t *condition, pthread_mutex_t *lock, clockid_t clock, const struct timespec *deadline) {
  const struct timespec real = real_deadline(clock, deadline);
  return REAL(pthread_cond_clockwait)(condition, lock, clock, &real);
}

int sem_clockwait(sem_t *semaphore, clockid_t clock, const struct timespec *deadline) {
  const struct timespec real = real_deadline(clock, deadline);
  const int is_long = nanoseconds(&real) - real_time(clock) >= real_length(TIMER);
  note_lock();
  const int status = REAL(sem_clockwait)(semaphore, clock, &real);
  note_timer(status != 0 && errno == ETIMEDOUT && is_long);
  return status;
}

int sem_timedwait(sem_t *semaphore, const struct timespec *deadline) { return sem_clockwait(semaphore, CLOCK_REALTIME, deadline); }
int sem_wait(sem_t *semaphore) { return note_lock(), REAL(sem_wait)(semaphore); }
int sem_trywait(sem_t *semaphore) { return note_lock(), REAL(sem_trywait)(semaphore); }

/* The kernel's timers go by the real clock. */

unsigned alarm(unsigned seconds) { return note_timer(seconds > 0), REAL(alarm)(seconds); }

int setitimer(__itimer_which_t which, const struct itimerval *value, struct itimerval *old) {
  return note_timer(value && timerisset(&value->it_value)), REAL(setitimer)(which, value, old);
}

int timer_settime(timer_t timer, int flags, const struct itimerspec *value, struct itimerspec *old) {
  return note_timer(1), REAL(timer_settime)(timer, flags, value, old);
}

/* Random bytes. They are really fetched, and then stored or replaced. */

static ssize_t random_bytes(void *bytes, ssize_t count) {
  if (count <= 0 || !enter()) return count;
  struct Track *track = &record->tracks[RANDOM];
  unsigned char *stored = record->bytes[RANDOM] + track->at;
  if (record == &unshared) {
  } else if (track->at + count > (shared->replays ? track->stored_bytes : TRACK_BYTES)) {
    track->beyond++;
  } else {
    memcpy(shared->replays ? bytes : stored, shared->replays ? stored : bytes, count);
    track->at += count;
  }
  leave();
  return count;
}

ssize_t getrandom(void *bytes, size_t count, unsigned flags) { return random_bytes(bytes, REAL(getrandom)(bytes, count, flags)); }

int getentropy(void *bytes, size_t count) { return REAL(getentropy)(bytes, count) < 0 ? -1 : (random_bytes(bytes, count), 0); }

/* Rust's `rand` asks in this way. */
long syscall(long number, ...) {
  long words[6];
  va_list list;
  va_start(list, number);
  for (int at = 0; at < 6; at++) words[at] = va_arg(list, long);
  va_end(list);
  const long result = REAL(syscall)(number, words[0], words[1], words[2], words[3], words[4], words[5]);
  return number == SYS_getrandom ? random_bytes((void *)words[0], result) : result;
}

/* std::random_device::_M_getval, which asks the processor. A solver may call it at every step, so one seed is stored. */
unsigned _ZNSt13random_device9_M_getvalEv(void *device) {
  static uint64_t state;
  if (state == 0) getrandom(&state, sizeof state, 0);
  if (REAL(_ZNSt13random_device9_M_getvalEv)) REAL(_ZNSt13random_device9_M_getvalEv)(device);
  uint64_t mixed = __atomic_add_fetch(&state, 0x9e3779b97f4a7c15, __ATOMIC_RELAXED);
  mixed = (mixed ^ mixed >> 30) * 0xbf58476d1ce4e5b9;
  mixed = (mixed ^ mixed >> 27) * 0x94d049bb133111eb;
  return (mixed ^ mixed >> 31) >> 32;
}
