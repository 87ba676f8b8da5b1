import { type Action, type Subcommand, show } from '../../src/discord/interactions/command.ts';
import { joinTournament } from '../../src/engine/tournaments/entering.ts';
import { actionId } from '../../src/views/buttons.ts';
import { guessModal } from '../../src/views/guess-modal.ts';
import { entryMessage } from '../../src/views/tournaments/entry.ts';
import { described } from '../options.ts';

export const join: Subcommand = {
  definition: { name: 'join', ...described('command.tournament.join') },
  run: async ({ services, actor, t }) =>
    show(await joinTournament(services, actor), (entry) => entryMessage(t, entry)),
};

export const joinButton: Action<'join'> = {
  run: async ({ services, actor, t }, id) =>
    show(await joinTournament(services, actor, id), (entry) => {
      const message = entryMessage(t, entry);
      // An entry with no guess cannot win a giveaway, and its holder might never notice.
      if (entry.kind === 'knockout' || entry.tournament.format !== 'closest' || entry.pick !== null)
        return message;
      return {
        modal: guessModal(t, actionId('entered', id), entry.tournament.setup, 'tournament'),
        otherwise: message,
      };
    }),
};
