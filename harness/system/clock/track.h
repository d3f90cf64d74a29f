/*
 * The readings of one clock, in a form that is short to store. A reading is the one before plus a step, as
 * long as that is near the truth; otherwise it jumps, and the jump is stored with the count of steps before it.
 * So time never stands still, as it would between ticks. track.ts is the same for modules.
 */
#include <stdint.h>

enum { TRACK_BYTES = 1 << 19 };
/* In nanoseconds. A round unit could land exactly on a solver's limit. */
enum { UNIT = 997 };
/* Readings are true to one unit until the track is this long. Each further byte widens that. */
enum { EXACT_BYTES = 24000, WIDER_BY = 16 };

/* program-clock.ts reads and writes the first seven fields. */
struct Track {
  int64_t at, count; /* The bytes used, and the steps since the last jump. */
  int64_t stored_bytes, stored_count, beyond; /* In a replay: those two as recorded, and the readings that came after. */
  int64_t value, first; /* The last reading, and the first that was the solver's own. */
  int64_t step, jumped_to, next_count, next_jump, offset;
};

static void put_number(struct Track *track, unsigned char *bytes, uint64_t number) {
  for (; number >= 128; number >>= 7) bytes[track->at++] = number | 128;
  bytes[track->at++] = number;
}

static uint64_t get_number(struct Track *track, const unsigned char *bytes) {
  uint64_t number = 0;
  for (int shift = 0; shift < 64 && track->at < track->stored_bytes; shift += 7) {
    number |= (uint64_t)(bytes[track->at] & 127) << shift;
    if (bytes[track->at++] < 128) break;
  }
  return number;
}

static inline int64_t take_step(struct Track *track) { return track->count++, track->value += track->step + 1; }

/* The next steps are a little shorter than the last ones were, so that the clock is seldom ahead. */
static int64_t take_jump(struct Track *track, int64_t units) {
  track->value += 1 + units * UNIT;
  track->step = (track->value - track->jumped_to) / (track->count + 1) * 15 / 16;
  track->count = 0;
  return track->jumped_to = track->value;
}

static inline int64_t recorded_reading(struct Track *track, unsigned char *bytes, int64_t truth) {
  const int64_t gap = truth > track->value ? truth - track->value : 0;
  const int64_t tolerance = UNIT + (track->at > EXACT_BYTES ? (track->at - EXACT_BYTES) * WIDER_BY : 0);
  const int64_t behind = truth - track->value - track->step;
  if (behind <= tolerance && (behind >= -tolerance || track->step == 0)) return take_step(track);
  if (track->at > TRACK_BYTES - 20) return track->value += gap;
  put_number(track, bytes, gap / UNIT * 2 + (track->count > 0));
  if (track->count > 0) put_number(track, bytes, track->count);
  return take_jump(track, gap / UNIT);
}

/* `next_jump` is 0 before it is read, and then one more than its units; or -1 if there is none. */
static int64_t replayed_reading(struct Track *track, const unsigned char *bytes, int64_t truth) {
  if (track->next_jump == 0) {
    const int is_last = track->at >= track->stored_bytes;
    const uint64_t number = get_number(track, bytes);
    track->next_jump = is_last ? -1 : (int64_t)(number / 2) + 1;
    track->next_count = is_last ? track->stored_count : number % 2 ? (int64_t)get_number(track, bytes) : 0;
  }
  if (track->count < track->next_count) return take_step(track);
  if (track->next_jump > 0) {
    const int64_t units = track->next_jump - 1;
    track->next_jump = 0;
    return take_jump(track, units);
  }
  if (track->beyond++ == 0) track->offset = track->value - truth;
  return track->value = truth + track->offset > track->value ? truth + track->offset : track->value;
}
