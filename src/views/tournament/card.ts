import { hideLinkEmbed, roleMention, userMention } from 'discord.js';
import type { Rerolled } from '../../engine/tournament/awards.ts';
import type { Summary } from '../../engine/tournament/standings.ts';
import { padFor } from '../../rules/game/pad.ts';
import type { Range } from '../../rules/range.ts';
import type { Person } from '../../rules/schema.ts';
import type { PrizeState } from '../../rules/tournament/result.ts';
import { hasPrize } from '../../rules/tournament/settings.ts';
import { actionId } from '../actions.ts';
import { button, COLOURS, type Message, padRows, type Row, rowsOf } from '../message.ts';
import { type PostingProblem, permissionNames } from '../permissions.ts';
import { asHashed, proofButton } from '../proof.ts';
import { fullTime, lines, relativeTime, safeName, safeReward, small } from '../text.ts';
import type { Translator } from '../translator.ts';
import { bracketPicture, FORMAT_WORDS, tournamentTitle } from './formats.ts';

function prizeLine(t: Translator, role: string, state: PrizeState, winner: string): string {
  const facts = { role: roleMention(role), named: winner !== '', winner };
  if (state === 'offered') return t('reroll.prize', facts);
  if (state === 'due' || state === 'granted' || state === 'unclaimed') return t(`prize.${state}`, facts);
  return t('prize.failed', { ...facts, cause: t(`role.cause.${state}`) });
}

function rewardLine(t: Translator, tournament: Summary, winners: string | null): string | null {
  const { reward, isAwarded } = tournament;
  if (reward === null) return null;
  const text = safeReward(t, reward);
  if (tournament.isRunning) return t('reward.plain', { reward: text });
  if (!isAwarded) return t('reward.unclaimed', { reward: text });
  return winners ? t('reward.won', { reward: text, winners }) : t('reward.plain', { reward: text });
}

/** What there is to win, and who has won it where that is known. */
export function prizeLines(t: Translator, tournament: Summary, winners: Person[] = []): string | null {
  const { prize, prizeState } = tournament;
  const names = t.list(winners.map(({ name }) => safeName(t, name)));
  const roleLine = prize && prizeLine(t, prize, prizeState, names);
  const places =
    tournament.isRunning &&
    tournament.winners > 1 &&
    t('tournament.winners', { winners: tournament.winners });
  return lines(roleLine, rewardLine(t, tournament, names || null), places) || null;
}

export function rerollMessage(t: Translator, { tournament, from, to }: Rerolled): Message {
  const { prize, reward } = tournament;
  return {
    content: lines(
      t('reroll.done', { from: safeName(t, from ?? ''), to: safeName(t, to.name) }),
      prize && t('reroll.prize', { role: roleMention(prize) }),
      reward && t('reward.plain', { reward: safeReward(t, reward) }),
      t('standings.congratulations', { winners: userMention(to.user) }),
    ),
    pings: { users: [to.user] },
  };
}

export const typeButton = (t: Translator, { id }: Summary) =>
  button(t('button.type'), actionId('enter', id), 'primary');

export const standingsButton = (t: Translator, { id }: Summary) =>
  button(t('button.standings'), actionId('standings', id));

export const tapRows = ({ id, gameSettings }: Summary, round: number, open: Range | null): Row[] =>
  open ? padRows(padFor(gameSettings, open), (number) => actionId('tap', id, round, number)) : [];

function tournamentButtons(t: Translator, tournament: Summary): Row[] {
  const { id, phase, isRunning, playedTogether, commitment, revealed } = tournament;
  const standings = standingsButton(t, tournament);
  // A race's proofs are on its rounds' own cards.
  const proof = !playedTogether && proofButton(t, commitment, revealed, tournament.drawsLots);
  if (isRunning && tournament.isGiveaway)
    return rowsOf(button(t('button.enter'), actionId('enter', id), 'success'), proof);
  if (!isRunning || phase === 'matches') return rowsOf(standings, proof);
  const join = button(t('button.join'), actionId('join', id), 'success');
  if (phase === 'lobby') return rowsOf(join, standings, button(t('button.begin'), actionId('begin', id)));
  return rowsOf(join, typeButton(t, tournament), standings, proof);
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

export function entrantsLine(t: Translator, { entrants, phase, roster }: Summary): string {
  const names = phase === 'lobby' ? roster.map(({ name }) => safeName(t, name)) : [];
  const count = t('tournament.entrants', { entrants });
  return names.length > 0
    ? `${count}: ${t.list([...names, ...(entrants > names.length ? ['…'] : [])], 'commas')}`
    : count;
}

export function answerLine(t: Translator, { revealed, playedTogether }: Summary): string | null {
  if (!revealed) return null;
  const secret = asHashed(revealed);
  return playedTogether
    ? t('standings.roundSecret', { round: revealed.round, secret })
    : t('standings.secret', { secret });
}

/** Whether it is being played on other cards than its own: a race's rounds, or a knockout's matches. */
const isUnderWay = ({ isRunning, phase, playedTogether }: Summary): boolean =>
  isRunning && (phase === 'matches' || (playedTogether && phase !== 'lobby'));

/** The tournament's main card. Edits keep its opening line until play moves to other cards or ends. */
export function tournamentCard(t: Translator, tournament: Summary): Message {
  const news = isUnderWay(tournament) ? t('tournament.underWay') : undefined;
  const words = FORMAT_WORDS[tournament.format];
  return {
    content: tournament.isRunning ? news : t(tournament.isGiveaway ? 'giveaway.past' : 'tournament.past'),
    embed: {
      color: tournament.isRunning ? COLOURS.gold : COLOURS.quiet,
      title: tournamentTitle(t, tournament),
      description: lines(
        words.rules(t, tournament),
        '',
        ...(tournament.isGiveaway ? [] : words.details(t, tournament)),
        prizeLines(t, tournament),
        tournament.isGiveaway &&
          tournament.host &&
          t('giveaway.host', { host: userMention(tournament.host) }),
        tournament.required_role &&
          t('tournament.requiredRole', { role: roleMention(tournament.required_role) }),
        entrantsLine(t, tournament),
        !news && `⏱️ ${stateLine(t, tournament)}`,
        tournament.isRunning
          ? hasPrize(tournament) && small(t('prize.notForHost'))
          : answerLine(t, tournament),
      ),
    },
    picture: bracketPicture(t, tournament),
    rows: tournamentButtons(t, tournament),
  };
}

function warningOf(t: Translator, problem: PostingProblem): string {
  if (problem.kind === 'not-in-server')
    return t('tournament.notInServer', { invite: hideLinkEmbed(problem.invite) });
  if (problem.kind === 'not-in-thread') return t('tournament.notInThread');
  if (problem.kind === 'timed-out') return t('setUp.timedOut');
  return t('tournament.lacksPermissions', { permissions: permissionNames(t, problem.missing) });
}

export function tournamentOpening(
  t: Translator,
  tournament: Summary,
  problem: PostingProblem | null = null,
  ping: string | null = null,
): Message {
  const news = t(tournament.isGiveaway ? 'giveaway.new' : 'tournament.new');
  const content = lines(ping ? `${news} ${roleMention(ping)}` : news, problem && warningOf(t, problem));
  return { ...tournamentCard(t, tournament), content, pings: ping ? { roles: [ping] } : undefined };
}

export const pingMessage = (t: Translator, role: string): Message => ({
  content: `${t('giveaway.new')} ${roleMention(role)}`,
  pings: { roles: [role] },
});
