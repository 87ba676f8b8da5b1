import type { Summary } from '../../engine/tournament/standings.ts';
import type { RoundResult } from '../../rules/tournament/tournament.ts';
import { COLOURS, type Message, rowsOf } from '../message.ts';
import { huntLines, missLine, shareLines, tapHint } from '../progress.ts';
import { asHashed, proofButton } from '../proof.ts';
import { joinWithDots, lines, livesLeft, relativeTime, safeName } from '../text.ts';
import type { Translator } from '../translator.ts';
import { entrantsLine, standingsButton, tapRows, typeButton } from './card.ts';
import { formatTitle } from './formats.ts';

const SHOWN_LEADERS = 3;

const titleOf = (t: Translator, { format, rounds }: Summary, round: number): string =>
  joinWithDots(formatTitle(t, format), t('entry.round', { round, rounds }));

/** The text above a round's card. It is always two lines, so that the number pad does not move. */
function headline(t: Translator, { round, rounds, lastMiss }: Summary): string {
  if (!lastMiss) return lines(`🏁 ${t('round.go', { round, rounds })}`, tapHint(t));
  const { name, guess, answer, livesLeft: left } = lastMiss;
  return lines(
    missLine(t, guess, answer),
    joinWithDots(safeName(t, name), `❤️ ${t('guess.livesLeft', livesLeft(left ?? Number.POSITIVE_INFINITY))}`),
  );
}

function scoreLine(t: Translator, tournament: Summary): string {
  const leaders = tournament.roster.filter(({ points }) => points > 0).slice(0, SHOWN_LEADERS);
  if (leaders.length === 0) return entrantsLine(t, tournament);
  return `🏆 ${joinWithDots(...leaders.map(({ name, points }) => `${safeName(t, name)} **${t.number(points)}**`))}`;
}

/** A round's one live card. */
export function roundCard(t: Translator, tournament: Summary): Message {
  const { gameSettings, open, round, deadline, isLastCall, commitment } = tournament;
  const when = relativeTime(deadline);
  return {
    content: headline(t, tournament),
    embed: {
      color: COLOURS.gold,
      title: titleOf(t, tournament, round),
      description: lines(
        t('round.goal', gameSettings),
        open && huntLines(t, gameSettings, open),
        scoreLine(t, tournament),
        `⏱️ ${t(isLastCall ? 'round.lastCall' : 'tournament.ends', { when })}`,
      ),
    },
    rows: [
      ...tapRows(tournament, round, open),
      ...rowsOf(typeButton(t, tournament), standingsButton(t, tournament), proofButton(t, commitment, null)),
    ],
  };
}

export const pastRoundCard = (
  t: Translator,
  tournament: Summary,
  result: RoundResult,
  saysNumber = true,
): Message => ({
  content: '',
  embed: {
    color: COLOURS.quiet,
    title: titleOf(t, tournament, result.round),
    description: saysNumber ? t('round.over', { secret: asHashed(result) }) : undefined,
  },
  rows: rowsOf(standingsButton(t, tournament), proofButton(t, null, result)),
});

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
    // A post is looked for by its last line after a failure, so this one names its round.
    hasNext && t('entry.nextRound', { round: result.round + 1 }),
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
