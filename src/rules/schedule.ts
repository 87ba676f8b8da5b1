import * as z from 'zod/mini';
import { OPTIONS, type Repeat } from './options.ts';
import { flag, int, locationSchema, maybeText, text } from './schema.ts';
import { DAY, HOUR, MINUTE, momentsAt, wallTime } from './time.ts';
import { FORMATS } from './tournament/formats.ts';
import { isGiveaway, tournamentSettingsSchema } from './tournament/settings.ts';

const SCHEDULED_LOBBY = 15 * MINUTE;
/** A start that is missed by more than this is skipped. */
export const MAX_START_DELAY = HOUR;
export const MOST_EMPTY_RUNS = 3;

export const SCHEDULE_NOTICES = [
  'skipped-late',
  'skipped-busy',
  'stopped-empty',
  'stopped-host',
  'stopped-role',
] as const;

/** A tournament that opens by itself, once or again and again. */
export const scheduleSchema = z.extend(locationSchema, {
  id: text,
  /** Null once they have asked to be forgotten. */
  host: maybeText,
  /** The moderators who have changed it. Like the host, they cannot win its runs. */
  editors: z.array(text),
  /** The language of whoever started it. */
  language: text,
  settings: tournamentSettingsSchema,
  /** The first start, whose time on this zone's clocks the later ones keep. */
  first: int,
  zone: text,
  /** Whether the schedule named its own time zone. Otherwise it follows the server's. */
  isZoneNamed: flag,
  repeat: z.nullable(z.enum(OPTIONS.repeat.choices)),
  nextAt: int,
  ping: maybeText,
  /** How many runs in a row have had no entrant. */
  emptyRuns: int,
  /** Counts its runs, so that each has an id of its own. */
  runs: z._default(int, 0),
});
export type Schedule = z.infer<typeof scheduleSchema>;

/** When entry opens for the next run. */
export const opensAt = ({ settings, nextAt }: Schedule): number =>
  FORMATS[settings.format].lobby === null ? nextAt : nextAt - SCHEDULED_LOBBY;

/** Advances a schedule to its next run, or returns null after the last. Skips missed runs too late to start. */
export function afterRun(schedule: Schedule, now: number): Schedule | null {
  const { first, repeat, zone, nextAt } = schedule;
  return (
    repeat && { ...schedule, nextAt: nextRun(first, repeat, zone, Math.max(nextAt, now - MAX_START_DELAY)) }
  );
}

export type Timing = Pick<Schedule, 'first' | 'nextAt' | 'zone' | 'isZoneNamed' | 'repeat'>;

/** Changes the next run's time of day, keeping its date. Returns null for a one-off run if that time has passed. */
export function atTimeOfDay(
  { nextAt, zone, isZoneNamed, repeat }: Timing,
  time: number,
  now: number,
): Timing | null {
  const [first] = momentsAt(Math.floor(wallTime(nextAt, zone) / DAY) * DAY + time, zone);
  if (!repeat && first <= now) return null;
  return { first, nextAt: repeat ? nextRun(first, repeat, zone, now) : first, zone, isZoneNamed, repeat };
}

/** Moves a schedule to another zone at the same local time. A one-off run that would then be past keeps its moment. */
export function inZone(schedule: Schedule, zone: string, now: number): Schedule {
  const moved = (moment: number): number => momentsAt(wallTime(moment, schedule.zone), zone)[0];
  const [first, next] = [moved(schedule.first), moved(schedule.nextAt)];
  if (next > now) return { ...schedule, zone, first, nextAt: next };
  return schedule.repeat
    ? { ...schedule, zone, first, nextAt: nextRun(first, schedule.repeat, zone, now) }
    : { ...schedule, zone };
}

/** Returns the next run's start if this one must end by then: it fills its period, but began late or lost an hour. */
export function mustEndBy(schedule: Schedule, now: number): number | undefined {
  const { settings, nextAt } = schedule;
  const next = afterRun(schedule, now)?.nextAt;
  return next && !isGiveaway(settings) && nextAt + settings.duration <= next + HOUR ? next : undefined;
}

const PERIODS: Record<Repeat, number> = { daily: DAY, weekly: 7 * DAY };

/**
 * The first run later than `after` that keeps the wall time of `first`. A time that comes twice runs at the
 * first of them, and a skipped 02:30 runs at 03:30, so `first` has to stay the schedule's very first run.
 */
export function nextRun(first: number, repeat: Repeat, zone: string, after: number): number {
  if (first > after) return first;
  const period = PERIODS[repeat];
  const start = wallTime(first, zone);
  // One period early, because a skipped time runs later than its wall time.
  for (let count = Math.floor((wallTime(after, zone) - start) / period) - 1; ; count++) {
    const [run] = momentsAt(start + count * period, zone);
    if (run > after) return run;
  }
}

export const outlastsRepeat = ({ settings, repeat }: Schedule): boolean =>
  isGiveaway(settings) && repeat !== null && settings.duration > PERIODS[repeat];

/** Whether a run of this schedule is sure to hold its channel at a moment. A race is sure of its lobby alone. */
function holdsChannelAt(schedule: Schedule, moment: number): boolean {
  const { settings, first, repeat, zone, nextAt } = schedule;
  const lobby = nextAt - opensAt(schedule);
  const length = lobby > 0 ? 1 : settings.duration;
  const start = repeat ? Math.max(nextAt, nextRun(first, repeat, zone, moment - length)) : nextAt;
  return start - lobby <= moment && moment < start + length;
}

function isAlwaysSkipped(schedule: Schedule, by: Schedule): boolean {
  // Runs that come before the other's first say nothing of all the rest.
  let run =
    by.repeat && schedule.repeat && opensAt(schedule) < opensAt(by)
      ? afterRun(schedule, by.nextAt)
      : schedule;
  for (let count = 0; run && count < 7; count++, run = run && afterRun(run, 0))
    if (!holdsChannelAt(by, opensAt(run))) return false;
  return true;
}

/** Whether one of two schedules would take every turn of the other. */
export const clash = (one: Schedule, other: Schedule): boolean =>
  one.id !== other.id &&
  one.channel === other.channel &&
  ![one, other].some(({ settings }) => isGiveaway(settings)) &&
  (isAlwaysSkipped(one, other) || isAlwaysSkipped(other, one));
