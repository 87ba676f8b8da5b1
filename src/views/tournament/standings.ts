import { userMention } from 'discord.js';
import type { Standing, Standings, Summary } from '../../engine/tournament/standings.ts';
import { hasPrize } from '../../rules/tournament/settings.ts';
import { actionId } from '../actions.ts';
import { rankLine } from '../boards/leaderboard.ts';
import { COLOURS, type Message, pagerButtons, rowsOf } from '../message.ts';
import { proofButton } from '../proof.ts';
import { joinWithDots, lines, safeName, small } from '../text.ts';
import type { Translator } from '../translator.ts';
import { answerLine, entrantsLine, prizeLines, stateLine } from './card.ts';
import { bracketPicture, FORMAT_WORDS, tournamentTitle } from './formats.ts';

function giveawayResult(t: Translator, { tournament, winners }: Standings): string {
  const names = t.list(winners.map(({ user }) => userMention(user)));
  if (winners.length > 0) return t('giveaway.won', { count: winners.length, winners: names });
  return t(tournament.isAwarded ? 'giveaway.nobody' : 'giveaway.stopped');
}

function resultLine(t: Translator, standings: Standings): string | null {
  const { tournament, champion, lines: ranked } = standings;
  if (tournament.isRunning) return null;
  if (tournament.isGiveaway) return giveawayResult(t, standings);
  const hasScores = ranked.some(({ scored }) => scored);
  if (tournament.endedEarly)
    return t(tournament.isAwarded && hasScores ? 'standings.endedWithAwards' : 'standings.endedEarly');
  if (tournament.knockout && !tournament.knockout.bracket) return t('knockout.tooFew');
  if (!champion) return t(hasScores ? 'standings.over' : 'standings.nobodyWon');
  const name = safeName(t, champion.name);
  const points = champion.seasonPoints;
  return lines(
    t(champion.titled ? 'standings.titledChampion' : 'standings.champion', { name }),
    points !== null && small(t('season.titlePoints', { points })),
  );
}

function table(t: Translator, standings: Standings): string {
  const { tournament, sealed, lines: ranked, own } = standings;
  if (sealed) return t('standings.sealed');
  if (ranked.length === 0)
    return t(tournament.isRunning ? 'standings.nobodyJoined' : 'standings.nobodyPlaced');
  const score = (standing: Standing): string =>
    FORMAT_WORDS[tournament.format].score(t, standing, tournament);
  const medal = ({ isWinner, scored }: Standing) => (tournament.isGiveaway ? isWinner && '🏅' : scored);
  return lines(
    ...ranked.map((standing) => rankLine(t, standing, score(standing), medal(standing))),
    own && !ranked.includes(own) && joinWithDots(t('standings.ownRank', own), score(own)),
  );
}

function changeLines(t: Translator, { passedOver, rerolls, lastRerolls }: Standings): string | null {
  const named = lastRerolls.map((pair) => pair.map((name) => safeName(t, name ?? '')).join(' → '));
  const changes = t.list(rerolls > named.length ? ['…', ...named] : named, 'commas');
  const passed = passedOver > 0 && t('standings.passedOver', { count: passedOver });
  return lines(passed, rerolls > 0 && t('standings.rerolls', { count: rerolls, changes })) || null;
}

const isCutShort = ({ playedTogether, isRunning, endedEarly, round, rounds }: Summary): boolean =>
  playedTogether && !isRunning && !endedEarly && round < rounds;

export function standingsMessage(t: Translator, standings: Standings): Message {
  const { tournament, page, hasNext, winners, champion } = standings;
  const areNamedAbove = tournament.isGiveaway || winners.every(({ user }) => user === champion?.user);
  const picture = page === 0 ? bracketPicture(t, tournament) : undefined;
  return {
    content: resultLine(t, standings) ?? undefined,
    embed: {
      color: COLOURS.gold,
      title: joinWithDots(
        tournamentTitle(t, tournament),
        t(tournament.isRunning ? 'standings.title' : 'standings.finalTitle'),
      ),
      description: lines(
        table(t, standings),
        changeLines(t, standings),
        '',
        prizeLines(t, tournament, areNamedAbove ? [] : winners),
        !picture && entrantsLine(t, tournament),
        !picture && `⏱️ ${stateLine(t, tournament)}`,
        answerLine(t, tournament),
        isCutShort(tournament) && t('standings.unplayedRound', tournament),
      ),
    },
    picture,
    rows: rowsOf(
      ...pagerButtons(t, page, hasNext, (number) => actionId('standings-page', tournament.id, number)),
      proofButton(t, null, tournament.revealed, tournament.drawsLots),
    ),
  };
}

/** The standings as they are announced, the one time that the winners are mentioned. */
export function podiumMessage(t: Translator, standings: Standings): Message {
  const { tournament, champion } = standings;
  const message = standingsMessage(t, standings);
  const winners = hasPrize(tournament) || !champion ? standings.winners : [champion];
  if (winners.length === 0) return message;
  const users = winners.map(({ user }) => user);
  if (tournament.isGiveaway) return { ...message, pings: { users } };
  const cheer = t('standings.congratulations', { winners: t.list(users.map(userMention)) });
  return { ...message, content: lines(message.content, cheer), pings: { users } };
}
