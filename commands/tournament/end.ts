import { memberOf } from '../../src/discord/interactions/actor.ts';
import { type Subcommand, show } from '../../src/discord/interactions/command.ts';
import { endTournament } from '../../src/engine/tournaments/hosting.ts';
import { standingsFor } from '../../src/engine/tournaments/standings.ts';
import { isRefusal } from '../../src/rules/refusal.ts';
import { standingsMessage } from '../../src/views/tournaments/standings.ts';
import { described } from '../options.ts';

export const end: Subcommand = {
  definition: { name: 'end', ...described('command.tournament.end') },
  async run(call) {
    const ended = await endTournament(call.services, memberOf(call));
    return isRefusal(ended)
      ? ended
      : show(await standingsFor(call.services, call.actor, ended.id), (found) =>
          standingsMessage(call.t, found),
        );
  },
};
