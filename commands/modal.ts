import { setTimeout as sleep } from 'node:timers/promises';

/** A modal can only be a first response, so it must come before the defer at two seconds. */
const LOOKUP_TIME = 1200;

/** Null if the store is slow: the modal then opens unchecked, and what is typed is checked as ever. */
export const ifQuick = <Found>(lookup: Promise<Found>): Promise<Found | null> =>
  Promise.race([lookup, sleep(LOOKUP_TIME, null, { ref: false })]);
