import { createHash } from 'node:crypto';
import type { Dice } from '../dice.ts';
import type { Range } from '../range.ts';
import type { PrizeObstacle } from '../refusal.ts';
import { SECOND } from '../time.ts';
import { FORMATS } from './formats/index.ts';
import type { Plan } from './plan.ts';

const LOBBY = 30 * SECOND;
export const BREAK = 5 * SECOND;
/** However many people join, the card is edited at most this often. */
const CARD_EDIT_GAP = 3 * SECOND;
/** The card is the reply to the host. If that has not been seen to arrive by now, it is posted instead. */
const CARD_GRACE = 10 * SECOND;

export interface Reveal {
  round: number;
  secret: number;
  salt: string;
}

/** Something still to be said in the channel. Each is stored with its cause, so a crash loses none. */
export type Notice =
  | { kind: 'round-opened'; round: number; deadline: number; seal: string | null }
  | { kind: 'round-ended'; reveal: Reveal; winner: string | null }
  | { kind: 'finished' };

export type PrizeState = 'offered' | 'due' | 'granted' | 'unclaimed' | 'refused' | PrizeObstacle;

/** The life cycle of every format: [lobby →] open [→ break → open …] → judging → over. */
export interface Tournament extends Plan {
  id: string;
  place: string;
  channel: string;
  /** Null once the host has asked to be forgotten. */
  host: string | null;
  phase: 'lobby' | 'open' | 'break' | 'judging' | 'over';
  round: number;
  openedAt: number;
  /** When this phase ends. */
  deadline: number;
  /** `open` is what everyone's public verdicts have left. */
  shared: { secret: number; salt: string; open: Range } | null;
  revealed: Reveal | null;
  entrants: number;
  /** Entrants who have ever guessed, and those who are out of lives this round. */
  guessers: number;
  spent: number;
  /** Counts entries and changes of score, to say who got there first. */
  turns: number;
  endedEarly: boolean;
  champion: { user: string; titled: boolean } | null;
  prize: { role: string; state: PrizeState; winner: string | null } | null;
  notices: Notice[];
  card: string | null;
  cardDueAt: number | null;
  /** A newer tournament has the channel, so this one goes once it owes nothing. */
  replaced: boolean;
}

export const isRunning = ({ phase }: Pick<Tournament, 'phase'>): boolean =>
  phase !== 'judging' && phase !== 'over';

export const sealOf = ({ secret, salt }: { secret: number; salt: string }): string =>
  createHash('sha256').update(`${secret}:${salt}`).digest('hex');

function drawShared({ format, setup }: Plan, dice: Dice): Tournament['shared'] {
  if (!FORMATS[format].sharedSecret) return null;
  return { secret: dice.secret(setup), salt: dice.salt(), open: { min: setup.min, max: setup.max } };
}

type Venue = Pick<Tournament, 'id' | 'place' | 'channel' | 'host'> & { prizeRole: string | null };

export function newTournament(
  plan: Plan,
  { prizeRole, ...venue }: Venue,
  now: number,
  dice: Dice,
): Tournament {
  const { playedTogether } = FORMATS[plan.format];
  return {
    ...plan,
    ...venue,
    phase: playedTogether ? 'lobby' : 'open',
    round: 1,
    openedAt: now,
    deadline: now + (playedTogether ? LOBBY : plan.duration),
    shared: drawShared(plan, dice),
    revealed: null,
    entrants: 0,
    guessers: 0,
    spent: 0,
    turns: 0,
    endedEarly: false,
    champion: null,
    prize: prizeRole === null ? null : { role: prizeRole, state: 'offered', winner: null },
    notices: [],
    card: null,
    cardDueAt: now + CARD_GRACE,
    replaced: false,
  };
}

export const staleCard = (tournament: Tournament, now: number): Tournament => ({
  ...tournament,
  cardDueAt: tournament.cardDueAt ?? now + CARD_EDIT_GAP,
});

export function announce(tournament: Tournament, notice: Notice, now: number): Tournament {
  return staleCard({ ...tournament, notices: [...tournament.notices, notice] }, now);
}

/** Guesses count from the time that was announced, and the round lasts in full even if the bot was late. */
export function openRound(tournament: Tournament, now: number): Tournament {
  const openedAt = Math.min(tournament.deadline, now);
  const { round, shared } = tournament;
  const deadline = now + tournament.duration;
  const notice: Notice = { kind: 'round-opened', round, deadline, seal: shared && sealOf(shared) };
  return announce({ ...tournament, phase: 'open', openedAt, deadline }, notice, now);
}

const revealOf = ({ shared, round }: Tournament): Reveal | null =>
  shared && { round, secret: shared.secret, salt: shared.salt };

export function endRound(tournament: Tournament, winner: string | null, now: number, dice: Dice): Tournament {
  const reveal = revealOf(tournament);
  const ended: Tournament = { ...tournament, revealed: reveal, phase: 'judging', deadline: now };
  if (!reveal || !FORMATS[tournament.format].playedTogether) return ended;
  const announced = announce(ended, { kind: 'round-ended', reveal, winner }, now);
  if (tournament.round === tournament.rounds) return announced;
  const shared = drawShared(tournament, dice);
  return {
    ...announced,
    phase: 'break',
    deadline: now + BREAK,
    round: tournament.round + 1,
    shared,
    spent: 0,
  };
}

export function endEarly(tournament: Tournament, now: number): Tournament {
  // In a break the next secret's seal was never shown, so the last round's proof is the one that counts.
  const revealed = tournament.phase === 'break' ? tournament.revealed : revealOf(tournament);
  return { ...tournament, revealed, phase: 'judging', deadline: now, endedEarly: true };
}

/** Applies a deadline that has passed. Gives the same object back when there is none. */
export function advance(tournament: Tournament, now: number, dice: Dice): Tournament {
  if (!isRunning(tournament) || now < tournament.deadline) return tournament;
  return tournament.phase === 'open' ? endRound(tournament, null, now, dice) : openRound(tournament, now);
}

/** When the tournament next needs the bot to act unasked. */
export function nextDue(tournament: Tournament): number | null {
  const { phase, deadline, cardDueAt, notices, prize, replaced } = tournament;
  if (notices.length > 0 || prize?.state === 'due') return 0;
  if (phase !== 'over') return Math.min(deadline, cardDueAt ?? deadline);
  return cardDueAt ?? (replaced ? 0 : null);
}

/** Takes every mention of a person out of the tournament's own record. */
export function withoutPerson(tournament: Tournament, user: string): Tournament {
  const { host, champion, prize, notices } = tournament;
  const unless = (id: string | null): string | null => (id === user ? null : id);
  const owed = prize?.state === 'offered' || prize?.state === 'due';
  // Without the host's id, nothing could check their right to give it or keep them from winning it.
  const lapsed = !owed ? null : host === user ? 'host-gone' : prize.winner === user ? 'unclaimed' : null;
  return {
    ...tournament,
    host: unless(host),
    champion: champion?.user === user ? null : champion,
    prize: prize && { ...prize, winner: unless(prize.winner), state: lapsed ?? prize.state },
    notices: notices.map((notice) =>
      notice.kind === 'round-ended' ? { ...notice, winner: unless(notice.winner) } : notice,
    ),
  };
}
