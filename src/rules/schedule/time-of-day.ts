import { DAY, HOUR, MINUTE } from '../time.ts';

const NOON = 12 * HOUR;
/** `20.30` is a time, but `20.10` could as well be a date. */
const CLOCK = /^(\d\d?)(?:(?:[:h]|\.(?!0[1-9]|1[0-2]))([0-5]\d)(?::00)?)? ?(am|pm|h)?$/;

/** What a time of day can mean, as time since midnight: nothing, one time, or two. */
export function timesMeant(text: string): number[] {
  if (text === 'noon' || text === 'midday') return [NOON];
  if (text === 'midnight') return [0, DAY];
  const [, hours, minutes, suffix] = CLOCK.exec(text) ?? [];
  const hour = Number(hours);
  if (hours === undefined || hour > 23) return [];
  const time = hour * HOUR + Number(minutes ?? 0) * MINUTE;
  const fitsHalfADay = hour >= 1 && hour <= 12;
  if (suffix === 'am' || suffix === 'pm') {
    return fitsHalfADay ? [(time % NOON) + (suffix === 'pm' ? NOON : 0)] : [];
  }
  // `08:30`, `10:30` and `8h30` are how a 24-hour clock is written; `8:30` and `10` are not.
  const isWrittenInFull = text.includes('h') || hours.startsWith('0') || (hours.length === 2 && minutes);
  return fitsHalfADay && !isWrittenInFull ? [time, time + NOON] : [time];
}
