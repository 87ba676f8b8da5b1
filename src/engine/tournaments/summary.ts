import type { Range } from '../../rules/range.ts';
import { FORMATS } from '../../rules/tournament/formats/index.ts';
import { sealOf, type Tournament } from '../../rules/tournament/tournament.ts';

// Listed rather than left out, so that a new secret field cannot slip into a reply.
const PUBLIC_FIELDS = [
  ...['id', 'format', 'setup', 'rounds', 'duration', 'prize'],
  ...['phase', 'round', 'deadline', 'entrants', 'endedEarly', 'revealed'],
] as const;

type PublicFields = Pick<Tournament, (typeof PUBLIC_FIELDS)[number]>;

/** What anyone may know of a tournament. */
export interface Summary extends PublicFields {
  playedTogether: boolean;
  /** These two are set while a shared secret is in play. */
  seal: string | null;
  open: Range | null;
}

export function summaryOf(tournament: Tournament): Summary {
  const { phase, format } = tournament;
  const shared = phase === 'lobby' || phase === 'open' ? tournament.shared : null;
  return {
    ...(Object.fromEntries(PUBLIC_FIELDS.map((field) => [field, tournament[field]])) as PublicFields),
    playedTogether: FORMATS[format].playedTogether,
    seal: shared && sealOf(shared),
    open: shared?.open ?? null,
  };
}
