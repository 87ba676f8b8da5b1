import { DAY, HOUR, MINUTE } from '../time.ts';

const NOON = 12 * HOUR;
/** `20.30` is a time, but `20.10` could as well be a date. */
const CLOCK = /^(\d\d?)(?:(?:[:h]|\.(?!0[1-9]|1[0-2]))([0-5]\d)(?::00)?)? ?(am?|pm?|h|oclock)?$/;
/** The first and the last hour that each part of the day can hold. */
const PARTS_OF_DAY = { morning: [1, 11], afternoon: [12, 20], evening: [17, 23] } as const;

/** What a time of day can mean, as time since midnight: nothing, one time, or two. */
export function timesMeant(text: string, twelveHourClock: boolean): number[] {
  for (const [part, [first, last]] of Object.entries(PARTS_OF_DAY)) {
    if (!text.endsWith(` ${part}`)) continue;
    const times = timesMeant(text.slice(0, -part.length - 1), false);
    const eitherHalf = new Set(times.flatMap((time) => [time, time + NOON]));
    return [...eitherHalf].filter((time) => time >= first * HOUR && time < (last + 1) * HOUR);
  }
  if (text === 'noon' || text === 'midday') return [NOON];
  if (text === 'midnight') return [0, DAY];
  const [, hours, minutes, suffix = ''] = CLOCK.exec(text) ?? [];
  const hour = Number(hours);
  if (hours === undefined || hour > 23) return [];
  const time = hour * HOUR + Number(minutes ?? 0) * MINUTE;
  const fitsHalfADay = hour >= 1 && hour <= 12;
  if (/^[ap]/.test(suffix)) {
    return fitsHalfADay ? [(time % NOON) + (suffix.startsWith('p') ? NOON : 0)] : [];
  }
  // Only a 24-hour clock is written `08:30` or `8h30`. Both kinds of clock are written `10:30`.
  const isWrittenInFull =
    text.includes('h') || hours.startsWith('0') || (hours.length === 2 && minutes && !twelveHourClock);
  return fitsHalfADay && !isWrittenInFull ? [time, time + NOON] : [time];
}
