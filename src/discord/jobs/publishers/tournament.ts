import type { Address } from '../../../engine/jobs/publishing.ts';
import type { Services } from '../../../engine/services.ts';
import { changeTournament, noteTournamentPost } from '../../../engine/tournaments/published.ts';
import { entrantName, standingsOf } from '../../../engine/tournaments/standings.ts';
import { summaryOf } from '../../../engine/tournaments/summary.ts';
import { startClock } from '../../../rules/tournament/rounds.ts';
import { keys } from '../../../store/keys.ts';
import { tournamentCard, tournamentOpening } from '../../../views/tournaments/card.ts';
import { pastRoundCard, roundCard, roundEnded, roundOpened } from '../../../views/tournaments/round.ts';
import { podiumMessage } from '../../../views/tournaments/standings.ts';
import type { Card, Publisher } from '../publisher.ts';

const read = ({ store }: Services, { place, id }: Address) => store.read(keys.tournament(place, id));

export const tournamentPublisher: Publisher = {
  async notice({ services, translatorFor }, address, { name, number }) {
    const tournament = await read(services, address);
    if (!tournament) return null;
    const t = await translatorFor(address.place, tournament);
    const summary = summaryOf(tournament);
    if (name === 'opened')
      return summary.isRunning ? tournamentOpening(t, summary, null, tournament.ping) : null;
    if (name === 'finished') return podiumMessage(t, await standingsOf(services, tournament));
    if (name === 'round-opened') {
      const isStillOn = summary.phase === 'open' && summary.round === number;
      return isStillOn ? roundOpened(t, summaryOf(startClock(tournament, number, services.now()))) : null;
    }
    const result = tournament.results.find(({ round }) => round === number);
    return result
      ? roundEnded(t, summary, result, await entrantName(services, address, result.winner))
      : null;
  },

  notePost: noteTournamentPost,

  async cards({ services, translatorFor }, address) {
    const tournament = await read(services, address);
    if (!tournament) return [];
    const t = await translatorFor(address.place, tournament);
    const { channel, messageId, roundCards, results } = tournament;
    const summary = summaryOf(tournament);
    const cards = roundCards.map((card): Card => {
      const result = results.find(({ round }) => round === card.round);
      const message = result ? pastRoundCard(t, summary, result) : roundCard(t, summary);
      return { channel, messageId: card.messageId, message, isFinal: result !== undefined };
    });
    return messageId ? [...cards, { channel, messageId, message: tournamentCard(t, summary) }] : cards;
  },

  noteEdit: (services, address, card) =>
    changeTournament(services, address, (tournament) => ({
      ...tournament,
      messageId: tournament.messageId === card.messageId ? null : tournament.messageId,
      roundCards: tournament.roundCards.filter(({ messageId }) => messageId !== card.messageId),
    })),

  async roles(services, address) {
    const tournament = await read(services, address);
    return tournament ? { grants: tournament.grants, chosenBy: tournament.host, moves: false } : null;
  },

  changeGrants: (services, address, change) =>
    changeTournament(services, address, (tournament) => ({
      ...tournament,
      grants: change(tournament.grants),
    })),
};
