import * as z from 'zod/mini';
import { type FormValues, formValuesSchema, itemDescriptionSchema } from './form-values.ts';
import { text } from './schema.ts';

const LOG_EVENTS = [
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
  'won',
  'lost-channel',
  'no-channel-left',
  'skipped-late',
  'skipped-busy',
  'passed-organiser',
  'passed-blocked',
  'passed-gone',
  'passed-no-role',
  'rests',
] as const;

/** One line of a server's log channel. */
export const logLineSchema = z.object({
  event: z.enum(LOG_EVENTS),
  /** The moderator, unless it happened by itself. */
  by: z.optional(text),
  player: z.optional(text),
  players: z.optional(z.array(text)),
  item: z.optional(itemDescriptionSchema),
  /** Whatever is in both is shown as a change. */
  before: z.optional(formValuesSchema),
  after: z.optional(formValuesSchema),
});
export type LogLine = z.infer<typeof logLineSchema>;

/** Leaves out a person's id, and any reason that was given about them. */
export function lineWithout(line: LogLine, user: string): LogLine {
  const hidden = (id: string | undefined) => (id === user ? undefined : id);
  const cleaned = (values: FormValues | undefined): FormValues | undefined =>
    values && {
      ...values,
      ...(values.player === user && { player: '' }),
      ...(line.player === user && values.reason !== undefined && { reason: '' }),
    };
  const people = { by: hidden(line.by), player: hidden(line.player) };
  const players = line.players?.map((id) => hidden(id) ?? '');
  return { ...line, ...people, players, before: cleaned(line.before), after: cleaned(line.after) };
}

/** For something in a channel that not everyone can view. */
export function lineWithoutReward(line: LogLine): LogLine {
  const without = ({ reward: _hidden, ...rest }: FormValues = {}): FormValues => rest;
  return { ...line, before: without(line.before), after: without(line.after) };
}
