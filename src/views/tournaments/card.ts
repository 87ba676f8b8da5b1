import type { Summary } from '../../engine/tournaments/summary.ts';
import { actionId, button, Primary, rowsOf, Success } from '../buttons.ts';
import { COLOURS, type Message, type Row } from '../message.ts';
import type { PostingObstacle } from '../permissions.ts';
import { permissionNames } from '../permissions.ts';
import { lines, quietLink, relativeTime } from '../text.ts';
import type { Translator } from '../translator.ts';
import { FORMAT_WORDS, formatTitle } from './formats.ts';
import { prizeLine } from './prize.ts';
import { sealLine } from './proof.ts';

export const guessButton = (t: Translator, { id }: Summary) =>
  button(t('button.guess'), actionId('enter', id), Primary);

export const standingsButton = (t: Translator, { id }: Summary) =>
  button(t('button.standings'), actionId('standings', id));

export function tournamentButtons(t: Translator, tournament: Summary): Row[] {
  if (!tournament.isRunning) return rowsOf(standingsButton(t, tournament));
  return rowsOf(
    button(t('button.join'), actionId('join', tournament.id), Success),
    guessButton(t, tournament),
    standingsButton(t, tournament),
    tournament.phase === 'lobby' && button(t('button.begin'), actionId('begin', tournament.id)),
  );
}

export function stateLine(t: Translator, tournament: Summary): string {
  const { phase, round, rounds, deadline, playedTogether, endedEarly } = tournament;
  const when = relativeTime(deadline);
  if (!tournament.isRunning) return t(endedEarly ? 'tournament.endedEarly' : 'tournament.finished', { when });
  if (phase === 'lobby') return t('tournament.begins', { when });
  if (!playedTogether) return t('tournament.ends', { when });
  return t(phase === 'open' ? 'tournament.roundEnds' : 'tournament.roundOpens', { round, rounds, when });
}

export const entrantsLine = (t: Translator, { entrants }: Summary): string =>
  t('tournament.entrants', { entrants });

/** It has no content, so an edit leaves the opening line and its seal as they were. */
export function tournamentCard(t: Translator, tournament: Summary): Message {
  const words = FORMAT_WORDS[tournament.format];
  return {
    embed: {
      color: tournament.isRunning ? COLOURS.gold : COLOURS.quiet,
      title: formatTitle(t, tournament.format),
      description: lines(
        words.rules(t, tournament),
        '',
        ...words.terms(t, tournament),
        prizeLine(t, tournament),
        entrantsLine(t, tournament),
        `⏱️ ${stateLine(t, tournament)}`,
      ),
    },
    rows: tournamentButtons(t, tournament),
  };
}

function warningOf(t: Translator, obstacle: PostingObstacle): string {
  if (obstacle.kind === 'not-in-server')
    return t('tournament.notInServer', { invite: quietLink(obstacle.invite) });
  if (obstacle.kind === 'not-in-thread') return t('tournament.notInThread');
  return t('tournament.lacksPermissions', { permissions: permissionNames(t, obstacle.missing) });
}

export function tournamentOpening(
  t: Translator,
  tournament: Summary,
  obstacle: PostingObstacle | null = null,
): Message {
  const content = lines(
    t('tournament.new'),
    obstacle && warningOf(t, obstacle),
    tournament.seal && sealLine(tournament.seal),
  );
  return { ...tournamentCard(t, tournament), content };
}
