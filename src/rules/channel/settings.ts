import { plainSettings } from '../game/settings.ts';
import { parseDuration } from '../input/duration.ts';
import { choose } from '../options.ts';
import { contains, type Range } from '../range.ts';
import { isRefusal, type Refusal } from '../refusal.ts';
import { numberIn, type Terms } from '../terms.ts';
import { DAY } from '../time.ts';

export const HINT_STYLES = ['arrows', 'clues', 'none'] as const;

export interface ChannelSettings extends Range {
  hints: (typeof HINT_STYLES)[number];
  /** The wait between one person's guesses. */
  cooldown: number;
}

const USUAL_SETTINGS: ChannelSettings = { min: 1, max: 1000, hints: 'arrows', cooldown: 0 };

/** A bare number is seconds here, as it is in Discord's slow mode. */
const parseCooldown = (typed: string): number =>
  parseDuration(/\p{L}/u.test(typed) ? typed.toLowerCase() : `${typed}s`);

export function channelSettingsFrom(terms: Terms): ChannelSettings | Refusal {
  const range = plainSettings({ min: numberIn(terms.min), max: numberIn(terms.max) }, USUAL_SETTINGS);
  if (isRefusal(range)) return range;
  const hints = choose('hints', terms.hints || USUAL_SETTINGS.hints, HINT_STYLES);
  if (isRefusal(hints)) return hints;
  const cooldown = parseCooldown(terms.cooldown || '0');
  if (!contains({ min: 0, max: DAY }, cooldown)) return { refused: 'bad-cooldown' };
  return { min: range.min, max: range.max, hints, cooldown };
}
