import type { FormatName } from './options.ts';
import type { Hint, Range } from './range.ts';
import type { RoleProblem } from './role-grants.ts';

export type PostingPermission =
  'ViewChannel' | 'SendMessages' | 'SendMessagesInThreads' | 'EmbedLinks' | 'Connect';

export type MomentRefusal = { option?: 'duration' } & (
  | { refused: 'unreadable-time' | 'needs-time-of-day' | 'time-too-far' }
  | { refused: 'past-time'; at: number }
  | { refused: 'ambiguous-time'; readings: number[]; spellings?: string[] }
  | { refused: 'ambiguous-zone'; choices: string[] }
);

/** One of a channel's tournaments or giveaways, as a menu names it. */
export interface TournamentChoice {
  id: string;
  format: FormatName;
  prize: string | null;
  reward: string | null;
}

/** The action that an entry of such a menu leads to, which is given the tournament's id and `value`. */
export type ChoiceAction = 'guess-in' | 'leave' | 'join' | 'standings' | 'end' | 'reroll-in';

/** Every reason to say no. A refusal is a value, and the move that returns one has changed no game. */
export type Refusal =
  // Guesses
  | { refused: 'not-whole'; range: Range }
  | { refused: 'out-of-range'; guess: number; range: Range; livesLeft: number | null }
  | { refused: 'already-tried'; guess: number; hint: Hint; livesLeft: number }
  | { refused: 'ruled-out'; guess: number; hint: Hint; open: Range }
  | { refused: 'cannot-be'; guess: number }
  | { refused: 'already-missed'; guess: number }
  | { refused: 'other-round' }
  // Setting up
  | { refused: 'bad-option'; option: string; allowed: Range }
  | { refused: 'unknown-choice'; option: string; choices: readonly string[] }
  | { refused: 'too-long'; option: string; limit: number }
  | { refused: 'blank'; option: string }
  | { refused: 'needs-bound'; missing: 'min' | 'max'; given: number; fallback: number }
  | { refused: 'one-number' | 'liar-is-fixed' }
  // Who and where
  | { refused: 'wrong-channel'; channels: string[] }
  | { refused: 'needs-bot'; invite: string }
  | { refused: 'daily-played'; nextAt: number }
  | { refused: 'reminders-full'; most: number }
  | { refused: 'unanswerable' }
  | { refused: 'no-game' | 'old-card' | 'not-yours' | 'blocked' | 'no-channel-left' | 'servers-only' }
  | { refused: 'admins-only' | 'moderators-only' | 'channel-hidden' | 'review-gone' | 'already-shared' }
  | { refused: 'no-daily-post' | 'unreadable-time-of-day' | 'period-needs-points' | 'unknown-command' }
  | { refused: 'slow-down' }
  // Tournaments
  | { refused: 'ambiguous-duration'; minutes: number; months: number }
  | { refused: 'unused-option'; option: string; format: FormatName }
  | { refused: 'needs-lives'; format: FormatName }
  | { refused: 'needs-host-role'; role: string }
  | { refused: 'bad-prize'; problem: RoleProblem }
  | { refused: 'too-many-tournaments'; limit: number }
  | { refused: 'not-entered'; tournament: string }
  | { refused: 'tournament-full'; most: number }
  | { refused: 'not-open'; opensAt: number | null }
  | { refused: 'needs-role'; role: string }
  | { refused: 'bad-duration' | 'channel-busy' | 'already-hosting' | 'too-long-for-host' | 'hosts-only' }
  | { refused: 'no-tournament' | 'tournament-over' | 'already-begun' | 'barred' | 'out-of-lives' }
  | { refused: 'all-played' | 'move-too-long' | 'move-too-long-for-host' | 'others-have-guessed' }
  | { refused: 'needs-two' | 'knockout-needs-posts' | 'no-match' }
  // Giveaways
  | { refused: 'too-new'; what: 'account' | 'member'; at: number }
  | { refused: 'which-one'; choices: TournamentChoice[]; action: ChoiceAction; value?: string }
  | { refused: 'too-many-giveaways'; limit: number }
  | { refused: 'schedule-clash'; format: FormatName; opensAt: number }
  | { refused: 'reward-is-moderators' | 'would-be-over' | 'nothing-to-give' | 'nothing-to-win' }
  | { refused: 'nothing-to-award' | 'nothing-to-reroll' | 'reroll-whom' | 'not-a-winner' | 'not-a-giveaway' }
  | { refused: 'role-is-fixed' | 'longer-than-repeat' | 'nobody-next' }
  // Schedules
  | MomentRefusal
  | { refused: 'too-many-schedules'; limit: number }
  | { refused: 'bad-ping'; problem: 'everyone' | 'host' | 'bot' }
  | { refused: 'overlaps-schedule'; format: FormatName; opensAt: number }
  | { refused: 'schedule-gone' }
  // Game channels
  | { refused: 'bad-role'; problem: RoleProblem }
  | { refused: 'too-many-game-channels'; channels: string[] }
  | { refused: 'cooling-down'; until: number }
  | { refused: 'bad-cooldown' | 'is-game-channel' | 'already-game-channel' | 'has-tournaments' }
  | { refused: 'no-game-channel' | 'number-changed' | 'nothing-to-leave' }
  // Duels
  | { refused: 'already-duelling'; channel: string }
  | { refused: 'duel-self' | 'duel-other-bot' | 'opponent-blocked' | 'opponent-busy' | 'not-your-duel' }
  | { refused: 'own-challenge' | 'challenge-gone' | 'not-accepted' | 'duel-over' | 'already-moved' }
  | { refused: 'guess-due' | 'answer-due' | 'lie-spent' }
  // Seasons
  | { refused: 'no-season' | 'no-last-season' }
  // Moderation
  | { refused: 'cannot-post'; channel: string; missing: PostingPermission[] }
  | { refused: 'cannot-see'; channel: string }
  | { refused: 'too-many-channels'; limit: number }
  | { refused: 'bad-age'; option: string }
  | { refused: 'season-role'; role: string; problem: RoleProblem }
  | { refused: 'timed-out' }
  | { refused: 'unknown-zone' | 'changed-meanwhile' | 'already-answered' | 'old-question' | 'role-gone' }
  | { refused: 'not-a-player' | 'cannot-attach' | 'export-too-large' };

export const isRefusal = (value: unknown): value is Refusal =>
  typeof value === 'object' && value !== null && 'refused' in value;
