import {
  awaitedIn,
  type Duel,
  type DuelResult,
  forBoth,
  historyOf,
  type Lie,
  lieOf,
  type Miss,
  type Pair,
  roundOf,
  type Seat,
} from './duel.ts';

export type PublicStage =
  | { phase: 'guessing'; deadline: number; awaited: Seat[] }
  | { phase: 'answering'; deadline: number; awaited: Seat[]; guesses: Pair<number> }
  | {
      phase: 'over';
      result: DuelResult;
      /** The last round's guesses, if both were in. */
      guesses: Pair<number> | null;
      secrets: Pair<number>;
      /** The false hint that each seat gave. */
      lies: Pair<Lie | null>;
    };

/** What anyone may know: until the end, nothing here gives away a secret, a move made alone or a lie. */
export interface PublicView {
  round: number;
  /** Each seat's guesses, with what the other said of them. */
  histories: Pair<Miss[]>;
  stage: PublicStage;
}

export interface PrivateView {
  secret: number;
  /** Their own lie, once its round's hints are out. */
  lie: Lie | null;
}

function publicStage(duel: Duel): PublicStage {
  const { stage, secrets } = duel;
  const awaited = awaitedIn(duel);
  if (stage.phase === 'guessing') return { phase: 'guessing', deadline: stage.deadline, awaited };
  if (stage.phase === 'answering') {
    return { phase: 'answering', deadline: stage.deadline, awaited, guesses: stage.guesses };
  }
  const [first, second] = stage.guesses;
  return {
    phase: 'over',
    result: stage.result,
    guesses: first === null || second === null ? null : [first, second],
    secrets,
    lies: forBoth((seat) => lieOf(duel, seat)),
  };
}

export const publicView = (duel: Duel): PublicView => ({
  round: roundOf(duel),
  histories: forBoth((seat) => historyOf(duel, seat)),
  stage: publicStage(duel),
});

export const privateView = (duel: Duel, seat: Seat): PrivateView => ({
  secret: duel.secrets[seat],
  lie: lieOf(duel, seat),
});
