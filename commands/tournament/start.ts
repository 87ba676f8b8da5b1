import { memberOf } from '../../src/discord/interactions/actor.ts';
import { type Action, type Subcommand, show } from '../../src/discord/interactions/command.ts';
import { forReaders } from '../../src/discord/interactions/readers.ts';
import { postingObstacle } from '../../src/discord/permissions.ts';
import { OPENED } from '../../src/engine/tournaments/follow-ups.ts';
import { beginTournament, startTournament } from '../../src/engine/tournaments/hosting.ts';
import { noteTournamentPost } from '../../src/engine/tournaments/published.ts';
import { isRefusal } from '../../src/rules/refusal.ts';
import { tournamentOpening } from '../../src/views/tournaments/card.ts';
import { described } from '../options.ts';
import { readTerms, TERMS } from './terms.ts';

export const start: Subcommand = {
  definition: { name: 'start', ...described('command.tournament.start'), options: TERMS },
  async run(call) {
    const { services, actor } = call;
    const terms = readTerms(call);
    if (isRefusal(terms)) return terms;
    return show(await startTournament(services, memberOf(call), terms), (tournament) =>
      forReaders(call, tournament, (t) => ({
        post: tournamentOpening(t, tournament, postingObstacle(call)),
        onPosted: (messageId) =>
          noteTournamentPost(services, { place: actor.place, id: tournament.id }, OPENED, messageId),
      })),
    );
  },
};

export const begin: Action<'begin'> = {
  run: async (call, id) =>
    show(await beginTournament(call.services, memberOf(call), id), (tournament) =>
      forReaders(call, tournament, (t) => ({
        update: tournamentOpening(t, tournament, postingObstacle(call)),
      })),
    ),
};
