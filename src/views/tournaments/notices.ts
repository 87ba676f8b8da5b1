import type { Summary } from '../../engine/tournaments/summary.ts';
import type { Notice } from '../../rules/tournament/tournament.ts';
import { rowsOf } from '../buttons.ts';
import type { Message } from '../message.ts';
import { between, lines, relativeTime, safeName } from '../text.ts';
import { standingsButton, tournamentButtons } from './card.ts';
import { FORMAT_WORDS, livesEach } from './formats.ts';
import { saltLine, sealLine } from './proof.ts';

type NoticeOf<Kind> = Extract<Notice, { kind: Kind }>;

export function roundOpened(
  tournament: Summary,
  { round, deadline, seal }: NoticeOf<'round-opened'>,
): Message {
  return {
    content: lines(
      `**${FORMAT_WORDS[tournament.format].title}: round ${round} of ${tournament.rounds}. Go!**`,
      `Find the number **${between(tournament.setup)}**, with ${livesEach(tournament)}.\nEnds ${relativeTime(deadline)}.`,
      seal && sealLine(seal),
    ),
    rows: tournamentButtons(tournament),
  };
}

export function roundEnded(
  { rounds }: Summary,
  { reveal }: NoticeOf<'round-ended'>,
  winner: string | null,
): Message {
  const result = winner ? `goes to **${safeName(winner)}**` : 'goes to nobody';
  const next = reveal.round < rounds ? ' The next opens in a moment.' : '';
  return {
    content: lines(
      `Round ${reveal.round} ${result}: **the number was ${reveal.secret}**.${next}`,
      saltLine(reveal),
    ),
  };
}

/** Short, because whoever ended it was just answered with the standings. */
export const endedEarly = (tournament: Summary): Message => ({
  content: `${FORMAT_WORDS[tournament.format].title}: ended early. The channel is free for another.`,
  rows: rowsOf(standingsButton(tournament)),
});
