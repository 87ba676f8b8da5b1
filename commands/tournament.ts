import { memberOf } from '../src/discord/interactions/actor.ts';
import { type Action, type Subcommand, show } from '../src/discord/interactions/command.ts';
import { forReaders } from '../src/discord/interactions/readers.ts';
import { postingObstacle } from '../src/discord/permissions.ts';
import { beginTournament, startTournament } from '../src/engine/tournaments/hosting.ts';
import { isRefusal } from '../src/rules/refusal.ts';
import { tournamentCard, tournamentOpening } from '../src/views/tournaments/card.ts';
import { described } from './options.ts';
import { readTerms, TERMS } from './tournament/terms.ts';

export const start: Subcommand = {
  definition: { name: 'start', ...described('command.tournament.start'), options: TERMS },
  async run(call) {
    const terms = readTerms(call);
    if (isRefusal(terms)) return terms;
    const obstacle = postingObstacle(call);
    // Its matches are played on cards that the bot posts.
    if (terms.format === 'knockout' && postingObstacle(call, [])) return { refused: 'knockout-needs-posts' };
    return show(await startTournament(call.services, memberOf(call), terms), ({ tournament, ticket }) =>
      forReaders(call, tournament, (t) => ({ post: tournamentOpening(t, tournament, obstacle), ticket })),
    );
  },
};

export const begin: Action<'begin'> = {
  run: async (call, id) =>
    show(await beginTournament(call.services, memberOf(call), id), ({ tournament, ticket }) =>
      forReaders(call, tournament, (t) => ({ update: tournamentCard(t, tournament), ticket })),
    ),
};
