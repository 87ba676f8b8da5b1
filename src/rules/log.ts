import type { Described, Terms } from './terms.ts';

export const LOG_EVENTS = [
  'started',
  'changed',
  'stopped',
  'awarded',
  'begun',
  'skipped',
  'rerolled',
  'blocked',
  'unblocked',
  'adjusted',
  'reset-player',
  'reset-server',
  'stopped-empty',
  'stopped-host',
  'stopped-role',
  'stopped-channel',
  'stopped-outage',
  'rests',
] as const;

/** One line of a server's log channel. */
export interface LogLine {
  event: (typeof LOG_EVENTS)[number];
  /** The moderator, unless it happened by itself. */
  by?: string;
  player?: string;
  item?: Described;
  /** Whatever is in both is shown as a change. */
  before?: Terms;
  after?: Terms;
}
