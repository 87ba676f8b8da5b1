import type { Summary } from '../../engine/tournament/summary.ts';
import { commitmentOf } from '../../rules/hunt.ts';
import type { RoundResult } from '../../rules/tournament/tournament.ts';
import { rowsOf } from '../buttons.ts';
import { huntLines, shareLines } from '../hunt.ts';
import { COLOURS, type Message } from '../message.ts';
import { verdictLine } from '../progress.ts';
import { asHashed, commitmentFooter, saltLine } from '../proof.ts';
import { dotted, lines, relativeTime, safeName, small } from '../text.ts';
import type { Translator } from '../translator.ts';
import { standingsButton, tapRows, tournamentButtons } from './card.ts';
import { formatTitle, livesEach } from './formats.ts';

const titleOf = (t: Translator, { format, rounds }: Summary, round: number): string =>
  dotted(formatTitle(t, format), t('entry.round', { round, rounds }));

function headline(t: Translator, { format, round, rounds, lastMiss }: Summary): string {
  if (!lastMiss) return t('round.go', { title: formatTitle(t, format), round, rounds });
  const { name, guesses: count, livesLeft } = lastMiss;
  const progress = {
    state: livesLeft === 0 ? 'lost' : 'playing',
    count,
    livesLeft: livesLeft ?? Number.POSITIVE_INFINITY,
  } as const;
  return lines(verdictLine(t, lastMiss, progress), small(safeName(t, name)));
}

/** A round's one live card. */
export function roundCard(t: Translator, tournament: Summary): Message {
  const { setup, open, recent, deadline, isLastCall } = tournament;
  const when = relativeTime(deadline);
  return {
    content: headline(t, tournament),
    embed: {
      color: COLOURS.gold,
      title: titleOf(t, tournament, tournament.round),
      description: lines(
        t('round.goal', { ...setup, ...livesEach(tournament) }),
        open && huntLines(t, setup, open, recent),
        `⏱️ ${t(isLastCall ? 'round.lastCall' : 'tournament.ends', { when })}`,
      ),
      footer: commitmentFooter(tournament.commitment),
    },
    rows: [...tapRows(tournament, tournament.round, open), ...tournamentButtons(t, tournament)],
  };
}

export const pastRoundCard = (t: Translator, tournament: Summary, result: RoundResult): Message => ({
  content: '',
  embed: {
    color: COLOURS.quiet,
    title: titleOf(t, tournament, result.round),
    description: t('round.over', { secret: asHashed(result) }),
    footer: commitmentFooter(commitmentOf(result)),
  },
  rows: rowsOf(standingsButton(t, tournament)),
});

/** The last round's salt is on the podium, which follows at once. */
export function roundResult(
  t: Translator,
  { rounds }: Summary,
  result: RoundResult,
  winner: string | null,
): string {
  const facts = { round: result.round, secret: asHashed(result) };
  const hasNext = result.round < rounds;
  return lines(
    winner ? t('round.won', { ...facts, winner: safeName(t, winner) }) : t('round.unwon', facts),
    shareLines(t, result.shares),
    hasNext && t('round.nextSoon'),
    hasNext && saltLine(t, result),
  );
}

export function roundEnded(
  t: Translator,
  tournament: Summary,
  result: RoundResult,
  winner: string | null,
): Message {
  const verdict = winner && t('hunt.correct', { guess: result.secret });
  return { content: lines(verdict, roundResult(t, tournament, result, winner)) };
}
