import type { Dice } from '../dice.ts';
import type { Turn } from '../game/turn.ts';
import {
  afterHint,
  type Hunt,
  newHunt,
  type Person,
  type Share,
  sharesAtFind,
  sharesWithout,
} from '../hunt.ts';
import type { MovingRole, Removal } from '../role-grants.ts';
import { passRoleTo, roleWithout } from '../role-grants.ts';
import { isRankedRange } from '../scoring/points.ts';
import { MISSES_FOR_A_CLUE, openAfterClue } from './clues.ts';
import type { ChannelTerms } from './terms.ts';

/** The number that a game channel is hunting now. */
export interface CurrentNumber {
  /** Counts the channel's numbers, from 1. */
  count: number;
  terms: ChannelTerms;
  hunt: Hunt;
  /** Null until its card is out. No guess counts before then. */
  openedAt: number | null;
  misses: number;
  clues: number;
}

export interface PaidShare extends Share {
  /** Whether the season will take no more of their points from game channels today. */
  isSeasonFull: boolean;
}

/** A number that is no longer secret. */
export interface Find {
  secret: number;
  salt: string;
  /** Null if the channel was closed first, or the finder has since been removed. */
  finder: Person | null;
  shares: PaidShare[];
  guesses: number;
}

/** A game that never ends. Closed, it keeps who holds its role, in case it is opened again. */
export interface GameChannel {
  /** For the next number. */
  terms: ChannelTerms;
  current: CurrentNumber | null;
  last: Find | null;
  movingRole: MovingRole;
  /** Of whoever started it. */
  language: string;
  /** Counts its messages, so that only the latest is posted. */
  posts: number;
  /** Its live card, and the one before if that has yet to lose its buttons. */
  messageId: string | null;
  oldMessageId: string | null;
}

const newNumber = (terms: ChannelTerms, count: number, dice: Dice): CurrentNumber => ({
  count,
  terms,
  hunt: newHunt(terms, dice),
  openedAt: null,
  misses: 0,
  clues: 0,
});

/** The live card makes way for a new message. */
const withNewPost = (game: GameChannel): GameChannel => ({
  ...game,
  posts: game.posts + 1,
  messageId: null,
  oldMessageId: game.messageId ?? game.oldMessageId,
});

export function openGame(
  earlier: GameChannel | null,
  terms: ChannelTerms,
  movingRole: MovingRole,
  language: string,
  dice: Dice,
): GameChannel {
  if (earlier?.current) return { ...earlier, terms, movingRole };
  const posts = (earlier?.posts ?? 0) + 1;
  return {
    terms,
    movingRole,
    language,
    current: newNumber(terms, 1, dice),
    last: null,
    posts,
    messageId: null,
    oldMessageId: null,
  };
}

export function closeGame(game: GameChannel, { hunt, misses }: CurrentNumber): GameChannel {
  const last = { secret: hunt.secret, salt: hunt.salt, finder: null, shares: [], guesses: misses };
  return withNewPost({ ...game, current: null, last });
}

export function afterMiss(game: GameChannel, before: CurrentNumber, turn: Turn, person: Person): GameChannel {
  const current = { ...before, misses: before.misses + 1 };
  const { terms, hunt } = current;
  if (terms.hints === 'arrows') {
    return {
      ...game,
      current: { ...current, hunt: afterHint(hunt, turn, isRankedRange(terms) ? person : null) },
    };
  }
  const clues = current.clues + 1;
  const isClueDue = terms.hints === 'clues' && current.misses % MISSES_FOR_A_CLUE === 0;
  const open = isClueDue && openAfterClue(hunt.open, hunt.secret, clues);
  return open
    ? withNewPost({ ...game, current: { ...current, clues, hunt: { ...hunt, open } } })
    : { ...game, current };
}

/** Without arrows nobody else can earn, so the finder gets the whole. */
export function sharesOfFind({ terms, hunt }: CurrentNumber, finder: Person): Share[] {
  if (!isRankedRange(terms)) return [];
  return sharesAtFind(terms.hints === 'arrows' ? hunt : { open: terms, shares: [] }, finder);
}

export function afterFind(
  game: GameChannel,
  current: CurrentNumber,
  finder: Person,
  shares: PaidShare[],
  dice: Dice,
): GameChannel {
  const { secret, salt } = current.hunt;
  return withNewPost({
    ...game,
    current: newNumber(game.terms, current.count + 1, dice),
    last: { secret, salt, finder, shares, guesses: current.misses + 1 },
    movingRole: passRoleTo(game.movingRole, finder.user),
  });
}

export function gameWithout(game: GameChannel, removal: Removal): GameChannel {
  const { current, last } = game;
  const { isGone } = removal;
  return {
    ...game,
    current: current && {
      ...current,
      hunt: { ...current.hunt, shares: sharesWithout(current.hunt.shares, isGone) },
    },
    last: last && {
      ...last,
      finder: last.finder && !isGone(last.finder.user) ? last.finder : null,
      shares: sharesWithout(last.shares, isGone),
    },
    movingRole: roleWithout(game.movingRole, removal),
  };
}

/** For a card that has had its last edit, or was deleted. The game cannot be played by buttons without one, so it is posted again. */
export function gameWithoutCard(game: GameChannel, messageId: string): GameChannel {
  if (game.oldMessageId === messageId) return { ...game, oldMessageId: null };
  return game.messageId === messageId
    ? { ...game, messageId: null, last: null, posts: game.posts + 1 }
    : game;
}
