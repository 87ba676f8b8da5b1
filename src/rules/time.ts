import { tzOffset } from '@date-fns/tz';

// In milliseconds, as every time and duration is.
export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

export const offsetAt = (moment: number, zone: string): number =>
  zone === 'UTC' ? 0 : tzOffset(zone, new Date(moment)) * MINUTE;

/** What the zone's clocks show at a moment, counted as if they were in UTC, so that every day has 24 hours. */
export const wallTime = (moment: number, zone: string): number => moment + offsetAt(moment, zone);

/**
 * The moments that a wall time can mean. There are two where the clocks show it twice, and two where they skip
 * it: first the one by the offset before the change, then the one by the offset after.
 */
export function momentsAt(wall: number, zone: string): [number] | [number, number] {
  const before = wall - offsetAt(wall - DAY, zone);
  const after = wall - offsetAt(wall + DAY, zone);
  if (before === after) return [before];
  const fitsBefore = wallTime(before, zone) === wall;
  const fitsAfter = wallTime(after, zone) === wall;
  if (fitsBefore === fitsAfter) return [before, after];
  return [fitsBefore ? before : after];
}
