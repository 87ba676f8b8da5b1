import { MAIN_CARD, roundCardName } from '../../../engine/tournament/records.ts';
import { entrantName, standingsOf } from '../../../engine/tournament/standings.ts';
import { summaryOf } from '../../../engine/tournament/summary.ts';
import { isRunning } from '../../../rules/tournament/tournament.ts';
import { tournamentCard, tournamentOpening } from '../../../views/tournament/card.ts';
import { pastRoundCard, roundCard, roundEnded } from '../../../views/tournament/round.ts';
import { podiumMessage } from '../../../views/tournament/standings.ts';
import { type Publisher, WITHOUT_BUTTONS } from '../publisher.ts';

export const tournamentPublisher: Publisher<'tournament'> = {
  card: ({ t }, tournament, name) =>
    (name === MAIN_CARD ? tournamentCard : roundCard)(t, summaryOf(tournament)),

  opening({ t }, tournament, name) {
    if (name !== MAIN_CARD) return roundCard(t, summaryOf(tournament));
    return isRunning(tournament) ? tournamentOpening(t, summaryOf(tournament), null, tournament.ping) : null;
  },

  retired({ t }, tournament, name) {
    const result = tournament?.results.find(({ round }) => roundCardName(round) === name);
    return tournament && result ? pastRoundCard(t, summaryOf(tournament), result) : WITHOUT_BUTTONS;
  },

  async notice({ t, services, address }, tournament, { name, number }) {
    if (!tournament) return null;
    if (name === 'finished') return podiumMessage(t, await standingsOf(services, tournament));
    const result = tournament.results.find(({ round }) => round === number);
    return result
      ? roundEnded(t, summaryOf(tournament), result, await entrantName(services, address, result.winner))
      : null;
  },
};
