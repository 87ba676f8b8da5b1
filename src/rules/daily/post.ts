import { momentsAt, wallTime } from '../schedule/wall-clock.ts';
import { DAY, HOUR } from '../time.ts';

export const USUAL_TIME = 9 * HOUR;
export const MOST_REMINDED = 50;
export const REMINDED_FOR_DAYS = 7;
export const RESTS_AFTER_DAYS = 3;

/** The message that calls a server to the puzzle each day. */
export interface DailyPost {
  channel: string;
  /** Of whoever started it. */
  language: string;
  /** Since midnight, on the server's clocks. */
  time: number;
  /** Null while it rests, and 0 where an upgrade has left it to be worked out. */
  nextAt: number | null;
  /** The puzzle day of its latest message. */
  postedOn: number;
  /** The latest puzzle day on which it was started, or someone played. */
  activeOn: number;
  /** `day` is when they asked or last played. It is kept here, since a reset wipes a player's own record. */
  reminders: { user: string; day: number }[];
}

/** The first moment after now at which a zone's clocks show this time. */
export function nextTimeOfDay(time: number, zone: string, now: number): number {
  const midnight = Math.floor(wallTime(now, zone) / DAY) * DAY;
  const [today] = momentsAt(midnight + time, zone);
  return today > now ? today : momentsAt(midnight + DAY + time, zone)[0];
}

/** Such as `09:00`. */
export const writeTimeOfDay = (time: number): string => new Date(time).toISOString().slice(11, 16);
