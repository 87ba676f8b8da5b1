import { plainSettings } from '../game/settings.ts';
import { parseDuration } from '../input/duration.ts';
import { choose } from '../options.ts';
import { contains, type Range } from '../range.ts';
import { isRefusal, type Refusal } from '../refusal.ts';
import { DAY } from '../time.ts';

export const HINT_STYLES = ['arrows', 'clues', 'none'] as const;

export interface ChannelSettings extends Range {
  hints: (typeof HINT_STYLES)[number];
  /** The wait between one person's guesses. */
  cooldown: number;
}

export const USUAL_SETTINGS: ChannelSettings = { min: 1, max: 1000, hints: 'arrows', cooldown: 0 };

/** What a moderator asked for, unchecked. */
export interface ChannelOptions {
  min?: number;
  max?: number;
  hints?: string;
  cooldown?: string;
}

/** A bare number is seconds here, as it is in Discord's slow mode. */
function parseCooldown(typed: string): number {
  return parseDuration(/\p{L}/u.test(typed) ? typed : `${typed}s`);
}

/** What is not given stays as it was. */
export function resolveChannelSettings(
  options: ChannelOptions,
  earlier: ChannelSettings,
): ChannelSettings | Refusal {
  const range = plainSettings({ min: options.min, max: options.max }, earlier);
  if (isRefusal(range)) return range;
  const hints = choose('hints', options.hints ?? earlier.hints, HINT_STYLES);
  if (isRefusal(hints)) return hints;
  const cooldown = options.cooldown === undefined ? earlier.cooldown : parseCooldown(options.cooldown);
  if (!contains({ min: 0, max: DAY }, cooldown)) return { refused: 'bad-cooldown' };
  return { min: range.min, max: range.max, hints, cooldown };
}
