import type { Standing, Standings } from '../../engine/tournaments/standings.ts';
import { isRunning } from '../../rules/tournament/tournament.ts';
import { rankLine } from '../boards/leaderboard.ts';
import { actionId, pager } from '../buttons.ts';
import { COLOURS, type Message } from '../message.ts';
import { dotted, lines, safeName } from '../text.ts';
import { entrantsLine, stateLine } from './card.ts';
import { FORMAT_WORDS } from './formats.ts';
import { prizeLine } from './prize.ts';
import { saltLine } from './proof.ts';

function resultLine({ tournament, champion, lines: places }: Standings): string | null {
  if (isRunning(tournament)) return null;
  if (tournament.endedEarly) return 'The tournament was ended early, so there is no title or prize.';
  if (champion)
    return `🏆 **${safeName(champion.name)}** is the **champion**${champion.titled ? ', and earns a title' : ''}!`;
  return places.some(({ scored }) => scored)
    ? 'The tournament is over.'
    : 'The tournament is over, and nobody won.';
}

function table(standings: Standings): string {
  const { tournament, sealed, lines: places, own } = standings;
  if (sealed) return 'Guesses stay sealed until the end.';
  if (places.length === 0) return isRunning(tournament) ? 'Nobody has joined yet.' : 'Nobody placed.';
  const score = (place: Standing): string => FORMAT_WORDS[tournament.format].score(place, tournament);
  return lines(
    ...places.map((place) => rankLine(place, score(place), place.scored)),
    own && !places.includes(own) && `\nYour place: **#${own.rank}** · ${score(own)}`,
  );
}

function revealLines({ tournament: { revealed, playedTogether } }: Standings): string | null {
  if (!revealed) return null;
  const when = playedTogether ? `🎯 In round ${revealed.round},` : '🎯 All along,';
  return lines(`${when} **the number was ${revealed.secret}**.`, saltLine(revealed));
}

export function standingsMessage(standings: Standings): Message {
  const { tournament, page, hasNext, prizeWinner } = standings;
  return {
    content: resultLine(standings) ?? undefined,
    embed: {
      color: COLOURS.gold,
      title: dotted(
        FORMAT_WORDS[tournament.format].title,
        isRunning(tournament) ? 'Standings' : 'Final standings',
      ),
      description: lines(
        table(standings),
        '',
        prizeLine(tournament, prizeWinner),
        entrantsLine(tournament),
        `⏱️ ${stateLine(tournament)}`,
        revealLines(standings),
      ),
    },
    rows: pager(page, hasNext, (number) => actionId('standings-page', tournament.id, number)),
  };
}
