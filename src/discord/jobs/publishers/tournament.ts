import type { Address } from '../../../engine/jobs/publishing.ts';
import type { Services } from '../../../engine/services.ts';
import { notePrize, noteTournamentPost } from '../../../engine/tournaments/published.ts';
import { entrantName, standingsOf } from '../../../engine/tournaments/standings.ts';
import { summaryOf } from '../../../engine/tournaments/summary.ts';
import { startClock } from '../../../rules/tournament/rounds.ts';
import { keys } from '../../../store/keys.ts';
import { tournamentCard, tournamentOpening } from '../../../views/tournaments/card.ts';
import { endedEarly, roundEnded, roundOpened } from '../../../views/tournaments/notices.ts';
import { standingsMessage } from '../../../views/tournaments/standings.ts';
import type { Publisher } from '../publisher.ts';

const read = ({ store }: Services, { place, id }: Address) => store.read(keys.tournament(place, id));

export const tournamentPublisher: Publisher = {
  async notice({ services, t }, address, { name, number }) {
    const tournament = await read(services, address);
    if (!tournament) return null;
    const summary = summaryOf(tournament);
    switch (name) {
      case 'opened':
        return summary.isRunning ? tournamentOpening(t, summary) : null;
      case 'round-opened':
        if (summary.phase !== 'open' || summary.round !== number) return null;
        return roundOpened(t, summaryOf(startClock(tournament, number, services.now())));
      case 'round-ended': {
        const result = tournament.results.find(({ round }) => round === number);
        return result
          ? roundEnded(t, summary, result, await entrantName(services, address, result.winner))
          : null;
      }
      case 'finished':
        return summary.endedEarly
          ? endedEarly(t, summary)
          : standingsMessage(t, await standingsOf(services, tournament));
    }
  },

  notePost: noteTournamentPost,

  async cards({ services, t }, address) {
    const tournament = await read(services, address);
    if (!tournament?.messageId) return [];
    const { channel, messageId } = tournament;
    return [{ channel, messageId, message: tournamentCard(t, summaryOf(tournament)) }];
  },

  async nextRoleChange(services, address) {
    const tournament = await read(services, address);
    const prize = tournament?.prize;
    if (!tournament || prize?.state !== 'due' || !prize.winner) return null;
    return { role: prize.role, user: prize.winner, chosenBy: tournament.host };
  },

  noteRoleChange: (services, address, _change, outcome) => notePrize(services, address, outcome),
};
