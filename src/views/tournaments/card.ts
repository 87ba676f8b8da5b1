import type { Summary } from '../../engine/tournaments/summary.ts';
import { isRunning } from '../../rules/tournament/tournament.ts';
import { actionId, button, Primary, rowsOf, Success } from '../buttons.ts';
import { COLOURS, type Message, type Row } from '../message.ts';
import { count, lines, relativeTime } from '../text.ts';
import { FORMAT_WORDS } from './formats.ts';
import { prizeLine } from './prize.ts';
import { sealLine } from './proof.ts';

export const guessButton = ({ id }: Summary) => button('Guess', actionId('enter', id), Primary);

export const standingsButton = ({ id }: Summary) => button('Standings', actionId('standings', id));

export function tournamentButtons(tournament: Summary): Row[] {
  if (!isRunning(tournament)) return rowsOf(standingsButton(tournament));
  return rowsOf(
    button('Join', actionId('join', tournament.id), Success),
    guessButton(tournament),
    standingsButton(tournament),
    tournament.phase === 'lobby' && button('Begin', actionId('begin', tournament.id)),
  );
}

export function stateLine(tournament: Summary): string {
  const { phase, round, rounds, deadline, playedTogether } = tournament;
  const when = relativeTime(deadline);
  if (!isRunning(tournament)) return tournament.endedEarly ? `Ended early ${when}` : `Finished ${when}`;
  if (phase === 'lobby') return `Begins ${when}`;
  if (!playedTogether) return `Ends ${when}`;
  return `Round ${round} of ${rounds} ${phase === 'open' ? 'ends' : 'opens'} ${when}`;
}

export const entrantsLine = ({ entrants }: Summary): string => `👥 ${count(entrants, 'entrant')}`;

/** It has no content, so an edit leaves the opening line and its seal as they were. */
export function tournamentCard(tournament: Summary): Message {
  const words = FORMAT_WORDS[tournament.format];
  return {
    embed: {
      color: isRunning(tournament) ? COLOURS.gold : COLOURS.quiet,
      title: words.title,
      description: lines(
        words.rules(tournament),
        '',
        ...words.terms(tournament),
        prizeLine(tournament),
        entrantsLine(tournament),
        `⏱️ ${stateLine(tournament)}`,
      ),
    },
    rows: tournamentButtons(tournament),
  };
}

const PERMISSION_NAMES = {
  ViewChannel: 'View Channel',
  SendMessages: 'Send Messages',
  SendMessagesInThreads: 'Send Messages in Threads',
  EmbedLinks: 'Embed Links',
  AddReactions: 'Add Reactions',
  ReadMessageHistory: 'Read Message History',
};

export type NamedPermission = keyof typeof PERMISSION_NAMES;

export function tournamentOpening(tournament: Summary, missing: NamedPermission[] = []): Message {
  const lacking = missing.map((permission) => `**${PERMISSION_NAMES[permission]}**`).join(', ');
  const content = lines(
    '📣 A new tournament!',
    lacking !== '' &&
      `⚠️ I lack ${lacking} here, so I may not be able to post results. **Standings** will always show them.`,
    tournament.seal && sealLine(tournament.seal),
  );
  return { ...tournamentCard(tournament), content };
}
