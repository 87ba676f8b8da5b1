import { rerollOf } from '../../../engine/tournament/awards.ts';
import { MAIN_CARD, RESULT_CARD, roundCardName } from '../../../engine/tournament/records.ts';
import { entrantName, standingsOf } from '../../../engine/tournament/standings.ts';
import { summaryOf } from '../../../engine/tournament/summary.ts';
import { isRunning } from '../../../rules/tournament/tournament.ts';
import { tournamentCard, tournamentOpening } from '../../../views/tournament/card.ts';
import { rerollMessage } from '../../../views/tournament/prize.ts';
import { pastRoundCard, roundCard, roundEnded } from '../../../views/tournament/round.ts';
import { podiumMessage } from '../../../views/tournament/standings.ts';
import { type Publisher, WITHOUT_BUTTONS } from '../publisher.ts';

const card: Publisher<'tournament'>['card'] = async ({ t, services }, tournament, name) =>
  name === RESULT_CARD
    ? podiumMessage(t, await standingsOf(services, tournament))
    : (name === MAIN_CARD ? tournamentCard : roundCard)(t, summaryOf(tournament));

export const tournamentPublisher: Publisher<'tournament'> = {
  card,

  opening(scene, tournament, name) {
    if (name !== MAIN_CARD) return card(scene, tournament, name);
    return isRunning(tournament)
      ? tournamentOpening(scene.t, summaryOf(tournament), null, tournament.ping)
      : null;
  },

  retired({ t }, tournament, name) {
    const result = tournament?.results.find(({ round }) => roundCardName(round) === name);
    return tournament && result ? pastRoundCard(t, summaryOf(tournament), result) : WITHOUT_BUTTONS;
  },

  async notice({ t, services, address }, tournament, { name, number }) {
    if (!tournament) return null;
    if (name === 'finished') return podiumMessage(t, await standingsOf(services, tournament));
    if (name === 'rerolled') {
      const rerolled = await rerollOf(services, tournament, number);
      return rerolled && rerollMessage(t, rerolled);
    }
    const result = tournament.results.find(({ round }) => round === number);
    return result
      ? roundEnded(t, summaryOf(tournament), result, await entrantName(services, address, result.winner))
      : null;
  },
};
