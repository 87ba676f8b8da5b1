import type { Summary } from '../../engine/tournaments/summary.ts';
import type { Reveal } from '../../rules/tournament/tournament.ts';
import { rowsOf } from '../buttons.ts';
import type { Message } from '../message.ts';
import { lines, relativeTime, safeName } from '../text.ts';
import type { Translator } from '../translator.ts';
import { standingsButton, tournamentButtons } from './card.ts';
import { formatTitle, livesEach } from './formats.ts';
import { asHashed, saltLine, sealLine } from './proof.ts';

export function roundOpened(t: Translator, tournament: Summary): Message {
  const { round, deadline, seal } = tournament;
  const opened = t('notice.roundOpened', {
    ...tournament.setup,
    ...livesEach(tournament),
    title: formatTitle(t, tournament.format),
    round,
    rounds: tournament.rounds,
    when: relativeTime(deadline),
  });
  return { content: lines(opened, seal && sealLine(seal)), rows: tournamentButtons(t, tournament) };
}

export function roundEnded(
  t: Translator,
  { rounds }: Summary,
  reveal: Reveal,
  winner: string | null,
): Message {
  const facts = { round: reveal.round, secret: asHashed(reveal), more: reveal.round < rounds };
  const result = winner
    ? t('notice.roundWon', { ...facts, winner: safeName(t, winner) })
    : t('notice.roundUnwon', facts);
  return { content: lines(result, saltLine(t, reveal)) };
}

/** Short, because whoever ended it was just answered with the standings. */
export const endedEarly = (t: Translator, tournament: Summary): Message => ({
  content: t('notice.endedEarly', { title: formatTitle(t, tournament.format) }),
  rows: rowsOf(standingsButton(t, tournament)),
});
