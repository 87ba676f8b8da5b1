import { HOUR, MINUTE } from './time.ts';

/** An outage this long cancels a game. */
export const LONGEST_OUTAGE = HOUR;
/** The most time that a clock is given again after an outage, however long its round. */
const LONGEST_RESTART = HOUR;
/** When an outage began is not recorded. It is assumed to be when the clock started, or this long before its deadline. */
const LONGEST_LOOK_BACK = 10 * MINUTE;

/** A time limit that runs only while people can play: a duel's move, a lobby, or a race's round. */
export interface Clock {
  deadline: number;
  /** The time that players must have without a break. */
  length: number;
  /** False until a card has shown it, and again after an outage. Nobody can run out of time then. */
  isRunning: boolean;
}

export const newClock = (deadline: number, length: number, isRunning: boolean): Clock => ({
  deadline,
  length: Math.min(length, LONGEST_RESTART),
  isRunning,
});

/** The deadline of a clock that a card starts at this moment. */
export const deadlineFrom = ({ deadline, length }: Clock, shownAt: number): number =>
  Math.max(deadline, shownAt + length);

const givesUpAt = ({ deadline, length }: Clock): number =>
  deadline - Math.min(length, LONGEST_LOOK_BACK) + LONGEST_OUTAGE;

/** When the clock next needs to be looked at. */
export const dueAt = (clock: Clock): number => (clock.isRunning ? clock.deadline : givesUpAt(clock));

/** `expired`: time ran out fairly. `interrupted`: a short outage restarts it. `abandoned`: a long one cancels the game.
 * `playableSince` is when the server's latest outage ended, or null during one. */
export function readClock(
  clock: Clock,
  now: number,
  playableSince: number | null,
): 'waiting' | 'interrupted' | 'expired' | 'abandoned' {
  if (playableSince === null) return 'waiting';
  if (!clock.isRunning) return now < givesUpAt(clock) ? 'waiting' : 'abandoned';
  if (playableSince >= givesUpAt(clock)) return 'abandoned';
  if (playableSince > clock.deadline - clock.length) return 'interrupted';
  return now < clock.deadline ? 'waiting' : 'expired';
}
