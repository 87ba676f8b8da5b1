import * as z from 'zod/mini';
import type { Dice } from './dice.ts';
import { NOBODY } from './duel/match.ts';
import { type FormValues, readOptions } from './form-values.ts';
import { settingsWithoutLiar } from './game/settings.ts';
import {
  afterHint,
  commitmentOf,
  huntSchema,
  type IsGone,
  newHunt,
  revealedSchema,
  type Share,
  shareSchema,
  sharesAtFind,
  sharesWithout,
} from './hunt.ts';
import { parseDuration } from './input/duration.ts';
import { OPTIONS } from './options.ts';
import { contains, type Range, rangeSchema, sizeOf, type Turn } from './range.ts';
import { isRefusal, type Refusal } from './refusal.ts';
import { type MovingRole, movingRoleSchema, passRoleTo, roleWithout } from './role-grants.ts';
import {
  flag,
  int,
  type Location,
  locationSchema,
  maybeInt,
  type Person,
  personSchema,
  text,
} from './schema.ts';
import { isRankedRange } from './scoring.ts';
import { DAY } from './time.ts';

const channelSettingsSchema = z.extend(rangeSchema, {
  hints: z.enum(OPTIONS.hints.choices),
  /** The wait between one person's guesses. */
  cooldown: int,
});
type ChannelSettings = z.infer<typeof channelSettingsSchema>;

const USUAL_RANGE: Range = { min: 1, max: 1000 };

/** Parses a cooldown. A bare number is seconds, as in Discord's slow mode. */
const parseCooldown = (typed: string): number =>
  parseDuration(/\p{L}/u.test(typed) ? typed.toLowerCase() : `${typed}s`);

export function channelSettingsFrom(values: FormValues): ChannelSettings | Refusal {
  const options = readOptions(['min', 'max', 'hints'], values);
  if (isRefusal(options)) return options;
  const range = settingsWithoutLiar(options, USUAL_RANGE);
  if (isRefusal(range)) return range;
  const cooldown = parseCooldown(values.cooldown || '0');
  if (!contains({ min: 0, max: DAY }, cooldown)) return { refused: 'bad-cooldown' };
  return { min: range.min, max: range.max, hints: options.hints ?? 'arrows', cooldown };
}

export const MISSES_FOR_A_CLUE = 10;

/** The first clues, in order. Each later clue halves the range again. */
const FIRST_CLUES = ['parity', 'half', 'half', 'digit'] as const;

const kindOfClue = (count: number) => FIRST_CLUES[count - 1] ?? 'half';

export function cluesTo(secret: number, count: number) {
  const revealed = FIRST_CLUES.slice(0, count);
  return {
    latest: count > 0 ? kindOfClue(count) : null,
    isOdd: revealed.includes('parity') ? secret % 2 !== 0 : null,
    lastDigit: revealed.includes('digit') ? Math.abs(secret) % 10 : null,
  };
}
/** What the clues have revealed so far, apart from narrowing the range. */
type Clues = ReturnType<typeof cluesTo>;

export const fitsClues = (guess: number, { isOdd, lastDigit }: Clues): boolean =>
  (isOdd === null || isOdd === (guess % 2 !== 0)) &&
  (lastDigit === null || lastDigit === Math.abs(guess) % 10);

/** Returns the range left after clue number `count`, or null if another clue would nearly give the number away. */
export function openAfterClue(open: Range, secret: number, count: number): Range | null {
  if (sizeOf(open) <= 4) return null;
  if (kindOfClue(count) !== 'half') return open;
  const middle = Math.floor((open.min + open.max) / 2);
  return secret <= middle ? { min: open.min, max: middle } : { min: middle + 1, max: open.max };
}

/** The number that a game channel is hunting now. */
const currentNumberSchema = z.object({
  /** Counts the channel's numbers, from 1. */
  count: int,
  settings: channelSettingsSchema,
  hunt: huntSchema,
  /** When guessing opened, or null until its card is posted. No guess counts before then. */
  openedAt: maybeInt,
  misses: int,
  lastMiss: z._default(z.nullable(z.extend(personSchema, { guess: int })), null),
  clues: int,
});
export type CurrentNumber = z.infer<typeof currentNumberSchema>;

const paidShareSchema = z.extend(shareSchema, {
  /** Whether the season will take no more of their points from game channels today. */
  isSeasonFull: flag,
});
export type PaidShare = z.infer<typeof paidShareSchema>;

/** A number that is no longer secret. */
const findSchema = z.extend(revealedSchema, {
  /** Null if the channel was closed first, or the finder has since been removed. */
  finder: z.nullable(personSchema),
  shares: z.array(paidShareSchema),
  guesses: int,
});
export type Find = z.infer<typeof findSchema>;

const REMEMBERED_NUMBERS = 5;

/** A channel's endless game. Once closed, the record still keeps who holds its role, in case it is reopened. */
export const gameChannelSchema = z.extend(locationSchema, {
  /** The settings for the next number. */
  settings: channelSettingsSchema,
  current: z.nullable(currentNumberSchema),
  last: z.nullable(findSchema),
  /** The latest numbers that were found, for their cards to show as they are retired. */
  found: z.array(z.extend(revealedSchema, { count: int })),
  /** When it was opened. */
  since: int,
  movingRole: movingRoleSchema,
  /** The language of whoever started it. */
  language: text,
});
export type GameChannel = z.infer<typeof gameChannelSchema>;

const newNumber = (settings: ChannelSettings, count: number, dice: Dice): CurrentNumber => ({
  count,
  settings,
  hunt: newHunt(settings, dice),
  openedAt: null,
  misses: 0,
  lastMiss: null,
  clues: 0,
});

export function openGame(
  earlier: GameChannel | null,
  settings: ChannelSettings,
  movingRole: MovingRole,
  origin: Location & { language: string },
  { dice, now }: { dice: Dice; now: number },
): GameChannel {
  if (earlier?.current) return { ...earlier, settings, movingRole };
  const current = newNumber(settings, 1, dice);
  return { ...origin, settings, movingRole, current, last: null, found: [], since: now };
}

function withFound({ found }: GameChannel, { count, hunt }: CurrentNumber): GameChannel['found'] {
  return [...found, { count, secret: hunt.secret, salt: hunt.salt }].slice(-REMEMBERED_NUMBERS);
}

export function closeGame(game: GameChannel, current: CurrentNumber): GameChannel {
  const { hunt, misses } = current;
  const last = { secret: hunt.secret, salt: hunt.salt, finder: null, shares: [], guesses: misses };
  return { ...game, current: null, last, found: withFound(game, current) };
}

export function afterMiss(game: GameChannel, before: CurrentNumber, turn: Turn, person: Person): GameChannel {
  const current = { ...before, misses: before.misses + 1, lastMiss: { ...person, guess: turn.guess } };
  const { settings, hunt } = current;
  if (settings.hints === 'arrows') {
    const earner = isRankedRange(settings) ? person : null;
    return { ...game, current: { ...current, hunt: afterHint(hunt, turn, earner) } };
  }
  const clues = current.clues + 1;
  const isClueDue = settings.hints === 'clues' && current.misses % MISSES_FOR_A_CLUE === 0;
  const open = isClueDue && openAfterClue(hunt.open, hunt.secret, clues);
  return open ? { ...game, current: { ...current, clues, hunt: { ...hunt, open } } } : { ...game, current };
}

/** Returns the points that each player earns at a find. Without arrow hints, the finder gets them all. */
export function sharesOfFind({ settings, hunt }: CurrentNumber, finder: Person): Share[] {
  if (!isRankedRange(settings)) return [];
  return sharesAtFind(settings.hints === 'arrows' ? hunt : { open: settings, shares: [] }, finder);
}

export function afterFind(
  game: GameChannel,
  current: CurrentNumber,
  finder: Person,
  shares: PaidShare[],
  dice: Dice,
): GameChannel {
  const { secret, salt } = current.hunt;
  return {
    ...game,
    current: newNumber(game.settings, current.count + 1, dice),
    last: { secret, salt, finder, shares, guesses: current.misses + 1 },
    found: withFound(game, current),
    movingRole: passRoleTo(game.movingRole, finder.user),
  };
}

export function gameWithout(game: GameChannel, isGone: IsGone): GameChannel {
  const { current, last } = game;
  return {
    ...game,
    current: current && {
      ...current,
      lastMiss:
        current.lastMiss && isGone(current.lastMiss.user)
          ? { ...current.lastMiss, ...NOBODY }
          : current.lastMiss,
      hunt: { ...current.hunt, shares: sharesWithout(current.hunt.shares, isGone) },
    },
    last: last && {
      ...last,
      finder: last.finder && !isGone(last.finder.user) ? last.finder : null,
      shares: sharesWithout(last.shares, isGone),
    },
    movingRole: roleWithout(game.movingRole, isGone),
  };
}

export const CLOSING_CARD = 'closed';

/** Names the current card after its commitment: one per number and clue. A closed game's card reveals its number. */
export const cardNameOf = ({ current, last }: GameChannel): string =>
  current ? `${commitmentOf(current.hunt)}.${current.clues}` : `${CLOSING_CARD}.${last?.salt}`;

export const commitmentInName = (card: string): string | null => /^[0-9a-f]{64}/.exec(card)?.[0] ?? null;

export const withGuessingOpen = (game: GameChannel, at: number): GameChannel =>
  game.current?.openedAt === null ? { ...game, current: { ...game.current, openedAt: at } } : game;
