import type { FormValues, ItemDescription } from './terms.ts';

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
  item?: ItemDescription;
  /** Whatever is in both is shown as a change. */
  before?: FormValues;
  after?: FormValues;
}

/** Leaves out a person's id, and any reason that was given about them. */
export function lineWithout(line: LogLine, user: string): LogLine {
  const hidden = (id: string | undefined) => (id === user ? undefined : id);
  const cleaned = (values: FormValues | undefined): FormValues | undefined =>
    values && {
      ...values,
      ...(values.player === user && { player: '' }),
      ...(line.player === user && values.reason !== undefined && { reason: '' }),
    };
  const { by, player, before, after } = line;
  return { ...line, by: hidden(by), player: hidden(player), before: cleaned(before), after: cleaned(after) };
}
