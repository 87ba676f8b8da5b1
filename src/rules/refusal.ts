import type { FormatName } from './options.ts';
import type { Hint, Range } from './range.ts';
import type { RoleProblem } from './role-grants.ts';

export type PostingPermission =
  'ViewChannel' | 'SendMessages' | 'SendMessagesInThreads' | 'EmbedLinks' | 'Connect';

export type MomentRefusal = { option?: 'duration' } & (
  | { refused: 'unreadable-time' }
  | { refused: 'past-time'; at: number }
  | { refused: 'ambiguous-time'; readings: number[]; spellings?: string[] }
  | { refused: 'ambiguous-zone'; choices: string[] }
  | { refused: 'needs-time-of-day' }
  | { refused: 'time-too-far' }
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
  | { refused: 'one-number' }
  | { refused: 'needs-bound'; missing: 'min' | 'max'; given: number; fallback: number }
  | { refused: 'liar-is-fixed' }
  // Who and where
  | { refused: 'no-game' }
  | { refused: 'old-card' }
  | { refused: 'not-yours' }
  | { refused: 'blocked' }
  | { refused: 'wrong-channel'; channels: string[] }
  | { refused: 'no-channel-left' }
  | { refused: 'servers-only' }
  | { refused: 'needs-bot'; invite: string }
  | { refused: 'admins-only' }
  | { refused: 'moderators-only' }
  | { refused: 'channel-hidden' }
  | { refused: 'daily-played'; nextAt: number }
  | { refused: 'review-gone' }
  | { refused: 'already-shared' }
  | { refused: 'no-daily-post' }
  | { refused: 'reminders-full'; most: number }
  | { refused: 'unreadable-time-of-day' }
  | { refused: 'period-needs-points' }
  | { refused: 'unknown-command' }
  | { refused: 'unanswerable' }
  | { refused: 'slow-down' }
  // Tournaments
  | { refused: 'bad-duration' }
  | { refused: 'ambiguous-duration'; minutes: number; months: number }
  | { refused: 'unused-option'; option: string; format: FormatName }
  | { refused: 'needs-lives'; format: FormatName }
  | { refused: 'channel-busy' }
  | { refused: 'needs-host-role'; role: string }
  | { refused: 'already-hosting' }
  | { refused: 'too-long-for-host' }
  | { refused: 'bad-prize'; problem: RoleProblem }
  | { refused: 'too-many-tournaments'; limit: number }
  | { refused: 'hosts-only' }
  | { refused: 'no-tournament' }
  | { refused: 'not-entered'; tournament: string }
  | { refused: 'tournament-over' }
  | { refused: 'tournament-full'; most: number }
  | { refused: 'already-begun' }
  | { refused: 'barred' }
  | { refused: 'not-open'; opensAt: number | null }
  | { refused: 'out-of-lives' }
  | { refused: 'all-played' }
  | { refused: 'needs-role'; role: string }
  | { refused: 'move-too-long' }
  | { refused: 'move-too-long-for-host' }
  | { refused: 'others-have-guessed' }
  | { refused: 'needs-two' }
  | { refused: 'knockout-needs-posts' }
  | { refused: 'no-match' }
  // Giveaways
  | { refused: 'reward-is-moderators' }
  | { refused: 'too-new'; what: 'account' | 'member'; at: number }
  | { refused: 'would-be-over' }
  | { refused: 'nothing-to-give' }
  | { refused: 'nothing-to-win' }
  | { refused: 'nothing-to-award' }
  | { refused: 'nothing-to-reroll' }
  | { refused: 'reroll-whom' }
  | { refused: 'not-a-winner' }
  | { refused: 'which-one'; choices: TournamentChoice[]; action: ChoiceAction; value?: string }
  | { refused: 'too-many-giveaways'; limit: number }
  | { refused: 'not-a-giveaway' }
  | { refused: 'role-is-fixed' }
  | { refused: 'longer-than-repeat' }
  | { refused: 'schedule-clash'; format: FormatName; opensAt: number }
  | { refused: 'nobody-next' }
  // Schedules
  | MomentRefusal
  | { refused: 'too-many-schedules'; limit: number }
  | { refused: 'bad-ping'; problem: 'everyone' | 'host' | 'bot' }
  | { refused: 'overlaps-schedule'; format: FormatName; opensAt: number }
  | { refused: 'schedule-gone' }
  // Game channels
  | { refused: 'bad-cooldown' }
  | { refused: 'bad-role'; problem: RoleProblem }
  | { refused: 'is-game-channel' }
  | { refused: 'already-game-channel' }
  | { refused: 'has-tournaments' }
  | { refused: 'too-many-game-channels'; channels: string[] }
  | { refused: 'no-game-channel' }
  | { refused: 'number-changed' }
  | { refused: 'cooling-down'; until: number }
  | { refused: 'nothing-to-leave' }
  // Duels
  | { refused: 'duel-self' }
  | { refused: 'duel-other-bot' }
  | { refused: 'opponent-blocked' }
  | { refused: 'already-duelling'; channel: string }
  | { refused: 'opponent-busy' }
  | { refused: 'not-your-duel' }
  | { refused: 'own-challenge' }
  | { refused: 'challenge-gone' }
  | { refused: 'not-accepted' }
  | { refused: 'duel-over' }
  | { refused: 'already-moved' }
  | { refused: 'guess-due' }
  | { refused: 'answer-due' }
  | { refused: 'lie-spent' }
  // Seasons
  | { refused: 'no-season' }
  | { refused: 'no-last-season' }
  // Moderation
  | { refused: 'unknown-zone' }
  | { refused: 'cannot-post'; channel: string; missing: PostingPermission[] }
  | { refused: 'cannot-see'; channel: string }
  | { refused: 'too-many-channels'; limit: number }
  | { refused: 'bad-age'; option: string }
  | { refused: 'changed-meanwhile' }
  | { refused: 'already-answered' }
  | { refused: 'old-question' }
  | { refused: 'season-role'; role: string; problem: RoleProblem }
  | { refused: 'timed-out' }
  | { refused: 'role-gone' }
  | { refused: 'not-a-player' }
  | { refused: 'cannot-attach' }
  | { refused: 'export-too-large' };

export const isRefusal = (value: unknown): value is Refusal =>
  typeof value === 'object' && value !== null && 'refused' in value;
