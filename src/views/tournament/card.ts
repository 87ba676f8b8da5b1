import type { Summary } from '../../engine/tournament/summary.ts';
import { numbersToTap } from '../../rules/game/pad.ts';
import { commitmentOf } from '../../rules/hunt.ts';
import type { Range } from '../../rules/range.ts';
import { actionId, button, numberRows, Primary, rowsOf, Success } from '../buttons.ts';
import { COLOURS, type Message, type Row } from '../message.ts';
import { type PostingObstacle, permissionNames } from '../permissions.ts';
import { commitmentFooter } from '../proof.ts';
import { fullTime, lines, quietLink, relativeTime, roleMention } from '../text.ts';
import type { Translator } from '../translator.ts';
import { FORMAT_WORDS, formatTitle } from './formats.ts';
import { bracketPicture } from './knockout.ts';
import { prizeLines } from './prize.ts';
export const guessButton = (t: Translator, { id }: Summary) =>
  button(t('button.guess'), actionId('enter', id), Primary);

export const standingsButton = (t: Translator, { id }: Summary) =>
  button(t('button.standings'), actionId('standings', id));

export const tapRows = ({ id }: Summary, round: number, open: Range | null): Row[] =>
  open ? numberRows(numbersToTap(open), (number) => actionId('tap', id, round, number)) : [];

export function tournamentButtons(t: Translator, tournament: Summary): Row[] {
  if (!tournament.isRunning || tournament.phase === 'matches') return rowsOf(standingsButton(t, tournament));
  return rowsOf(
    button(t('button.join'), actionId('join', tournament.id), Success),
    !tournament.knockout && guessButton(t, tournament),
    standingsButton(t, tournament),
    tournament.phase === 'lobby' && button(t('button.begin'), actionId('begin', tournament.id)),
  );
}

export function stateLine(t: Translator, tournament: Summary): string {
  const { phase, round, rounds, deadline, playedTogether, endedEarly } = tournament;
  if (!tournament.isRunning)
    return t(endedEarly ? 'tournament.endedEarly' : 'tournament.finished', { when: fullTime(deadline) });
  const when = relativeTime(deadline);
  if (phase === 'lobby') return t('tournament.begins', { when });
  if (phase === 'matches') return t('knockout.underWay');
  if (!playedTogether) return t('tournament.ends', { when });
  return t(phase === 'open' ? 'tournament.roundEnds' : 'tournament.roundOpens', { round, rounds, when });
}

export const entrantsLine = (t: Translator, { entrants }: Summary): string =>
  t('tournament.entrants', { entrants });

/** Whether it is being played on other cards than its own: a race's rounds, or a knockout's matches. */
const isUnderWay = ({ isRunning, phase, playedTogether }: Summary): boolean =>
  isRunning && (phase === 'matches' || (playedTogether && phase !== 'lobby'));

/** An edit leaves the opening line as it was, until the tournament is no longer news. */
export function tournamentCard(t: Translator, tournament: Summary): Message {
  const news = isUnderWay(tournament) ? t('tournament.underWay') : undefined;
  const words = FORMAT_WORDS[tournament.format];
  const commitment = tournament.revealed ? commitmentOf(tournament.revealed) : tournament.commitment;
  return {
    content: tournament.isRunning ? news : t('tournament.past'),
    embed: {
      color: tournament.isRunning ? COLOURS.gold : COLOURS.quiet,
      title: formatTitle(t, tournament.format),
      description: lines(
        words.rules(t, tournament),
        '',
        ...words.terms(t, tournament),
        prizeLines(t, tournament),
        tournament.requiredRole &&
          t('tournament.requiredRole', { role: roleMention(tournament.requiredRole) }),
        entrantsLine(t, tournament),
        !news && `⏱️ ${stateLine(t, tournament)}`,
      ),
      // A race's commitments are on its rounds' own cards.
      footer: tournament.playedTogether ? undefined : commitmentFooter(commitment),
    },
    picture: bracketPicture(t, tournament),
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
  ping: string | null = null,
): Message {
  const content = lines(
    ping ? `${t('tournament.new')} ${roleMention(ping)}` : t('tournament.new'),
    obstacle && warningOf(t, obstacle),
  );
  return { ...tournamentCard(t, tournament), content, pings: ping ? { roles: [ping] } : undefined };
}
