import { DAY, HOUR } from '../../rules/time.ts';

// Which automatic backups to keep. No single wrong reading of the clock may cost one.

export const KEPT_FOR = 30 * DAY;
const WEEK = 7 * DAY;
/** A longer gap between backups may be a clock that has jumped ahead, and is not believed at once. */
const LONGEST_GAP = 8 * DAY;
const DAYS_TO_BELIEVE_A_GAP = 3;

export interface Dated {
  madeAt: number;
  /** Counts a folder's backups in the order in which they were made, whatever the clock said. */
  serial: number;
  kind: 'daily' | 'before-upgrade' | 'before-restore';
  id: string;
  /** A hash of the database's location. A backup restored elsewhere makes a second database with the same id. */
  source: string;
  hasPlayers: boolean;
}

export type Owner = Pick<Dated, 'id' | 'source'>;

export const isOf =
  ({ id, source }: Owner) =>
  (copy: Owner): boolean =>
    copy.id === id && copy.source === source;

export const isInFuture = ({ madeAt }: Dated, now: number): boolean => madeAt > now + HOUR;

export const inOrderOfMaking = (one: Dated, other: Dated): number =>
  one.serial - other.serial || one.madeAt - other.madeAt;

const countDays = (copies: Dated[]): number =>
  new Set(copies.map(({ madeAt }) => Math.floor(madeAt / DAY))).size;

/** The date up to which everything stays, since the gap after it may be a wrong clock. */
function doubtedUntil(past: Dated[], now: number): number {
  const dates = [...past.map(({ madeAt }) => madeAt), now].sort((one, other) => one - other);
  const isDoubted = (date: number, index: number): boolean =>
    (dates[index + 1] ?? date) - date > LONGEST_GAP &&
    countDays(past.filter(({ madeAt }) => madeAt > date)) < DAYS_TO_BELIEVE_A_GAP;
  return dates.findLast(isDoubted) ?? Number.NEGATIVE_INFINITY;
}

/** Of a folder's backups, those that the present database may delete. Another database's are left alone. */
export function expiredBackups<Copy extends Dated>(all: Copy[], present: Owner, now: number): Copy[] {
  const related = all
    .filter(({ id, source }) => id === present.id || source === present.source)
    .sort(inOrderOfMaking);
  const past = related.filter((copy) => !isInFuture(copy, now));
  const own = past.filter(isOf(present));
  const newestWithPlayers = own.findLast(({ hasPlayers }) => hasPlayers);
  const doubted = doubtedUntil(past, now);
  const weekOf = ({ madeAt }: Dated): number => Math.floor(madeAt / WEEK);

  function isExpired(copy: Copy): boolean {
    const later = past.filter((other) => inOrderOfMaking(copy, other) < 0);
    if (isInFuture(copy, now)) return countDays(later) >= WEEK / DAY;
    if (copy === newestWithPlayers || copy.madeAt <= doubted) return false;
    if (copy.id !== present.id) {
      // Its database was replaced when the first backup of the next was made. One dated before it had a wrong clock.
      const next = later.find(
        ({ id, source, madeAt }) => source === copy.source && id !== copy.id && madeAt >= copy.madeAt,
      );
      return next !== undefined && now - next.madeAt >= KEPT_FOR;
    }
    if (now - copy.madeAt >= KEPT_FOR) return true;
    const isFirstOfWeek =
      own.find((other) => other.kind === 'daily' && weekOf(other) === weekOf(copy)) === copy;
    return copy.kind === 'daily' && own.includes(copy) && now - copy.madeAt > WEEK && !isFirstOfWeek;
  }

  return related.filter(isExpired);
}

/** Whether a backup may hold someone who was forgotten when the folder's latest serial was this marker's. */
export const mayHold = (copy: Pick<Dated, 'id' | 'serial'>, marker: Pick<Dated, 'id' | 'serial'>): boolean =>
  copy.id === marker.id && copy.serial <= marker.serial;
