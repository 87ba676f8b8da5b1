import type { Dice } from '../../dice.ts';
import type { Ending, Game, Progress } from '../../game/game.ts';
import type { GameSettings } from '../../game/settings.ts';
import type { Turn } from '../../game/turn.ts';
import type { Hunt } from '../../hunt.ts';
import type { Refusal } from '../../refusal.ts';

/** What a format may know of its tournament. */
export interface FormatState {
  setup: GameSettings;
  rounds: number;
  /** The round that everyone is playing, where they play together. */
  round: number;
  hunt: Hunt | null;
  scoring: 'first' | 'shared';
}

/** The part of an entrant that a format owns. */
export interface Scorecard {
  /** Lower is better in every format, so one index ranks them all. */
  cost: number;
  /** Whether they have done anything that could win. */
  scored: boolean;
  /** The round that `game` belongs to. */
  round: number;
  game: Game | null;
  /** Their one guess, in a format that allows only one. */
  pick: number | null;
}

/** What an entrant may see of their own play. */
export interface Position {
  round: number;
  progress: Progress | null;
  /** `spent` lasts until the next round; `finished` is for good. */
  status: 'playing' | 'spent' | 'finished';
}

export interface Play {
  scorecard: Scorecard;
  round: number;
  /** These three are null where the format tells the entrant no such thing. */
  turn: Turn | null;
  progress: Progress | null;
  ending: Ending | null;
}

/** What a host may choose in a format, and how it is shown. */
export interface Format {
  defaults: { rounds: number; max: number; duration: number };
  unusedOptions: readonly ('rounds' | 'min' | 'max' | 'lives' | 'scoring')[];
  /** How long people have to enter before it begins. Null where play opens at once. */
  lobby: number | null;
  allowsUnlimitedLives: boolean;
  /** Public rounds that each last `duration` and go to the first right guess. */
  playedTogether: boolean;
  /** One secret for all, whose commitment is published. */
  sharedSecret: boolean;
  /** The order of entrants would give the secret away, so it is kept back until the end. */
  hiddenStandings: boolean;
}

/** A format that is played in rounds of guesses, which is every one but the knockout. */
export interface RoundsFormat extends Format {
  startingCost(state: FormatState): number;
  position(state: FormatState, scorecard: Scorecard): Position;
  /** Called only while the position's status is `playing`. */
  play(state: FormatState, scorecard: Scorecard, guess: number, dice: Dice): Play | Refusal;
}

export function sharedSecretOf({ hunt }: FormatState): number {
  if (!hunt) throw new Error('This tournament has no shared secret.');
  return hunt.secret;
}
